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
	return wire.Facts{Notes: m.orderNotes(), Loses: func(at record.Place) string {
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
		"The size holds, but for the width of a few Kryo references in a record of more than 126 objects."}
}

// Some joins names for a sentence, and counts those past the first few.
func Some(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most-1:most-1], words.Number(len(names)-most+1)+" more")
	}
	return words.List(names)
}
