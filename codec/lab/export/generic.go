package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// instances is the uses of one generic class, each with other type arguments.
type instances []*schema.Class

// declaration returns a class with type parameters that gives each of the instances its fields, or
// nil if it finds none. It need not be the user's: where a parameter and a plain type agree in
// every use, either serves.
func (all instances) declaration() *schema.Class {
	c := *all[0]
	c.Args, c.Fields = nil, nil
	for i := range all[0].Args {
		c.Args = append(c.Args, parameter(i))
	}
	if c.Super != nil {
		super := all.unify(func(c *schema.Class) *schema.Type { return &schema.Type{Kind: schema.Object, Class: c.Super} }, false)
		if super == nil {
			return nil
		}
		c.Super = super.Class
	}
	for i, f := range all[0].Fields {
		general := *f
		if f.Owner == all[0] {
			general.Type = all.unify(func(c *schema.Class) *schema.Type { return c.Fields[i].Type }, f.Erasure != "")
		}
		if general.Type == nil || f.Owner == all[0] && f.Erasure != "" && !erasesTo(general.Type, f.Erasure) {
			return nil
		}
		c.Fields = append(c.Fields, &general)
	}
	return &c
}

// erasesTo reports whether a field of type t is sure to have this erasure. That of a parameter with
// a bound is not, since the bound is not declared.
func erasesTo(t *schema.Type, erasure string) bool {
	for t.Kind == schema.Array {
		t = t.Args[0]
	}
	switch {
	case isTypeParameter(t):
		return strings.Contains(erasure, "java.lang.Object")
	case t.Kind == schema.Enum:
		return strings.Contains(erasure, "scala.Enumeration$Value")
	default:
		return t.Kind == schema.Union && t.Class == nil
	}
}

func isTypeParameter(t *schema.Type) bool { return t.Kind == 0 }

// parameter stands for a class's i-th type parameter.
func parameter(i int) *schema.Type { return &schema.Type{Name: "Param" + strconv.Itoa(i+1)} }

// unify returns a type that spells the same place in each instance, or nil. The place is a
// parameter, or an array of one, only if it may be erased.
func (all instances) unify(place func(*schema.Class) *schema.Type, erased bool) *schema.Type {
	for i := range all[0].Args {
		if erased && !slices.ContainsFunc(all, func(c *schema.Class) bool { return !sameType(place(c), c.Args[i]) }) {
			return parameter(i)
		}
	}
	t := *place(all[0])
	if slices.ContainsFunc(all, func(c *schema.Class) bool { return !sameHead(place(c), &t) }) {
		return nil
	}
	args := make([]*schema.Type, len(arguments(&t)))
	for i := range args {
		args[i] = all.unify(func(c *schema.Class) *schema.Type { return arguments(place(c))[i] }, erased || t.Kind != schema.Array)
		if args[i] == nil {
			return nil
		}
	}
	if t.Class != nil {
		class := *t.Class
		class.Args, t.Class = args, &class
	} else if t.Kind != schema.Union {
		t.Args = args
	}
	return &t
}

// arguments returns the type arguments that a program spells. It declares traits without
// parameters, since no Dataset takes them and an RDD erases them.
func arguments(t *schema.Type) []*schema.Type {
	switch {
	case t.Class != nil && t.Class.Flavor != schema.Trait:
		return t.Class.Args
	case t.Kind == schema.Union:
		return nil
	}
	return t.Args
}

func sameHead(x, y *schema.Type) bool {
	if x.Class != nil || y.Class != nil {
		return x.Class != nil && y.Class != nil && x.Class.Name == y.Class.Name
	}
	return x.Kind == y.Kind && x.Name == y.Name && len(arguments(x)) == len(arguments(y))
}

func sameType(x, y *schema.Type) bool {
	return sameHead(x, y) && slices.EqualFunc(arguments(x), arguments(y), sameType)
}
