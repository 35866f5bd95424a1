package text

import (
	"bytes"
	"io"
)

// printing says how a shell or println has set out the records.
type printing struct {
	// opener starts each record, or the list of them, as User( and Array( do. It is empty before
	// values such as numbers.
	opener string
	// unspaced says that the list was typed, with no spaces after its commas.
	unspaced bool
	// fromScala says that the first record has none, as when Scala prints one.
	fromScala bool
	// oneColumn says that [1] is a Row, and no list.
	oneColumn bool
	// classes has the names of the root's variants, any of which may start a record.
	classes map[string]int
}

func (p *printing) startsWithClass(line []byte) bool {
	n := nameLength(line)
	_, found := p.classes[string(line[:n])]
	end := skipBlanks(line, n)
	return found && (end == len(line) || isBreak(line[end]) || closerOf(line[n]) != 0)
}

// printouts cuts printed text into records: one a line, or the elements of lists.
type printouts struct {
	*window
	file  *File
	notes *notes
	// closer ends the list that the window is in. It is 0 outside one.
	closer byte
	lists  int
	// afterPrompt says that no record has come since a command, whose answer may be anything.
	afterPrompt bool

	// These are as in documents. length is that of the current record, which ends where rest starts.
	lineStart, start int64
	length           int
	spansLines       bool
}

func (f *File) newPrintouts(w *window, n *notes) *printouts {
	return &printouts{window: w, file: f, notes: n, lineStart: w.offset(), start: -1}
}

func (c *printouts) recordLine() int { return c.line(-c.length) }

// next returns the next record whose line starts no later than last, or io.EOF.
func (c *printouts) next(last int64) (it printItem, err error) {
	for err == nil && it.text == nil {
		switch p := c.rest(); {
		case c.lineStart > last:
			err = io.EOF
		case !c.settled(longestLabel):
			err = c.more()
		case len(p) == 0 && c.closer != 0:
			err = unclosedList().at(c.line(0))
		case len(p) == 0:
			err = io.EOF
		case isBreak(p[0]):
			c.pos++
			c.lineStart = c.offset()
		case isBlank(p[0]), p[0] == ',' && c.closer == 0:
			c.pos++
		case c.closer != 0 && p[0] == c.closer:
			c.pos++
			c.closer = 0
		case c.closer != 0:
			it, err = c.record()
		default:
			it, err = c.outsideList(p)
		}
	}
	return it, err
}

func unclosedList() *Error {
	return errorf("the brackets of the list do not pair; complete it, or write the records as JSON if their text holds brackets")
}

// outsideList reads what starts a list, a record, or a line that is neither.
func (c *printouts) outsideList(p []byte) (it printItem, err error) {
	f := c.file
	if !f.wrapped && len(f.opener) > 0 && (f.opener != "[" && hasPrefix(p, f.opener) || f.classes != nil && f.startsWithClass(p)) {
		return c.record()
	}
	line := firstLine(p[:min(len(p), longestLabel)])
	label, isData := labelLength(line)
	value := line[label:]
	n := openerLength(value)
	switch {
	case isChatter(line) && (!hasPrefix(line, f.opener) || f.opener == "" || hasPrefix(line, stageBar)), !isData, f.fenced && string(line) == fence:
	case label > 0 && (len(value) == 0 || f.opener != "" && hasPrefix(value, f.opener)):
		c.pos += label
		return it, nil
	case f.wrapped && isList(value[:n]) && (!c.afterPrompt || string(value[:n]) == f.opener || label > 0):
		if c.lists++; c.lists == 2 {
			c.notes.add("Read the elements of several lists as one run of records.")
		}
		c.pos, c.closer, c.afterPrompt = c.pos+label+n, closerOf(value[n-1]), false
		return it, nil
	case label > 0, isEllipsis(line), c.afterPrompt && (f.wrapped || string(value[:n]) != f.opener || n == 0 && !isLiteral(trimEnd(value))):
	case f.wrapped:
		return it, errorf("%s stands outside the list; remove it, or write the records as JSON if their text holds brackets", quote(line)).at(c.line(0))
	default:
		return c.record()
	}
	return it, c.skipLine()
}

func isList(opener []byte) bool {
	return string(opener) == "[" || constructors[string(opener)].kind == printedList
}

func (c *printouts) skipLine() error {
	line := firstLine(c.rest())
	if !c.settled(len(line)) {
		return c.more()
	}
	c.pos += len(line)
	c.afterPrompt = c.afterPrompt || isPrompt(line)
	if !c.file.fenced || string(line) != fence {
		c.notes.LinesAroundRecords++
		label, _ := labelLength(line)
		if c.afterPrompt { // The line is skipped without one.
			label = 0
		}
		c.mask.line(line[label:])
	}
	return nil
}

// record returns no text if the window had to grow, or the record was cut short.
func (c *printouts) record() (it printItem, err error) {
	s := printScanner{p: c.rest()}
	end, stop := c.endOfRecord(&s)
	if !c.settled(max(s.pos, s.seen)) {
		return it, c.more()
	}
	text, offset := bytes.TrimRight(s.p[:end], " \t\r\n"), c.offset()
	cut := isEllipsis(text) || endsInEllipsis(text) && (stop == 0 || isBreak(stop))
	switch {
	case cut && c.start < 0 && c.lineStart <= c.file.body:
		return it, errorf("the first record is cut short; print the records with foreach(println)").at(c.line(0))
	case cut:
		c.notes.add(`Left out what is cut short with "...", and read the whole records before it.`)
		c.mask.cutShort(text)
		if stop != ',' && !isCloser(stop) {
			c.closer = 0
		}
	case c.closer != 0 && stop != ',' && stop != c.closer:
		return it, unclosedList().at(c.line(0))
	default:
		if c.afterPrompt = false; c.start < c.lineStart {
			offset = c.lineStart
		}
		c.start, c.spansLines = offset, bytes.IndexByte(text, '\n') >= 0 || bytes.IndexByte(text, '\r') >= 0
		it = printItem{text: s.p[:len(text)], fromJVM: c.closer == ')'}
	}
	if c.length = len(text); stop == ',' {
		c.length = end + 1
	}
	c.pos += c.length
	return it, nil
}

// endOfRecord returns where the record at the start of s ends, and the byte there.
func (c *printouts) endOfRecord(s *printScanner) (end int, stop byte) {
	for inList := c.closer != 0; ; {
		stop, end = s.next(), s.pos-1
		switch {
		case stop == 0:
			return s.pos, 0
		case isBreak(stop):
			line := trimEnd(s.p[:end])
			if s.pos = skipSpace(s.p, end); endsInEllipsis(line) || !inList && (s.depth <= 0 || !goesOn(line, s.p[s.pos:])) {
				return end, stop
			}
		case stop == ',' && inList:
			if after := s.p[s.pos:]; c.file.unspaced || len(after) == 0 || isSpace(after[0]) || after[0] == c.closer && isClosed(s.p[:end]) {
				return end, stop
			}
		case stop == ',':
			after := s.p[skipBlanks(s.p, s.pos):]
			if len(after) == 0 || isBreak(after[0]) || s.p[s.pos] == ' ' && hasPrefix(after, c.file.opener) && end > 0 && isCloser(s.p[end-1]) {
				return end, stop
			}
		case isCloser(stop) && inList:
			return end, stop
		}
	}
}

// goesOn reports whether an open record is wrapped between two values, as pprint wraps one.
func goesOn(line, next []byte) bool {
	last := line[len(line)-1]
	return len(next) > 0 && (last == ',' || closerOf(last) != 0 || isCloser(next[0]) || next[0] == '\'' || next[0] == '"')
}
