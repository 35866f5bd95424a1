package jvm

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Facts returns what holds of any serializer of these objects. Skips says why the serializer
// leaves out a field that is not transient, or returns "".
func (m *Model) Facts(skips func(*schema.Field) string) wire.Facts {
	lost := func(f *schema.Field) string {
		switch {
		case f == nil:
			return ""
		case f.Transient:
			return "it is transient, so its value is not written and does not come back"
		default:
			return skips(f)
		}
	}
	inLossyKey := m.insideKeysWith(func(n *Node) bool { return lost(n.Field) != "" })
	orders := m.orderNotes()
	// Whether a Row's schema has stored its hash code depends on the query.
	hasRows := slices.ContainsFunc(m.Nodes, func(n *Node) bool { return n.Kind == schema.Object && n.Type.Class.Flavor == schema.Row })
	return wire.Facts{Notes: orders, Differs: orders != nil || hasRows, Loses: func(at record.Place) string {
		switch reason := lost(at.Field); {
		case reason != "":
			return reason
		case inLossyKey[at.Type]:
			return "it belongs to a set or map whose keys lose a field, so the entries that come back are not those that went in"
		case at.Type.Kind == schema.SQLDate || at.Type.Kind == schema.Timestamp:
			return "java.sql has no dates from 5 to 14 October 1582, and moves them ten days on"
		default:
			return ""
		}
	}}
}

// MayStoreHashes reports whether a shared Scala BigDecimal may hold a hash code that a set or map
// of another record has asked it for.
func (m *Model) MayStoreHashes() bool {
	isDecimal := func(n *Node) bool { return n.Kind == schema.ScalaBigDecimal }
	decimals := m.Containing(isDecimal)
	return m.keyedBy(isDecimal) != nil && slices.ContainsFunc(m.Nodes, func(n *Node) bool { return n.Shared && decimals[n.ID] })
}

// keyedBy returns the sets and maps whose keys contain a place that matches.
func (m *Model) keyedBy(matches func(*Node) bool) (collections []*Node) {
	contains := m.Containing(matches)
	for _, n := range m.Nodes {
		if (n.Kind.IsSet() || n.Kind.IsMap()) && contains[n.Items[0].ID] {
			collections = append(collections, n)
		}
	}
	return collections
}

// insideKeysWith returns every place inside the collections that keyedBy gives.
func (m *Model) insideKeysWith(matches func(*Node) bool) map[*schema.Type]bool {
	inside := map[*schema.Type]bool{}
	var mark func(*Node)
	mark = func(n *Node) {
		for _, item := range n.Items {
			if !inside[item.Type] {
				inside[item.Type] = true
				mark(item)
			}
		}
	}
	for _, n := range m.keyedBy(matches) {
		mark(n)
	}
	return inside
}

// orderNotes names the sets and maps whose order a JVM does not repeat from run to run.
func (m *Model) orderNotes() []string {
	var places []string
	for _, n := range m.keyedBy((*Node).hashesByIdentity) {
		if !n.Type.IsSorted() {
			places = append(places, n.Where())
		}
	}
	if len(places) == 0 {
		return nil
	}
	slices.Sort(places)
	return []string{"In " + Some(slices.Compact(places)) + ", the order of the entries may differ from Spark's: " +
		"enums, arrays and plain classes have hash codes that change from run to run. " +
		"The uncompressed size holds, but for the width of a few Kryo references in a record of more than 126 objects."}
}

// Some joins names for a sentence, and counts those past the first few.
func Some(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most-1:most-1], words.Number(len(names)-most+1)+" more")
	}
	return words.List(names)
}
