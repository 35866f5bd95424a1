package text

import (
	"bytes"
	"errors"
	"io"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// head is the start of the text, from which its layout is detected.
type head struct {
	text []byte
	// offset and breaks count the bytes and the lines before it.
	offset   int64
	breaks   int
	complete bool
	// inFence says that one of those lines opens a code fence.
	inFence bool
}

// readHead reads on from the lines to skip until it has a few whole lines.
func readHead(t content, skipLines int) (head, error) {
	w, err := t.open(0)
	inFence := false
	if err == nil {
		inFence, err = skipTitle(w, skipLines)
	}
	for err == nil && !w.complete && !isEnough(w) {
		err = w.more()
	}
	if err != nil {
		return head{}, err
	}
	h := head{text: w.rest(), offset: w.offset(), breaks: w.line(0) - 1, complete: w.complete, inFence: inFence}
	if last := bytes.LastIndexAny(h.text, "\r\n"); !h.complete && last > 0 {
		h.text = h.text[:last+1]
	}
	if lacksByteOrderMark(h.text) && t.Encoding == plain.UTF8 {
		return h, wrongEncoding("has a NUL in every other byte, as UTF-16 does").at(1)
	}
	return h, nil
}

// isEnough settles for one line where lines are huge, and for none where JSON is all on one.
func isEnough(w *window) bool {
	const fewestBytes, manyBytes, someLines = 32 << 10, 2 << 20, 4
	p := w.rest()
	lines := w.line(len(p)) - w.line(0)
	first := (&jsonScanner{p: p}).peek()
	return len(p) >= fewestBytes && lines >= someLines || len(p) >= manyBytes && (lines > 0 || first == '[' || first == '{')
}

func skipTitle(w *window, lines int) (inFence bool, err error) {
	if err := w.more(); err != nil {
		return false, err
	}
	if hasPrefix(w.rest(), plain.Mark) {
		w.pos += len(plain.Mark)
	}
	title := newRows(w, dialect{})
	for range lines {
		if err := title.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return false, err
		}
		inFence = inFence != hasPrefix(title.text(), fence)
	}
	w.pos += title.length
	return inFence, nil
}

// lacksByteOrderMark recognizes ASCII in UTF-16, which passes for UTF-8.
func lacksByteOrderMark(p []byte) bool {
	return len(p) >= 6 && (p[0]|p[2]|p[4] == 0) != (p[1]|p[3]|p[5] == 0)
}

// fence opens and closes code in Markdown, and comes along with text from a chat or a README.
const fence = "```"

// unfenced returns the head without the code fence around it, if it has one.
func (h head) unfenced() (inner head, found bool) {
	rows := h.sample(dialect{}, 1).rows
	if len(rows) > 0 && hasPrefix(rows[0].cells[0], fence) {
		h = h.from(rows[0].end)
	} else if !h.inFence {
		return h, false
	}
	h.text = bytes.TrimSuffix(bytes.TrimRight(h.text, "\r\n"), []byte(fence))
	return h, true
}

// belowComments returns the head from its first line that is no comment.
func (h head) belowComments() head {
	for _, row := range h.sample(dialect{}, maxTitles).rows {
		if !isComment(row.cells[0]) {
			return h.from(row.start)
		}
	}
	return h
}

func (h head) from(offset int64) head {
	return head{h.text[offset-h.offset:], offset, h.lineAt(offset) - 1, h.complete, h.inFence}
}

func (h head) window() *window {
	return &window{buf: h.text, end: len(h.text), base: h.offset, breaks: h.breaks, complete: true}
}

func (h head) textOf(row sampleRow) []byte { return h.text[row.start-h.offset : row.end-h.offset] }

// lineAt returns the number of the line at an offset in the text.
func (h head) lineAt(offset int64) int { return h.window().line(int(offset - h.offset)) }

// sample is the first rows of the head, as one dialect cuts them. It leaves out empty rows.
type sample struct {
	dialect
	rows []sampleRow
	// broken says that it stopped at a row with faulty quotes.
	broken bool
	// overfull says that it stopped at a row of too many cells.
	overfull               bool
	needQuotes, spansLines bool
}

type sampleRow struct {
	cells      [][]byte
	quoted     int
	start, end int64
	// beforeGap says that an empty row follows.
	beforeGap bool
}

func (h head) sample(d dialect, mostRows int) sample {
	s, r := sample{dialect: d}, newRows(h.window(), d)
	for len(s.rows) < mostRows {
		if err := r.next(); err != nil {
			// The head may well end inside a quoted cell.
			s.broken = !errors.Is(err, io.EOF) && (h.complete || !r.unclosed)
			s.spansLines, s.overfull = s.spansLines || r.unclosed, len(r.cells) >= MaxCells
			break
		}
		s.needQuotes, s.spansLines = s.needQuotes || r.needQuotes, s.spansLines || r.spansLines
		if filled(r.cells) > 0 {
			s.rows = append(s.rows, r.keep())
		} else if len(s.rows) > 0 {
			s.rows[len(s.rows)-1].beforeGap = true
		}
	}
	return s
}

// keep copies the current row of a window that never slides.
func (r *rows) keep() sampleRow {
	row := sampleRow{cells: append([][]byte(nil), r.cells...), quoted: r.quoted, start: r.offset(), end: r.offset() + int64(r.length)}
	r.unescaped = r.unescaped[len(r.unescaped):]
	return row
}

// usualWidth returns the commonest number of cells above one, and how many rows have it.
func (s sample) usualWidth() (width, rows int) {
	counts := map[int]int{}
	width = 1
	for _, row := range s.rows {
		if n := len(row.cells); n > 1 {
			// Of equals the later wins, since titles come first.
			if counts[n]++; counts[n] >= rows {
				width, rows = n, counts[n]
			}
		}
	}
	return width, rows
}
