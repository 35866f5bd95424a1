package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// masker overwrites text in place. It keeps what the layout is detected by: separators, quotes, line
// breaks, and that a number is one. A nil masker does nothing.
type masker struct {
	letter, digit byte
	kept          string
	dateOrder     string
	// aligned says that characters must keep their widths too.
	aligned bool
	// numbered says that the first column has no name, as an index has none.
	numbered bool
}

func (f *File) newMasker() *masker {
	m := &masker{kept: "\"\\\r\n" + f.dialect.separator, dateOrder: f.dateOrder, aligned: f.drawing != nil}
	m.numbered = f.header != nil && f.header[0] == ""
	if f.dialect.runs {
		m.kept = "\"\\\r\n\t "
	}
	// Filler must make no separator, and no repeat of the header.
	unused := func(among string) byte {
		return among[max(0, strings.IndexFunc(among, func(c rune) bool {
			return !strings.ContainsRune(m.kept, c) && !slices.ContainsFunc(f.header, func(name string) bool { return name != "" && strings.Trim(name, string(c)) == "" })
		}))]
	}
	m.letter, m.digit = unused("xzqwvkjgh"), unused("123456789")
	return m
}

func (m *masker) cell(column int, p []byte) {
	if m != nil && m.numbered && column == 0 {
		m.index(p)
	} else {
		m.value(p)
	}
}

// index keeps the first numbers of the rows, by which an index is known.
func (m *masker) index(p []byte) {
	if m != nil && !isOneOf(trimEnd(p), []string{"0", "1", "2"}) {
		m.value(p)
	}
}

func (m *masker) values(cells [][]byte) {
	for _, cell := range cells {
		m.value(cell)
	}
}

// value masks a cell or the content of a string.
func (m *masker) value(p []byte) {
	if m == nil {
		return
	}
	p = bytes.Trim(p, " \t")
	date, isDate := parseMoment(p)
	m.fill(p, !bytes.ContainsFunc(p, func(r rune) bool { return r > '9' && r != ':' }))
	// The other columns' dates may be read by the order that this one showed.
	if isDate && date.yearLast && m.dateOrder != "" && isDigit(p[0]) {
		if m.dateOrder == monthFirst {
			p = p[min(len(p), countDigits(p)+1):]
		}
		if countDigits(p) == 2 {
			p[0] = '2'
		}
	}
}

// fill overwrites p with letters, or its numbers with digits.
func (m *masker) fill(p []byte, numbers bool) {
	for i := 0; i < len(p); i++ {
		switch c := p[i]; {
		case strings.IndexByte(m.kept, c) >= 0 && c < utf8.RuneSelf:
		case numbers && isDigit(c), numbers && c == '-' && i == 0:
			p[i] = m.digit
		case numbers && i > 0 && i+1 < len(p) && isDigit(p[i-1]) && isDigit(p[i+1]) && strings.IndexByte(".,/:- ", c) >= 0:
		case c >= utf8.RuneSelf:
			i += m.fillRune(p[i:]) - 1
		default:
			p[i] = m.letter
		}
	}
}

func (m *masker) fillRune(p []byte) (size int) {
	r, size := utf8.DecodeRune(p)
	switch {
	case strings.ContainsRune(m.kept, r):
	case !m.aligned:
		copy(p, bytes.Repeat([]byte{m.letter}, size))
	case size == 3 && displayWidth(r) == 2:
		copy(p, "ｘ")
	default:
		copy(p, [...]string{"x", "×", "ₓ", "𝑥"}[size-1])
	}
	return size
}

// line masks a line that is no record, but for what shows that.
func (m *masker) line(p []byte) {
	if m == nil || hasPrefix(p, fence) || isRule(p) || isEllipsis(p) {
		return
	}
	p = bytes.Trim(p, " \t")
	written := bytes.Clone(p)
	m.fill(bytes.TrimRight(p, ":]"), true)
	for _, mark := range slices.Concat(commentStarts, prompts, []string{stageBar, onlyTopRows}) {
		if hasPrefix(written, mark) {
			copy(p, mark)
		}
	}
	for _, mark := range slices.Concat(terminalMarks, logLevels, psqlPrompts) {
		if i := bytes.Index(written, []byte(mark)); i >= 0 {
			copy(p[i:], mark)
		}
	}
}

// json masks each string and literal of a value, the keys inside it too.
func (m *masker) json(p []byte) {
	for i := 0; m != nil && i < len(p); i++ {
		switch {
		case p[i] == '"':
			i += m.jsonString(p[i+1:]) + 1
		case inLiteral(p[i]):
			p[i] = m.digit
		}
	}
}

// jsonString masks up to the closing quote, and returns its offset. Escapes stay escapes.
func (m *masker) jsonString(p []byte) int {
	for start, i := 0, 0; ; i++ {
		if i < len(p) && p[i] != '"' && p[i] != '\\' {
			continue
		}
		m.value(p[start:i])
		if i+1 >= len(p) || p[i] == '"' {
			return i
		}
		if i++; p[i] == 'u' {
			i += copy(p[i+1:], "0078")
		}
		start = i + 1
	}
}

// printed masks a printed value. One of several lines becomes an empty list.
func (m *masker) printed(p []byte) {
	if m == nil {
		return
	}
	if p = bytes.TrimSpace(p); !bytes.ContainsAny(p, "\r\n") {
		if isQuoted(p) && p[0] != 'b' {
			p = p[1 : len(p)-1]
		}
		overwrite(p, m.letter)
		return
	}
	overwrite(p, ' ')
	p[0], p[len(p)-1] = '[', ']'
}

// cutShort masks a record that ends in an ellipsis. It keeps the bracket that makes it one.
func (m *masker) cutShort(p []byte) {
	if m != nil {
		overwrite(p[openerLength(p):len(p)-len(ellipsis)], ' ')
	}
}

func overwrite(p []byte, filler byte) {
	for i, c := range p {
		if !isBreak(c) {
			p[i] = filler
		}
	}
}

// maskEscaped carries what was masked in the copies of a row's cells over to the text. The two
// differ only in quotes and backslashes, which masking leaves alone.
func (t *table) maskEscaped() {
	isEscape := func(c byte) bool { return c == '"' || c == '\\' }
	for _, e := range t.escaped {
		masked := slices.DeleteFunc(e.cell, isEscape)
		for i, c := range e.written {
			if !isEscape(c) {
				e.written[i], masked = masked[0], masked[1:]
			}
		}
	}
}
