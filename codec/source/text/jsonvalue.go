package text

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"time"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// value builds a value from the JSON that s is at.
func (b *builder) value(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	if s.null() {
		if t.IsRaw() {
			return 0, noValue(t, "the value is null")
		}
		return b.absent(t), nil
	}
	switch c, k := s.peek(), t.Kind; {
	case c == '"':
		text, fault := s.string()
		if fault != nil {
			return 0, fault
		}
		return b.quoted(t, text)
	case k.IsScalar() && (c != '{' || k != schema.Enum):
	case k == schema.Option:
		v, fault := b.value(t.Args[0], s)
		return b.batch.Add(v), fault
	case isValueClass(t) && (c != '[' || sortsOf(t)&sortArray != 0):
		v, fault := b.held(t.Class, t.Item(0), s)
		return b.batch.Add(v), fault
	case (c == '{' || c == '[') && isVector(t):
		return b.jsonVector(t, s)
	case isAny(t):
	case k == schema.Union && !isVector(t):
		return b.union(t, s)
	case c == '{' && (k == schema.Enum || k == schema.Object && t.Class.Flavor == schema.Module):
		return b.nameInObject(t, s)
	case c == '{' && k == schema.Object:
		return b.object(t, s, choice{})
	case c == '{' && k == schema.Tuple:
		return b.object(b.classOf(t), s, choice{})
	case c == '{' && k.IsMap():
		return b.mapFromObject(t, s)
	case c == '[' && k == schema.Object:
		return b.objectInOrder(t, s)
	case c == '[' && k == schema.Tuple:
		v := b.batch.New(members(t))
		return v, b.positional(t, s, func(i int, item record.Value) { b.batch.Set(v, i, item) })
	case c == '[':
		return b.collection(t, s)
	}
	return b.bare(t, s)
}

// bare builds a scalar from JSON that is no string.
func (b *builder) bare(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	text, fault := s.skip()
	if fault != nil {
		return 0, fault
	}
	nested := text[0] == '{' || text[0] == '['
	switch {
	case nested && t.Kind == schema.String:
		b.notes.add("Kept objects and arrays as their JSON text where the field is a String.")
	case isAny(t):
	case nested || !t.Kind.IsScalar():
		return 0, wrongShape(t, text)
	case t.Kind == schema.UtilDate && record.IsJoda(t):
		if millis, isCount := parseLong(text); isCount {
			return b.batch.AddTime(time.UnixMilli(millis)), nil
		}
	}
	// A JSON number has a decimal point, whatever the text around it has.
	mark := b.mark
	b.mark = '.'
	var v record.Value
	if t.Kind == schema.Union {
		v, fault = b.anyOf(t, sortOf(text), text)
	} else {
		v, fault = b.scalar(t, text)
	}
	b.mark = mark
	return v, fault
}

func wrongShape(t *schema.Type, text []byte) *Error {
	return errorf("%s is not %s; change the value or the type", quote(text), aType(t))
}

// quoted builds a value from the content of a JSON string.
func (b *builder) quoted(t *schema.Type, text []byte) (record.Value, *Error) {
	switch {
	case b.nullMarker && string(text) == `\N` && !t.IsRaw():
		return b.absent(t), nil
	case t.Kind == schema.String:
		return b.batch.AddBytes(text), nil
	}
	switch inner := contentOf(t); {
	case inner.Kind != schema.String && !inner.IsBinary() && !t.IsRaw() && !isAny(inner) && b.isAbsent(t, text):
		return b.absent(t), nil
	case t.Kind == schema.Option:
		v, fault := b.quoted(t.Args[0], text)
		return b.batch.Add(v), fault
	case t.Kind.IsScalar():
		return b.scalar(t, text)
	case t.IsBinary(): // Spark writes it to JSON in Base64.
		var err error
		if b.scratch, err = base64.StdEncoding.AppendDecode(b.scratch[:0], text); err == nil {
			return b.binary(b.scratch), nil
		}
	case isValueClass(t):
		v, fault := b.quoted(t.Item(0), text)
		return b.batch.Add(v), fault
	case isAny(t):
		return b.anyOf(t, sortText, text)
	}
	return b.named(t, text)
}

func (b *builder) binary(p []byte) record.Value {
	v := b.batch.New(len(p))
	for i, c := range p {
		b.batch.Set(v, i, record.Int(int64(int8(c))))
	}
	return v
}

type matchQuality uint8

const (
	unmatched matchQuality = iota
	matchedLoosely
	matchedExactly
)

// object reads the keys of a class. In a Union, it passes over those that only chose the class.
func (b *builder) object(t *schema.Type, s *jsonScanner, chosen choice) (record.Value, *Error) {
	if b.batch.Footprint() > MaxRecordFootprint {
		return 0, recordTooLarge()
	}
	fields := t.Class.Fields
	v, base := b.batch.New(len(fields)), len(b.matches)
	b.matches = append(b.matches, make([]matchQuality, len(fields))...)
	expected := 0
	fault := s.eachKey(func(key []byte) *Error {
		if chosen.made && (s.pos == chosen.tagAt || s.peek() == 'n' && !b.hasField(t.Class, key)) {
			_, fault := s.skip()
			return fault
		}
		i := expected // Most keys come in the order of the fields.
		if i < len(fields) && string(key) == fields[i].Name && b.matches[base+i] == unmatched && isNamed(fields[i]) {
			b.matches[base+i] = matchedExactly
		} else if i = b.match(t.Class, key, base); i < 0 {
			text, fault := s.skip()
			b.mask.json(text)
			return fault
		}
		var item record.Value
		var fault *Error
		if f := fields[i]; isOrdinary(f) {
			item, fault = b.value(f.Type, s)
		} else {
			item, fault = b.member(f, s)
		}
		if fault != nil {
			return fault.withinMember(t, i)
		}
		b.batch.Set(v, i, item)
		expected = i + 1
		return nil
	})
	if fault == nil {
		fault = b.fillMissing(t, v, b.matches[base:])
	}
	b.matches = b.matches[:base]
	return v, fault
}

