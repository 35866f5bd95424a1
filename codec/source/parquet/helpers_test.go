package parquet

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
)

// sparksCut is that of Spark's defaults on two cores.
var sparksCut = source.Cut{Largest: 128 << 20, OpenCost: 4 << 20, Cores: 2}

func fileOf(path string, data []byte) source.File {
	return source.FileOf(path, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

func folderOf(files ...source.File) source.Folder { return source.Folder{Name: "table", Files: files} }

func openTable(given source.Folder) (source.Table, error) {
	f, err := folder.Open(given)
	if err != nil {
		return nil, err
	}
	return Open(f)
}

// openAs opens a folder with types, or else with its own columns.
func openAs(given source.Folder, types, root string) (source.Source, error) {
	table, err := openTable(given)
	if err != nil {
		return nil, err
	}
	if types+root == "" {
		types = structOf(table.Columns())
	}
	s, err := schema.Parse(types, root)
	if err != nil {
		return nil, err
	}
	return table.Source(s)
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// simpleString writes columns as Spark's method of that name does.
func simpleString(columns []source.Column) string {
	return strings.NewReplacer(": ", ":", ", ", ",", "`", "").Replace(strings.ToLower(structOf(columns)))
}

// show writes a value with all that is in it.
func show(b *record.Batch, t *schema.Type, v record.Value) string {
	if t, v = b.Open(t, v); t.Kind.IsScalar() || v == record.Null {
		return b.Text(t, v)
	}
	items := make([]string, v.Len())
	for i, item := range b.Items(v) {
		items[i] = show(b, t.Item(i), item)
	}
	switch list := strings.Join(items, " "); t.Kind {
	case schema.Option:
		return "?" + list
	case schema.Object, schema.Tuple:
		return "(" + list + ")"
	default:
		return "[" + list + "]"
	}
}

// drain returns the rows of each batch.
func drain(root *schema.Type, r source.Reader) (batches [][]string, _ error) {
	defer r.Close()
	for b := new(record.Batch); ; {
		if err := r.Next(b); errors.Is(err, io.EOF) {
			return batches, nil
		} else if err != nil {
			return nil, err
		}
		rows := make([]string, len(b.Records))
		for i, v := range b.Records {
			rows[i] = show(b, root, v)
		}
		batches = append(batches, rows)
	}
}

func readAll(given source.Folder, types, root string) (rows []string, _ error) {
	src, err := openAs(given, types, root)
	if err != nil {
		return nil, err
	}
	r, err := src.Records()
	if err != nil {
		return nil, err
	}
	batches, err := drain(src.Schema().Root, r)
	for _, batch := range batches {
		rows = append(rows, batch...)
	}
	return rows, err
}

// counter is a Sink that counts the records of each partition.
type counter struct {
	counts    []int64
	partition int
	records   int64
}

func (c *counter) Start(partition int)                         { c.partition, c.records = partition, 0 }
func (c *counter) Add(_ *record.Batch, records []record.Value) { c.records += int64(len(records)) }
func (c *counter) Finish()                                     { c.counts[c.partition] = c.records }

// counters leaves -1 for a partition that is not finished.
func counters(partitions int) (newSink func() source.Sink, counts []int64) {
	counts = slices.Repeat([]int64{-1}, partitions)
	return func() source.Sink { return &counter{counts: counts} }, counts
}

// scan returns the records of each partition, and the last progress.
func scan(ctx context.Context, src source.Source, cut source.Cut) (counts []int64, done int64, _ error) {
	parts, err := src.Partitions(cut)
	if err != nil {
		return nil, 0, err
	}
	newSink, counts := counters(parts.Count())
	_, err = parts.Scan(ctx, newSink, func(bytes int64) { done = bytes })
	return counts, done, err
}

// checkRows wants these rows, joined by semicolons, or after "error: " an error that says so.
func checkRows(t *testing.T, given source.Folder, types, root, want string) {
	t.Helper()
	rows, err := readAll(given, types, root)
	got := strings.Join(rows, "; ")
	if cause, fails := strings.CutPrefix(want, "error: "); fails && (err == nil || !strings.Contains(err.Error(), cause)) || !fails && (err != nil || got != want) {
		t.Errorf("as %q %s:\n got %s (%v)\nwant %s", types, root, got, err, want)
	}
}
