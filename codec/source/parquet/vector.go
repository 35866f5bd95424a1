package parquet

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// vectorColumn is how MLlib stores either sort of vector. The type is 0 if it is sparse.
const vectorColumn = "STRUCT<type: TINYINT, size: INT, indices: ARRAY<INT>, values: ARRAY<DOUBLE>>"

var vectorParts = &schema.Type{Kind: schema.Tuple, Args: []*schema.Type{
	{Kind: schema.Byte}, {Kind: schema.Int, Boxed: true},
	{Kind: schema.Array, Args: []*schema.Type{{Kind: schema.Int}}}, {Kind: schema.Array, Args: []*schema.Type{{Kind: schema.Double}}},
}}

func isVector(t *schema.Type) bool {
	return t.Class != nil && strings.HasPrefix(t.Class.Package, "org.apache.spark.") && strings.HasSuffix(t.Class.Package, ".linalg")
}

// vector makes a vector of its parts.
func (a *assembler) vector(at *place, parts record.Value) record.Value {
	b := a.batch
	size, indices, values := b.Item(parts, 1), b.Item(parts, 2), b.Item(parts, 3)
	var v record.Value
	switch isDense := b.Item(parts, 0) != 0; {
	case values == record.Null || !isDense && (size == record.Null || indices == record.Null):
		fail("column %s holds a vector that lacks a part; declare it as a class of those parts", at.path)
	case isDense:
		v = b.Add(values)
	default:
		v = b.Add(b.Item(size, 0), indices, values)
	}
	if at.vector.Kind == schema.Object && len(at.vector.Class.Fields) == v.Len() {
		return v
	}
	for i, sort := range at.vector.Args {
		if len(sort.Class.Fields) == v.Len() {
			return b.AddVariant(i, v)
		}
	}
	fail("column %s holds a vector that is no %s; declare it as Vector", at.path, at.vector)
	return record.Null
}
