// Package neutraltest holds the cases on which a full library judges each of the language-neutral
// formats, and a view of their records that owes nothing to the plans under test.
package neutraltest

import (
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Value is a value of a record, out of its Options and value classes.
type Value struct {
	*schema.Type
	// Name is the name of the field that holds the value, if one does directly.
	Name string
	Null bool
	// Optional is set where the schema or the records allow a null.
	Optional bool

	nulls record.Nulls
	batch *record.Batch
	value record.Value
}

func newValue(nulls record.Nulls, b *record.Batch, t *schema.Type, v record.Value) Value {
	if t.Kind == schema.Object && t.Class.Flavor == schema.ValueClass {
		inner := Value{Type: t.Item(0), Null: true, Optional: true}
		if v != record.Null {
			inner = newValue(nulls, b, t.Item(0), b.Item(v, 0))
		}
		inner.Optional = inner.Optional || nulls[t]
		return inner
	}
	if t.Kind != schema.Option {
		return Value{Type: t, Null: !t.IsRaw() && v == record.Null, Optional: nulls[t], nulls: nulls, batch: b, value: v}
	}
	inner := Value{Type: t, Null: true}
	if v.Len() > 0 {
		inner = newValue(nulls, b, t.Args[0], b.Item(v, 0))
	}
	inner.Optional = true
	return inner
}

// Items returns the elements, the keys and values in turn, or the fields that hold data of their own.
func (v Value) Items() (items []Value) {
	for i, item := range v.batch.Items(v.value) {
		inner := newValue(v.nulls, v.batch, v.Item(i), item)
		if v.Kind == schema.Object {
			if f := v.Class.Fields[i]; f.Transient || f.Synthetic || f.Flags != nil || f.Same != nil {
				continue
			}
			inner.Name = v.Class.Fields[i].Name
		}
		items = append(items, inner)
	}
	return items
}

// Variant returns a Union's value as one of its variant, and that variant's index.
func (v Value) Variant() (Value, int) {
	i, inner := v.batch.Variant(v.value)
	return Value{Type: v.Args[i], nulls: v.nulls, batch: v.batch, value: inner}, i
}

// Schemaless returns a value as JSON records spell it, with the class to name under "@type", or
// with the text that stands for all of it.
func (v Value) Schemaless() (_ Value, tag, symbol string) {
	union := v.Type
	if v.Kind == schema.Union {
		v, _ = v.Variant()
	}
	c := v.Class
	if c == nil {
		return v, "", ""
	}
	names := func(t *schema.Type) []string {
		return append([]string{t.Class.SimpleName()}[:record.Bool(t.Kind == schema.Object)], t.Class.Constants...)
	}
	clashes := slices.ContainsFunc(union.Args, func(other *schema.Type) bool {
		return other != v.Type && slices.ContainsFunc(names(other), func(name string) bool { return slices.Contains(names(v.Type), name) })
	})
	full := strings.TrimPrefix(c.Package+"."+c.Title(), ".")
	switch {
	case v.Kind == schema.Enum && clashes:
		symbol = full + "." + c.Constants[v.Bits()]
	case c.Flavor == schema.Module && clashes:
		symbol = full
	case c.Flavor == schema.Module:
		symbol = c.SimpleName()
	case c.Library && c.SimpleName() == "DenseVector":
		v = v.Items()[0]
	case v.Kind == schema.Enum, union.Kind != schema.Union, c.Library, c.Name == union.Class.Name:
	case clashes:
		tag = c.Name
	default:
		tag = c.SimpleName()
	}
	return v, tag, symbol
}

// Key returns the key of an object's item in a format without a schema.
func (v Value) Key(item Value) string {
	if v.Class.Package == "scala.util" {
		return v.Class.SimpleName()
	}
	return item.Name
}

// Bits returns a primitive, or an enum's ordinal.
func (v Value) Bits() record.Value {
	if v.IsRaw() {
		return v.value
	}
	return v.batch.Item(v.value, 0)
}

// Time returns a date or time.
func (v Value) Time() time.Time { return v.batch.Time(v.value) }

// Plain returns a scalar or an array of Byte as the nearest Go type, and nil for anything else.
// What Go has no type for is text, with mark in place of each unpaired surrogate.
func (v Value) Plain(mark rune) any {
	switch v.Kind {
	case schema.Boolean:
		return v.Bits().Bool()
	case schema.Byte, schema.Short, schema.Int, schema.Long:
		return v.Bits().Int()
	case schema.Float:
		return v.Bits().Float()
	case schema.Double:
		return v.Bits().Double()
	case schema.UtilDate, schema.Timestamp, schema.Instant:
		return v.Time()
	case schema.LocalDateTime:
		return v.Time().Format("2006-01-02T15:04:05.999999999")
	case schema.Array:
		if v.Args[0].Kind == schema.Byte && v.Args[0].IsRaw() {
			content := []byte{}
			for _, item := range v.Items() {
				content = append(content, byte(item.Bits()))
			}
			return content
		}
	}
	if !v.Kind.IsScalar() {
		return nil
	}
	var text strings.Builder
	for rest := []byte(v.batch.Text(v.Type, v.value)); len(rest) > 0; {
		r, size := record.DecodeRune(rest)
		if rest = rest[size:]; utf16.IsSurrogate(r) {
			r = mark
		}
		text.WriteRune(r)
	}
	return text.String()
}

// HasPlainKeys reports whether a map's keys all have a text.
func (v Value) HasPlainKeys() bool {
	key := v.Args[0]
	for !v.nulls[key] && key.Kind == schema.Object && key.Class.Flavor == schema.ValueClass {
		key = key.Item(0)
	}
	return !v.nulls[key] && (key.Kind.IsScalar() || key.Kind == schema.Object && key.Class.Flavor == schema.Module)
}
