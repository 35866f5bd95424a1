package schema

import (
	"slices"
	"strconv"
)

// declareValue declares the type of an Enumeration's values. It is no root, and has no source.
func (u *unit) declareValue(object *decl, in *scope) {
	object.class.Flavor, object.class.Serializable = Enumeration, true
	d := &decl{form: enumForm, scope: in, qualified: join(in.prefix, "Value"), enumeration: object, class: object.class}
	u.types[d.qualified], u.containers[d.qualified] = d, true
	u.enumerations = append(u.enumerations, d)
}

// enumerate runs an Enumeration's vals, each of which must be a call of Value.
func (in *instance) enumerate(c *Class) {
	next, known := 0, true
	if len(in.passed) > 0 {
		next, known = intLiteral(in.passed[0])
	}
	if !known || len(in.passed) > 1 {
		in.refuse(c.Line, "computes its first ID")
	}
	c.FirstID = next
	taken := map[int]bool{}
	for _, m := range in.ownMembers() {
		v, ok := enumerationValue(m.value, next)
		switch name, line := m.field.Name, m.field.Line; {
		case m.idle:
		case m.value.at(0).is("new") || !ok && startsUpper(name) && m.value.at(1).is("(") && !m.value.at(0).is("Value"):
			in.refuse(line, "has values of a subclass of Val")
			return
		case !ok || m.lazy:
			in.refuse(line, "has the field "+name+" beside its plain values")
		case taken[v.ID]:
			in.refuse(line, "has two values with the ID "+strconv.Itoa(v.ID))
		default:
			v.JVMName, next, taken[v.ID] = m.field.JVMName, v.ID+1, true
			c.Constants, c.Values = append(c.Constants, name), append(c.Values, v)
		}
	}
	if len(c.Values) == 0 && len(in.causes) == 0 {
		in.causes = append(in.causes, errorAt(c.Line, "the enumeration %s has no values; add them", in.name()))
	}
}

// enumerationValue reads Value, Value(id), Value("name") or Value(id, "name").
func enumerationValue(value tokens, next int) (v EnumerationValue, ok bool) {
	v.ID, ok = next, value.accept("Value") && (len(value) == 0 || len(value) == 1 && value[0].is("("))
	for _, arg := range value.at(0).inner.split() {
		if arg.at(1).is("=") {
			arg = arg[2:]
		}
		if id, isID := intLiteral(arg); isID {
			v.ID = id
		} else if label, kind := literalOf(arg); kind == String {
			v.Label = label
		} else {
			ok = false
		}
	}
	return v, ok && !slices.ContainsFunc(value.at(0).inner, func(t token) bool { return t.text == `""` })
}

func intLiteral(value tokens) (int, bool) {
	text, kind := literalOf(value)
	n, err := strconv.Atoi(text)
	return n, kind == Int && err == nil
}
