package record

import (
	"math/big"
	"time"
	"unicode/utf8"
)

// AddTime adds a date or time.
func (b *Batch) AddTime(t time.Time) Value { return b.Add(Int(t.Unix()), Int(int64(t.Nanosecond()))) }

// Time returns a date or time, in UTC.
func (b *Batch) Time(v Value) time.Time {
	return time.Unix(b.Item(v, 0).Int(), b.Item(v, 1).Int()).UTC()
}

// AddBigInt adds a BigInteger or BigInt.
func (b *Batch) AddBigInt(n *big.Int) Value {
	magnitude := n
	if n.Sign() < 0 {
		magnitude = new(big.Int).Not(n)
	}
	p := magnitude.FillBytes(make([]byte, magnitude.BitLen()/8+1))
	if n.Sign() < 0 {
		for i := range p {
			p[i] = ^p[i]
		}
	}
	return b.AddBytes(p)
}

// BigInt returns a BigInteger or BigInt.
func (b *Batch) BigInt(v Value) *big.Int {
	p := b.Bytes(v)
	n := new(big.Int).SetBytes(p)
	if len(p) > 0 && p[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(p))))
	}
	return n
}

// Decimal returns a BigDecimal's unscaled value and scale.
func (b *Batch) Decimal(v Value) (unscaled *big.Int, scale int32) {
	return b.BigInt(b.Item(v, 0)), int32(b.Item(v, 1))
}

// DecodeRune is utf8.DecodeRune for a String's bytes, where a surrogate may stand alone.
func DecodeRune(p []byte) (r rune, size int) {
	if len(p) >= 3 && p[0] == 0xed && p[1]&0xe0 == 0xa0 {
		return 0xd000 | rune(p[1]&0x3f)<<6 | rune(p[2]&0x3f), 3
	}
	return utf8.DecodeRune(p)
}

// AppendRune is utf8.AppendRune for a String's bytes. It keeps a lone surrogate, and joins a low
// one to a high one before it, so that UTF-16 units can be appended one by one.
func AppendRune(p []byte, r rune) []byte {
	if r < 0xd800 || r > 0xdfff {
		return utf8.AppendRune(p, r)
	}
	if last := len(p) - 3; r >= 0xdc00 && last >= 0 {
		if high, _ := DecodeRune(p[last:]); high >= 0xd800 && high < 0xdc00 {
			return utf8.AppendRune(p[:last], 0x10000+(high-0xd800)<<10+(r-0xdc00))
		}
	}
	return append(p, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
}
