package chunk

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/parquet-go/bitpack"
)

// runs decodes Parquet's hybrid of repeated and bit-packed numbers, no further than it is asked to.
type runs struct {
	src   []byte
	width int
	// same is how many more times value is repeated, and packed how many numbers follow in src.
	same, packed int
	value        int32
	// group[8-spare:] is what is left of a group of eight.
	group [8]int32
	spare int
}

func newRuns(src []byte, highest uint8) runs { return runs{src: src, width: bits.Len8(highest)} }

// cutPrefixed cuts off bytes that have their length in front.
func cutPrefixed(src []byte) (cut, rest []byte, ok bool) {
	if len(src) < 4 || int64(binary.LittleEndian.Uint32(src)) > int64(len(src)-4) {
		return nil, nil, false
	}
	end := 4 + int(binary.LittleEndian.Uint32(src))
	return src[4:end], src[end:], true
}

// read fills dst, and reports whether there were enough numbers.
func (r *runs) read(dst []int32) bool {
	for len(dst) > 0 {
		var n int
		switch {
		case r.spare > 0:
			n = copy(dst, r.group[len(r.group)-r.spare:])
			r.spare -= n
		case r.same > 0:
			n = min(r.same, len(dst))
			for i := range dst[:n] {
				dst[i] = r.value
			}
			r.same -= n
		case r.packed > 0 && len(dst) < len(r.group):
			r.unpack(r.group[:])
			r.spare = len(r.group)
		case r.packed > 0:
			n = min(r.packed, len(dst)&^7)
			r.unpack(dst[:n])
		case !r.nextRun():
			return false
		}
		dst = dst[n:]
	}
	return true
}

// skip is read for numbers that nobody wants. It unpacks only the groups that it must cut.
func (r *runs) skip(scratch []int32) bool {
	for len(scratch) > 0 {
		n := min(len(scratch), max(1, r.spare+r.same))
		if r.spare == 0 && r.packed > 0 && len(scratch) >= len(r.group) {
			n = min(r.packed, len(scratch)&^7)
			r.src, r.packed = r.src[min(n/8*r.width, len(r.src)):], r.packed-n
		} else if !r.read(scratch[:n]) {
			return false
		}
		scratch = scratch[n:]
	}
	return true
}

// unpack reads past the end of src, into the padding that every buffer here has.
func (r *runs) unpack(dst []int32) {
	size := len(dst) / 8 * r.width
	bitpack.Unpack(dst, r.src[:size+bitpack.PaddingInt32], uint(r.width))
	r.src, r.packed = r.src[min(size, len(r.src)):], r.packed-len(dst)
}

func (r *runs) nextRun() bool {
	header, n := binary.Uvarint(r.src)
	if n <= 0 || header > math.MaxUint32 || r.width > 32 {
		return false
	}
	count, size := int(header>>1), (r.width+7)/8
	switch r.src, r.value = r.src[n:], 0; {
	case header&1 == 1 && r.width == 0:
		r.same = 8 * count
	case header&1 == 1: // Some writers leave out the end of the last group.
		r.packed = 8 * min(count, (len(r.src)+r.width-1)/r.width)
	case size > len(r.src):
		return false
	default:
		for i, b := range r.src[:size] {
			r.value |= int32(b) << (8 * i)
		}
		r.src, r.same = r.src[size:], count
	}
	return true
}
