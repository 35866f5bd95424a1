package text

import (
	"bytes"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

func (r *Reader) printedRecords() readFunc {
	b := r.builder
	b.parser.keepsSpaces = r.file.fromScala
	c := r.file.newPrintouts(r.window, &b.notes)
	return func(last int64) (record.Value, int64, error) {
		it, err := c.next(last)
		if err != nil {
			return 0, 0, err
		}
		if r.oneLine && c.spansLines {
			return 0, 0, spansLines(c.recordLine())
		}
		v, fault := b.printedValue(r.root, it, 0)
		if fault != nil {
			return 0, 0, fault.at(c.recordLine())
		}
		return v, c.start, nil
	}
}

// printedValue builds a value from what toString or repr printed for it.
func (b *builder) printedValue(t *schema.Type, it printItem, depth int) (record.Value, *Error) {
	if t.Kind == schema.Union && isHierarchy(t) {
		if i := b.variantsOf(t).printedName(bytes.TrimSpace(it.text)); i >= 0 {
			return b.printedVariant(t, i, it, depth)
		}
	}
	count := anyCount
	if hasMembers(t) {
		count = b.printedCount(t, it.text)
	}
	v := b.parser.parse(it.text, count)
	item, fault := b.parsedValue(t, &it, &v, depth)
	b.parser.release(v)
	return item, fault
}

func (b *builder) parsedValue(t *schema.Type, it *printItem, v *printed, depth int) (record.Value, *Error) {
	if fault := v.check(depth); fault != nil {
		return 0, fault
	}
	switch k, inner := v.kind, withoutOption(t); {
	case k == printedNull, k == printedNone && (t.Kind != schema.String || !it.fromJVM), k == printedQuoted && it.verbatim && string(v.text) == "'null'":
		if t.IsRaw() {
			return 0, noValue(t, "the value is "+string(v.text))
		}
		return b.absent(t), nil
	case isValueClass(t):
		item, fault := b.printedHeld(t.Class, t.Item(0), *it, depth)
		return b.batch.Add(item), fault
	case k == printedBare && (inner.Kind.IsScalar() || isAny(inner)) && (len(it.text) > 0 || inner.Kind.IsScalar() && inner.Kind != schema.String):
		return b.cell(t, it.text)
	case k == printedBare && isAny(t):
		return b.anyOf(t, sortText, it.text)
	case k == printedBare && contentOf(t).Kind != schema.String && !isAny(inner) && b.isAbsent(t, v.text):
		return b.absent(t), nil
	case k == printedQuoted:
		b.unquoted = appendUnquoted(b.unquoted[:0], v.text, !it.verbatim)
		return b.quoted(t, b.unquoted)
	case t.Kind == schema.Option && k != printedBox:
		if k == printedSome {
			it, depth = &v.items[0], depth+1
		}
		item, fault := b.printedValue(t.Args[0], *it, depth)
		return b.batch.Add(item), fault
	case t.Kind == schema.String && (it.fromJVM || k != printedSome && k != printedBox && k != printedMoment):
		if v.opener != nil && !v.stray && k != printedBare {
			b.notes.add("Kept nested values as their text where the field is a String.")
		}
		return b.batch.AddBytes(it.text), nil
	case k == printedSome, k == printedBox:
		return b.printedValue(t, v.items[0], depth+1)
	case k == printedMoment && t.Kind.IsScalar():
		var fault *Error
		if b.unquoted, fault = v.appendMoment(b.unquoted[:0]); fault != nil {
			return 0, fault
		}
		return b.scalar(t, b.unquoted)
	case k == printedBytes && t.IsBinary():
		b.unquoted = appendUnquoted(b.unquoted[:0], v.text, true)
		return b.binary(b.unquoted), nil
	case k >= printedList && isAny(t):
		return b.anyOf(t, sortArray, v.text)
	case k >= printedList && isVector(t):
		return b.printedVector(t, *v, depth+1)
	case k >= printedList && t.Kind == schema.Union:
		return b.printedUnion(t, *it, *v, depth)
	case k >= printedList && !t.Kind.IsScalar():
		return b.printedComposite(t, *v, depth+1)
	case isAddress(v.text):
		return 0, printedAddress(v.text)
	case k == printedBare && (isHierarchy(t) && !hasParent(t) || t.Kind == schema.Object && t.Class.Flavor == schema.Module):
		return b.named(t, v.text)
	}
	return 0, errorf("%s is not %s as it is printed; change the value or the type, or write the records as JSON if their text holds brackets", quote(v.text), aType(t))
}

// printedCount returns how many members to expect. A case class prints only its parameters.
func (b *builder) printedCount(t *schema.Type, text []byte) int {
	switch {
	case t.Kind == schema.Tuple:
		return members(t)
	case isValueClass(t) || isVector(t):
		return anyCount
	}
	l := b.layoutOf(t.Class)
	if len(l.orders) > 1 && t.Class.Flavor == schema.CaseClass && !hasPrefix(bytes.TrimSpace(text), "[") {
		return l.parameters
	}
	return l.width()
}

func (v printed) isKeyed() bool { return v.kind == printedMap || v.kind == printedFields }

func (b *builder) printedComposite(t *schema.Type, v printed, depth int) (record.Value, *Error) {
	keyed := v.isKeyed()
	switch {
	case b.batch.Footprint() > MaxRecordFootprint:
		return 0, recordTooLarge()
	case keyed && (t.Kind == schema.Object || t.Kind == schema.Tuple && len(v.items) > 0 && hasPrefix(b.keyOf(v.items[0]), "_")):
		return b.printedObject(b.classOf(t), v, depth, choice{})
	case t.Kind == schema.Object:
		o := b.layoutOf(t.Class).taking(len(v.items))
		if o == nil {
			return 0, b.wrongCount(t, v)
		}
		return b.fillInOrder(t, o, func(i int, f *schema.Field) (record.Value, *Error) { return b.printedMember(f, v.items[i], depth) })
	case t.Kind == schema.Tuple && len(v.items) != members(t):
		return 0, b.wrongCount(t, v)
	case keyed && t.Kind.IsSequence():
		return 0, wrongShape(t, v.text)
	}
	from := len(b.pending)
	for i, it := range v.items {
		var fault *Error
		switch {
		case !t.Kind.IsMap():
			fault = b.push(t.Item(i), it, depth)
		case keyed:
			if fault = b.push(t.Args[0], printItem{text: it.key, fromJVM: it.fromJVM}, depth); fault == nil {
				fault = b.push(t.Args[1], it, depth)
			}
		default:
			fault = b.pushPair(t, it, depth)
		}
		if fault != nil {
			b.pending = b.pending[:from]
			return 0, fault.withinMember(t, i)
		}
	}
	return b.collect(t, from)
}

func (b *builder) wrongCount(t *schema.Type, v printed) *Error {
	return errorf("%s has %s, but %s takes %d; change the type, or write the records as JSON if their text holds commas",
		quote(v.text), words.Count(len(v.items), "value"), t, b.printedCount(t, v.text))
}

func (b *builder) push(t *schema.Type, it printItem, depth int) *Error {
	item, fault := b.printedValue(t, it, depth)
	b.pending = append(b.pending, item)
	return fault
}

// pushPair reads a map's entry from a list of pairs.
func (b *builder) pushPair(t *schema.Type, it printItem, depth int) *Error {
	pair := b.parser.parse(it.text, 2)
	defer b.parser.release(pair)
	if pair.kind != printedProduct || len(pair.items) != 2 {
		return errorf("%s is no pair of a key and a value; change the value or the type", quote(it.text))
	}
	if fault := b.push(t.Args[0], pair.items[0], depth); fault != nil {
		return fault
	}
	return b.push(t.Args[1], pair.items[1], depth)
}

// keyOf returns the text of a key. It lasts until the next value is built.
func (b *builder) keyOf(it printItem) []byte {
	b.unquoted = it.appendKey(b.unquoted[:0])
	return b.unquoted
}

func (it printItem) isNull() bool {
	text := bytes.TrimSpace(it.text)
	return string(text) == "null" || isOneOf(text, printedNones)
}

func (it printItem) appendKey(dst []byte) []byte {
	if key := bytes.TrimSpace(it.key); isQuoted(key) {
		return appendUnquoted(dst, key, true)
	}
	return append(dst, it.key...)
}

func (b *builder) printedObject(t *schema.Type, v printed, depth int, chosen choice) (_ record.Value, fault *Error) {
	fields := t.Class.Fields
	object, base := b.batch.New(len(fields)), len(b.matches)
	b.matches = append(b.matches, make([]matchQuality, len(fields))...)
	defer func() { b.matches = b.matches[:base] }()
	for position, it := range v.items {
		if chosen.made && (position+1 == chosen.tagAt || it.isNull() && !b.hasField(t.Class, b.keyOf(it))) {
			continue
		}
		i := b.match(t.Class, b.keyOf(it), base)
		if i < 0 {
			b.mask.printed(it.text)
			continue
		}
		item, fault := b.printedMember(fields[i], it, depth)
		if fault != nil {
			return 0, fault.withinMember(t, i)
		}
		b.batch.Set(object, i, item)
	}
	return object, b.fillMissing(t, object, b.matches[base:])
}
