package kryo

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Chill sets up some of its serializers only as defaults, after the user's registrations. Whoever
// registers such a class gets FieldSerializer for it.

// replaceable lists the classes of a model's values that a registration changes in that way, but
// for Nil, which merely loses its size.
func replaceable(m *jvm.Model) (classes []*jvm.Class) {
	for _, n := range m.Nodes {
		if !n.Fixed && n.Family.IsList() && classes == nil {
			classes = []*jvm.Class{n.Classes[1]}
		}
	}
	for _, c := range m.Classes {
		if (c.Kryo != nil && c.Kryo.ByDefault || c.Form == jvm.Collision && c.Kind == schema.Map) && !slices.Contains(classes, c) {
			classes = append(classes, c)
		}
	}
	return classes
}

func (c *class) isReplaced() bool {
	return c.serializer == consFields || c.Kryo != nil && c.steps == nil
}

// wouldLoseEntries reports whether a collection has no field to write once it is registered.
func wouldLoseEntries(c *jvm.Class) bool {
	return c.Kryo != nil && c.Kryo.ByDefault && (c.Kind.IsSet() || c.Kind.IsMap()) &&
		!slices.ContainsFunc(c.Fields, func(f jvm.Field) bool { return !f.Transient })
}

func (c *class) losesEntries() bool { return c.isReplaced() && wouldLoseEntries(c.Class) }

func (c *class) replacementNote() string {
	start := "Registering " + c.name + " yourself replaces Spark's serializer for "
	switch {
	case c.serializer == consFields:
		return start + "lists with one that writes them cell by cell, and that overflows the stack on a list of some thousands. " +
			"Spark registers it already: leave it out."
	case c.losesEntries():
		return start + "it with one that writes none of its entries, so they are lost. Leave it out."
	}
	return start + "it with one that copies its inner fields, which usually takes more bytes."
}
