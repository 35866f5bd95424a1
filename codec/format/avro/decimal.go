package avro

import (
	"math"
	"math/big"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
)

// decimal writes the unscaled value at the declared scale, rounded half up as in a DataFrame.
func (e encoder) decimal(n *neutral.Node, v record.Value) {
	precision, scale := n.Type.Digits()
	shift := int64(scale) - e.Batch.Item(v, 1).Int()
	// A float64 holds whole numbers of 15 digits exactly, and spares the usual ones a big.Int.
	if small, fits := jvm.Int64(e.Batch.Bytes(e.Batch.Item(v, 0))); fits && shift >= 0 {
		if scaled := float64(small) * math.Pow10(int(shift)); math.Abs(scaled) < math.Pow10(min(precision, 15)) {
			var twos [8]byte
			e.fixed(jvm.AppendInt64(twos[:0], int64(scaled)), precision)
			return
		}
	}
	unscaled, _ := e.Batch.Decimal(v)
	if rescale(unscaled, shift).CmpAbs(powerOfTen(int64(precision))) >= 0 {
		e.Fail(n, "%.60s does not fit decimal(%d,%d); widen the type", e.Text(n, v), precision, scale)
	}
	e.fixed(jvm.AppendSigned(nil, unscaled.Bytes(), unscaled.Sign()), precision)
}

// decimalWidth returns the fewest bytes that hold any number of so many digits, and a sign.
func decimalWidth(precision int) int {
	return int(math.Ceil((float64(precision)*math.Log2(10) + 1) / 8))
}

// fixed extends a number's sign to the width of its precision.
func (e encoder) fixed(twos []byte, precision int) {
	for range decimalWidth(precision) - len(twos) {
		e.Out = append(e.Out, byte(int8(twos[0])>>7))
	}
	e.Out = append(e.Out, twos...)
}

// rescale multiplies n by 10^shift, and returns it.
func rescale(n *big.Int, shift int64) *big.Int {
	power := powerOfTen(min(max(shift, -shift), neutral.MaxDigits))
	if shift >= 0 {
		return n.Mul(n, power)
	}
	half := new(big.Int).Quo(power, big.NewInt(2))
	if n.Sign() < 0 {
		half.Neg(half)
	}
	return n.Quo(n.Add(n, half), power)
}

func powerOfTen(exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
}

func (d *decoder) decimal(n *neutral.Node) record.Value {
	precision, scale := n.Type.Digits()
	twos := jvm.Shortest(d.Take(decimalWidth(precision)))
	if d.Failed() {
		return record.Null
	}
	return d.NoteScalar(decimalTerm, n, d.Batch.Add(d.Batch.AddBytes(twos), record.Int(int64(scale))))
}
