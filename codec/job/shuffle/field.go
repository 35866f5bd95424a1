package shuffle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// wholeRecord names a record that has no fields, as Spark SQL names its column.
const wholeRecord = "value"

// field is one of those that a key is made of.
type field struct {
	name  string
	steps []step
	// places has its type: one for each class that it may be a field of.
	places []*schema.Type
	// wrapper is the value class that it is declared as.
	wrapper *schema.Class
}

// step goes from an object or a tuple to one of its items.
type step struct {
	// options counts those around the object, which only a Dataset sees through.
	options int
	union   bool
	// items has the index for each variant of a union, or else just one.
	items []int
}

// member is a field of a class, or a member of a tuple.
type member struct {
	name    string
	index   int
	typ     *schema.Type
	wrapper *schema.Class
}

// members lists those that a key can take from a type that is no union.
func members(t *schema.Type) (all []member) {
	switch t.Kind {
	case schema.Tuple:
		for i, arg := range t.Args {
			all = append(all, member{"_" + strconv.Itoa(i+1), i, arg, nil})
		}
	case schema.Object:
		for i, f := range t.Class.Fields {
			if !f.Synthetic && !f.LeftOut {
				all = append(all, member{f.Name, i, f.Type, f.Wrapper})
			}
		}
	}
	return all
}

// choice is a member that every variant of a type has, with one type: one entry for each variant.
type choice []member

// choices lists what a key can take from a type, and gives the step that leads there but for its items.
func choices(t *schema.Type, sql bool) (all []choice, s step) {
	for ; sql && t.Kind == schema.Option; t = t.Args[0] {
		s.options++
	}
	variants := []*schema.Type{t}
	if s.union = t.Kind == schema.Union; s.union {
		variants = t.Args
	}
	for i, variant := range variants {
		for _, m := range members(variant) {
			if i == 0 {
				all = append(all, choice{m})
			} else if j := slices.IndexFunc(all, func(c choice) bool { return c[0].name == m.name && c[0].typ.String() == m.typ.String() }); j >= 0 {
				all[j] = append(all[j], m)
			}
		}
	}
	return slices.DeleteFunc(all, func(c choice) bool { return len(c) != len(variants) }), s
}

// Fields names the fields of a record that a key can be made of. Those inside them can be too.
func Fields(root *schema.Type, sql bool) (names []string) {
	all, _ := choices(root, sql)
	for _, c := range all {
		names = append(names, c[0].name)
	}
	if names == nil {
		return []string{wholeRecord}
	}
	return names
}

// findField reads a name such as address.city. Spark SQL ignores its case.
func findField(root *schema.Type, name string, sql bool) (field, error) {
	f := field{places: []*schema.Type{root}}
	var names []string
	for rest, more := name, true; more; {
		all, s := choices(f.places[0], sql)
		if len(all) == 0 && names == nil && name == wholeRecord {
			return field{name: name, places: f.places}, nil
		}
		c := startOf(rest, all, sql)
		switch {
		case c == nil && len(all) == 0 && names != nil:
			return f, fmt.Errorf("the key cannot be %q: %s, of type %s, has no fields", name, f.name, f.places[0])
		case c == nil:
			return f, fmt.Errorf("the key cannot be %q, as there is no field %q; choose from %s", name, rest, jvm.Some(Fields(f.places[0], sql)))
		}
		f.places, f.wrapper = nil, c[0].wrapper
		for _, m := range c {
			s.items, f.places = append(s.items, m.index), append(f.places, m.typ)
		}
		names = append(names, c[0].name)
		rest, more = strings.CutPrefix(rest[len(c[0].name):], ".")
		f.name, f.steps = strings.Join(names, "."), append(f.steps, s)
	}
	return f, nil
}

// startOf returns the choice that a path starts with: the longest, since a name may have dots, and
// of those the one in the same case.
func startOf(path string, all []choice, anyCase bool) (best choice) {
	for _, c := range all {
		name := c[0].name
		if len(name) > len(path) || len(name) < len(path) && path[len(name)] != '.' {
			continue
		}
		start := path[:len(name)]
		if start == name && (best == nil || len(name) >= len(best[0].name)) || anyCase && strings.EqualFold(start, name) && (best == nil || len(name) > len(best[0].name)) {
			best = c
		}
	}
	return best
}

// in returns the field's value in a record. It is false where an object on the way is missing.
func (f *field) in(b *record.Batch, v record.Value) (_ record.Value, found bool) {
	for i := range f.steps {
		s, variant := &f.steps[i], 0
		for range s.options {
			if v.Len() == 0 {
				return record.Null, false
			}
			v = b.Item(v, 0)
		}
		if v == record.Null {
			return v, false
		}
		if s.union {
			variant, v = b.Variant(v)
		}
		v = b.Item(v, s.items[variant])
	}
	return v, true
}

// items returns the way to the field in a Dataset, whose classes all start with their parent's fields.
func (f *field) items() (items []int) {
	for _, s := range f.steps {
		items = append(items, s.items[0])
	}
	return items
}

// boxed returns the field's type as a key has it.
func (f *field) boxed() *schema.Type {
	if f.wrapper == nil {
		return f.places[0]
	}
	return &schema.Type{Kind: schema.Object, Class: f.wrapper}
}
