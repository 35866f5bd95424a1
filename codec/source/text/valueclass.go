package text

import (
	"bytes"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// A value class, like Left and Right, is written as what it holds, or as an object with that one field.

// isValueClass leaves out one that could hold itself, whose bare value would have no end.
func isValueClass(t *schema.Type) bool {
	return isBoxedValue(t) && !isBoxedValue(withoutOption(t.Class.Fields[0].Type))
}

func isBoxedValue(t *schema.Type) bool {
	return t.Kind == schema.Object && t.Class.Flavor == schema.ValueClass
}

// isOrdinary reports whether a field takes just a value of its type.
func isOrdinary(f *schema.Field) bool { return f.Wrapper == nil && !f.LeftOut }

// contentOf looks through Options and value classes.
func contentOf(t *schema.Type) *schema.Type {
	if t = withoutOption(t); isValueClass(t) {
		return withoutOption(t.Item(0))
	}
	return t
}

// member builds the value of a field from JSON.
func (b *builder) member(f *schema.Field, s *jsonScanner) (record.Value, *Error) {
	switch {
	case f.LeftOut && s.null(): // It stays, since which keys have values may tell the class.
		return record.Null, nil
	case f.LeftOut:
		text, fault := s.skip()
		b.mask.json(text)
		return record.Null, fault
	case f.Wrapper != nil:
		return b.held(f.Wrapper, f.Type, s)
	}
	return b.value(f.Type, s)
}

// held builds the value of type t that c holds.
func (b *builder) held(c *schema.Class, t *schema.Type, s *jsonScanner) (v record.Value, fault *Error) {
	if s.peek() != '{' {
		return b.value(t, s)
	}
	start, keys, wraps := s.mark(), 0, false
	if fault := s.eachKey(func(key []byte) *Error {
		keys, wraps = keys+1, keys == 0 && b.namesHeld(c, t, key, s.peek() == '{')
		_, fault := s.leap()
		return fault
	}); fault != nil {
		return 0, fault
	}
	if s.rewind(start); !wraps {
		return b.value(t, s)
	}
	fault = s.eachKey(func([]byte) (fault *Error) {
		v, fault = b.value(t, s)
		return fault
	})
	return v, fault
}

// namesHeld reports whether an object's only key is that of c's field, and none of t's own.
func (b *builder) namesHeld(c *schema.Class, t *schema.Type, key []byte, holdsObject bool) bool {
	if i, _ := b.namesOf(c).find(key); i < 0 && string(key) != "value" {
		return false
	}
	own := -1
	switch t = withoutOption(t); {
	case t.Kind.IsMap():
		return holdsObject && t.Args[1].Kind.IsScalar()
	case t.Kind == schema.Object:
		own, _ = b.namesOf(t.Class).find(key)
	case t.Kind == schema.Union && t.Class != nil && isHierarchy(t):
		own, _ = b.variantsOf(t).fields.find(key)
	}
	return own < 0
}

// memberCell builds the value of a field from a cell.
func (b *builder) memberCell(f *schema.Field, p []byte) (record.Value, *Error) {
	switch {
	case f.LeftOut:
		b.maskCell(p)
		return record.Null, nil
	case f.Wrapper != nil:
		return b.heldCell(f.Wrapper, f.Type, p)
	}
	return b.cell(f.Type, p)
}

// maskCell keeps a cell that stands for no value, since which are filled may tell a row's class.
func (b *builder) maskCell(p []byte) {
	if b.mask != nil && !b.isBlank(p) {
		b.mask.value(p)
	}
}

func (b *builder) heldCell(c *schema.Class, t *schema.Type, p []byte) (record.Value, *Error) {
	if inside, found := cutCall(p, c.SimpleName()); found {
		return b.cell(t, inside)
	}
	if s := &b.inCell; hasPrefix(p, `{"`) {
		s.reset(p)
		if v, fault := b.held(c, t, s); fault == nil && s.atEnd() {
			return v, nil
		}
	}
	// df.show() prints it as a struct, unless the encoder has unwrapped it.
	if k := withoutOption(t).Kind; b.shown && k.IsScalar() && k != schema.String && hasPrefix(p, "{") {
		p = bytes.TrimSuffix(p[1:], []byte("}"))
	}
	return b.cell(t, p)
}

// cutCall returns what stands between the brackets of such as Grams(5).
func cutCall(p []byte, name string) (inside []byte, found bool) {
	if !hasPrefix(p, name) || !hasPrefix(p[len(name):], "(") || p[len(p)-1] != ')' {
		return p, false
	}
	return p[len(name)+1 : len(p)-1], true
}

// printedMember builds the value of a field from what was printed.
func (b *builder) printedMember(f *schema.Field, it printItem, depth int) (record.Value, *Error) {
	switch {
	case f.LeftOut:
		if !it.isNull() {
			b.mask.printed(it.text)
		}
		return record.Null, nil
	case f.Wrapper != nil:
		return b.printedHeld(f.Wrapper, f.Type, it, depth)
	}
	return b.printedValue(f.Type, it, depth)
}

func (b *builder) printedHeld(c *schema.Class, t *schema.Type, it printItem, depth int) (record.Value, *Error) {
	text := bytes.TrimSpace(it.text)
	if inside, found := cutCall(text, c.SimpleName()); found {
		return b.printedValue(t, printItem{text: inside, fromJVM: true}, depth+1)
	}
	// An object's toString, which a value class that is no case class has.
	if class, _, found := bytes.Cut(text, []byte("@")); found && string(class) == c.Name {
		return 0, printedAddress(text)
	}
	v := b.parser.parse(text, anyCount)
	defer b.parser.release(v)
	if v.isKeyed() && len(v.items) == 1 && b.namesHeld(c, t, b.keyOf(v.items[0]), isClosed(v.items[0].text)) {
		it = v.items[0]
	}
	return b.printedValue(t, it, depth+1)
}
