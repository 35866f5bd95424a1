package dom

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vugu/vugu"
)

// These keep each text, attribute and property inside Vugu's 16 kB buffer, past which it fails.
const (
	pieceBytes    = 4096
	propertyBytes = 15_000
)

// drawing is what the last render put at one place.
type drawing struct {
	data     string
	kind     vugu.VGNodeType
	attrs    []vugu.VGAttribute
	html     string
	children []*drawing
}

// prepare rewrites a built tree before Vugu renders it, so that components need not mind its
// limits. It inlines components, and makes text of any length safe.
// It also leaves out what has not changed since the last drawing: Vugu would rewrite every node,
// which is slow and clears the user's selection.
func prepare(built *vugu.BuildResults, last *drawing) *drawing {
	drawn, _ := prepareNode(built, built.Out.Out[0], last)
	return drawn
}

func prepareNode(built *vugu.BuildResults, n *vugu.VGNode, last *drawing) (drawn *drawing, unchanged bool) {
	for i, attr := range n.Attr {
		n.Attr[i].Val = firstPiece(attr.Val)
	}
	drawn = &drawing{data: n.Data, kind: n.Type, attrs: n.Attr}
	if last != nil && (last.kind != n.Type || last.data != n.Data) {
		last = nil // Vugu makes a new node.
	}
	sameInside := last != nil
	switch {
	case n.Type != vugu.ElementNode:
	case n.JSCreateHandler != nil && n.FirstChild == nil:
		sameInside = false // Its content is the handler's business.
	case n.InnerHTML != nil:
		sameInside = prepareHTML(n, drawn, last)
	default:
		sameInside = prepareChildren(built, n, drawn, last)
	}
	// A field that was given more than Vugu can send keeps the value that it has.
	n.Prop = slices.DeleteFunc(n.Prop, func(p vugu.VGProperty) bool { return len(p.JSONVal) > propertyBytes })
	inert := len(n.DOMEventHandlerSpecList)+len(n.Prop) == 0 && n.JSCreateHandler == nil && n.JSPopulateHandler == nil
	return drawn, sameInside && inert && slices.Equal(last.attrs, n.Attr)
}

// prepareHTML deals with the static markup that vugugen has turned into one string.
func prepareHTML(n *vugu.VGNode, drawn, last *drawing) (unchanged bool) {
	drawn.html = *n.InnerHTML
	unchanged = last != nil && last.html == drawn.html && last.children == nil
	if unchanged {
		n.InnerHTML = nil
	} else if len(drawn.html) <= pieceBytes/2 {
		// Vugu sends a property whole, where it may cut InnerHTML in the middle of a character.
		quoted, _ := json.Marshal(drawn.html)
		n.InnerHTML, n.Prop = nil, append(n.Prop, vugu.VGProperty{Key: "innerHTML", JSONVal: quoted})
	}
	return unchanged
}

func prepareChildren(built *vugu.BuildResults, n *vugu.VGNode, drawn, last *drawing) (unchanged bool) {
	children := appendChildren(takeText(n), built, n)
	if len(children) == 0 {
		// Vugu would leave the children of whatever element stood here before.
		children = []*vugu.VGNode{{Type: vugu.CommentNode}}
	}
	unchanged = last != nil && len(last.children) == len(children)
	drawn.children = make([]*drawing, len(children))
	for i, child := range children {
		var before *drawing
		if last != nil && i < len(last.children) {
			before = last.children[i]
		}
		var same bool
		drawn.children[i], same = prepareNode(built, child, before)
		unchanged = unchanged && same
	}
	n.FirstChild, n.LastChild = nil, nil
	if !unchanged {
		for _, child := range children {
			child.Parent, child.PrevSibling, child.NextSibling = nil, nil, nil
			n.AppendChild(child)
		}
	}
	return unchanged
}

func appendChildren(children []*vugu.VGNode, built *vugu.BuildResults, parent *vugu.VGNode) []*vugu.VGNode {
	for next := parent.FirstChild; next != nil; next = next.NextSibling {
		child := next
		for child.IsComponent() {
			child = built.ResultFor(child.Component).Out[0]
		}
		if child.IsTemplate() {
			children = appendChildren(children, built, child)
		} else {
			children = append(children, child)
		}
	}
	return children
}

// takeText turns a .textContent property into text nodes.
func takeText(n *vugu.VGNode) (pieces []*vugu.VGNode) {
	i := slices.IndexFunc(n.Prop, func(p vugu.VGProperty) bool { return p.Key == "textContent" })
	if i < 0 {
		return nil
	}
	text := string(n.Prop[i].JSONVal) // A number stands as it is.
	if plain, quoted := strings.CutPrefix(text, `"`); quoted && !strings.Contains(plain, `\`) {
		text = strings.TrimSuffix(plain, `"`)
	} else if quoted {
		_ = json.Unmarshal(n.Prop[i].JSONVal, &text) // Vugu has just marshalled it.
	}
	n.Prop = slices.Delete(n.Prop, i, i+1)
	for text != "" {
		piece := firstPiece(text)
		pieces, text = append(pieces, &vugu.VGNode{Type: vugu.TextNode, Data: piece}), text[len(piece):]
	}
	return pieces
}

func firstPiece(text string) string {
	end := min(len(text), pieceBytes)
	for end < len(text) && end > pieceBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}
