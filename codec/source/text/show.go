package text

import (
	"bytes"
	"encoding/hex"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// The table that df.show() prints has cells between bars, and rules above and below its header.
// The tables of MySQL, Beeline and Markdown are near enough to be read as well.

// showTop is the header of such a table.
type showTop struct {
	start  int64
	header sampleRow
	rule   []byte
}

func (h head) findShow() *showTop {
	const mostLinesAbove = 200
	if !bytes.Contains(h.text, []byte("-+")) && !bytes.Contains(h.text, []byte("|")) {
		return nil
	}
	rows := h.sample(dialect{}, mostLinesAbove).rows
	for i := 1; i < len(rows); i++ {
		header, rule := rows[i-1], rows[i].cells[0]
		if !isRule(rule) || !isBarred(header.cells[0]) {
			continue
		}
		top := &showTop{start: header.start, header: header, rule: bytes.TrimSpace(rule)}
		if i > 1 && isRule(rows[i-2].cells[0]) {
			top.start = rows[i-2].start
		}
		return top
	}
	return nil
}

func isRule(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 2 && (line[0] == '+' || line[0] == '|' && bytes.Contains(line, []byte("---"))) && len(bytes.Trim(line, "+-|: ")) == 0
}

func isBarred(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 1 && line[0] == '|' && line[len(line)-1] == '|'
}

func (f *File) detectShow(h head, root *schema.Type) error {
	top := h.findShow()
	if top == nil {
		return errorf("there is no df.show() table here; paste it with its header and its rules, and not in the vertical form, or choose another format")
	}
	f.shown = true
	for i, c := range top.rule {
		if c == '+' {
			f.borders = append(f.borders, i)
		}
	}
	if top.start > h.offset {
		f.skipTitle(h, top.start)
	}
	header := top.header
	header.cells = f.showCells(nil, header.cells[0])
	f.width, f.body = len(header.cells), header.start
	if f.options.Header != no {
		f.takeHeader(h, header, nil, root)
	}
	var body []sampleRow
	for _, row := range h.sample(dialect{}, MaxCells).rows {
		if row.start >= f.body && isBarred(row.cells[0]) {
			body = append(body, sampleRow{cells: f.showCells(nil, row.cells[0])})
		}
	}
	f.detectSpelling(body, root)
	return nil
}

// showCells appends the cells of a barred line. If a value has a bar in it, only the bars under
// the rule's crossings count.
func (f *File) showCells(cells [][]byte, line []byte) [][]byte {
	line = bytes.TrimSpace(line)
	crowded := f.borders != nil && bytes.Count(line, []byte("|")) > len(f.borders)
	for start, i, column := 1, 1, 1; i < len(line); {
		r, size := utf8.DecodeRune(line[i:])
		if next := len(cells) + 1; r == '|' && (!crowded || next >= len(f.borders) || column >= f.borders[next] || i+1 == len(line)) {
			cells, start = append(cells, bytes.Trim(line[start:i], " ")), i+1
		}
		i, column = i+size, column+displayWidth(r)
	}
	return cells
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

// unbar turns the current line into cells, and reports whether it is a row of the table.
func (t *table) unbar() (isRow bool, fault *Error) {
	line := t.text()
	switch {
	case isRule(line):
		t.inTable = false
	case isBarred(line):
		t.inTable, t.cells = true, t.file.showCells(t.cells[:0], line)
		for _, cell := range t.cells {
			if isCutShort(cell) {
				t.notes.add("Some cells end in \"...\": if df.show() cut cells short, the sizes are too small. Print with show(truncate = false).")
			}
		}
		return true, nil
	case len(bytes.TrimSpace(line)) == 0:
	case t.inTable:
		return false, errorf("the line does not start and end with |, as a row of the table does; join it again if it was wrapped, or remove it")
	case hasPrefix(bytes.TrimSpace(line), "only showing top"):
		t.notes.add("df.show() printed only the top rows of the data.")
	default:
		t.notes.linesAroundTable++
	}
	return false, nil
}

func isCutShort(cell []byte) bool { return len(cell) > 3 && bytes.HasSuffix(cell, []byte("...")) }

// shownValue builds a value from Spark's notation: [1, 2], {a, 1}, {key -> value} and [0A FF].
func (b *builder) shownValue(t *schema.Type, p []byte) (record.Value, *Error) {
	parts, ok := splitShown(p)
	switch {
	case !ok || hasMembers(t) && len(parts) != members(t):
		return 0, errorf("%s is not %s as df.show() prints it, which is unclear where text holds commas or brackets; write the records as JSON", quote(p), aType(t))
	case isBinary(t) && len(parts) == 1:
		data, err := hex.AppendDecode(nil, bytes.ReplaceAll(parts[0], []byte(" "), nil))
		if err != nil {
			return 0, wrongShape(t, p)
		}
		return b.binary(data), nil
	case t.Kind.IsMap():
		pairs := parts
		parts = nil
		for _, pair := range pairs {
			key, value, found := bytes.Cut(pair, []byte(" ->"))
			if !found {
				return 0, wrongShape(t, p)
			}
			parts = append(parts, key, bytes.TrimPrefix(value, []byte(" ")))
		}
	}
	return b.fromCells(t, parts)
}

// splitShown cuts what is between the outer brackets at each ", " that is inside no others.
func splitShown(p []byte) (parts [][]byte, ok bool) {
	const deepest = 100
	if len(p) < 2 || p[0] != '[' && p[0] != '{' || p[len(p)-1] != ']' && p[len(p)-1] != '}' {
		return nil, false
	}
	if p = p[1 : len(p)-1]; len(p) == 0 {
		return nil, true
	}
	start, depth := 0, 0
	for i := 0; i < len(p) && depth < deepest; i++ {
		switch c := p[i]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case depth == 0 && hasPrefix(p[i:], ", "):
			parts, start = append(parts, p[start:i]), i+len(", ")
		}
	}
	return append(parts, p[start:]), depth == 0
}
