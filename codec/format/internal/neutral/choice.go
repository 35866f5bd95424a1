package neutral

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// TagKey is the key under which a format without a schema names an object's class.
const TagKey = "@type"

// Choice is the variants of a union. All places with the same variants share one Choice.
type Choice struct {
	Variants []*Node

	types []*schema.Type
	// byTag and bySymbol find an object's variant by its class's name, and a constant's by its own.
	byTag, bySymbol map[string]int
}

// choiceKey is the same for unions that may have the same variants.
type choiceKey struct{ parent, first *schema.Class }

func (p planner) choice(t *schema.Type, f *schema.Field) *Choice {
	key := choiceKey{parent: t.Class}
	if len(t.Args) > 0 {
		key.first = t.Args[0].Class
	}
	for _, c := range p.choices[key] {
		if slices.EqualFunc(c.types, t.Args, func(x, y *schema.Type) bool { return x.Kind == y.Kind && x.Class == y.Class }) {
			return c
		}
	}
	c := &Choice{types: t.Args}
	p.choices[key] = append(p.choices[key], c)
	for _, variant := range t.Args {
		// A value class stays a class here, since that is what tells it from the others.
		layers, core := peel(variant, p.isBare)
		n := p.layered(layers, core, f)
		n.Nullable = false
		c.Variants = append(c.Variants, n)
	}
	if p.style == schemaless {
		c.label(t.Class)
	}
	return c
}

// label gives the variants what tells them apart without a schema: the simple name of a class or a
// constant, and the full one where that is not enough.
func (c *Choice) label(parent *schema.Class) {
	c.byTag, c.bySymbol = map[string]int{}, map[string]int{}
	uses := map[string]int{}
	for _, n := range c.Variants {
		if n.Form == Object {
			uses[n.Type.Class.SimpleName()]++
		}
		for _, symbol := range n.symbols {
			uses[symbol]++
		}
	}
	for i, n := range c.Variants {
		if class := n.Type.Class; n.Form == Object {
			tag := class.SimpleName()
			if uses[tag] > 1 {
				tag = class.Name
			}
			c.byTag[tag], n.InUnion = i, true
			if !class.Library && class != parent || slices.ContainsFunc(class.Fields, func(f *schema.Field) bool { return f.Name == TagKey }) {
				n.Tag = tag
			}
		} else if slices.ContainsFunc(n.symbols, func(symbol string) bool { return uses[symbol] > 1 }) {
			n.constants = qualified(n)
		}
		for _, symbol := range n.symbols {
			c.bySymbol[symbol] = i
		}
	}
}

func qualified(n *Node) constants {
	c := n.Type.Class
	name := c.Title()
	if c.Package != "" {
		name = c.Package + "." + name
	}
	if n.Form == Module {
		return newConstants([]string{name})
	}
	symbols := make([]string, len(c.Constants))
	for i, constant := range c.Constants {
		symbols[i] = name + "." + constant
	}
	return newConstants(symbols)
}

// Tagged returns the variant of the class that a tag names, or -1 after a fault.
func (r *Reader) Tagged(n *Node, tag []byte) int {
	i, ok := n.Choice.byTag[string(tag)]
	if !ok {
		r.Fail("%s: %s has no class %.60q", n.Place(), n.Type, tag)
		return -1
	}
	return i
}

// Choose returns the variant for a value of this form that has no tag, or -1 after a fault. The
// text is a String's, or an Object's first key.
func (r *Reader) Choose(n *Node, form Form, text []byte) int {
	if i, ok := n.Choice.bySymbol[string(text)]; ok && form == String {
		return i
	}
	for i, variant := range n.Choice.Variants {
		if variant.Form != form || variant.Tag != "" {
			continue
		}
		if form != Object || text == nil || variant.Struct.byName[string(text)] != nil {
			return i
		}
	}
	switch form {
	case Object:
		r.Fail("%s: an object of %s must start with %q", n.Place(), n.Type, TagKey)
	case String:
		r.Fail("%s: %.60q is no %s", n.Place(), text, n.Type)
	default:
		r.Fail("%s: this value is no %s", n.Place(), n.Type)
	}
	return -1
}

// IsAny reports whether t is a union of scalars, which only the values themselves tell apart.
func IsAny(t *schema.Type) bool {
	return t.Kind == schema.Union && len(t.Args) > 0 && t.Args[0].Class == nil
}
