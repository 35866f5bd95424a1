package compress

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/pierrec/xxHash/xxHash32"
)

// Spark writes lz4-java's LZ4BlockOutputStream, which is older than the LZ4 frame format.
const (
	lz4Magic      = "LZ4Block"
	lz4HeaderSize = len(lz4Magic) + 1 + 3*4
	lz4Stored     = 0x10
	lz4Compressed = 0x20
	lz4Seed       = 0x9747b28c
	// lz4-java keeps 28 bits of the hash, and its reader expects no more.
	lz4ChecksumMask = 1<<28 - 1
)

type lz4Framing struct {
	// level tells a reader that no chunk exceeds 1 KiB << level.
	level byte
	short lz4Table[uint16]
	long  *lz4Table[uint32] // nil where no chunk is so long
}

func newLZ4Framing(blockSize int) *lz4Framing {
	f := &lz4Framing{level: byte(max(0, bits.Len(uint(blockSize-1))-10))}
	f.short.factor, f.short.slots = lz4ShortFactor, 1<<lz4TableBits-1
	if blockSize >= lz4LongChunk {
		f.long = &lz4Table[uint32]{factor: lz4LongFactor, slots: 1<<lz4TableBits - 2}
	}
	return f
}

func (*lz4Framing) appendHeader(dst []byte) []byte { return dst }

func (*lz4Framing) flushEndsChunk() bool { return false }

func (f *lz4Framing) appendChunk(dst, raw []byte) []byte {
	dst = slices.Grow(dst, lz4HeaderSize+lz4Bound(len(raw)))
	body := dst[len(dst):cap(dst)][lz4HeaderSize:]
	method, size := byte(lz4Compressed), f.compress(body, raw)
	if size >= len(raw) {
		method, size = lz4Stored, copy(body, raw)
	}
	dst = f.appendChunkHeader(dst, method, size, len(raw), xxHash32.Checksum(raw, lz4Seed)&lz4ChecksumMask)
	return dst[:len(dst)+size]
}

func (f *lz4Framing) compress(dst, raw []byte) int {
	if len(raw) < lz4LongChunk {
		return f.short.compress(dst, raw)
	}
	return f.long.compress(dst, raw)
}

func (f *lz4Framing) appendTrailer(dst []byte) []byte {
	return f.appendChunkHeader(dst, lz4Stored, 0, 0, 0)
}

func (f *lz4Framing) appendChunkHeader(dst []byte, method byte, size, rawSize int, checksum uint32) []byte {
	dst = append(append(dst, lz4Magic...), method|f.level)
	dst = binary.LittleEndian.AppendUint32(dst, uint32(size))
	dst = binary.LittleEndian.AppendUint32(dst, uint32(rawSize))
	return binary.LittleEndian.AppendUint32(dst, checksum)
}
