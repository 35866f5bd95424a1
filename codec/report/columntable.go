package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/words"
)

// ColumnTable is ByColumn as the page and the terminal show it.
type ColumnTable struct {
	// Titles heads the Cells of each row.
	Titles []string
	// Columns are in the job's order. Sums follow them: any others, the objects, and the total.
	Columns, Sums []ColumnRow

	cacheBytes int64
	hasFiles   bool
}

// ColumnRow is a line of a ColumnTable.
type ColumnRow struct {
	// Why is that of a CachedColumn.
	Why string
	// Cells starts with the name.
	Cells []string
	// Share is its fraction of the cache.
	Share float64
}

// Costliest returns at most n columns, the largest in the cache first.
func (b *ByColumn) Costliest(n int) []CachedColumn {
	columns := slices.Clone(b.Columns)
	order.Sort(columns, func(x, y CachedColumn) int { return cmp.Compare(y.CacheBytes, x.CacheBytes) })
	return columns[:min(n, len(columns))]
}

// Table has a row for each of the costliest columns, and sums those past most in one.
func (b *ByColumn) Table(most int) ColumnTable {
	t := ColumnTable{Titles: []string{"Column", "Type", "Cached", "Share", "Encoding"}, cacheBytes: b.CacheBytes}
	if t.hasFiles = b.FileBytes != nil || slices.ContainsFunc(b.Columns, func(c CachedColumn) bool { return c.FileBytes != nil }); t.hasFiles {
		t.Titles = []string{"Column", "Type", "In the files", "Cached", "Growth", "Share", "Encoding"}
	}
	shown := map[string]bool{}
	for _, c := range b.Costliest(most) {
		shown[c.Name] = true
	}
	others := CachedColumn{Name: words.Count(len(b.Columns)-len(shown), "other column"), FileBytes: new(int64)}
	for _, c := range b.Columns {
		if shown[c.Name] {
			t.Columns = append(t.Columns, t.row(c, cmp.Or(strings.Join(c.Encodings, ", "), "none")))
			continue
		}
		if others.CacheBytes += c.CacheBytes; c.FileBytes == nil {
			others.FileBytes = nil
		} else if others.FileBytes != nil {
			*others.FileBytes += *c.FileBytes
		}
	}
	if len(shown) < len(b.Columns) {
		t.Sums = append(t.Sums, t.row(others, ""))
	}
	t.Sums = append(t.Sums,
		t.row(CachedColumn{Name: "Batch objects", CacheBytes: b.OtherBytes, Why: "Spark holds each batch as objects, with the bounds and counts of each column."}, ""),
		t.row(CachedColumn{Name: "Total", FileBytes: b.FileBytes, CacheBytes: b.CacheBytes}, ""))
	return t
}

func (t ColumnTable) row(c CachedColumn, encodings string) ColumnRow {
	row := ColumnRow{Why: c.Why, Share: float64(c.CacheBytes) / float64(t.cacheBytes)}
	sizes := []string{Amount(c.CacheBytes)}
	if t.hasFiles {
		sizes = []string{None, sizes[0], None}
		if c.FileBytes != nil {
			if sizes[0] = Amount(*c.FileBytes); *c.FileBytes > 0 {
				sizes[2] = Times(c.CacheBytes, *c.FileBytes) + "×"
			}
		}
	}
	row.Cells = slices.Concat([]string{c.Name, c.Type}, sizes, []string{words.Percent(row.Share), encodings})
	return row
}

// Cells returns the titles, and then every row.
func (t ColumnTable) Cells() [][]string {
	cells := [][]string{t.Titles}
	for _, row := range slices.Concat(t.Columns, t.Sums) {
		cells = append(cells, row.Cells)
	}
	return cells
}

// Times writes how many times a size is another.
func Times(size, other int64) string {
	ratio := float64(size) / float64(other)
	if ratio < 0.95 {
		return strconv.FormatFloat(ratio, 'f', 2, 64)
	}
	return words.Tenths(ratio)
}
