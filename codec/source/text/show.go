package text

import (
	"bytes"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// The table that df.show() prints has cells between bars, and rules above and below its header.
// The tables of MySQL, Beeline and Markdown are near enough to be read as well. That of psql has no
// bars at its sides. The borders of both are the display columns at which cells end.
var (
	showTable = &drawing{name: "df.show() table", nulls: []string{"NULL", "null"}, cutBy: "df.show()", uncut: "show(truncate = false)", cut: (*table).cutBarred}
	psqlTable = &drawing{name: "psql table", cut: (*table).cutOpen}
)

func findRuled(rows []sampleRow) *drawnTop {
	for i := 1; i < len(rows); i++ {
		top := &drawnTop{start: rows[i-1].start, header: rows[i-1]}
		header, rule := rows[i-1].cells[0], rows[i].cells[0]
		if !bytes.Contains(rule[:min(len(rule), longestName)], []byte("-")) {
			continue
		}
		switch crossings := bytes.Count(rule, []byte("+")) + bytes.Count(rule, []byte("|")); {
		case isRule(rule) && isBarred(header):
			top.drawing, header, rule = showTable, unbarred(header), unbarred(rule)
			if i > 1 && isRule(rows[i-2].cells[0]) {
				top.start = rows[i-2].start
			}
		case isOpenRule(rule) && crossings == bytes.Count(header, []byte("|")) && (crossings > 0 || slices.ContainsFunc(rows[i:], func(row sampleRow) bool { return isPsqlFooter(row.cells[0]) })):
			top.drawing = psqlTable
		default:
			continue
		}
		if !bytes.ContainsRune(rows[i].cells[0], '|') { // Markdown's rule need not align.
			top.borders = bordersOf(rule)
		}
		top.header.cells = cutAtBars(nil, header, top.borders)
		return top
	}
	return nil
}

func bordersOf(rule []byte) (borders []int) {
	for i, c := range rule {
		if c == '+' {
			borders = append(borders, i)
		}
	}
	return append(borders, len(rule))
}

func isRule(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 2 && (line[0] == '+' || line[0] == '|' && bytes.Contains(line, []byte("---"))) && len(bytes.Trim(line, "+-|: ")) == 0
}

func isOpenRule(line []byte) bool {
	return hasPrefix(bytes.TrimLeft(line, " :"), "---") && len(bytes.Trim(line, "+-|: ")) == 0
}

func isPsqlFooter(line []byte) bool {
	line = bytes.TrimSpace(line)
	return hasPrefix(line, "(") && isOneOf(line[1+countDigits(line[1:]):], []string{" rows)", " row)"})
}

func isBarred(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 1 && line[0] == '|' && line[len(line)-1] == '|'
}

func unbarred(line []byte) []byte {
	line = bytes.TrimSpace(line)
	return line[1 : len(line)-1]
}

// cutAtBars appends the cells of a line. If a value has a bar in it, only the bars under the rule's
// crossings count.
func cutAtBars(cells [][]byte, line []byte, borders []int) [][]byte {
	crowded := borders != nil && bytes.Count(line, []byte("|")) >= len(borders)
	start := 0
	for i, column := 0, 0; i < len(line); {
		r, size := utf8.DecodeRune(line[i:])
		if r == '|' && (!crowded || len(cells) >= len(borders) || column >= borders[len(cells)]) {
			cells, start = append(cells, bytes.Trim(line[start:i], " ")), i+1
		}
		i, column = i+size, column+displayWidth(r)
	}
	return append(cells, bytes.Trim(line[start:], " "))
}

// displayWidth is the number of columns that Spark reckons for r.
func displayWidth(r rune) int {
	for _, wide := range [...][2]rune{{0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3}, {0xf900, 0xfaff}, {0xfe10, 0xfe19}, {0xfe30, 0xfe6f}, {0xff00, 0xff60}, {0xffe0, 0xffe6}} {
		if r >= wide[0] && r <= wide[1] {
			return 2
		}
	}
	return utf16.RuneLen(r)
}

const onlyTopRows = "only showing top"

func (t *table) cutBarred(line []byte) (isRow bool, fault *Error) {
	switch {
	case isRule(line):
		t.inTable = false
	case isBarred(line):
		t.inTable, t.cells = true, cutAtBars(t.cells[:0], unbarred(line), t.file.borders)
		return true, nil
	case len(bytes.TrimSpace(line)) == 0:
	case t.inTable:
		return false, errorf("the line does not start and end with |, as a row of the table does; join it again if it was wrapped, or remove it")
	case hasPrefix(bytes.TrimSpace(line), onlyTopRows):
		t.notes.add("df.show() printed only the top rows of the data.")
		t.mask.line(line)
	default:
		t.skipLine(line)
	}
	return false, nil
}

var psqlPrompts = []string{"=#", "=>"}

func (t *table) cutOpen(line []byte) (isRow bool, fault *Error) {
	borders := t.file.borders
	firstWord, _, _ := bytes.Cut(line, []byte(" "))
	switch {
	case isOpenRule(line) && (line[0] != ' ' || !t.inTable || borders == nil):
		t.inTable = true
	case isPsqlFooter(line):
		t.inTable = false
	case t.file.fenced && string(line) == fence:
	case containsAny(firstWord, psqlPrompts) || !t.inTable && !bytes.ContainsRune(line, '|'):
		t.inTable = false
		t.skipLine(line)
	case borders != nil && (bytes.Contains(line, []byte("+|")) || line[len(line)-1] == '+' && utf8.RuneCount(line) == borders[len(borders)-1]):
		return false, errorf(`psql has wrapped a value of several lines here; export the rows with \copy (SELECT …) TO 'sample.csv' CSV HEADER`)
	case t.file.width == 1 || skipBlanks(line, 0) < len(line):
		t.cells = cutAtBars(t.cells[:0], line, borders)
		return true, nil
	}
	return false, nil
}
