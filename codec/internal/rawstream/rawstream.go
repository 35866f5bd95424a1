// Package rawstream makes seeded input for a compressor, around the lengths at which lz4 changes its ways.
package rawstream

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
)

// Recorded is the number of seeds, from 1, whose compressed streams codec/compress has from Spark.
const Recorded = 150

// Case is bytes to compress in chunks of BlockSize.
type Case struct {
	BlockSize int
	Bytes     []byte
}

// New returns the case of a seed.
func New(seed uint64) Case {
	r := rand.New(rand.NewPCG(seed, 0))
	sizes := []int{64, 1000, 32 << 10, 32 << 10, 64 << 10, 65546, 65547, 128 << 10, 32 << 20, 64 + r.IntN(200_000)}
	c := Case{BlockSize: sizes[r.IntN(len(sizes))]}
	chunk := min(c.BlockSize, 200_000)
	lengths := []int{r.IntN(40), r.IntN(2000), chunk + r.IntN(16), 65540 + r.IntN(16), r.IntN(3 * chunk), r.IntN(3 * chunk)}
	length := lengths[r.IntN(len(lengths))]
	for longest := 8 << r.IntN(12); len(c.Bytes) < length; {
		c.Bytes = appendPiece(r, c.Bytes, 1+r.IntN(1+r.IntN(longest)))
	}
	c.Bytes = c.Bytes[:length]
	return c
}

// appendPiece appends n bytes: noise from a small or a large alphabet, or a copy of earlier ones.
func appendPiece(r *rand.Rand, b []byte, n int) []byte {
	distances := []int{0, 0, 0, 1 + r.IntN(8), 1 + r.IntN(len(b)+1), len(b), 65534 + r.IntN(4)}
	distance, letters := distances[r.IntN(len(distances))], 2<<r.IntN(8)
	for range n {
		if distance > 0 && distance <= len(b) {
			b = append(b, b[len(b)-distance])
		} else {
			b = append(b, byte(r.IntN(letters)))
		}
	}
	return b
}

// Row describes a seed's compressed stream, as a line of the recorded table.
func Row(seed uint64, stream []byte) string {
	return fmt.Sprintf("%d\t%d\t%08x\n", seed, len(stream), crc32.ChecksumIEEE(stream))
}
