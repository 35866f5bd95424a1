package reshape

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// promote makes a nullable column of a struct's field.
func promote(s *schema.Schema, parent, inner *schema.Field, name string) *schema.Field {
	// A class may stand for several structs, so its source is no place to retype one of them.
	f := schema.Field{Line: inner.Line, Shared: inner.Shared}
	if s.Table {
		f = *inner
	}
	f.Name, f.Type = name, cloneType(inner.Type)
	f.JVMName = parent.JVMName + "_" + inner.JVMName + strings.TrimPrefix(name, parent.Name+"_"+inner.Name)
	switch f.Type.NotNull = false; {
	case s.Table:
		f.Type.Boxed = f.Type.Kind.IsPrimitive()
	case f.Type.IsRaw():
		f.Type = &schema.Type{Kind: schema.Option, Args: []*schema.Type{f.Type}}
	}
	return &f
}

// cloneType gives another place a Type of its own.
func cloneType(t *schema.Type) *schema.Type {
	twin := *t
	twin.Args = nil
	for _, arg := range t.Args {
		twin.Args = append(twin.Args, cloneType(arg))
	}
	return &twin
}

// withColumns returns s with a root that has copies of these fields, and no others.
func withColumns(s *schema.Schema, fields []*schema.Field) *schema.Schema {
	class := schema.Class{Name: "Record", Path: []string{"Record"}, Flavor: schema.CaseClass, Case: true, Serializable: true, Public: true, PublicFlag: true}
	if s.Root.Kind == schema.Object {
		class = *s.Root.Class
	}
	class.Fields, class.Parameters = nil, nil
	for _, f := range fields {
		twin := *f
		twin.Owner = &class
		class.Fields = append(class.Fields, &twin)
	}
	if class.Flavor != schema.Row {
		class.Parameters = slices.Clone(class.Fields)
	}
	derived := *s
	derived.Root, derived.Classes = &schema.Type{Kind: schema.Object, Class: &class, NotNull: s.Root.NotNull}, nil
	seen := map[*schema.Class]bool{}
	var reach func(*schema.Type)
	reach = func(t *schema.Type) {
		for c := t.Class; c != nil && !seen[c]; c = c.Super {
			seen[c], derived.Classes = true, append(derived.Classes, c)
			for _, f := range c.OwnFields() {
				reach(f.Type)
			}
		}
		for _, arg := range t.Args {
			reach(arg)
		}
	}
	reach(derived.Root)
	return &derived
}
