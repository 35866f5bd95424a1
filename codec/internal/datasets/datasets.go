// Package datasets holds, for tests, what Spark SQL makes of some records and what Kryoscope says
// that it will, in a form that can be compared and committed.
package datasets

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Result is one cached partition. Bytes are spelled by Spell.
type Result struct {
	// Refused is set if Spark throws, and then nothing else is.
	Refused bool `json:"refused,omitempty"`
	// Tree is the output of printSchema.
	Tree string `json:"tree,omitempty"`
	Rows string `json:"rows,omitempty"`
	// Buffers has the columns of each batch in turn.
	Buffers []string `json:"buffers,omitempty"`
	// Size is the block's in memory, and WideSize the same without compressed references.
	Size     int64 `json:"size,omitempty"`
	WideSize int64 `json:"wideSize,omitempty"`
	// Serialized has the block under Java, under Kryo, and under Kryo without unsafe or references.
	Serialized []string `json:"serialized,omitempty"`
}

// Spell returns a few bytes as hex, and many as their count and hash.
func Spell(p []byte) string {
	const mostSpelled = 400
	if len(p) <= mostSpelled {
		return hex.EncodeToString(p)
	}
	return fmt.Sprintf("%d bytes, sha256 %x", len(p), sha256.Sum256(p))
}

// SpellAll spells each buffer, or all together if there are many.
func SpellAll(buffers [][]byte) (spelled []string) {
	for _, p := range buffers {
		spelled = append(spelled, Spell(p))
	}
	const mostListed = 30
	if len(spelled) > mostListed {
		return []string{fmt.Sprintf("%d buffers, sha256 %x", len(spelled), sha256.Sum256([]byte(strings.Join(spelled, "\n"))))}
	}
	return spelled
}

// Predict returns Kryoscope's Result, and the reason if it is a refusal. It also holds both
// formats to formattest's checks.
func Predict(t testing.TB, c vectors.Case, version conf.Version) (Result, error) {
	t.Helper()
	d := formattest.Load(t, c, version)
	rows, err := unsaferow.Format.Compile(d.Spec)
	if err == nil {
		_, err = d.Encode(rows)
	}
	if err != nil {
		return Result{Refused: true}, err
	}
	tree := rows.Facts().Definition
	p, columns := cache(t, d, true), strings.Count(tree, "\n |-- ")
	return Result{
		Tree:       tree,
		Rows:       Spell(d.Check(t, rows)),
		Buffers:    SpellAll(buffersOf(d.Check(t, d.Compile(t, columnar.Format)), columns)),
		Size:       p.Estimate(p.Batches()),
		WideSize:   cache(t, d, false).Estimate(p.Batches()),
		Serialized: SpellAll(serialized(t, d)),
	}, nil
}

func serialized(t testing.TB, d formattest.Data) (blocks [][]byte) {
	t.Helper()
	for i, serializer := range []wire.Format{javaser.Format, kryo.Format, kryo.Format} {
		d.Conf.KryoUnsafe, d.Conf.ReferenceTracking = i < 2 && conf.Default(d.Conf.Spark).KryoUnsafe, i < 2
		newEncoder, err := columnar.Serialized(d.Spec, serializer)
		if err != nil {
			t.Fatal(err)
		}
		var out wire.Output
		encoder := newEncoder()
		for _, b := range d.Batches {
			if err := wire.EncodeBatch(encoder, &out, b); err != nil {
				t.Fatal(err)
			}
		}
		encoder.Close(&out)
		blocks = append(blocks, out.Bytes)
	}
	return blocks
}

func cache(t testing.TB, d formattest.Data, compressedOops bool) *columnar.Partition {
	t.Helper()
	p, err := columnar.NewPartition(d.Spec, compressedOops)
	for _, b := range d.Batches {
		for i := 0; i < len(b.Records) && err == nil; i++ {
			_, err = p.Add(b, b.Records[i])
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	p.Close()
	return p
}

// buffersOf takes Spark's own bytes out of a columnar block.
func buffersOf(block []byte, columns int) (buffers [][]byte) {
	next := func() []byte {
		end := 4 + binary.LittleEndian.Uint32(block)
		part := block[4:end]
		block = block[end:]
		return part
	}
	for len(block) > 0 {
		empty := binary.LittleEndian.Uint32(block) == 0
		block = block[4:]
		for i := 0; i < columns && !empty; i++ {
			buffers = append(buffers, next())
		}
		next()
	}
	return buffers
}

// Differences says where ours is not Spark's, or returns "".
func Differences(ours, sparks Result) string {
	var text strings.Builder
	compare := func(what string, a, b any) {
		if fmt.Sprint(a) != fmt.Sprint(b) {
			fmt.Fprintf(&text, "%s:\n ours %v\nSpark %v\n", what, a, b)
		}
	}
	if compare("refused", ours.Refused, sparks.Refused); text.Len() == 0 {
		compare("tree", ours.Tree, sparks.Tree)
		compare("rows", ours.Rows, sparks.Rows)
		compare("buffers", ours.Buffers, sparks.Buffers)
		compare("size", ours.Size, sparks.Size)
		compare("size without compressed references", ours.WideSize, sparks.WideSize)
		compare("serialized", ours.Serialized, sparks.Serialized)
	}
	return text.String()
}

// File returns the path of the results that this version of Spark gave for Cases, by name.
func File(version conf.Version) string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "testdata", "spark-"+string(version)+".json")
}

// Recorded loads File.
func Recorded(t testing.TB, version conf.Version) (results map[string]Result) {
	t.Helper()
	text, err := os.ReadFile(File(version))
	if err == nil {
		err = json.Unmarshal(text, &results)
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}
