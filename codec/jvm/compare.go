package jvm

import (
	"cmp"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// compareKeys is compareTo, for the classes that HashMap's trees and sorted collections order by it.
// For any other it returns 0: a HashMap then goes by identity, so that no order is repeatable.
func compareKeys(n *Node, b *record.Batch, x, y record.Value) int {
	switch { // the identity hash of null is 0, below that of any object
	case n.IsNull(x):
		return -1
	case n.IsNull(y):
		return 1
	}
	switch k := n.Kind; {
	case k == schema.Double:
		return cmp.Compare(doubleRank(n.Bits(b, x)), doubleRank(n.Bits(b, y)))
	case k == schema.Float:
		return cmp.Compare(doubleRank(record.Double(float64(n.Bits(b, x).Float()))), doubleRank(record.Double(float64(n.Bits(b, y).Float()))))
	case k.IsPrimitive() || k == schema.Enum:
		return cmp.Compare(n.Bits(b, x).Int(), n.Bits(b, y).Int())
	case k == schema.String:
		return compareUTF16(b.Bytes(x), b.Bytes(y))
	case k >= schema.UUID && k <= schema.LocalDateTime:
		return cmp.Or(cmp.Compare(b.Item(x, 0).Int(), b.Item(y, 0).Int()), cmp.Compare(b.Item(x, 1).Int(), b.Item(y, 1).Int()))
	case k == schema.JavaBigInteger || k == schema.ScalaBigInt:
		return b.BigInt(x).Cmp(b.BigInt(y))
	case k == schema.JavaBigDecimal || k == schema.ScalaBigDecimal:
		return compareDecimals(b, x, y)
	case k == schema.Union:
		variant, x := n.Open(b, x)
		other, y := n.Open(b, y)
		if other != variant {
			return strings.Compare(variant.Family.Name, other.Family.Name)
		}
		return compareKeys(variant, b, x, y)
	default:
		return 0
	}
}

// doubleRank orders doubles as Double.compare does: -0 before 0, and NaN last.
func doubleRank(v record.Value) int64 {
	bits := int64(CanonicalBits(schema.Double, v))
	return bits ^ int64(uint64(bits>>63)>>1)
}

func compareUTF16(x, y []byte) int {
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] && x[0] < utf8.RuneSelf {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 {
		r, rSize := record.DecodeRune(x)
		s, sSize := record.DecodeRune(y)
		if x, y = x[rSize:], y[sSize:]; r != s {
			return cmp.Or(cmp.Compare(firstUnit(r), firstUnit(s)), cmp.Compare(nextUnit(r, x), nextUnit(s, y)))
		}
	}
	return cmp.Compare(len(x), len(y))
}

// nextUnit returns the unit after r's first, or -1. After a lone surrogate, that starts the rest.
func nextUnit(r rune, rest []byte) rune {
	switch {
	case r > maxUnit:
		return secondUnit(r)
	case len(rest) == 0:
		return -1
	}
	next, _ := record.DecodeRune(rest)
	return firstUnit(next)
}

func compareDecimals(b *record.Batch, x, y record.Value) int {
	p, pScale := b.Decimal(x)
	q, qScale := b.Decimal(y)
	// A gap in scale of more digits than either number has bits decides as a wider one would.
	widest := int64(max(p.BitLen(), q.BitLen()))
	gap := max(min(int64(pScale)-int64(qScale), widest), -widest)
	shift := func(n *big.Int, digits int64) *big.Int {
		return n.Mul(n, new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil))
	}
	return shift(p, -gap).Cmp(shift(q, gap))
}

// CompareNames is String.compareTo, by which both serializers sort a class's fields.
func CompareNames(x, y string) int { return compareUTF16([]byte(x), []byte(y)) }
