package text

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// namesColumns reports whether a row is the header of the rows below it.
func (f *File) namesColumns(row sampleRow, below []sampleRow, root *schema.Type) bool {
	cells := row.cells
	if named := countFilled(cells); len(cells) != f.width && filled(cells) != widest(below) || 2*named <= filled(cells) || named < min(2, widest(below)) {
		return false
	}
	switch {
	case root == nil:
		return looksLikeHeader(cells, below)
	case root.Kind == schema.Object && namesMost(root.Class, cells):
		return countNamed(root.Class, cells) == countFilled(cells) || f.wrongTypes(root, cells) > 0 || !anyValue(cells)
	case !hasMembers(root) || anyValue(cells) || recurs(cells, others(below, cells)):
		return false
	}
	// One word where a number belongs may be a typo in the first record, so it needs support.
	wrong := f.wrongTypes(root, cells)
	return wrong >= 2 || wrong == 1 && (slices.ContainsFunc(cells, isUsualName) || root.Kind == schema.Object && countNamed(root.Class, cells) > 0)
}

// wrongTypes counts the cells that their fields, taken in order, could not hold.
func (f *File) wrongTypes(root *schema.Type, cells [][]byte) (n int) {
	b := newBuilder(f.spelling)
	columns := f.bindInOrder(root).columns
	for i, cell := range cells[:min(len(cells), len(columns))] {
		if columns[i].special != nil && columns[i].special.LeftOut {
			continue
		}
		if _, fault := b.cell(columns[i].t, cell); fault != nil && len(cell) > 0 && !isDigit(cell[0]) {
			n++
		}
	}
	return n
}

func widest(rows []sampleRow) (width int) {
	for _, row := range rows {
		width = max(width, filled(row.cells))
	}
	return width
}

func countFilled(cells [][]byte) (n int) {
	for i := range cells {
		n += filled(cells[i : i+1])
	}
	return n
}

func anyValue(cells [][]byte) bool {
	var probe prober
	return probe.countValues(cells) > 0 || slices.ContainsFunc(cells, isNullWord)
}

// namesMost reports whether the cells name more than half of c's fields, or most cells name one.
func namesMost(c *schema.Class, cells [][]byte) bool {
	return 2*countNamed(c, cells) > min(len(newLayout(c).orders[0].members), countFilled(cells))
}

func countNamed(c *schema.Class, cells [][]byte) int {
	fields, named := newNames(c), map[int]bool{}
	for _, name := range columnNames(headerNames(cells), len(cells))[:filled(cells)] {
		if i, _ := fields.find([]byte(name)); i >= 0 {
			named[i] = true
		}
	}
	return len(named)
}

// looksLikeHeader judges a row with no types to go by: names above columns of numbers, or else
// the usual names, or identifiers above text of another look.
func looksLikeHeader(cells [][]byte, below []sampleRow) bool {
	if below = others(below, cells); recurs(cells, below) {
		return false
	}
	var probe prober
	var overValues, unlike bool
	years := 0
	for i, cell := range cells {
		column := columnOf(below, i)
		switch name := headerName(cell); {
		case len(name) == 0:
		case len(name) == 4 && countDigits(name) == 4:
			years++
		case probe.isValue(name) || isNullWord(name):
			return false
		case 2*probe.countValues(column) > len(column):
			overValues = overValues || !isDigit(name[0])
		case len(column) >= 3:
			unlike = unlike || !slices.ContainsFunc(column, func(p []byte) bool { return lookOf(p) == lookOf(name) })
		}
	}
	identifiers := !slices.ContainsFunc(cells, func(p []byte) bool { return lookOf(p)&^hasCapital != 0 })
	return overValues || years != 1 && slices.ContainsFunc(cells, isUsualName) || unlike && identifiers
}

// others returns the first rows that do not repeat the given cells.
func others(rows []sampleRow, cells [][]byte) []sampleRow {
	const rowsCompared = 50
	return slices.DeleteFunc(slices.Clone(rows[:min(len(rows), rowsCompared)]), func(row sampleRow) bool {
		return slices.EqualFunc(row.cells, cells, func(a, b []byte) bool { return bytes.Equal(headerName(a), b) })
	})
}

// recurs reports whether a cell comes again in its column, as values do and names do not.
func recurs(cells [][]byte, below []sampleRow) bool {
	for _, row := range below {
		for i, cell := range row.cells[:min(len(row.cells), len(cells))] {
			if len(cell) > 0 && bytes.Equal(cell, cells[i]) && !isUsualName(cell) {
				return true
			}
		}
	}
	return false
}

// columnOf returns the cells of a column that hold something.
func columnOf(rows []sampleRow, i int) (column [][]byte) {
	for _, row := range rows {
		if i < len(row.cells) {
			if cell := bytes.TrimSpace(row.cells[i]); len(cell) > 0 && !isNullWord(cell) {
				column = append(column, cell)
			}
		}
	}
	return column
}

const (
	hasCapital = 1 << iota
	hasDigit
	hasOther
)

// lookOf sums up how text differs from an identifier in lower case.
func lookOf(p []byte) (look int) {
	for i, c := range p {
		switch {
		case isDigit(c):
			look |= hasDigit
		case !isLetter(c) && c != '_':
			look |= hasOther
		case i == 0 && unicode.IsUpper(rune(c)):
			look |= hasCapital
		}
	}
	return look
}

var usualNames = strings.Fields(`id key value name firstname lastname username userid title type category
	label text description city country email url date time timestamp status code gender count amount price
	编号 姓名 名称 性别 日期`)

func isUsualName(cell []byte) bool {
	return len(cell) <= longestName && slices.Contains(usualNames, schema.LooseName(string(cell)))
}

// headerName also drops the byte order mark that each of several concatenated files brings.
func headerName(cell []byte) []byte {
	return bytes.TrimSpace(plain.TrimMark(cell))
}

func headerNames(cells [][]byte) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = string(headerName(cell))
	}
	return names
}

func (f *File) takeHeader(h head, row sampleRow, below []sampleRow, root *schema.Type) {
	f.width = max(1, filled(row.cells), min(widest(below), len(row.cells)))
	f.header, f.headerLine, f.body = headerNames(row.cells[:f.width]), h.lineAt(row.start), row.end
	f.headerRepeats = f.width > 1 && !anyValue(row.cells)
	confirmed := f.width > 1 && root != nil && root.Kind == schema.Object && countNamed(root.Class, row.cells) == countFilled(row.cells)
	if f.options.Header == "" && f.options.Format != formatShow && !confirmed {
		f.notes.add(fmt.Sprintf("Took line %d for a header; set header to no if it is a record.", f.headerLine))
	}
}

func (f *File) takeNoHeader(h head, body []sampleRow, root *schema.Type) {
	if n := widest(body); n == f.width-1 && (n == declaredWidth(root) || takesWidth(root, n) && !takesWidth(root, f.width)) {
		f.width = n
	}
	doubtful := root == nil || hasMembers(root) && looksLikeHeader(body[0].cells, body[1:])
	if f.options.Header == "" && doubtful && !anyValue(body[0].cells) {
		f.notes.add(fmt.Sprintf("Took line %d for a record; set header to yes if it names the columns.", h.lineAt(body[0].start)))
	}
}
