package record

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Place is where in a record a value stands. Field is the nearest field around it, or nil in a
// root that is no class; Type is the value's own type, which may lie inside the field's.
type Place struct {
	Field *schema.Field
	Type  *schema.Type
}

// String names the place for a message.
func (p Place) String() string {
	if p.Field == nil {
		return "value"
	}
	return p.Field.ID()
}

// item returns the place of a composite's i-th item.
func (p Place) item(i int) Place {
	if p.Type.Kind == schema.Object {
		p.Field = p.Type.Class.Fields[i]
	}
	return Place{p.Field, p.Type.Item(i)}
}

// Comparison compares values of one batch with values of another, ignoring the order of sets
// and maps.
type Comparison struct {
	Want, Got *Batch
	// Differs is called with each innermost place that differs.
	Differs func(Place)
	// Padded, if set, is called instead for a decimal that differs only in the zeros that end it.
	Padded func(Place)
	// Lossy, if set, reports the places that are expected to differ.
	Lossy func(Place) bool
}

// Compare compares two values of type t.
func (c *Comparison) Compare(t *schema.Type, want, got Value) { c.compare(Place{Type: t}, want, got) }

func (c *Comparison) compare(at Place, want, got Value) {
	t := at.Type
	switch {
	case t.Kind.IsScalar():
		switch {
		case c.sameScalar(t, want, got):
		case c.Padded != nil && isDecimal(t.Kind) && want != Null && got != Null && c.isPadded(want, got):
			c.Padded(at)
		default:
			c.Differs(at)
		}
	case (want == Null) != (got == Null) || want.Len() != got.Len():
		c.Differs(at)
	case t.Kind == schema.Union && want != Null:
		wantType, want := c.Want.Open(t, want)
		if gotType, got := c.Got.Open(t, got); gotType == wantType {
			c.compare(Place{at.Field, wantType}, want, got)
		} else {
			c.Differs(at)
		}
	case t.Kind.IsSet() || t.Kind.IsMap():
		wants, gots := c.pair(at, want, got)
		for i := range wants {
			for j, arg := range t.Args {
				c.compare(Place{at.Field, arg}, c.Want.Item(want, wants[i].index+j), c.Got.Item(got, gots[i].index+j))
			}
		}
	default:
		for i, item := range c.Want.Items(want) {
			if inner, got := at.item(i), c.Got.Item(got, i); item != got || !inner.Type.IsRaw() {
				c.compare(inner, item, got)
			}
		}
	}
}

// pair orders the entries of two sets or maps alike.
func (c *Comparison) pair(at Place, want, got Value) (wants, gots []entry) {
	wants, gots = keyer{batch: c.Want}.sortedEntries(at, want, 1), keyer{batch: c.Got}.sortedEntries(at, got, 1)
	if c.Lossy == nil || slices.EqualFunc(wants, gots, func(x, y entry) bool { return bytes.Equal(x.key, y.key) }) {
		return wants, gots
	}
	// A key that lost something may sort elsewhere, so go by what cannot be lost.
	width := len(at.Type.Args)
	return keyer{c.Want, c.Lossy}.sortedEntries(at, want, width), keyer{c.Got, c.Lossy}.sortedEntries(at, got, width)
}

func (c *Comparison) sameScalar(t *schema.Type, want, got Value) bool {
	switch {
	case t.IsRaw():
		return canonical(t.Kind, want) == canonical(t.Kind, got)
	case want == Null || got == Null:
		return want == got
	case holdsBytes(t.Kind):
		return bytes.Equal(c.Want.Bytes(want), c.Got.Bytes(got))
	case isDecimal(t.Kind):
		return c.Want.Item(want, 1) == c.Got.Item(got, 1) && c.sameScalar(unscaledType, c.Want.Item(want, 0), c.Got.Item(got, 0))
	}
	for i, item := range c.Want.Items(want) {
		if canonical(t.Kind, item) != canonical(t.Kind, c.Got.Item(got, i)) {
			return false
		}
	}
	return true
}

// isPadded reports whether two decimals are one number at different scales.
func (c *Comparison) isPadded(want, got Value) bool {
	const mostZeros = 1000
	unscaled, scale := c.Want.Decimal(want)
	padded, paddedScale := c.Got.Decimal(got)
	zeros := int64(paddedScale) - int64(scale)
	if zeros < 0 { // as 1.50 comes back as 1.5
		unscaled, padded, zeros = padded, unscaled, -zeros
	}
	return zeros <= mostZeros && unscaled.Mul(unscaled, new(big.Int).Exp(big.NewInt(10), big.NewInt(zeros), nil)).Cmp(padded) == 0
}
