package columns

import (
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func TestCostliestComeFirstAndThenStayInPlace(t *testing.T) {
	var m memory
	choices := []report.Selectable{{Name: "id"}, {Name: "at", Struct: true}, {Name: "note"}, {Name: "blob", Dropped: true}}
	want := func(names string, columns ...report.CachedColumn) {
		t.Helper()
		b := &report.ByColumn{Columns: columns, CacheBytes: 100}
		m.learn(b, b.Table(len(columns)))
		var got []string
		for _, l := range m.lines(b, choices) {
			got = append(got, l.name+map[bool]string{true: "?"}[l.row.Cells == nil])
		}
		if strings.Join(got, " ") != names {
			t.Errorf("got %q, want %s", got, names)
		}
	}
	column := func(name string, bytes int64) report.CachedColumn {
		from, _, _ := strings.Cut(name, "_")
		return report.CachedColumn{Name: name, From: from, CacheBytes: bytes}
	}
	want("blob? note at id", column("id", 8), column("at", 30), column("note", 50))
	m.held, choices[2].Dropped = true, true
	want("blob? note at? at_x at_y id", column("id", 9), column("at_x", 1), column("at_y", 2))
	choices = nil
	m = memory{}
	want("b a", column("a", 1), column("b", 2))
}
