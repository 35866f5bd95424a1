package columns

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
)

// line is a row of the list.
type line struct {
	name, typ string
	// row has no cells where nothing is known of the column.
	row report.ColumnRow
	// column is nil for a sum, for a field of a flattened struct, and where there is no choice.
	column *report.Selectable
	class  string
}

// memory keeps the list still under the user's hand, and what the unticked columns took.
type memory struct {
	// held is set once the user has made a choice in the list, after which no column moves.
	held bool
	// bytes and rows go by the name of a Selectable.
	bytes map[string]int64
	rows  map[string][]report.ColumnRow
}

func (m *memory) learn(b *report.ByColumn, table report.ColumnTable) {
	if m.bytes == nil {
		m.bytes = map[string]int64{}
	}
	if m.rows == nil {
		m.rows = map[string][]report.ColumnRow{}
	}
	for _, c := range b.Columns {
		if m.rows[c.From] = nil; !m.held {
			m.bytes[c.From] = 0
		}
	}
	for i, c := range b.Columns {
		if m.rows[c.From] = append(m.rows[c.From], table.Columns[i]); !m.held {
			m.bytes[c.From] += c.CacheBytes
		}
	}
}

// weight puts first a column that was never measured, since it will have been dropped for its size.
func (m *memory) weight(name string) int64 {
	if bytes, known := m.bytes[name]; known {
		return bytes
	}
	return math.MaxInt64
}

// lines lists the columns, the costliest first. Where there is no choice, they are the measured ones.
func (m *memory) lines(b *report.ByColumn, choices []report.Selectable) (lines []line) {
	sorted := slices.Clone(choices)
	for i := 0; choices == nil && i < len(b.Columns); i++ {
		sorted = append(sorted, report.Selectable{Name: b.Columns[i].Name, Type: b.Columns[i].Type})
	}
	order.Sort(sorted, func(x, y report.Selectable) int { return cmp.Compare(m.weight(y.Name), m.weight(x.Name)) })
	for i, c := range sorted {
		head, rows := line{name: c.Name, typ: c.Type}, m.rows[c.Name]
		if choices != nil {
			head.column = &sorted[i]
		}
		if len(rows) == 1 && rows[0].Cells[0] == c.Name {
			head.row, rows = rows[0], nil
		}
		lines = append(lines, head)
		if c.Dropped {
			continue
		}
		for _, row := range rows {
			lines = append(lines, line{name: row.Cells[0], typ: row.Cells[1], row: row, class: "inner"})
		}
	}
	return lines
}

// matching keeps the lines whose names hold a text, in any case.
func matching(lines []line, text string) []line {
	text = strings.ToLower(strings.TrimSpace(text))
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !strings.Contains(strings.ToLower(l.name), text) })
}
