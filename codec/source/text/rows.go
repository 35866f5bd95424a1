package text

import (
	"bytes"
	"io"
)

// dialect says how a line is cut into cells.
type dialect struct {
	// separator is empty where the line is one cell.
	separator string
	// runs makes the separator, one or two spaces, stand for any run of blanks at least as long.
	runs bool
	// padded lets spaces follow the separator.
	padded bool
	quotes bool
	// backslash has \" for a quote inside quotes, as Spark writes CSV, in place of "".
	// mayBackslash tries that on a row that makes no sense otherwise, since the head may have none.
	backslash, mayBackslash bool
}

// rows cuts text into rows of cells. It stands in for encoding/csv, which allocates for each row,
// takes only one character as separator, and cannot leave quotes alone.
type rows struct {
	*window
	dialect
	stops [256]bool

	// These describe the current row, and last until the next.
	cells     [][]byte
	length    int // in bytes, with its line break
	unescaped []byte
	// escaped lists the cells that lie in unescaped, while the text is being masked.
	escaped []escapedCell
	quoting
}

type escapedCell struct{ cell, written []byte }

// quoting says what quotes a row has.
type quoting struct {
	quoted int // the number of cells
	// needQuotes says that a quoted cell holds a separator, a quote or a line break.
	needQuotes, spansLines, unclosed bool
	// strayQuote says that a cell starts with a quote in a dialect that has none.
	strayQuote bool
}

func newRows(w *window, d dialect) *rows {
	r := &rows{window: w, dialect: d}
	r.stops['\n'], r.stops['\r'], r.stops['\t'] = true, true, d.runs
	if d.separator != "" {
		r.stops[d.separator[0]] = true
	}
	return r
}

// leave moves the window past the current row.
func (r *rows) leave() { r.pos, r.length = r.pos+r.length, 0 }

// next moves to the next row, which the window then starts with. It returns io.EOF after the last.
func (r *rows) next() error {
	for r.leave(); ; {
		n, fault := r.scan(r.rest())
		if fault != nil && r.settled(n) && r.mayBackslash && bytes.Contains(r.rest()[:n], []byte(`\"`)) {
			r.backslash = true
			n, fault = r.scan(r.rest())
			r.backslash = false
		}
		switch {
		case !r.settled(n):
			if err := r.more(); err != nil {
				return err
			}
		case fault != nil:
			return fault.at(r.line(0))
		case n == 0:
			return io.EOF
		default:
			r.length = n
			return nil
		}
	}
}

// text returns the current row as it was written, without its line break.
func (r *rows) text() []byte { return bytes.TrimRight(r.rest()[:r.length], "\r\n") }

// scan reads the row at the start of p, and returns how far it came.
func (r *rows) scan(p []byte) (i int, fault *Error) {
	r.cells, r.unescaped, r.escaped = r.cells[:0], r.unescaped[:0], r.escaped[:0]
	r.quoting = quoting{}
	if r.runs {
		i = skipBlanks(p, 0)
	}
	for len(r.cells) < MaxCells {
		if opens := i < len(p) && p[i] == '"'; opens && r.quotes {
			if i, fault = r.scanQuoted(p, i+1); fault != nil {
				return i, fault
			}
		} else {
			start := i
			r.strayQuote = r.strayQuote || opens
			if i = r.nextStop(p, i); len(r.separator) > 1 {
				i = r.endOfCell(p, i)
			}
			r.cells = append(r.cells, p[start:i])
		}
		if r.runs {
			i = skipBlanks(p, i)
		}
		switch {
		case i == len(p):
			return i, nil
		case p[i] == '\r' && i+1 < len(p) && p[i+1] == '\n':
			return i + 2, nil
		case isBreak(p[i]):
			return i + 1, nil
		case r.padded:
			i = skipBlanks(p, i+1)
		case !r.runs:
			i += len(r.separator)
		}
	}
	return i, errorf("the row has more cells than the limit of %d; look for missing line breaks", MaxCells)
}

func (r *rows) endOfCell(p []byte, i int) int {
	for !r.endsCell(p[i:]) {
		i = r.nextStop(p, i+1)
	}
	return i
}

// nextStop finds the next byte that may end a cell.
func (r *rows) nextStop(p []byte, i int) int {
	for i < len(p) && !r.stops[p[i]] {
		i++
	}
	return i
}

func (r *rows) endsCell(p []byte) bool {
	if len(p) == 0 || isBreak(p[0]) {
		return true
	}
	if r.runs && isBlank(p[0]) {
		return p[0] == '\t' || len(r.separator) == 1 || len(p) == 1 || isSpace(p[1])
	}
	return r.separator != "" && hasPrefix(p, r.separator)
}

// scanQuoted reads a cell from just after its opening quote.
func (r *rows) scanQuoted(p []byte, start int) (int, *Error) {
	const remedy = "; mend it, or set quotes to no if quotes are part of the values"
	kept, from := len(r.unescaped), start
	for i := start; i < len(p); i++ {
		switch c := p[i]; {
		case isBreak(c):
			r.spansLines, r.needQuotes = true, true
		case c != '"' && c != '\\':
			r.needQuotes = r.needQuotes || r.stops[c]
		case r.escapes(p[i:]):
			r.unescaped, r.needQuotes = append(r.unescaped, p[from:i]...), true
			i++
			from = i
		case c == '"':
			cell := p[start:i]
			if from > start {
				r.unescaped = append(r.unescaped, p[from:i]...)
				if cell = r.unescaped[kept:]; r.mask != nil {
					r.escaped = append(r.escaped, escapedCell{cell, p[start:i]})
				}
			}
			r.cells = append(r.cells, cell)
			r.quoted++
			for i++; !r.endsCell(p[i:]); i++ {
				if p[i] != ' ' {
					return i, errorf("cell %d goes on after its closing quote"+remedy, len(r.cells))
				}
			}
			return i, nil
		}
	}
	r.unclosed = true
	return len(p), errorf("the quote that opens cell %d is never closed"+remedy, len(r.cells)+1)
}

// escapes reports whether the first byte of p only protects the second.
func (r *rows) escapes(p []byte) bool {
	if r.backslash {
		return hasPrefix(p, `\"`) || hasPrefix(p, `\\`)
	}
	return hasPrefix(p, `""`)
}

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isBlank(c byte) bool { return c == ' ' || c == '\t' }
func isSpace(c byte) bool { return isBlank(c) || isBreak(c) }
func isDigit(c byte) bool { return c-'0' <= 9 }

func hasPrefix(p []byte, prefix string) bool {
	return len(p) >= len(prefix) && string(p[:len(prefix)]) == prefix
}

func skipBlanks(p []byte, i int) int {
	for i < len(p) && isBlank(p[i]) {
		i++
	}
	return i
}

// filled returns the number of cells up to the last that is not blank.
func filled(cells [][]byte) int {
	n := len(cells)
	for n > 0 && skipBlanks(cells[n-1], 0) == len(cells[n-1]) {
		n--
	}
	return n
}
