package parquet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	library "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// written has a column in each encoding.
type written struct {
	ID     int64     `parquet:"id,delta"`
	Small  int32     `parquet:"small,delta"`
	Flag   bool      `parquet:"flag"`
	Ratio  float64   `parquet:"ratio,split"`
	Word   *string   `parquet:"word,optional,dict"`
	Sorted string    `parquet:"sorted,delta"`
	Noise  string    `parquet:"noise"`
	Plain  string    `parquet:"plain,plain"`
	Lists  [][]int32 `parquet:"lists,list"`
}

// write returns a file of random rows, and how they are shown.
func write(t testing.TB, first, count int, options ...library.WriterOption) (data []byte, shown []string) {
	var file bytes.Buffer
	w, random := library.NewGenericWriter[written](&file, options...), rand.New(rand.NewPCG(uint64(first), 0))
	for id := first; id < first+count; id++ {
		row, word := written{
			ID: int64(id), Small: int32(random.Uint32()), Flag: random.IntN(2) == 0, Ratio: float64(random.IntN(999)) / 4,
			Sorted: fmt.Sprint("key", id), Noise: strconv.FormatUint(random.Uint64(), 36), Plain: strings.Repeat("é", random.IntN(4)),
		}, "null"
		if id/40%3 > 0 || random.IntN(9) == 0 {
			word = fmt.Sprint("w", random.IntN(1+id%50))
			row.Word = &word
		}
		for range random.IntN(4) {
			row.Lists = append(row.Lists, []int32{int32(id), 2, 3}[:random.IntN(4)])
		}
		must(w.Write([]written{row}))(t)
		shown = append(shown, fmt.Sprintf("(%d %d %t %v %s %s %s %s %v)", id, row.Small, row.Flag, row.Ratio, word, row.Sorted, row.Noise, row.Plain, row.Lists))
	}
	must(0, w.Close())(t)
	return file.Bytes(), shown
}

// editFooter returns a file with another footer.
func editFooter(t testing.TB, data []byte, edit func(*format.FileMetaData)) []byte {
	meta := must(library.OpenFile(bytes.NewReader(data), int64(len(data))))(t).Metadata()
	edit(meta)
	return sealed(slices.Clone(data), marshal(meta))
}

func dropIndexes(m *format.FileMetaData) {
	for _, g := range m.RowGroups {
		for i := range g.Columns {
			g.Columns[i].OffsetIndexOffset, g.Columns[i].OffsetIndexLength = 0, 0
		}
	}
}

var writersCodecs = []compress.Codec{&library.Uncompressed, &library.Snappy, &library.Gzip, &library.Zstd, &library.Lz4Raw, &library.Brotli}

func TestEveryCodecEncodingAndPageVersion(t *testing.T) {
	for i, codec := range writersCodecs {
		for version := 1; version <= 2; version++ {
			data, want := write(t, 0, 2500, library.Compression(codec), library.DataPageVersion(version),
				library.MaxRowsPerRowGroup(2200), library.PageBufferSize(2000<<(i%2*6)))
			if got, err := readAll(folderOf(fileOf("a.parquet", data)), "", ""); err != nil || !slices.Equal(got, want) {
				t.Errorf("%v, version %d: %d rows (%v), which differ", codec, version, len(got), err)
			}
		}
	}
}

func TestADrawIsEvenRunsFromAllThroughTheTable(t *testing.T) {
	for _, c := range []struct {
		files, groupRows, version int
		indexed                   bool
	}{{1, 6400, 1, true}, {1, 6400, 1, false}, {1, 6400, 2, false}, {4, 1000, 2, true}, {4, 7, 1, false}} {
		var given source.Folder
		var all []string
		for i := range c.files {
			data, rows := write(t, len(all), 6400/c.files, library.MaxRowsPerRowGroup(int64(c.groupRows)), library.PageBufferSize(900), library.DataPageVersion(c.version))
			if !c.indexed {
				data = editFooter(t, data, dropIndexes)
			}
			given.Files, all = append(given.Files, fileOf(fmt.Sprint(i, ".parquet"), data)), append(all, rows...)
		}
		src := must(openAs(given, "", ""))(t)
		for _, length := range []int{2, 50, 398} {
			runs, err := drain(src.Schema().Root, must(src.Index().Draw(int64(16*length)))(t))
			if err != nil || len(runs) != 16 {
				t.Fatalf("%+v: %d runs (%v)", c, len(runs), err)
			}
			for i, run := range runs {
				if from := 400*i + (400-length)/2; !slices.Equal(run, all[from:from+length]) {
					t.Errorf("%+v: run %d has %d rows from %s, want %d from %s", c, i, len(run), run[0], length, all[from])
				}
			}
		}
		if runs, err := drain(src.Schema().Root, must(src.Index().Draw(6399))(t)); err != nil || !slices.Equal(slices.Concat(runs...), all) {
			t.Errorf("%+v: a draw that covers the table is not all of it (%v)", c, err)
		}
	}
}

func TestADrawPassesOverMostOfALongPage(t *testing.T) {
	data, all := write(t, 0, 9000, library.PageBufferSize(1<<20))
	src := must(openAs(folderOf(fileOf("a.parquet", data)), "", ""))(t)
	if runs, err := drain(src.Schema().Root, must(src.Index().Draw(2))(t)); err != nil || !slices.Equal(slices.Concat(runs...), []string{all[2249], all[6749]}) {
		t.Errorf("drew %q (%v)", runs, err)
	}
}

