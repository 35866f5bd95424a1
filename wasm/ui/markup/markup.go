// Package markup builds Vugu's nodes for the generated code. A call here stands for a block that
// vugugen would repeat at each node, which weighs on the page: see site/cmd/tighten.
package markup

import (
	"github.com/vugu/vjson"
	"github.com/vugu/vugu"
)

// Element appends an element, whose attributes alternate between names and values.
func Element(parent *vugu.VGNode, namespace, name string, attributes ...string) *vugu.VGNode {
	n := &vugu.VGNode{Type: vugu.ElementNode, Namespace: namespace, Data: name}
	for i := 0; i < len(attributes); i += 2 {
		n.Attr = append(n.Attr, vugu.VGAttribute{Key: attributes[i], Val: attributes[i+1]})
	}
	parent.AppendChild(n)
	return n
}

// Text appends text.
func Text(parent *vugu.VGNode, text string) {
	parent.AppendChild(&vugu.VGNode{Type: vugu.TextNode, Data: text})
}

// Component appends a component.
func Component(out *vugu.BuildOut, parent *vugu.VGNode, component vugu.Builder) {
	out.Components = append(out.Components, component)
	parent.AppendChild(&vugu.VGNode{Component: component})
}

// Property sets a property of an element.
func Property(n *vugu.VGNode, name string, value any) {
	text, err := vjson.Marshal(value)
	if err != nil {
		panic(err)
	}
	n.Prop = append(n.Prop, vugu.VGProperty{Key: name, JSONVal: text})
}

// On gives an element a handler.
func On(n *vugu.VGNode, event string, handler func(vugu.DOMEvent)) {
	n.DOMEventHandlerSpecList = append(n.DOMEventHandlerSpecList, vugu.DOMEventHandlerSpec{EventType: event, Func: handler})
}
