package kryo

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Chill sets up some of its serializers only as defaults, after the user's registrations. Whoever
// registers such a class gets FieldSerializer for it.

// isReplaceable reports whether a registration changes a class in that way. Nil, which merely loses
// its size, is not among them.
func isReplaceable(c *jvm.Class) bool {
	return c.Form == jvm.Cons || c.Form == jvm.Collision && c.Kind == schema.Map || c.Kryo != nil && c.Kryo.ByDefault
}

// replacementNotes warns of each such registration that these types meet.
func (p *plan) replacementNotes() (notes []string) {
	hasLists := slices.ContainsFunc(p.model.Nodes, func(n *jvm.Node) bool { return !n.Fixed && n.Family.IsList() })
	for _, c := range p.classes[:len(p.model.Classes)] {
		if c.isReplaced() && (hasLists || c.Kryo != nil) && c.Form != jvm.Empty && !c.HasConstants {
			notes = append(notes, c.replacementNote())
		}
	}
	return notes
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
