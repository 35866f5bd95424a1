package text

import (
	"github.com/kryoscope/kryoscope/codec/schema"
)

// maxTitles is how far down a header is looked for.
const maxTitles = 20

// top is what stands above the first record.
type top struct {
	titles int
	header bool
}

// findTop skips a row as a title only if a header follows, or if it is plainly one. Any other row
// that does not fit is a record, and so gets an error.
func (f *File) findTop(h head, rows []sampleRow, root *schema.Type) top {
	o := f.options
	if len(rows) == 0 || root != nil && root.Kind == schema.String {
		return top{header: len(rows) > 0 && o.Header == yes}
	}
	comments := 0
	for i, row := range rows[:min(len(rows), maxTitles)] {
		if o.Header != no && f.namesColumns(row, rows[i+1:], root) && !f.groupsColumns(row, rows[i+1:], root) {
			return top{i, true}
		}
		if o.SkipLines != "" || i+1 == len(rows) || !f.couldBeTitle(row) {
			break
		}
		if comments == i && (len(row.cells) != f.width && isComment(h.textOf(row)) || f.standsApart(row, rows[i+1:])) {
			comments++
		}
	}
	return top{comments, o.Header == yes}
}

// groupsColumns reports whether a row has a few names above a fuller header.
func (f *File) groupsColumns(row sampleRow, below []sampleRow, root *schema.Type) bool {
	return f.options.SkipLines == "" && len(below) > 1 && f.couldBeTitle(row) &&
		countFilled(row.cells) < countFilled(below[0].cells) && f.namesColumns(below[0], below[1:], root)
}

func (f *File) couldBeTitle(row sampleRow) bool {
	n := countFilled(row.cells)
	var probe prober
	return (len(row.cells) != f.width || n <= (f.width+1)/2 && n < f.width || row.beforeGap) && !probe.isValue(row.cells[0])
}

// Comments take in Excel's hint, and the command and warnings that a terminal has above data.
var (
	commentStarts = []string{"#", "//", "sep=", "$ "}
	terminalMarks = []string{"]$ ", "]# ", "~$ ", "hdfs dfs -", "hadoop fs -", " WARN util."}
)

func isComment(p []byte) bool { return hasAnyPrefix(p, commentStarts) || containsAny(p, terminalMarks) }

// standsApart reports whether a row is one phrase, above an empty row and a table that it could
// not belong to.
func (f *File) standsApart(row sampleRow, below []sampleRow) bool {
	var probe prober
	column := columnOf(below, 0)
	return row.beforeGap && f.width > 1 && filled(row.cells) == 1 && (len(row.cells) < f.width || 2*probe.countValues(column) > len(column))
}
