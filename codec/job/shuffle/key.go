package shuffle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostFields is the most members of a Scala tuple.
const mostFields = 22

// Key is the fields by which records find their reducer. It has none in a round robin.
type Key struct {
	fields []field
	sql    bool
}

func findKey(root *schema.Type, names []string, sql bool) (Key, error) {
	k := Key{sql: sql}
	if len(names) > mostFields && !sql {
		return k, fmt.Errorf("an RDD's key is a tuple, which holds up to %d fields; choose fewer", mostFields)
	}
	for _, name := range names {
		f, err := findField(root, name, sql)
		if err != nil {
			return k, err
		}
		if slices.Contains(k.Names(), f.name) {
			return k, fmt.Errorf("the key has %s twice; name each field once", f.name)
		}
		k.fields = append(k.fields, f)
	}
	return k, nil
}

// Names lists the fields, as they are declared.
func (k Key) Names() (names []string) {
	for _, f := range k.fields {
		names = append(names, f.name)
	}
	return names
}

// Takes reports whether a field of the key is the i-th item of a record that is no union, or lies inside it.
func (k Key) Takes(i int) bool {
	return slices.ContainsFunc(k.fields, func(f field) bool { return len(f.steps) > 0 && f.steps[0].items[0] == i })
}

// String names the key in a sentence.
func (k Key) String() string { return enclosed(k.Names()) }

func enclosed(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// AppendID appends bytes that tell a record's key from others, and reports whether any of its
// fields is null, as an Option's None is in a Dataset.
func (k Key) AppendID(dst []byte, b *record.Batch, v record.Value) (_ []byte, hasNull bool) {
	for i := range k.fields {
		if item, null := k.value(i, b, v); null {
			dst, hasNull = append(dst, 0), true
		} else {
			dst = b.AppendKey(append(dst, 1), k.fields[i].places[0], item)
		}
	}
	return dst, hasNull
}

func (k Key) value(i int, b *record.Batch, v record.Value) (_ record.Value, null bool) {
	t := k.fields[i].places[0]
	v, found := k.fields[i].in(b, v)
	return v, !found || v == record.Null && !t.IsRaw() || k.sql && t.Kind == schema.Option && v.Len() == 0
}

// Text spells a record's key for people. Strings are in quotes, and a long key is cut short.
func (k Key) Text(b *record.Batch, v record.Value) string {
	const mostRunes = 80
	parts := make([]string, len(k.fields))
	for i, f := range k.fields {
		parts[i] = "null"
		if item, null := k.value(i, b, v); !null {
			parts[i] = k.spell(b, f.places[0], item)
		}
	}
	return words.Clip(strings.ToValidUTF8(enclosed(parts), "\ufffd"), mostRunes)
}

func (k Key) spell(b *record.Batch, t *schema.Type, v record.Value) string {
	const mostItems = 12
	t, v = b.Open(t, v)
	switch {
	case t.Kind == schema.String && v != record.Null:
		return `"` + b.Text(t, v) + `"`
	case t.Kind.IsScalar() || v == record.Null || t.Kind == schema.Object && v.Len() == 0:
		return b.Text(t, v)
	case t.Kind == schema.Option && v.Len() == 0:
		return "None"
	case t.Kind == schema.Option && k.sql:
		return k.spell(b, t.Args[0], b.Item(v, 0))
	}
	items := make([]string, min(v.Len(), mostItems))
	for i := range items {
		items[i] = k.spell(b, t.Item(i), b.Item(v, i))
	}
	name := ""
	if t.Kind == schema.Option {
		name = "Some"
	} else if t.Kind == schema.Object && !k.sql {
		name = t.Class.SimpleName()
	}
	return name + "(" + strings.Join(items, ", ") + ")"
}
