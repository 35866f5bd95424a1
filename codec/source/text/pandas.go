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
		if !isPadded(header) && !isPadded(first) || bytes.ContainsRune(header, '\t') || !mayStartAt(lines, i) {
			continue
		}
		lost := utf8.RuneCount(first) - utf8.RuneCount(header)
		if lost > 0 && hasPrefix(first, "0 ") && !isBlank(header[0]) {
			header = append(bytes.Repeat([]byte(" "), lost), header...) // A paste often loses its first spaces.
		} else if lost > 0 {
			continue
		}
		var rows [][]rune
		for _, row := range lines[i+1:] {
			if line := row.cells[0]; !isChatter(line) && !isPandasFooter(line) {
				rows = append(rows, bytes.Runes(line))
			}
		}
		top := &drawnTop{drawing: pandasTable, start: lines[i].start, header: lines[i]}
		if hasPrefix(header, "  ") && !isBlank(first[0]) {
			top.borders = bordersAfterIndex(bytes.Runes(header), rows)
		}
		if top.borders == nil {
			top.borders = bordersWithoutIndex(header, rows)
		}
		if top.borders == nil {
			continue
		}
		_, top.header.cells = cutColumns(nil, header, top.borders)
		if slices.ContainsFunc(top.header.cells, func(name []byte) bool { return string(name) == ellipsis }) {
			return nil, errorf("this is a pandas table that leaves out some columns" + pandasRemedy).at(h.lineAt(top.start))
		}
		if top.borders[0] > 0 && len(rows) > 1 && !bytes.ContainsRune(bytes.TrimSpace(first), ' ') {
			return nil, errorf("this is a pandas table with a column in its index" + pandasRemedy).at(h.lineAt(top.start))
		}
		return top, nil
	}
	return nil, nil
}

func isPadded(line []byte) bool { return line[0] == ' ' || bytes.Contains(line, []byte("  ")) }

func isPandasFooter(line []byte) bool {
	return hasPrefix(line, "[") && bytes.HasSuffix(line, []byte(" columns]"))
}

func blank(row []rune, i int) bool { return i >= len(row) || row[i] == ' ' }

func anyFilled(rows [][]rune, i int) bool {
	return slices.ContainsFunc(rows, func(row []rune) bool { return !blank(row, i) })
}

func bordersAfterIndex(names []rune, rows [][]rune) []int {
	index := 0
	for anyFilled(rows, index) {
		index++
	}
	if index == 0 || slices.IndexFunc(names, func(r rune) bool { return r != ' ' }) <= index {
		return nil
	}
	// The first word of a value is no index.
	if anyFilled(rows, index+1) && (rows[0][0] != '0' || !blank(rows[0], 1)) {
		return nil
	}
	return alignedBorders(names, rows, index)
}

// bordersWithoutIndex takes the table of to_string(index=False), if one space parts two of its columns.
// Any other is read as separated by spaces.
func bordersWithoutIndex(header []byte, rows [][]rune) []int {
	names := bytes.Runes(header)
	if bytes.ContainsAny(header, ",;|:\x01") || anyValue(bytes.Fields(header)) || slices.ContainsFunc(rows, func(row []rune) bool { return len(row) != len(names) || blank(row, len(row)-1) }) {
		return nil
	}
	borders := alignedBorders(names, rows, 0)
	if len(borders) < 3 || !slices.ContainsFunc(borders[1:], func(end int) bool { return !blank(names, end+1) || anyFilled(rows, end+1) }) ||
		slices.ContainsFunc(rows, func(row []rune) bool { return blank(row, borders[1]-1) }) {
		return nil
	}
	return borders
}

// alignedBorders returns nil unless the rows end their cells where names end.
func alignedBorders(names []rune, rows [][]rune, index int) []int {
	filledAt := func(i int) bool { return anyFilled(rows, i) }
	borders := []int{index}
	for end := index + 1; end <= len(names); end++ {
		if blank(names, end-1) || !blank(names, end) {
			continue
		}
		// One space may lie inside a name. Between columns of text, the rows have two.
		apart := blank(names, end+1)
		inValue := filledAt(end) || index > 0 && slices.ContainsFunc(rows, func(row []rune) bool { return end+1 < len(row) && row[end+1] >= 'A' })
		inValue = inValue || index == 0 && slices.ContainsFunc(rows, func(row []rune) bool { return blank(row, end-1) })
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
		if border > 0 && at < len(line) && (line[at] != ' ' || i+1 == len(borders) && skipBlanks(line, at) < len(line)) {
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
	if len(index) > 0 {
		t.notes.add("Left out the index of the pandas table.")
		t.mask.index(index)
	}
	return true, nil
}
