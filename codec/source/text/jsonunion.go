package text

import (
	"bytes"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// union builds a value of a hierarchy from JSON that is neither null nor a string.
func (b *builder) union(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	u := b.variantsOf(t)
	switch s.peek() {
	case '{':
		return b.unionObject(u, s)
	case '[':
		return b.unionArray(u, s)
	}
	text, fault := s.literal()
	switch {
	case fault != nil:
		return 0, fault
	case hasParent(t):
		return 0, wrongShape(t, text)
	}
	return 0, u.noSuchClass(text)
}

func (b *builder) unionObject(u *variants, s *jsonScanner) (record.Value, *Error) {
	c, fault := u.chooseJSON(s)
	if fault != nil {
		return 0, fault
	}
	var v record.Value
	switch variant := u.t.Args[c.variant]; {
	case c.wrapped:
		fault = s.eachKey(func([]byte) (fault *Error) {
			if v, fault = b.inWrapper(variant, s); fault != nil {
				return fault.within(variant.Class.SimpleName())
			}
			return nil
		})
	case variant.Kind == schema.Enum:
		v, fault = b.value(variant, s)
	default:
		v, fault = b.object(variant, s, c)
	}
	return b.batch.AddVariant(c.variant, v), fault
}

// chooseJSON looks through the keys of the object that s is at, and comes back unless it is broken.
func (u *variants) chooseJSON(s *jsonScanner) (choice, *Error) {
	start := s.mark()
	u.start()
	for i, settled := 0, false; !settled; i++ {
		more, fault := s.next(i, '}')
		if fault != nil {
			return choice{}, fault
		}
		if !more {
			break
		}
		name, fault := s.key()
		if fault != nil {
			return choice{}, fault
		}
		k, place, look := u.key(name), s.pos, sortText
		var text []byte
		if s.peek() == '"' {
			text, fault = s.string()
		} else {
			text, fault = s.leap()
			look = sortOf(text)
		}
		if fault != nil {
			return choice{}, fault
		}
		settled = u.see(k, place, look, text)
	}
	s.rewind(start)
	return u.decide("key")
}

// inWrapper builds a variant from the value that follows its name.
func (b *builder) inWrapper(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	if isSide(t) || isValueClass(t) {
		v, fault := b.held(t.Class, t.Item(0), s)
		return b.batch.Add(v), fault
	}
	c := s.peek()
	if t.Kind != schema.Object || c == '{' {
		return b.value(t, s)
	}
	l := b.layoutOf(t.Class)
	if o := l.taking(1); o != nil && (c != '[' || sortsOf(t.Item(o.members[0])) == sortArray) {
		return b.fillInOrder(t, o, func(_ int, f *schema.Field) (record.Value, *Error) { return b.member(f, s) })
	}
	if o := l.taking(0); o != nil && s.null() {
		return b.fillInOrder(t, o, nil)
	}
	return b.value(t, s)
}

// unionArray reads Jackson's ["Click", {…}], or the fields of the one class that has so many.
func (b *builder) unionArray(u *variants, s *jsonScanner) (v record.Value, fault *Error) {
	start, variant, wraps := s.mark(), -1, false
	n, fault := s.each(func(i int) *Error {
		if wraps = i == 1 && s.peek() == '{'; i == 0 && s.peek() == '"' {
			name, fault := s.string()
			variant = u.findClass(name)
			return fault
		}
		_, fault := s.leap()
		return fault
	})
	if fault != nil {
		return 0, fault
	}
	text := s.p[start.pos:s.pos]
	s.rewind(start)
	if wraps && variant >= 0 {
		_, fault = s.each(func(i int) (fault *Error) {
			if i == 0 {
				_, fault = s.string()
			} else {
				v, fault = b.inWrapper(u.t.Args[variant], s)
			}
			return fault
		})
	} else if variant, fault = b.taking(u, n, text); fault == nil {
		v, fault = b.objectInOrder(u.t.Args[variant], s)
	}
	return b.batch.AddVariant(variant, v), fault
}

// named builds a case object, or any other value that its name says all of.
func (b *builder) named(t *schema.Type, name []byte) (record.Value, *Error) {
	if namesModule(t, name) {
		return b.batch.New(0), nil
	}
	if !isHierarchy(t) {
		return 0, wrongShape(t, name)
	}
	u := b.variantsOf(t)
	i := u.findClass(name)
	if i < 0 || t.Args[i].Kind == schema.Enum {
		return b.constantAmong(u, name)
	}
	o := b.layoutOf(t.Args[i].Class).taking(0)
	if o == nil {
		return 0, errorf(`%s names a class that has fields; give them too, as in {%q: %[1]s, …}`, quote(name), typeKey)
	}
	v, fault := b.fillInOrder(t.Args[i], o, nil)
	return b.batch.AddVariant(i, v), fault
}

// constantAmong finds a constant in the enums that implement an interface.
func (b *builder) constantAmong(u *variants, name []byte) (v record.Value, _ *Error) {
	for i, variant := range u.t.Args {
		if variant.Kind != schema.Enum {
			continue
		}
		if ordinal, _ := b.namesOf(variant.Class).find(name); ordinal >= 0 && v != record.Null {
			return 0, errorf(`%s is a constant of several enums; write it as {%q: %[1]s}`, quote(name), variant.Class.SimpleName())
		} else if ordinal >= 0 {
			v = b.batch.AddVariant(i, b.batch.Add(record.Int(int64(ordinal))))
		}
	}
	switch {
	case v != record.Null:
		return v, nil
	case hasParent(u.t):
		return 0, wrongShape(u.t, name)
	}
	return 0, u.noSuchClass(name)
}

// nameInObject reads {"@type": "Train"}, {"Train": {}}, or Jackson's {"enumClass": …, "value": "Train"}.
func (b *builder) nameInObject(t *schema.Type, s *jsonScanner) (v record.Value, fault *Error) {
	start := s.pos
	isName := func(name []byte) bool {
		if t.Kind == schema.Object {
			return namesModule(t, name)
		}
		ordinal, _ := b.namesOf(t.Class).find(name)
		if ordinal >= 0 {
			v = b.batch.Add(record.Int(int64(ordinal)))
		}
		return ordinal >= 0
	}
	if t.Kind == schema.Object {
		v = b.batch.New(0)
	}
	fault = s.eachKey(func(key []byte) (fault *Error) {
		b.code = append(b.code[:0], key...)
		used, quoted := string(key) == "enumClass", s.peek() == '"'
		from := s.pos
		var text []byte
		if quoted && isOneOf(key, []string{typeKey, "type", "value", "name"}) {
			text, fault = s.string()
			used = isName(text)
		} else if text, fault = s.skip(); !quoted && len(text) <= len("null") {
			used = isName(b.code)
		}
		if !used {
			b.leaveOut(b.code, t.Class)
			b.mask.json(s.p[from:s.pos])
		}
		return fault
	})
	if fault == nil && v == record.Null {
		fault = wrongShape(t, s.p[start:s.pos])
	}
	return v, fault
}

func namesModule(t *schema.Type, name []byte) bool {
	return t.Kind == schema.Object && t.Class.Flavor == schema.Module && bytes.EqualFold(simpleName(trimDollar(name)), []byte(t.Class.SimpleName()))
}
