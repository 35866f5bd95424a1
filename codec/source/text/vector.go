package text

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// isVector reports whether t is one of MLlib's vectors, or the Union of them.
func isVector(t *schema.Type) bool {
	if t.Kind == schema.Union && len(t.Args) > 0 {
		t = t.Args[0]
	}
	return t.Kind == schema.Object && t.Class.Library && strings.HasSuffix(t.Class.Name, "Vector")
}

// vectorParts is what either sort of vector is read as. Only the first three are printed.
var vectorParts = func() *schema.Type {
	c := &schema.Class{Path: []string{"Vector"}}
	number := func(k schema.Kind) *schema.Type { return &schema.Type{Kind: k, Boxed: true} }
	array := func(k schema.Kind) *schema.Type {
		return &schema.Type{Kind: schema.Array, Args: []*schema.Type{{Kind: k}}}
	}
	c.Fields = []*schema.Field{
		{Name: "size", Type: number(schema.Int)},
		{Name: "indices", Type: array(schema.Int)},
		{Name: "values", Type: array(schema.Double)},
		{Name: "type", Type: &schema.Type{Kind: schema.String}, Transient: true},
		{Name: typeKey, Type: &schema.Type{Kind: schema.String}, Transient: true},
	}
	return &schema.Type{Kind: schema.Object, Class: c}
}()

const (
	vectorSize = iota
	vectorIndices
	vectorValues
	vectorType
)

// jsonVector reads an array, or an object with the keys of vectorParts.
func (b *builder) jsonVector(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	if s.peek() == '[' {
		values, fault := b.collection(vectorParts.Item(vectorValues), s)
		return b.dense(t, values, fault)
	}
	parts, fault := b.object(vectorParts, s, choice{})
	return b.vector(t, parts, fault)
}

// printedVector reads Scala's [1.0,2.0] and (3,[0,2],[1.0,2.0]), and Python's DenseVector([1.0, 2.0])
// and SparseVector(3, {0: 1.0, 2: 2.0}).
func (b *builder) printedVector(t *schema.Type, v printed, depth int) (record.Value, *Error) {
	switch {
	case v.kind == printedList || v.bracket() == '[':
		values, fault := b.printedComposite(vectorParts.Item(vectorValues), v, depth)
		return b.dense(t, values, fault)
	case string(v.name()) != "SparseVector" || len(v.items) != 2 || v.isKeyed():
		parts, fault := b.printedComposite(vectorParts, v, depth)
		return b.vector(t, parts, fault)
	}
	parts := b.batch.New(members(vectorParts))
	size, fault := b.printedValue(vectorParts.Item(vectorSize), v.items[0], depth)
	if fault != nil {
		return 0, fault
	}
	entries, fault := b.printedValue(sparseEntries, v.items[1], depth)
	if fault != nil {
		return 0, fault
	}
	b.batch.Set(parts, vectorSize, size)
	for half := range 2 {
		array := b.batch.New(entries.Len() / 2)
		for i := range array.Len() {
			b.batch.Set(array, i, b.batch.Item(entries, 2*i+half))
		}
		b.batch.Set(parts, vectorIndices+half, array)
	}
	return b.vector(t, parts, nil)
}

var sparseEntries = &schema.Type{Kind: schema.Map, Name: "Map", Args: []*schema.Type{{Kind: schema.Int}, {Kind: schema.Double}}}

// dense and vector pass on the fault of what was read for them.
func (b *builder) dense(t *schema.Type, values record.Value, fault *Error) (record.Value, *Error) {
	if fault != nil {
		return 0, fault
	}
	return b.vectorOf(t, "dense", b.batch.Add(values))
}

func (b *builder) vector(t *schema.Type, parts record.Value, fault *Error) (record.Value, *Error) {
	if fault != nil {
		return 0, fault
	}
	size, indices, values := b.batch.Item(parts, vectorSize), b.batch.Item(parts, vectorIndices), b.batch.Item(parts, vectorValues)
	// Spark's JSON has the type 0 for a sparse vector, and 1 for a dense one.
	tag := string(b.batch.Bytes(b.batch.Item(parts, vectorType)))
	switch {
	case values != record.Null && (tag == "1" || indices == record.Null && tag != "0" && (size == record.Null || b.batch.Item(size, 0).Int() == int64(values.Len()))):
		return b.dense(t, values, nil)
	case size == record.Null || indices == record.Null || values == record.Null:
		return 0, errorf(`the vector is incomplete; write it as an array, or with "size", "indices" and "values"`)
	}
	size = b.batch.Item(size, 0)
	if cause := b.sparseFault(t, size.Int(), indices, values); cause != "" {
		return 0, errorf("the sparse vector has %s, for which Spark throws IllegalArgumentException; correct it", cause)
	}
	return b.vectorOf(t, "sparse", b.batch.Add(size, indices, values))
}

// sparseFault follows SparseVector's constructor. That of the older package mllib checks less.
func (b *builder) sparseFault(t *schema.Type, size int64, indices, values record.Value) string {
	if t.Kind == schema.Union {
		t = t.Args[0]
	}
	switch {
	case size < 0:
		return "a negative size"
	case indices.Len() != values.Len():
		return "more or fewer indices than values"
	case int64(indices.Len()) > size:
		return "more indices than its size"
	case strings.Contains(t.Class.Name, ".mllib."):
		return ""
	}
	previous := int64(-1)
	for _, index := range b.batch.Items(indices) {
		switch {
		case index.Int() < 0 || index.Int() >= size:
			return "an index outside its size"
		case index.Int() <= previous:
			return "indices that do not rise"
		}
		previous = index.Int()
	}
	return ""
}

// vectorOf tells the two classes apart by the number of their fields.
func (b *builder) vectorOf(t *schema.Type, form string, v record.Value) (record.Value, *Error) {
	if t.Kind == schema.Object && members(t) == v.Len() {
		return v, nil
	}
	for i, variant := range t.Args {
		if members(variant) == v.Len() {
			return b.batch.AddVariant(i, v), nil
		}
	}
	return 0, errorf("the vector is %s, which %s is not; change the value, or declare the field as Vector", form, aType(t))
}
