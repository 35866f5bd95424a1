package reshape

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// member is a column or a struct's field, with the place of its value among the items.
type member struct {
	*schema.Field
	item int
}

// unwrapped returns the type inside any Options, and their number.
func unwrapped(t *schema.Type) (inner *schema.Type, options int) {
	for ; t.Kind == schema.Option; t = t.Args[0] {
		options++
	}
	return t, options
}

// fieldsOf returns nil for what is not a Row, a case class or a tuple.
func fieldsOf(t *schema.Type) (fields []member) {
	t, _ = unwrapped(t)
	switch c := t.Class; {
	case t.Kind == schema.Tuple:
		for i, arg := range t.Args {
			name := "_" + strconv.Itoa(i+1)
			fields = append(fields, member{&schema.Field{Name: name, JVMName: name, Type: arg}, i})
		}
	case t.Kind == schema.Object && !c.Library && c.Super == nil && (c.Flavor == schema.CaseClass || c.Flavor == schema.Row):
		for i, f := range c.Fields {
			if !f.InBody && !f.Synthetic && !f.LeftOut {
				fields = append(fields, member{f, i})
			}
		}
	}
	return fields
}

// columnsOf returns nil also for a root that recurs or is vast, which no DataFrame has.
func columnsOf(root *schema.Type) []member {
	budget := schema.MaxTypes
	if root.Kind == schema.Option || !within(root, &budget, 2*schema.MaxNesting) {
		return nil
	}
	return fieldsOf(root)
}

func within(t *schema.Type, parts *int, depth int) bool {
	if *parts--; *parts < 0 || depth < 0 {
		return false
	}
	if t.Kind == schema.Object && slices.ContainsFunc(t.Class.Fields, func(f *schema.Field) bool { return !within(f.Type, parts, depth-1) }) {
		return false
	}
	return !slices.ContainsFunc(t.Args, func(arg *schema.Type) bool { return !within(arg, parts, depth-1) })
}

// simpleString writes a type as Spark's method of that name does, up to a length that can be read.
func simpleString(t *schema.Type) string {
	const longest = 200
	var text strings.Builder
	var write func(*schema.Type)
	write = func(t *schema.Type) {
		t, _ = unwrapped(t)
		inner := fieldsOf(t)
		switch {
		case inner != nil:
			text.WriteString("struct<")
		case t.Kind == schema.Object:
			text.WriteString("struct")
			return
		case t.Kind.IsMap():
			text.WriteString("map<")
			inner = []member{{Field: &schema.Field{Type: t.Args[0]}}, {Field: &schema.Field{Type: t.Args[1]}}}
		case t.Kind.IsSequence() && (t.Kind != schema.Array || t.Args[0].Kind != schema.Byte):
			text.WriteString("array<")
			inner = []member{{Field: &schema.Field{Type: t.Args[0]}}}
		default:
			text.WriteString(strings.ToLower(schema.ColumnType(t)))
			return
		}
		for i, m := range inner {
			if i > 0 {
				text.WriteByte(',')
			}
			if text.Len() > longest {
				text.WriteString("…")
				break
			}
			if m.Name != "" {
				text.WriteString(m.Name + ":")
			}
			write(m.Type)
		}
		text.WriteByte('>')
	}
	write(t)
	return text.String()
}
