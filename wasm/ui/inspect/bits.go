package inspect

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/report"
)

// openedVarint is a varint as its bits.
type openedVarint struct {
	bytes []openedByte
	// reading says in words how they make the number.
	reading string
}

// openedByte is a byte's flag bits, the bits that belong to the number, and what the flags say.
type openedByte struct{ flags, payload, says string }

// openBits returns nil for a span that is no varint.
func openBits(layout report.Bits, data []byte) *openedVarint {
	const longest, kryoLongest = 10, 9
	if layout == "" || len(data) == 0 || len(data) > longest {
		return nil
	}
	var opened openedVarint
	var n uint64
	shift := 0
	for i, b := range data {
		flags, says := 1, "last"
		if i < len(data)-1 {
			says = "more"
		}
		switch {
		case layout == report.StringLength && i == 0:
			flags, says = 2, "UTF-8, "+says
		case i == kryoLongest-1 && len(data) == kryoLongest && b >= 0x80:
			flags = 0 // Kryo's ninth byte is always the last, so all its bits are the number's.
		}
		bits := fmt.Sprintf("%08b", b)
		opened.bytes = append(opened.bytes, openedByte{bits[:flags], bits[flags:], says})
		n |= uint64(b&(0xff>>flags)) << shift
		shift += 8 - flags
	}
	opened.reading = fmt.Sprintf("Without the flags, and with the lowest group first, the bits make %d.", n)
	if len(data) == 1 {
		opened.reading = fmt.Sprintf("The bits after the flag make %d.", n)
	}
	if layout == report.ZigzagVarint {
		opened.reading += fmt.Sprintf(" Zigzag keeps the sign in the lowest bit, so that is %d.", int64(n>>1)^-int64(n&1))
	}
	return &opened
}
