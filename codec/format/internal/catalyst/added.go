package catalyst

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// addedColumn is an INT behind a table's own columns, as withColumn makes.
type addedColumn struct {
	value   record.Value
	columns []Field
	items   []record.Value
}

// AddColumn gives the rows that follow a last column with this Int.
func (w *Writer) AddColumn(value record.Value) {
	if w.added == nil {
		column := Field{Type: &Type{Kind: Int, node: &jvm.Node{Kind: schema.Int, Raw: true}}}
		w.added = &addedColumn{columns: append(slices.Clone(w.table.Columns), column)}
	}
	w.added.value = value
}

// widened returns the columns of a row, and the items that fill them.
func (w *Writer) widened(items []record.Value) ([]Field, []record.Value) {
	a := w.added
	if a == nil {
		return w.table.Columns, items
	}
	a.columns[len(a.columns)-1].index, a.items = len(items), append(append(a.items[:0], items...), a.value)
	return a.columns, a.items
}
