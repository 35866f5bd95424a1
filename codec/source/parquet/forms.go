package parquet

import (
	"fmt"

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
