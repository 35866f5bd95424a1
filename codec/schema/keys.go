package schema

import (
	"fmt"
	"slices"
	"strings"
)

// keyCheck refuses the elements of sets and the keys of maps whose order and duplicates only the
// user's or a library's code can tell.
type keyCheck struct {
	*builder
	// faults has what is wrong with each class as a key, or "".
	faults map[*Class]string
}

func (b *builder) checkKeys() {
	k := keyCheck{b, map[*Class]string{}}
	k.check(b.schema.Root, "root", 0)
	for _, c := range b.classes {
		in := b.instances[c]
		c.OwnHash = in.equality != 0 || c.Flavor != CaseClass && in.extendsCaseClass()
		for _, f := range c.OwnFields() {
			if len(f.Type.Args) > 0 {
				k.check(f.Type, "field "+f.ID(), f.Line)
			}
		}
	}
}

func (k keyCheck) check(t *Type, subject string, line int) {
	for _, arg := range t.Args {
		k.check(arg, subject, line)
	}
	fault := ""
	switch {
	case !t.Kind.IsSet() && !t.Kind.IsMap() || k.causes[t.Args[0]] != nil:
	case !t.IsSorted():
		if fault = k.hashed(t.Args[0]); fault != "" {
			fault += ", which is not modelled in a set's elements or a map's keys"
		}
	case !hasPlainOrder(t.Args[0], t.IsJava()):
		fault = fmt.Sprintf("the ordering of %s, by which %s sorts, is not modelled", t.Args[0], t.Name)
	}
	if fault != "" {
		k.causes[t] = errorAt(line, "%s: %s", subject, fault)
	}
}

// hasPlainOrder reports whether keys sort without a comparator in Java, or by one object of Scala's.
func hasPlainOrder(t *Type, java bool) bool {
	switch k := t.Kind; {
	case k == String || t.IsRaw():
		return true
	case k == ScalaBigDecimal || k == ScalaBigInt:
		return !java
	case k == Enum:
		return java && t.Class.Flavor == JavaEnum
	default:
		return java && k.IsScalar() && t.Name == ""
	}
}

// hashed says what keeps t from being hashed, or returns "".
func (k keyCheck) hashed(t *Type) string {
	switch {
	case t.Kind.IsScalar() && t.Name != "":
		return t.Name + " has a hash code of its own"
	case t.Kind == Object:
		return k.class(t.Class)
	case t.isConcreteParent():
		k.drop(t, k.hashed)
		if t.Kind == Object {
			return k.class(t.Class)
		}
	}
	for _, arg := range t.Args {
		if fault := k.hashed(arg); fault != "" {
			return fault
		}
	}
	return ""
}

func (k keyCheck) class(c *Class) string {
	if fault, seen := k.faults[c]; seen {
		return fault
	}
	in, fault := k.instances[c], ""
	k.faults[c] = ""
	switch {
	case c.Flavor == Row || c.Library && strings.HasSuffix(c.Name, "Vector"):
		fault = c.Name + " has a hash code of its own"
	case in.equality != 0:
		fault = fmt.Sprintf("%s has its own hashCode or equals (line %d)", in.name(), in.equality)
	case c.Flavor == CaseClass && in.hasPartialEquality(c):
		fault = in.name() + " has fields that its equality leaves out"
	case c.Flavor == CaseClass || c.Flavor == JavaRecord || c.Flavor == ValueClass:
		for _, f := range c.Fields {
			if fault == "" && !f.InBody {
				fault = k.hashed(f.Type)
			}
		}
	case in.extendsCaseClass():
		fault = in.name() + " has the equality of a case class that it extends"
	}
	k.faults[c] = fault
	return fault
}

func (in *instance) extendsCaseClass() bool {
	return slices.ContainsFunc(in.ancestors, func(a ancestor) bool { return a.class.Flavor == CaseClass })
}

// hasPartialEquality reports whether two equal instances could differ. A val in the body cannot.
func (in *instance) hasPartialEquality(c *Class) bool {
	given := 0
	for _, f := range c.Fields {
		if !f.InBody && f.Same == nil {
			given++
		}
	}
	for m := range in.index {
		if m.mutable && m.field.InBody {
			return true
		}
	}
	return given != len(c.Parameters)
}
