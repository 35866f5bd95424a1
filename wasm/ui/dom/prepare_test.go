package dom

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/vugu/vugu"
)

func element(tag string, children ...*vugu.VGNode) *vugu.VGNode {
	n := &vugu.VGNode{Type: vugu.ElementNode, Data: tag}
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

func text(data string) *vugu.VGNode { return &vugu.VGNode{Type: vugu.TextNode, Data: data} }

func withText(tag, content string) *vugu.VGNode {
	n := element(tag)
	quoted, _ := json.Marshal(content)
	n.Prop = []vugu.VGProperty{{Key: "textContent", JSONVal: quoted}}
	return n
}

func draw(root *vugu.VGNode, last *drawing) *drawing {
	return prepare(&vugu.BuildResults{Out: &vugu.BuildOut{Out: []*vugu.VGNode{root}}}, last)
}

// outline writes what is left for Vugu to render.
func outline(n *vugu.VGNode) string {
	if n.Type != vugu.ElementNode {
		return "'" + n.Data + "'"
	}
	var children []string
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		children = append(children, outline(child))
	}
	return n.Data + "(" + strings.Join(children, " ") + ")"
}

func TestLongTextIsCutBetweenCharacters(t *testing.T) {
	for _, want := range []string{strings.Repeat("男😀a", 9000), strings.Repeat("<\"\x00\r\n保密", 9000)} {
		root, got := withText("pre", want), ""
		draw(root, nil)
		for piece := root.FirstChild; piece != nil; piece = piece.NextSibling {
			if got += piece.Data; len(piece.Data) > pieceBytes || !utf8.ValidString(piece.Data) {
				t.Fatalf("a piece of %d bytes ends in %q", len(piece.Data), piece.Data[len(piece.Data)-4:])
			}
		}
		if got != want || len(root.Prop) > 0 {
			t.Errorf("got %d bytes of %d, and %d properties", len(got), len(want), len(root.Prop))
		}
	}
}

func TestOnlyChangesAndControlsAreRenderedAgain(t *testing.T) {
	page := func(figure, tag string) *vugu.VGNode {
		button := element("button", text("Go"))
		button.DOMEventHandlerSpecList = []vugu.DOMEventHandlerSpec{{EventType: "click"}}
		return element("div", element(tag, element("li", text("a"), text(" "))), withText("p", figure), element("form", button))
	}
	var last *drawing
	for _, step := range []struct{ figure, tag, want string }{
		{"1", "ul", "div(ul(li('a' ' ')) p('1') form(button('Go')))"},
		{"1", "ul", "div(ul() p() form(button()))"},
		{"2", "ol", "div(ol(li('a' ' ')) p('2') form(button()))"},
		{"", "ol", "div(ol() p('') form(button()))"},
	} {
		root := page(step.figure, step.tag)
		if last = draw(root, last); outline(root) != step.want {
			t.Errorf("got %s, want %s", outline(root), step.want)
		}
	}
}

func TestLineBoundsCountAsTheBrowserDoes(t *testing.T) {
	for line, want := range map[int][2]int{1: {0, 3}, 2: {4, 4}, 3: {5, 7}, 9: {7, 7}} {
		if start, end := lineBounds("😀男\n\nab", line); [2]int{start, end} != want {
			t.Errorf("line %d is %d to %d, want %v", line, start, end, want)
		}
	}
}
