package parquet

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// unscaledBytes is the most that 38 digits take.
const unscaledBytes = 16

var powersOfTen = func() (powers [schema.MaxPrecision + 1]*big.Int) {
	for i := range powers {
		powers[i] = new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(i)), nil)
	}
	return powers
}()

// holds reports whether a decimal column has room for all the values of a number's type.
func holds(precision, scale int, of *schema.Type) bool {
	digits := of.Precision + wholeDigits[of.Kind]
	return digits > 0 && scale >= of.Scale && precision-scale >= digits-of.Scale
}

func decimalCast(from, to *schema.Type) cast {
	precision, scale := to.Digits()
	isInteger := to.Kind == schema.JavaBigInteger || to.Kind == schema.ScalaBigInt
	if to.Precision == 0 && from.Precision > 0 { // A class takes any decimal column as it is.
		precision, scale = from.Precision, from.Scale
	}
	switch {
	case !holds(precision, scale, from):
		return nil
	case isInteger:
		return func(a *assembler, _ *place, s scalar) record.Value {
			return a.decimals.add(a.batch, a.decimals.shift(s, -from.Scale))
		}
	default:
		return func(a *assembler, _ *place, s scalar) record.Value {
			return a.batch.Add(a.decimals.add(a.batch, a.decimals.shift(s, scale-from.Scale)), record.Int(int64(scale)))
		}
	}
}

// decimals computes with unscaled values, and reuses its storage.
type decimals struct {
	given, result, other big.Int
	// room is enough for the product of any value and any of powersOfTen.
	room [2*unscaledBytes + 1]byte
}

// shortest drops the bytes of a two's complement that only repeat its sign.
func shortest(p []byte) []byte {
	for len(p) > 1 && (p[0] == 0 && p[1] < 0x80 || p[0] == 0xff && p[1] >= 0x80) {
		p = p[1:]
	}
	return p
}

func unscaled(p []byte) (s scalar) {
	if p = shortest(p); len(p) > 8 {
		return scalar{bytes: p}
	}
	if len(p) > 0 && p[0] >= 0x80 {
		s.n = -1
	}
	for _, b := range p {
		s.n = s.n<<8 | int64(b)
	}
	return s
}

func (d *decimals) unsigned(n int64) scalar {
	return unscaled(binary.BigEndian.AppendUint64(append(d.room[:0], 0), uint64(n)))
}

// add adds a BigInteger.
func (d *decimals) add(b *record.Batch, s scalar) record.Value {
	if s.bytes == nil {
		s.bytes = shortest(binary.BigEndian.AppendUint64(d.room[:0], uint64(s.n)))
	}
	return b.AddBytes(s.bytes)
}

func (d *decimals) load(s scalar) *big.Int {
	if s.bytes == nil {
		return d.given.SetInt64(s.n)
	}
	if d.given.SetBytes(s.bytes); s.bytes[0] >= 0x80 {
		d.given.Sub(&d.given, d.other.Lsh(powersOfTen[0], uint(8*len(s.bytes))))
	}
	return &d.given
}

// shift multiplies by a power of ten, and drops any fraction.
func (d *decimals) shift(s scalar, by int) scalar {
	switch {
	case by == 0:
		return s
	case by > 0:
		d.result.Mul(d.load(s), powersOfTen[by])
	default:
		d.result.QuoRem(d.load(s), powersOfTen[-by], &d.other)
	}
	if d.result.Sign() < 0 {
		d.result.Add(&d.result, d.other.Lsh(powersOfTen[0], uint(8*len(d.room))))
	}
	return unscaled(d.result.FillBytes(d.room[:]))
}

// appendText writes a decimal without an exponent.
func (d *decimals) appendText(dst []byte, s scalar, scale int) []byte {
	n := d.load(s)
	if n.Sign() < 0 {
		dst = append(dst, '-')
	}
	start := len(dst)
	for dst = n.Abs(n).Append(dst, 10); len(dst)-start <= scale; {
		dst = slices.Insert(dst, start, '0')
	}
	if scale == 0 {
		return dst
	}
	return slices.Insert(dst, len(dst)-scale, '.')
}
