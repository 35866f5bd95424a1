package text

import (
	"bytes"
	"io"
)

// documents cuts JSON text into records: values one after another, or the elements of arrays.
type documents struct {
	*window
	// wrapped says that the records stand in an array; inArray, that the window is inside it.
	wrapped, inArray bool
	fenced           bool
	scanner          jsonScanner
	// wrapper has the keys that lead to the array, and depth counts the objects open around it.
	wrapper []string
	depth   int

	// lineStart is where the line starts on which the current record does.
	lineStart int64
	// start is the same for the first record on a line, and otherwise the record's own offset.
	start      int64
	spansLines bool
}

func (f *File) newDocuments(w *window) *documents {
	return &documents{window: w, wrapped: f.wrapped, wrapper: f.wrapper, fenced: f.fenced, lineStart: w.offset(), start: -1}
}

// seek moves to the next record whose line starts no later than last, or returns io.EOF.
func (d *documents) seek(last int64) error {
	for d.lineStart <= last {
		if !d.settled(0) {
			if err := d.more(); err != nil {
				return err
			}
			continue
		}
		p := d.rest()
		switch {
		case len(p) == 0 && (d.inArray || d.depth > 0):
			return errorf("the JSON stops before its array is closed; complete it").at(d.line(0))
		case len(p) == 0:
			return io.EOF
		case isBreak(p[0]):
			d.lineStart = d.offset() + 1
		case isBlank(p[0]) || p[0] == ',' || d.fenced && p[0] == fence[0]:
		case d.wrapper != nil && !d.inArray:
			if err := d.passWrapper(); err != nil {
				return err
			}
			continue
		case d.wrapped && !d.inArray && p[0] == '[', d.inArray && p[0] == ']':
			d.inArray = !d.inArray
		case d.start < d.lineStart:
			d.start = d.lineStart
			return nil
		default:
			d.start = d.offset()
			return nil
		}
		d.pos++
	}
	return io.EOF
}

// read passes the record that seek found to scan, again if the window held only part of it.
func (d *documents) read(scan func(*jsonScanner) *Error) error {
	for s := &d.scanner; ; {
		s.reset(d.rest())
		fault := scan(s)
		switch {
		case !d.settled(s.pos):
			if err := d.more(); err != nil {
				return err
			}
		case fault != nil:
			return d.locate(fault)
		default:
			d.spansLines = bytes.IndexByte(s.p[:s.pos], '\n') >= 0 || bytes.IndexByte(s.p[:s.pos], '\r') >= 0
			d.pos += s.pos
			return nil
		}
	}
}

// locate gives a fault the line of the last token read: what is missing is missing there.
func (d *documents) locate(fault *Error) *Error {
	read := d.scanner.p[:d.scanner.pos]
	if next := d.scanner.peek(); next == 0 || next == '{' || next == '[' {
		read = bytes.TrimRight(read, " \t\r\n")
	}
	return fault.at(d.line(len(read)))
}
