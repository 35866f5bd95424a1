package compress

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/internal/rawstream"
)

// TestLZ4StreamsAreSparks keeps one writer for each block size, so that what a stream leaves in
// the table would show in a later one.
func TestLZ4StreamsAreSparks(t *testing.T) {
	table, err := os.ReadFile("testdata/lz4.tsv")
	must(t, err)
	sparks, writers := slices.Collect(strings.Lines(string(table))), map[int]Writer{}
	for seed := uint64(1); seed <= rawstream.Recorded; seed++ {
		c := rawstream.New(seed)
		if writers[c.BlockSize] == nil {
			writers[c.BlockSize] = newWriter(t, nil, LZ4, map[string]string{conf.LZ4BlockSize: strconv.Itoa(c.BlockSize)})
		}
		var stream bytes.Buffer
		w := writers[c.BlockSize]
		w.Reset(&stream)
		_, err := w.Write(c.Bytes)
		must(t, errors.Join(err, w.Close()))
		if ours := rawstream.Row(seed, stream.Bytes()); ours != sparks[seed] {
			t.Errorf("%d bytes in chunks of %d: got %q, and Spark has %q", len(c.Bytes), c.BlockSize, ours, sparks[seed])
		}
	}
}
