//go:build conformance

package conformance

import (
	"bytes"
	_ "embed"
	"errors"
	"strconv"
	"testing"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/internal/rawstream"
)

//go:embed LZ4.scala
var lz4Source string

// TestLZ4 compares whole streams of random bytes and block sizes.
func TestLZ4(t *testing.T) {
	for _, version := range conf.Versions {
		all := seeds(t, 600)
		for i, sparks := range sparksLZ4(t, version, all) {
			c, settings := rawstream.New(all[i]), conf.Default(version)
			settings.LZ4BlockSize = int64(c.BlockSize)
			var ours bytes.Buffer
			w, err := compress.NewWriter(&ours, compress.LZ4, settings)
			if err != nil {
				t.Fatal(err)
			}
			_, err = w.Write(c.Bytes)
			if err = errors.Join(err, w.Close()); err != nil || !bytes.Equal(ours.Bytes(), sparks) {
				t.Errorf("Spark %s, seed %d: our %d bytes are not its %d (%v)", version, all[i], ours.Len(), len(sparks), err)
			}
		}
	}
}

// TestRecordedLZ4 holds that the table by which package compress is tested without a JVM is
// Spark's. With KRYOSCOPE_UPDATE=1 it writes the table.
func TestRecordedLZ4(t *testing.T) {
	const path = "../compress/testdata/lz4.tsv"
	all := make([]uint64, rawstream.Recorded)
	for i := range all {
		all[i] = uint64(i + 1)
	}
	table := []byte("seed\tbytes\tCRC-32\n")
	for i, stream := range sparksLZ4(t, conf.Spark41, all) {
		table = append(table, rawstream.Row(all[i], stream)...)
	}
	checkRecorded(t, path, table)
}

func sparksLZ4(t *testing.T, version conf.Version, seeds []uint64) [][]byte {
	var questions []spark.Question
	for _, seed := range seeds {
		c := rawstream.New(seed)
		params := map[string]any{"Conf": map[string]string{conf.LZ4BlockSize: strconv.Itoa(c.BlockSize)}, "Bytes": append([]byte{}, c.Bytes...)}
		questions = append(questions, spark.Question{Data: spark.Data{Root: "Int"}, Params: params})
	}
	return spark.Ask[[]byte](spark.Install(t, version), spark.Program{Main: "kryoscope.LZ4", Source: lz4Source}, questions)
}
