package sample

import (
	"maps"
	"slices"
)

// literal is a constant in source, and as a record would spell it.
type literal struct{ source, text string }

// literals has no string but "" that a record could hold too: whether that would be the literal's
// own object is not for the records to say.
var literals = map[Feature][]literal{
	Boolean: {{"true", "true"}, {"false", "false"}},
	Byte:    {{"3", "3"}},
	Short:   {{"-300", "-300"}},
	Char:    {{"'q'", "q"}},
	Int:     {{"0", "0"}, {"7", "7"}, {"-1", "-1"}, {"100000", "100000"}, {"0xFF", "255"}},
	Long:    {{"0L", "0"}, {"5000000000L", "5000000000"}},
	Float:   {{"2.5f", "2.5"}},
	Double:  {{"0.0", "0.0"}, {"-1.5", "-1.5"}, {"1e3", "1000"}},
	String:  {{`"G-2"`, "G-2"}, {`"G-2"`, "G-2"}, {`"Größe: 1"`, "Größe: 1"}, {`"Tab\t!"`, `Tab\t!`}, {`""`, ""}},
}

func (g *generator) literal(t *typ) (l literal, ok bool) {
	if t.boxed || literals[t.kind] == nil {
		return l, false
	}
	return pick(g, literals[t.kind]...), true
}

func (f *field) inBody() bool { return f.initial.source != "" }

// canBeBound reports whether a subclass can give f its value: as an argument, or by overriding it.
func (f *field) canBeBound() bool { return !f.inBody() || f.modifier == "val " && f.optional }

// addBody gives a Scala class or trait fields that its constructor does not take.
func (g *generator) addBody(c *class, s scope) {
	if s.inKey {
		return // Kryoscope refuses a key with fields that its equality leaves out
	}
	if g.extra(Mixins, 2) && c.role != trait {
		c.mixin = g.newBranch(trait, nil)
		c.mixin.serializable = false
		for range 1 + g.IntN(3) {
			s.owner = nil
			c.mixin.fields = append(c.mixin.fields, g.bodyField(c, s))
		}
	}
	if !g.extra(BodyFields, 2) {
		return
	}
	if c.isSpecialised() {
		s.owner = nil
	}
	for range 1 + g.IntN(3) {
		c.fields = append(c.fields, g.bodyField(c, s))
	}
	// One lazy val has a Boolean for a flag, up to eight share a Byte, and more an Int.
	for range when(g.oneIn(12) && !c.isSpecialised(), 9) {
		f := g.literalField(c)
		f.modifier = "lazy val "
		c.fields = append(c.fields, f)
	}
}

// bodyModifier is never lazy in a specialised class, where Kryoscope refuses that, as it does private.
func (g *generator) bodyModifier(c *class) string {
	return pick(g, "val ", "var ", when(c.isSpecialised(), "val ")+when(!c.isSpecialised(), "lazy val "))
}

func (g *generator) bodyField(c *class, s scope) *field {
	if g.oneIn(3) {
		f := g.field(c, s)
		if f.typ.isWrapper() {
			f.typ = &typ{kind: String}
		}
		f.transient, f.shared, f.modifier = false, false, g.bodyModifier(c)
		f.optional = f.modifier == "lazy val "
		f.initial.source = "null.asInstanceOf[" + scalaType(f.typ, "") + "]"
		if f.modifier == "var " {
			f.initial.source = "_"
		}
		return f
	}
	f := g.literalField(c)
	switch {
	case c.isSpecialised():
	case !s.without.Any(Transient) && g.sometimes(Transient, 10):
		f.modifier, f.transient, f.neverGiven = "lazy val ", true, true
	case g.oneIn(6):
		f.modifier = pick(g, "private ", "protected ") + f.modifier
	}
	return f
}

// literalField returns a field of a body that records may give, or else leave at its literal.
func (g *generator) literalField(c *class) *field {
	kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(literals)), func(k Feature) bool { return !g.allowed.Any(k) })
	f := &field{name: g.fieldName(c), typ: &typ{kind: pick(g, append(kinds, String, String, String)...)}, optional: true}
	f.initial, _ = g.literal(f.typ)
	f.modifier, f.neverGiven = g.bodyModifier(c), g.oneIn(2)
	f.untyped = !f.typ.kind.Any(Byte|Short) && g.oneIn(2)
	return f
}

// valueClass returns a class that extends AnyVal. It wraps nothing that JSON could take for its own null.
func (g *generator) valueClass(s scope) *typ {
	if i := slices.IndexFunc(g.classes, func(c *class) bool { return c.role == wrapper }); i >= 0 && !s.inKey && g.oneIn(2) {
		return g.classes[i].typ()
	}
	c := g.newClass(Object)
	c.role, c.extra = wrapper, ValueClasses
	if g.sometimes(PlainClasses, 2) {
		c.flavor, c.serializable = PlainClasses, !g.sometimes(NotSerializable, 8)
	}
	g.addUID(c)
	wrapped := g.sortedKey(false)
	if g.sometimes(List, 6) {
		wrapped = &typ{kind: List, args: []*typ{wrapped}}
	}
	c.fields = []*field{{name: pick(g, "value", "id", "amount"), typ: wrapped}}
	return c.typ()
}

func (t *typ) isWrapper() bool { return t.class != nil && t.class.role == wrapper }
