//go:build conformance

package conformance

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/binary"
	"io"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/parquet"
)

//go:embed Tables.scala
var tablesSource string

type tableAnswer struct {
	Files map[string][]byte
	// Schemas has the one schema as a tree, as JSON, as pretty JSON and as a StructType.
	Schemas []string
	// Rows are UnsafeRows, and Serialized the objects under Java and Kryo.
	Rows, Serialized [][]byte
	Blocks           []report.Block
	// Tied says that the order of the listing, which a local file system leaves open, may decide a partition.
	Tied bool
}

// TestTables has Spark write Parquet and text folders, read them back and cache them.
func TestTables(t *testing.T) {
	const share = 6
	cases := classCases()
	for i := range uint64(count(t, 200) / share) {
		cases = append(cases, randomTable(firstSeed(t)+i))
	}
	var questions []spark.Question
	for _, c := range cases {
		questions = append(questions, spark.Question{Data: spark.Data{Types: c.Types, Root: c.root()}, Params: c})
	}
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			program, inFull := spark.Program{Main: "org.apache.spark.sql.kryoscope.Tables", Source: tablesSource}, 0
			for i, want := range spark.Ask[tableAnswer](spark.Install(t, version), program, questions) {
				if !want.Tied {
					inFull++
				}
				t.Run(cases[i].Name, func(t *testing.T) {
					if want.check(t, cases[i], version); t.Failed() {
						t.Logf("%+v", cases[i])
					}
				})
			}
			t.Logf("compared %d of %d in full", inFull, len(cases))
			checkFloor(t, "tables", inFull, 0.7*float64(len(cases)))
		})
	}
}

func (want tableAnswer) open(t *testing.T, c tableCase, version conf.Version) *lab.Lab {
	e := experiment.Experiment{
		Spark: version, Types: c.Types, Conf: c.Conf, Dropped: c.Dropped, Flattened: c.Flattened,
		Cache: experiment.CacheInputs{Cores: c.Cores, Partitions: c.Partitions},
	}
	switch {
	case c.As:
		e.Root, e.API, e.Cache.Level = c.root(), "rdd", "MEMORY_ONLY"
	case c.Format == "lines":
		e.Root, e.Conf, e.Cache.Level = "String", nil, "MEMORY_ONLY_SER"
	case c.Format != "parquet":
		e.Types = want.Schemas[0]
	}
	given := &source.Folder{Name: "table"}
	for path, content := range want.Files {
		given.Files = append(given.Files, source.FileOf(path, io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))))
	}
	l, err := lab.Open(t.Context(), e, lab.Options{
		Folder: given, Parquet: parquet.Open,
	})
	if err != nil {
		t.Fatalf("%v\n%+v", err, c)
	}
	return l
}

func (want tableAnswer) check(t *testing.T, c tableCase, version conf.Version) {
	l := want.open(t, c, version)
	encode := func(codec string) []byte {
		var block bytes.Buffer
		if err := l.Encode(t.Context(), codec, &block); err != nil {
			t.Fatalf("%s: %v", codec, err)
		}
		return block.Bytes()
	}
	if c.As {
		for i, codec := range []string{"java", "kryo"} {
			if err := sameBytes(encode(codec), want.Serialized[i]); err != nil {
				t.Errorf("%s: %v", codec, err)
			}
		}
	}
	for _, spelled := range want.Schemas {
		if ours, sparks := asDDL(t, l.Summary().Types), asDDL(t, spelled); ours != sparks {
			t.Fatalf("the schema is\n%s\nand Spark's\n%s", ours, spelled)
		}
	}
	if want.Rows != nil {
		want.checkRows(t, encode("unsaferow"))
	}
	answer, err := l.Cache(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ours, sparks := blockSizes(answer.Codecs[0].Blocks), blockSizes(want.Blocks)
	if len(ours) != len(sparks) || !want.Tied && !slices.Equal(ours, sparks) {
		t.Errorf("the blocks' records and bytes are\n%v, and Spark's\n%v", ours, sparks)
	}
}

func asDDL(t *testing.T, types string) string {
	s, err := schema.Parse(types, "")
	if err != nil {
		t.Fatalf("%v\n%s", err, types)
	}
	return schema.DDL(s.Root)
}

// checkRows takes them in any order, since Spark reads the longest files first.
func (want tableAnswer) checkRows(t *testing.T, stream []byte) {
	var rows [][]byte
	for len(stream) >= 4 && int32(binary.BigEndian.Uint32(stream)) >= 0 {
		end := 4 + binary.BigEndian.Uint32(stream)
		rows, stream = append(rows, stream[4:end]), stream[end:]
	}
	slices.SortFunc(rows, bytes.Compare)
	slices.SortFunc(want.Rows, bytes.Compare)
	if len(rows) != len(want.Rows) {
		t.Fatalf("%d rows, and Spark has %d", len(rows), len(want.Rows))
	}
	for i := range rows {
		if !bytes.Equal(rows[i], want.Rows[i]) {
			t.Errorf("in sorted order, row %d is\n%x, and Spark's\n%x", i, rows[i], want.Rows[i])
			return
		}
	}
}

// blockSizes is sorted, since partitions of one length come in the order of the listing.
func blockSizes(blocks []report.Block) (sizes [][2]int64) {
	for _, b := range blocks {
		sizes = append(sizes, [2]int64{b.Records, b.Bytes})
	}
	slices.SortFunc(sizes, func(a, b [2]int64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return sizes
}
