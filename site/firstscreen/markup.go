package firstscreen

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

var (
	controls = []string{"button", "input", "select", "textarea"}
	void     = []string{"br", "col", "hr", "img", "input", "wbr"}
)

type writer struct {
	strings.Builder
	// boxes has the text of each textarea that can be typed in before the page is live, by its ID.
	boxes map[string]string
}

func markupOf(page *vugu.VGNode, boxes map[string]string) (string, error) {
	w := &writer{boxes: boxes}
	page.AddAttrInterface("data-early", "example")
	page.AddAttrInterface("data-max-length", strconv.Itoa(state.StartBytes))
	err := w.node(page)
	return w.String(), err
}

func (w *writer) node(n *vugu.VGNode) error {
	if n.Type == vugu.TextNode {
		w.WriteString(html.EscapeString(n.Data))
	}
	if n.Type != vugu.ElementNode {
		return nil
	}
	if err := spellProperties(n); err != nil {
		return err
	}
	if text, isBox := w.boxes[attribute(n, "id")]; isBox {
		n.InnerHTML = new("\n" + html.EscapeString(text)) // A parser drops the first line break.
	} else if waits(n) {
		n.AddAttrInterface("disabled", true)
		n.AddAttrInterface("data-waits", true)
	}
	w.WriteString("<" + n.Data)
	for _, attr := range n.Attr {
		fmt.Fprintf(w, ` %s="%s"`, attr.Key, html.EscapeString(attr.Val))
	}
	if w.WriteString(">"); slices.Contains(void, n.Data) {
		return nil
	}
	if n.InnerHTML != nil {
		w.WriteString(*n.InnerHTML)
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if err := w.node(child); err != nil {
			return err
		}
	}
	w.WriteString("</" + n.Data + ">")
	return nil
}

// waits reports whether an element is a control that only the live page can work. A term opens its
// meaning by itself.
func waits(n *vugu.VGNode) bool {
	return slices.Contains(controls, n.Data) && attribute(n, "disabled") == "" && attribute(n.Parent, "class") != "term"
}

// spellProperties turns properties into the markup that gives them their first values.
func spellProperties(n *vugu.VGNode) error {
	for _, p := range n.Prop {
		var value any
		if err := json.Unmarshal(p.JSONVal, &value); err != nil {
			return fmt.Errorf("the %s of a %s: %w", p.Key, n.Data, err)
		}
		if p.Key == "innerHTML" {
			n.InnerHTML = new(fmt.Sprint(value))
		} else {
			n.AddAttrInterface(p.Key, value)
		}
	}
	return nil
}

func attribute(n *vugu.VGNode, key string) string {
	for _, attr := range n.Attr {
		if attr.Key == key {
			return attr.Val
		}
	}
	return ""
}