func TestADrawThatWouldCostTooMuchStaysNearTheStartAndSaysSo(t *testing.T) {
	data, all := write(t, 0, 1600)
	data = editFooter(t, data, func(m *format.FileMetaData) {
		dropIndexes(m)
		m.RowGroups[0].Columns[8].MetaData.TotalUncompressedSize = 1 << 30
	})
	src := must(openAs(folderOf(fileOf("a.parquet", data)), "", ""))(t)
	r := must(src.Index().Draw(160))(t)
	runs := must(drain(src.Schema().Root, r))(t)
	if notes := r.Notes(); !slices.Equal(slices.Concat(runs...), all[1:161]) || len(notes) != 1 || !strings.Contains(notes[0], "no page index") {
		t.Errorf("drew %d runs from %s, with %q", len(runs), runs[0][0], notes)
	}
}

func TestARowGroupGoesToTheSplitOfItsMiddle(t *testing.T) {
	data, _ := write(t, 0, 3000, library.MaxRowsPerRowGroup(1000))
	groups := must(library.OpenFile(bytes.NewReader(data), int64(len(data))))(t).Metadata().RowGroups
	middle := groups[1].FileOffset + groups[1].TotalCompressedSize/2
	src := must(openAs(folderOf(fileOf("a.parquet", data)), "", ""))(t)
	for largest, want := range map[int64][]int64{middle: {1000, 2000, 0}, middle + 1: {2000, 1000, 0}} {
		if got, done, err := scan(t.Context(), src, source.Cut{Largest: largest, OpenCost: 4 << 20, Cores: 2}); err != nil || !slices.Equal(got, want) || done != int64(len(data)) {
			t.Errorf("splits of %d have %v rows (%v), want %v; read %d of %d bytes", largest, got, err, want, done, len(data))
		}
	}
}

func TestOnlyWhatIsNeededIsReadAndNoFileStaysOpen(t *testing.T) {
	data, _ := write(t, 0, 20_000)
	given, used := metered(folderOf(fileOf("a.parquet", data), fileOf("b.parquet", data)))
	table := must(openTable(given))(t)
	src := must(table.Source(must(schema.ParseWith("case class A(ratio: Double, noise: java.util.UUID)", schema.Choices{LeftOut: []string{"noise"}}))(t)))(t)
	used.bytes.Store(0)
	if _, _, err := scan(t.Context(), src, sparksCut); err != nil || used.bytes.Load() != table.Columns()[3].Bytes {
		t.Errorf("read %d bytes (%v) for %+v", used.bytes.Load(), err, table.Columns()[3])
	}
	ctx, cancel := context.WithCancel(t.Context())
	newSink, _ := counters(2)
	if _, err := must(src.Partitions(sparksCut))(t).Scan(ctx, newSink, func(int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a scan that is cancelled gives %v", err)
	}
	if used.open.Load() != 0 {
		t.Errorf("%d files are open", used.open.Load())
	}
}

func TestFootersBeyondTheLimitAreReadAgain(t *testing.T) {
	data, want := write(t, 0, 10)
	opened := must(openTable(folderOf(fileOf("a.parquet", data))))(t).(*table)
	s := survey{table: &table{files: make([]file, 1)}, kept: keptChunks, unread: map[string]bool{}}
	s.add(0, opened.files[0].footer)
	opened.files[0].footer = s.files[0].footer
	src := must(opened.Source(&schema.Schema{Root: opened.row}))(t)
	if got, err := drain(opened.row, must(src.Records())(t)); s.files[0].footer != nil || err != nil || !slices.Equal(got[0], want) {
		t.Errorf("kept %v, and read %v (%v)", s.files[0].footer, got, err)
	}
}

func TestWideRowGroupsGetFewerReaders(t *testing.T) {
	data, _ := write(t, 0, 1000)
	given := folderOf(fileOf("a.parquet", editFooter(t, data, func(m *format.FileMetaData) {
		m.RowGroups[0].Columns[6].MetaData.TotalUncompressedSize = 90 << 20
	})))
	all, one := must(openAs(given, "", ""))(t).(*typedTable), must(openAs(given, "flag BOOLEAN", ""))(t).(*typedTable)
	if all.mostReaders() != 2 || one.mostReaders() < 32 {
		t.Errorf("%d readers for all columns, and %d for one", all.mostReaders(), one.mostReaders())
	}
}

func TestValuesTakeNoAllocation(t *testing.T) {
	data, _ := write(t, 0, 30_000, library.Compression(&library.Snappy))
	src := must(openAs(folderOf(fileOf("a.parquet", data)), "case class A(id: BigDecimal, ratio: String, word: Option[String], sorted: String, lists: Seq[Set[Long]])", ""))(t)
	r, b := must(src.Records())(t), new(record.Batch)
	if perBatch := testing.AllocsPerRun(4, func() { must(0, r.Next(b))(t) }); perBatch > float64(len(b.Records))/50 {
		t.Errorf("%v allocations for %d records", perBatch, len(b.Records))
	}
}
