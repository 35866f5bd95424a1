package parquet

import (
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/tables"
)

func TestSparksTablesGiveItsSchemaAndBlocks(t *testing.T) {
	for _, name := range tables.Names {
		spark := tables.Load(t, name)
		if got := simpleString(must(openTable(spark.Folder))(t).Columns()); got != strings.ToLower(spark.Schema) {
			t.Errorf("%s has the schema %s, want %s", name, got, spark.Schema)
		}
		var want []int64
		for _, block := range spark.Cache {
			want = append(want, block.Records)
		}
		src := must(openAs(spark.Folder, "", ""))(t)
		counted, _, _ := sparksCut.PartitionRows(src.Index().Layouts())
		scanned, done, err := scan(t.Context(), src, sparksCut)
		if all, _ := src.Bytes(); err != nil || !slices.Equal(counted, want) || !slices.Equal(scanned, want) || done != all {
			t.Errorf("%s: the footers give %v and a scan %v (%v), want %v; read %d of %d bytes", name, counted, scanned, err, want, done, all)
		}
	}
}
