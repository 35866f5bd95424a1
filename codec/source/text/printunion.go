package text

import (
	"bytes"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// printedName returns the variant that p is the name of, or starts with as Click(a) does, or -1.
func (u *variants) printedName(p []byte) int {
	name := p[:nameLength(p)]
	if len(name) < len(p) && (openerLength(p) == 0 || !isCloser(p[len(p)-1])) {
		return -1
	}
	if i, ok := u.exact[string(name)]; ok {
		return i
	}
	if i, ok := u.exact[string(simpleName(name))]; ok {
		return i
	}
	return -1
}

// printedVariant builds a value that starts with the name of the i-th variant.
func (b *builder) printedVariant(t *schema.Type, i int, it printItem, depth int) (v record.Value, fault *Error) {
	it.text = bytes.TrimSpace(it.text)
	switch variant, n := t.Args[i], openerLength(it.text); {
	case n == 0:
		return b.named(t, it.text)
	case isSide(variant):
		v, fault = b.printedHeld(variant.Class, variant.Item(0), it, depth)
		v = b.batch.Add(v)
	default:
		// The class may share its name with a collection.
		if constructors[string(it.text[:n])].kind != printedBare {
			it.text = it.text[n-1:]
		}
		v, fault = b.printedValue(variant, it, depth)
	}
	return b.batch.AddVariant(i, v), fault
}

// printedUnion builds a value of a hierarchy from one in brackets that names no class.
func (b *builder) printedUnion(t *schema.Type, it printItem, v printed, depth int) (record.Value, *Error) {
	u := b.variantsOf(t)
	if name := v.name(); !hasParent(t) && isClassName(name) && string(name) != "Row" && v.kind >= printedFields {
		return 0, u.noSuchClass(name)
	}
	if !v.isKeyed() {
		i, fault := b.taking(u, len(v.items), v.text)
		if fault != nil {
			return 0, fault
		}
		item, fault := b.printedValue(t.Args[i], it, depth)
		return b.batch.AddVariant(i, item), fault
	}
	u.start()
	for i, it := range v.items {
		k, text := u.key(b.keyOf(it)), bytes.TrimSpace(it.text)
		s := sortOf(text)
		if isQuoted(text) {
			b.unquoted = appendUnquoted(b.unquoted[:0], text, !it.verbatim)
			text = b.unquoted
		} else if it.isNull() {
			s = sortNull
		}
		if u.see(k, i+1, s, text) {
			break
		}
	}
	c, fault := u.decide("key")
	if fault != nil {
		return 0, fault
	}
	var item record.Value
	switch variant := t.Args[c.variant]; {
	case c.wrapped && isSide(variant):
		item, fault = b.printedHeld(variant.Class, variant.Item(0), v.items[0], depth)
		item = b.batch.Add(item)
	case c.wrapped:
		item, fault = b.printedValue(variant, v.items[0], depth+1)
	case variant.Kind != schema.Object:
		fault = wrongShape(variant, v.text)
	default:
		item, fault = b.printedObject(variant, v, depth+1, c)
	}
	return b.batch.AddVariant(c.variant, item), fault
}

// unionCell builds a Union's value, or one of a library's class, from JSON or from what was printed.
func (b *builder) unionCell(t *schema.Type, p []byte) (record.Value, *Error) {
	if isAny(t) {
		return b.anyCell(t, p)
	}
	word := bytes.TrimSpace(p)
	inner := jsonScanner{p: word, pos: 1}
	switch isNamed := isHierarchy(t) && b.variantsOf(t).printedName(word) >= 0; {
	case isNamed || hasPrefix(word, "(") || isVector(t) && !hasPrefix(word, "{"):
	case hasPrefix(word, "{") && inner.peek() == '"' && (!b.shown || !hasParent(t)):
		return b.jsonCell(t, p)
	case b.shown && isHierarchy(t) && openerLength(word) == 1:
		parts, _ := splitShown(word)
		i, fault := b.taking(b.variantsOf(t), len(parts), word)
		if fault != nil {
			return 0, fault
		}
		v, fault := b.shownValue(t.Args[i], p)
		return b.batch.AddVariant(i, v), fault
	case b.shown && t.Kind == schema.Object && openerLength(word) == 1:
		return b.shownValue(t, p)
	case openerLength(word) == 1 || hasPrefix(word, `"`):
		return b.jsonCell(t, p)
	}
	// A program prints a decimal point, whatever the table has.
	mark := b.mark
	b.mark = '.'
	v, fault := b.printedValue(t, printItem{text: word}, 0)
	b.mark = mark
	return v, fault
}
