package text

import (
	"io"

	"github.com/kryoscope/kryoscope/codec/words"
)

// table moves through the rows that are records, and counts those that are not.
type table struct {
	*rows
	file  *File
	notes *notes
	// keepBlank and keepEmpty make records of blank lines, and of rows of nothing but separators.
	keepBlank, keepEmpty bool
	// inTable says that the next line of a drawn table should be a row.
	inTable bool
}

func (f *File) newTable(w *window, n *notes) *table {
	return &table{rows: newRows(w, f.dialect), file: f, notes: n}
}

// nextRecord moves to the next row that is a record and starts no later than last, or returns io.EOF.
func (t *table) nextRecord(last int64) error {
	for {
		if t.leave(); t.offset() > last {
			return io.EOF
		}
		if err := t.next(); err != nil {
			return err
		}
		if t.file.drawing != nil {
			isRow, fault := t.cutDrawn()
			if fault != nil {
				return fault.at(t.line(0))
			}
			if !isRow {
				continue
			}
		}
		switch {
		case t.isEmpty():
			t.notes.EmptyRows++
		case t.file.isHeader(t.cells):
			t.notes.RepeatedHeaders++
		case t.file.fenced && string(t.text()) == fence:
		default:
			if t.strayQuote && t.file.options.Quotes == "" && t.separator != "" {
				t.notes.add("Kept the quotes that some cells start with; set quotes to yes if they only enclose values.")
			}
			return nil
		}
	}
}

func (t *table) isEmpty() bool {
	if first := t.cells[0]; len(first) > 0 && first[0] > ' ' || t.file.drawing != nil || filled(t.cells) > 0 {
		return false
	}
	if len(t.cells) == 1 && t.quoted == 0 {
		return !t.keepBlank
	}
	if !t.keepEmpty || len(t.cells) < t.file.width {
		return true
	}
	if len(t.cells) > 1 {
		t.notes.add("Read rows of nothing but separators as records, since each field can be empty.")
	}
	return false
}

// checkWidth lets a row end in more empty cells than the table has columns.
func (t *table) checkWidth(width int, owner string) *Error {
	if n := len(t.cells); n == width || n > width && filled(t.cells) <= width {
		return nil
	}
	remedy := "correct the row, or set the separator"
	switch {
	case t.file.drawing != nil:
		remedy = "join the line again if it was wrapped"
	case t.offset() == t.file.body && t.file.header == nil:
		remedy = "correct the row or the types, set the separator, or skip the line if it is a title"
	case t.strayQuote:
		remedy = "correct the row, or set quotes to yes if they enclose cells"
	}
	return errorf("the row has %s, but %s %s; %s", words.Count(len(t.cells), "cell"), owner, words.Number(width), remedy)
}

// explain places a fault in the current row, and adds its likely cause.
func (t *table) explain(fault *Error) *Error {
	switch f := t.file; {
	case f.drawing != nil && t.hasCutCells():
		fault.Message += ". " + f.drawing.cutBy + " cut cells of this row short; print with " + f.drawing.uncut
	case t.offset() == f.body && f.header == nil && f.options.Header == "" && len(t.cells) == f.width && !anyValue(t.cells):
		fault.Message += ". If this line names the columns, set header to yes"
	}
	return fault.at(t.line(0))
}
