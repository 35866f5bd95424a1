package parquet

import (
	"fmt"
	"strings"

	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// slot is a place in a file's layout. A repeated node stands for two: a list, and its element.
type slot struct {
	*footer.Node
	isElement bool
}

// form is what Spark takes a slot for.
type form struct {
	// kind is Object, Seq or Map, or 0 for a leaf.
	kind schema.Kind
	// def is the least definition level at which it is not null.
	def uint8
	// repeated occurs once for each element or entry.
	repeated *footer.Node
	items    []slot
}

func (s slot) form() (form, error) {
	if s.Repeated && !s.isElement {
		return form{schema.Seq, s.Def - 1, s.Node, []slot{{s.Node, true}}}, nil
	}
	if s.Leaf >= 0 {
		return form{def: s.Def}, nil
	}
	inner := s.Children[0]
	wrapsOne := len(s.Children) == 1 && inner.Repeated
	switch s.Logical.(type) {
	case nil:
		return form{kind: schema.Object, def: s.Def, items: slots(s.Children)}, nil
	case *format.ListType:
		// In the older layouts of Avro, Thrift and others, the repeated node is itself the element.
		if wrapsOne && (len(inner.Children) != 1 || inner.Name == "array" || inner.Name == s.Name+"_tuple") {
			return form{schema.Seq, s.Def, inner, []slot{{inner, true}}}, nil
		} else if wrapsOne {
			return form{schema.Seq, s.Def, inner, slots(inner.Children)}, nil
		}
	case *format.MapType:
		if wrapsOne && len(inner.Children) == 2 {
			return form{schema.Map, s.Def, inner, slots(inner.Children)}, nil
		}
	case *format.VariantType:
		return form{}, fmt.Errorf("column %s is a VARIANT, which is not modelled; %s", s.Path(), writeWithout)
	}
	return form{}, fmt.Errorf("column %s is a %v of a layout that Spark refuses; write it again with another tool or version", s.Path(), s.Logical)
}

func slots(nodes []*footer.Node) []slot {
	all := make([]slot, len(nodes))
	for i, n := range nodes {
		all[i].Node = n
	}
	return all
}

// names finds a group's fields as Spark does, whatever their case.
type names map[string][]slot

func byName(fields []slot) names {
	all := make(names, len(fields))
	for _, f := range fields {
		key := strings.ToLower(strings.ToValidUTF8(f.Name, "\ufffd"))
		all[key] = append(all[key], f)
	}
	return all
}

// find returns a slot without a Node if there is no such field.
func (n names) find(name string) (slot, error) {
	switch found := n[strings.ToLower(name)]; len(found) {
	case 0:
		return slot{}, nil
	case 1:
		return found[0], nil
	default:
		return slot{}, fmt.Errorf("the columns %s and %s differ only in case, which Spark refuses; rename one", found[0].Path(), found[1].Path())
	}
}
