package msgpack

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/wire"
)

// The first bytes of the formats. Those of 16, 32 and 64 bits follow the one of 8.
const (
	codeNil     = 0xc0
	codeFalse   = 0xc2
	codeTrue    = 0xc3
	codeExt8    = 0xc7
	codeFloat32 = 0xca
	codeFloat64 = 0xcb
	codeUint8   = 0xcc
	codeInt8    = 0xd0
	codeFixext4 = 0xd6
	codeFixext8 = 0xd7

	leastFixint   = -32
	timestampType = 0xff // the extension type -1
	secondsBits   = 34   // of a timestamp 64
)

// family is the formats of one type that differ in how wide a length they hold.
type family struct {
	name string
	// fix is the first byte for a length of 0, where lengths below fixCount fit into it.
	fix, fixCount byte
	// first is the first byte of the format whose length takes 1<<narrowest bytes.
	first, narrowest byte

	fixTerm *wire.Term
	terms   [3]*wire.Term // by the logarithm of the length's width
}

var (
	strFamily   = newFamily(family{name: "str", fix: 0xa0, fixCount: 32, first: 0xd9}, "a string", "bytes")
	binFamily   = newFamily(family{name: "bin", first: 0xc4}, "raw data", "bytes")
	arrayFamily = newFamily(family{name: "array", fix: 0x90, fixCount: 16, first: 0xdc, narrowest: 1}, "an array", "elements")
	mapFamily   = newFamily(family{name: "map", fix: 0x80, fixCount: 16, first: 0xde, narrowest: 1}, "a map", "entries")
)

func newFamily(f family, noun, unit string) *family {
	f.fixTerm = &wire.Term{Name: "fix" + f.name, Kind: wire.Marker,
		Why: "The top bits of this byte announce " + noun + ", and the rest count its " + unit + "."}
	for i := range f.terms {
		f.terms[i] = &wire.Term{Name: f.name + " " + strconv.Itoa(8<<i), Kind: wire.Marker,
			Why: "The first byte announces " + noun + ", and the " + strconv.Itoa(8<<i) + " bits after it count its " + unit + "."}
	}
	return &f
}

// starts reports whether code is the first byte of one of the family's formats.
func (f *family) starts(code byte) bool {
	return code-f.fix < f.fixCount || int(code-f.first) < len(f.terms)-int(f.narrowest)
}

func (f *family) appendHeader(dst []byte, length int) []byte {
	if length < int(f.fixCount) {
		return append(dst, f.fix|byte(length))
	}
	log := max(logWidth(bits.Len(uint(length))), f.narrowest)
	return appendBigEndian(append(dst, f.first+log-f.narrowest), uint64(length), 1<<log)
}

// logWidth returns 0, 1, 2 or 3 for a number whose bits need 1, 2, 4 or 8 bytes.
func logWidth(bitCount int) byte { return byte(bits.Len(uint(max(bitCount-1, 0) / 8))) }

func appendBigEndian(dst []byte, n uint64, width int) []byte {
	return binary.BigEndian.AppendUint64(dst, n<<(64-8*width))[:len(dst)+width]
}

func appendInt(dst []byte, n int64) []byte {
	if n >= leastFixint && n <= math.MaxInt8 {
		return append(dst, byte(n))
	}
	code, log := byte(codeUint8), logWidth(bits.Len64(uint64(n)))
	if n < 0 {
		code, log = codeInt8, logWidth(bits.Len64(uint64(^n))+1)
	}
	return appendBigEndian(append(dst, code+log), uint64(n), 1<<log)
}

func appendTimestamp(dst []byte, seconds, nanos int64) []byte {
	switch {
	case nanos == 0 && seconds>>32 == 0:
		return binary.BigEndian.AppendUint32(append(dst, codeFixext4, timestampType), uint32(seconds))
	case seconds>>secondsBits == 0:
		return binary.BigEndian.AppendUint64(append(dst, codeFixext8, timestampType), uint64(nanos)<<secondsBits|uint64(seconds))
	}
	dst = binary.BigEndian.AppendUint32(append(dst, codeExt8, 12, timestampType), uint32(nanos))
	return binary.BigEndian.AppendUint64(dst, uint64(seconds))
}
