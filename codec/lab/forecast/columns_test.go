package forecast_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// sales has a column for each reason why one is large.
func sales(rows int) experiment.Experiment {
	rng := rand.New(rand.NewPCG(3, 4))
	var records strings.Builder
	for i := range rows {
		note := "null"
		if rng.IntN(2) == 0 {
			note = fmt.Sprintf(`"n%d"`, rng.IntN(5))
		}
		fmt.Fprintf(&records, `{"id":%d,"who":"u%04d","ref":"%016x","price":%d.5,"note":%s,"to":{"zip":%d,"city":"Oslo"},"shop":%d}`+"\n",
			i, rng.IntN(2500), rng.Uint64(), rng.IntN(100), note, rng.IntN(50), rng.IntN(1500)*1000)
	}
	return experiment.Experiment{
		Types:   "id BIGINT, who STRING, ref STRING, price DOUBLE, note STRING, to STRUCT<zip: INT, city: STRING>, shop INT",
		Records: records.String(),
	}
}

// divided holds what is true of every division: it sums to what Cache gives for cache().
func divided(t *testing.T, e experiment.Experiment, in experiment.CacheInputs) *report.ByColumn {
	t.Helper()
	b := predict(t, e, in).ByColumn
	sum := b.OtherBytes
	for _, c := range b.Columns {
		if sum += c.CacheBytes; c.CacheBytes <= 0 || c.Why == "" {
			t.Errorf("%+v", c)
		}
	}
	in.Level = ""
	if want := predict(t, e, in).Codecs[0].Bytes; sum != want || b.CacheBytes != want || b.OtherBytes <= 0 {
		t.Errorf("the columns and %d other bytes sum to %d, and claim %d; cache() takes %d", b.OtherBytes, sum, b.CacheBytes, want)
	}
	return b
}

func TestEachColumnHasItsBytesAndItsReason(t *testing.T) {
	const rows, headers = 20_000, 2 * 8
	b := divided(t, sales(rows), experiment.CacheInputs{})
	for i, want := range []struct {
		typ, encoding, why string
		bytes              int64
	}{
		{"bigint", "LongDelta", "takes 1 byte", headers + rows + 2*8},
		{"string", "DictionaryEncoding", "builds its dictionary anew, 52%", 0},
		{"string", "PassThrough", "too many distinct values for a dictionary, so a value is kept whole. Its length takes 4 bytes, 20%", headers + rows*(4+16)},
		{"double", "PassThrough", "no encoding for double", headers + rows*8},
		{"string", "DictionaryEncoding", "small dictionary. Nulls take 4 bytes each, 6", 0},
		{"struct<zip:int,city:string>", "", "That layout alone is 78%", headers/2 + rows*(4+8+2*8+8)},
	} {
		c := b.Columns[i]
		if c.Type != want.typ || strings.Join(c.Encodings, "") != want.encoding || !strings.Contains(c.Why, want.why) || want.bytes > 0 && c.CacheBytes != want.bytes {
			t.Errorf("got %+v\nwant %+v", c, want)
		}
	}
	if b.FileBytes != nil || b.Basis != report.Exact || !strings.Contains(b.Lead, "column is to,") {
		t.Errorf("%+v", b)
	}
}

func TestEveryLevelShowsTheBatchesOfCache(t *testing.T) {
	e := sales(3000)
	for _, in := range []experiment.CacheInputs{{Partitions: 3}, {Heap: "40g"}, {Rows: 1e9, Heap: "40g"}, {Rows: 5, Partitions: 9}} {
		want := divided(t, e, in)
		for _, in.Level = range []string{"MEMORY_ONLY_SER", "DISK_ONLY", "MEMORY_ONLY_2"} {
			in.Executors = 2
			if got := divided(t, e, in); !strings.Contains(got.Text, "batches of cache(); at "+in.Level) || in.Partitions > 0 && !reflect.DeepEqual(got.Columns, want.Columns) {
				t.Errorf("%+v: got %+v\nwant %+v", in, got, want)
			}
		}
	}
}

func TestColumnsSumToWhatSparkFindsInASample(t *testing.T) {
	e := sales(5000)
	e.Conf = map[string]string{conf.ColumnarBatchSize: "10"}
	if b := divided(t, e, experiment.CacheInputs{}); !strings.Contains(b.Text, "only a sample") {
		t.Error(b.Text)
	}
}

func TestASmallSampleIsDividedAsWholeBatchesWouldBe(t *testing.T) {
	exact := divided(t, sales(30_000), experiment.CacheInputs{})
	for _, rows := range []int{1000, 12_000} {
		for i, got := range divided(t, sales(rows), experiment.CacheInputs{Rows: 30_000, Partitions: 1}).Columns {
			want := exact.Columns[i]
			if !reflect.DeepEqual(got.Encodings, want.Encodings) || math.Abs(float64(got.CacheBytes)/float64(want.CacheBytes)-1) > 0.15 {
				t.Errorf("from %d rows: got %+v\nwant %+v", rows, got, want)
			}
		}
	}
}

func TestARestartedPartitionIsCountedOnce(t *testing.T) {
	const rows = 300_000
	line := "1,abcdefghijklmnopqrstuvwxyz0123456789\n"
	e := experiment.Experiment{Types: "n DOUBLE, text STRING", Records: strings.Repeat(line, rows-1) + "2,\"two\nlines\"\n"}
	if got := divided(t, e, experiment.CacheInputs{Partitions: 4}).Columns[0].CacheBytes; got < 8*rows || got > 8*rows+1000 {
		t.Errorf("%d doubles take %d bytes", rows, got)
	}
}

func TestTheFilesAreScaledToTheSameRows(t *testing.T) {
	e := sales(1000)
	e.Table = &experiment.Table{Rows: 1e6, Bytes: 21e6, ColumnBytes: map[string]int64{"id": 4e6, "who": 1e6, "ref": 10e6, "price": 1e6, "note": 1e6, "to": 2e6, "shop": 0}}
	e.Dropped, e.Flattened = []string{"ref"}, []string{"to"}
	answer := predict(t, e, experiment.CacheInputs{Rows: 2e6})
	b := answer.ByColumn
	want := "The columns that it selects take 17.2 MiB in the files, and " + report.Amount(b.CacheBytes) + " cached as columns, 2.3 times as much."
	if *b.FileBytes != 18e6 || *b.Columns[0].FileBytes != 8e6 || !strings.HasPrefix(answer.Rest(), want) {
		t.Errorf("the files take %d: %s", *b.FileBytes, answer.Text)
	}
	price, zip, shop := b.Columns[2], b.Columns[4], b.Columns[6]
	if !strings.Contains(price.Why, "leave 1.0 bytes a row") || zip.From != "to" || zip.FileBytes != nil || !strings.Contains(shop.Why, "partition column") {
		t.Errorf("%+v", b.Columns)
	}
	delete(e.Table.ColumnBytes, "to")
	if got := predict(t, e, experiment.CacheInputs{Rows: 2e6}); got.ByColumn.FileBytes != nil || strings.Contains(got.Text, "times") {
		t.Errorf("with a column of unknown size: %s", got.Text)
	}
	table := b.Table(2)
	if got := fmt.Sprint(table.Columns[0].Cells, table.Sums[0].Cells[0]); len(table.Columns) != 2 || !strings.Contains(got, "5 other columns") {
		t.Error(got)
	}
}
