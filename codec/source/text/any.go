package text

import (
	"bytes"
	"math"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// isAny reports whether t is Any, Object or their like, which hold what Jackson gives for a scalar.
func isAny(t *schema.Type) bool {
	return t.Kind == schema.Union && len(t.Args) > 0 && t.Args[0].Class == nil
}

// anyOf builds the variant for text of a known sort.
func (b *builder) anyOf(t *schema.Type, s valueSort, p []byte) (record.Value, *Error) {
	kind := schema.String
	switch s {
	case sortObject, sortArray:
		return 0, errorf("%s is an array or an object, but %s is modelled only with numbers, booleans and strings in it; declare the type that it has, or leave the field out", quote(p), t)
	case sortBoolean:
		kind = schema.Boolean
	case sortFraction:
		kind = schema.Double
	case sortWhole:
		kind = wholeKind(p)
	}
	for i, variant := range t.Args {
		if variant.Kind == kind {
			v, fault := b.scalar(variant, p)
			return b.batch.AddVariant(i, v), fault
		}
	}
	return 0, wrongShape(t, p)
}

// wholeKind returns the first of Int, Long and BigInteger that holds a whole number.
func wholeKind(p []byte) schema.Kind {
	switch n, fits := parseLong(p); {
	case !fits:
		return schema.JavaBigInteger
	case n < math.MinInt32 || n > math.MaxInt32:
		return schema.Long
	}
	return schema.Int
}

// anyCell goes by what a cell looks like. A number that would lose a zero or a plus is text.
func (b *builder) anyCell(t *schema.Type, p []byte) (record.Value, *Error) {
	word := bytes.TrimSpace(p)
	s, digits := sortOf(word), bytes.TrimPrefix(word, []byte("-"))
	switch whole := countDigits(digits); {
	case s >= sortObject:
		b.inCell.reset(word)
		_, isShown := splitShown(word)
		if _, fault := b.inCell.skip(); (fault != nil || !b.inCell.atEnd()) && (!b.shown || !isShown) {
			s = sortText
		}
	case whole > 1 && digits[0] == '0', s == sortNull:
		s = sortText
	case b.mark == ',' && whole > 0 && whole < len(digits):
		if s = sortText; digits[whole] == ',' && b.number.parse(word, ',') {
			s = sortFraction
		}
	}
	if s != sortText {
		p = word
	}
	return b.anyOf(t, s, p)
}
