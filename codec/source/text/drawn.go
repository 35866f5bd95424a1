package text

import (
	"bytes"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// drawing is a kind of table that a program draws for people to read, with its columns aligned.
type drawing struct {
	name  string
	nulls []string
	// cutBy and uncut say who ends long cells in "...", and how to print them whole.
	cutBy, uncut string
	// cut turns the table's current line into cells, and reports whether it is a row.
	cut func(t *table, line []byte) (isRow bool, fault *Error)
}

// drawnTop is the start of such a table.
type drawnTop struct {
	*drawing
	start   int64
	header  sampleRow
	borders []int
}

// unreadTables lists the drawn forms that are not read, by a line that only they have.
var unreadTables = []struct{ prefix, inside, suffix, message string }{
	{"-RECORD 0-", "", "", "this is df.show() in the vertical form; print it without vertical = true"},
	{"-[ RECORD 1 ]", "", "", `this is psql's expanded display; turn it off with \x, or export the rows with \copy`},
	{"Name: ", ", dtype: ", "", pandasSeries},
	{"Length: ", ", dtype: ", "", pandasSeries},
	{"dtype: ", "", "64", pandasSeries},
	{"dtype: object", "", "", pandasSeries},
	{"  ", "", `  \`, "this is a pandas table that is wrapped to fit the screen" + pandasRemedy},
}

// findDrawn returns nil if the head, whose first lines are given, has no drawn table.
func (h head) findDrawn(lines []sampleRow) (*drawnTop, *Error) {
	if top := findRuled(lines); top != nil {
		return top, nil
	}
	for _, row := range lines[:min(len(lines), fewRows+maxTitles)] {
		for _, form := range unreadTables {
			if line := row.cells[0]; hasPrefix(line, form.prefix) && bytes.Contains(line, []byte(form.inside)) && bytes.HasSuffix(line, []byte(form.suffix)) {
				return nil, errorf("%s", form.message).at(h.lineAt(row.start))
			}
		}
	}
	return h.findPandas(lines)
}

func (f *File) detectDrawn(h head, top *drawnTop, root *schema.Type) {
	f.options.Format, f.drawing, f.borders = formatShow, top.drawing, top.borders
	f.nulls, f.shown = top.nulls, top.nulls != nil
	if top.start > h.offset {
		f.skipTitle(h, top.start)
	}
	f.width, f.body = len(top.header.cells), top.header.start
	if f.options.Header != no {
		f.takeHeader(h, top.header, nil, asTable(root))
	}
	var body []sampleRow
	for t := f.newTable(h.from(f.body).window(), new(notes)); t.nextRecord(math.MaxInt64) == nil; {
		body = append(body, t.keep())
	}
	f.detectSpelling(body, root)
}

// cutDrawn is the drawing's cut, with the notes that all drawings share.
func (t *table) cutDrawn() (isRow bool, fault *Error) {
	line := t.text()
	if len(line) == 0 {
		return false, nil
	}
	isRow, fault = t.file.drawing.cut(t, line)
	if isRow && t.hasCutCells() {
		t.notes.add(`Some cells end in "...": if ` + t.file.drawing.cutBy + " cut cells short, the sizes are too small. Print with " + t.file.drawing.uncut + ".")
	}
	return isRow, fault
}

// skipLine counts a line that is no part of the table.
func (t *table) skipLine(line []byte) {
	t.notes.LinesAroundTable++
	t.mask.line(line)
}

func (t *table) hasCutCells() bool {
	return t.file.drawing.cutBy != "" && slices.ContainsFunc(t.cells, func(cell []byte) bool {
		return len(cell) > len(ellipsis) && bytes.HasSuffix(cell, []byte(ellipsis))
	})
}

const ellipsis = "..."
