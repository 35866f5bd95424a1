package text

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// pandas prints an index at the left, under no name, and then columns that align to the right.
// Its borders are where the index and each column end, in characters.
var pandasTable = &drawing{
	name: "pandas table", nulls: []string{"None", "NaN", "NaT", "<NA>"}, cutBy: "pandas", uncut: "df.to_string()", cut: (*table).cutAligned,
}

const (
	pandasRemedy = "; print df.reset_index().to_csv(index=False) instead"
	pandasSeries = "this is a pandas Series; print its to_csv(index=False) instead"
)

func (h head) findPandas(lines []sampleRow) (*drawnTop, *Error) {
	for i := range min(len(lines)-1, maxTitles) {
		header, first := lines[i].cells[0], lines[i+1].cells[0]
		if !bytes.Contains(first, []byte("  ")) || isBlank(first[0]) || !mayStartAt(lines, i) {
			continue
		}
		width := utf8.RuneCount(first)
		if lost := width - utf8.RuneCount(header); lost > 0 && hasPrefix(first, "0 ") && !isBlank(header[0]) {
			header = append(bytes.Repeat([]byte(" "), lost), header...) // A paste often loses its first spaces.
		}
		if !hasPrefix(header, "  ") || bytes.ContainsRune(header, '\t') || width > utf8.RuneCount(header) {
			continue
		}
		names, rows := bytes.Runes(header), [][]rune(nil)
		for _, row := range lines[i+1:] {
			if line := row.cells[0]; !isChatter(line) && !isPandasFooter(line) {
				rows = append(rows, bytes.Runes(line))
			}
		}
		top := &drawnTop{drawing: pandasTable, start: lines[i].start, header: lines[i], borders: pandasBorders(names, rows)}
		if top.borders == nil {
			continue
		}
		_, top.header.cells = cutColumns(nil, header, top.borders)
		if slices.ContainsFunc(top.header.cells, func(name []byte) bool { return string(name) == ellipsis }) {
			return nil, errorf("this is a pandas table that leaves out some columns" + pandasRemedy).at(h.lineAt(top.start))
		}
		if len(rows) > 1 && !bytes.ContainsRune(bytes.TrimSpace(first), ' ') {
			return nil, errorf("this is a pandas table with a column in its index" + pandasRemedy).at(h.lineAt(top.start))
		}
		return top, nil
	}
	return nil, nil
}

func isPandasFooter(line []byte) bool {
	return hasPrefix(line, "[") && bytes.HasSuffix(line, []byte(" columns]"))
}

// pandasBorders returns nil unless every row has an index, and ends its cells where names end.
func pandasBorders(names []rune, rows [][]rune) []int {
	blank := func(row []rune, i int) bool { return i >= len(row) || row[i] == ' ' }
	someRow := func(has func(row []rune) bool) bool { return slices.ContainsFunc(rows, has) }
	filledAt := func(i int) bool { return someRow(func(row []rune) bool { return !blank(row, i) }) }
	index := 0
	for filledAt(index) {
		index++
	}
	if index == 0 || !blank(names, index) || slices.IndexFunc(names, func(r rune) bool { return r != ' ' }) < index {
		return nil
	}
	borders := []int{index}
	for end := index + 1; end <= len(names); end++ {
		if blank(names, end-1) || !blank(names, end) {
			continue
		}
		// One space may lie inside a name. Between columns of text, the rows have two.
		apart := blank(names, end+1)
		inValue := filledAt(end) || someRow(func(row []rune) bool { return end+1 < len(row) && row[end+1] >= 'A' })
		switch {
		case apart && filledAt(end):
			return nil
		case apart || !inValue && filledAt(end-1):
			borders = append(borders, end)
		}
	}
	if len(borders) == 1 || !filledAt(borders[1]-1) && !filledAt(borders[len(borders)-1]-1) {
		return nil
	}
	return borders
}

// cutColumns appends the cells of a line. The index is nil if some text crosses a border.
func cutColumns(cells [][]byte, line []byte, borders []int) (index []byte, _ [][]byte) {
	column, at := 0, 0
	for i, border := range borders {
		start := at
		for ; column < border && at < len(line); column++ {
			_, size := utf8.DecodeRune(line[at:])
			at += size
		}
		if i == 0 {
			index = line[:at]
		} else {
			cells = append(cells, bytes.Trim(line[start:at], " "))
		}
		if at < len(line) && (line[at] != ' ' || i+1 == len(borders) && skipBlanks(line, at) < len(line)) {
			return nil, cells
		}
	}
	return index, cells
}

func (t *table) cutAligned(line []byte) (isRow bool, fault *Error) {
	switch {
	case skipBlanks(line, 0) == len(line), isPandasFooter(line):
		return false, nil
	case isChatter(line):
		t.skipLine(line)
		return false, nil
	case hasPrefix(line, ".."):
		t.notes.add("pandas printed only the first and the last rows of the data.")
		return false, nil
	}
	var index []byte
	if index, t.cells = cutColumns(t.cells[:0], line, t.file.borders); index == nil || bytes.Contains(t.cells[0], []byte("  ")) {
		return false, errorf("the line does not keep to the columns of the pandas table" + pandasRemedy)
	}
	t.notes.add("Left out the index of the pandas table.")
	t.mask.index(index)
	return true, nil
}