func recordTooLarge() *Error {
	return errorf("the record takes more memory than the limit of %d MiB; cut it into smaller records", MaxRecordFootprint>>20)
}

func (b *builder) hasField(c *schema.Class, key []byte) bool {
	i, _ := b.namesOf(c).find(key)
	return i >= 0
}

// match returns the index of the field that a key fills, or -1. The object's matches start at base.
func (b *builder) match(c *schema.Class, key []byte, base int) int {
	m, remembered := b.namesOf(c).match(key)
	if m.index < 0 {
		if b.leftOutKey = true; !remembered {
			b.leaveOut(key, c)
		}
		return -1
	}
	i, quality := m.index, matchedLoosely
	if m.exact {
		quality = matchedExactly
	}
	if earlier := b.matches[base+i]; earlier != unmatched {
		if b.noteKey("Found the key %s of %s twice in one object, and kept one value.", key, c); quality < earlier {
			return -1
		}
	}
	b.matches[base+i] = quality
	return i
}

func (b *builder) leaveOut(key []byte, c *schema.Class) {
	b.noteKey("Left out the key %s, for which %s has no field.", key, c)
	b.file.noteMisfit()
}

// noteKey words a note only the first time, since every record may call for it.
func (b *builder) noteKey(format string, key []byte, c *schema.Class) {
	b.scratch = append(append(append(b.scratch[:0], format...), c.Name...), key[:min(len(key), longestName)]...)
	if len(b.noted) <= maxNotes && !b.noted[string(b.scratch)] {
		b.noted[string(b.scratch)] = true
		b.notes.add(fmt.Sprintf(format, quote(key), c.SimpleName()))
	}
}

// classOf returns a tuple as the class that Spark writes for it: {"_1": ..., "_2": ...}.
func (b *builder) classOf(t *schema.Type) *schema.Type {
	if t.Kind == schema.Object {
		return t
	}
	asClass := b.tuples[t]
	if asClass == nil {
		asClass = &schema.Type{Kind: schema.Object, Class: &schema.Class{Path: []string{t.String()}}}
		for i, member := range t.Args {
			asClass.Class.Fields = append(asClass.Class.Fields, &schema.Field{Name: memberName(t, i), Type: member})
		}
		b.tuples[t] = asClass
	}
	return asClass
}

// objectInOrder reads an array of a class's fields.
func (b *builder) objectInOrder(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	if b.batch.Footprint() > MaxRecordFootprint {
		return 0, recordTooLarge()
	}
	l := b.layoutOf(t.Class)
	o := &l.orders[0]
	if len(l.orders) > 1 {
		n, fault := s.count()
		if fault != nil {
			return 0, fault
		}
		o = cmp.Or(l.taking(n), o)
	}
	v := b.batch.New(members(t))
	n, fault := s.each(func(i int) *Error {
		if i >= len(o.members) {
			_, fault := s.skip()
			return fault
		}
		item, fault := b.member(t.Class.Fields[o.members[i]], s)
		if fault != nil {
			return fault.withinMember(t, o.members[i])
		}
		b.batch.Set(v, o.members[i], item)
		return nil
	})
	switch {
	case fault != nil || n == len(o.members) && n == members(t):
		return v, fault
	case n != len(o.members):
		return 0, wrongLength(t, n, l.width())
	}
	return v, b.complete(t, v, o.matches)
}

func wrongLength(t *schema.Type, n, wanted int) *Error {
	return errorf("the array has %s, but %s takes %d; change the value or the type", words.Count(n, "element"), aType(t), wanted)
}

// positional reads an array that has one element for each member of a tuple, or half of a map's entry.
func (b *builder) positional(t *schema.Type, s *jsonScanner, put func(i int, item record.Value)) *Error {
	n, fault := s.each(func(i int) *Error {
		if i >= members(t) {
			_, fault := s.skip()
			return fault
		}
		item, fault := b.value(t.Item(i), s)
		if fault != nil {
			return fault.withinMember(t, i)
		}
		put(i, item)
		return nil
	})
	if fault == nil && n != members(t) {
		return wrongLength(t, n, members(t))
	}
	return fault
}

// collection reads an array of elements, or of a map's pairs.
func (b *builder) collection(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	from := len(b.pending)
	push := func(_ int, item record.Value) { b.pending = append(b.pending, item) }
	n, fault := s.each(func(i int) *Error {
		if !t.Kind.IsMap() {
			item, fault := b.value(t.Args[0], s)
			push(i, item)
			return fault
		}
		if s.peek() != '[' {
			return s.unexpected("a pair such as [key, value]")
		}
		return b.positional(t, s, push)
	})
	if fault != nil {
		b.pending = b.pending[:from]
		return 0, fault.withinItem(n)
	}
	return b.collect(t, from)
}

func (b *builder) mapFromObject(t *schema.Type, s *jsonScanner) (record.Value, *Error) {
	from := len(b.pending)
	fault := s.eachKey(func(text []byte) *Error {
		key, fault := b.quoted(t.Args[0], text)
		if fault != nil {
			return fault
		}
		item, fault := b.value(t.Args[1], s)
		if fault != nil {
			return fault.withinItem((len(b.pending) - from) / 2)
		}
		b.pending = append(b.pending, key, item)
		return nil
	})
	if fault != nil {
		b.pending = b.pending[:from]
		return 0, fault
	}
	return b.collect(t, from)
}
