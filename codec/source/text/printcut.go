package text

import "bytes"

// Text that is not quoted may hold commas. These methods tell which ones part the items of a value.

// piece is the text between two commas outside brackets.
type piece struct {
	start, end int
	// equals, colon and arrow are where the first of each ends, or 0.
	equals, colon, arrow int
}

// cut finds the pieces of p, and reports whether its brackets pair. If not, it passes over them.
func (pp *printParser) cut(p []byte) bool {
	s, at := printScanner{p: p}, piece{}
	pp.pieces = pp.pieces[:0]
	for c := s.next(); c != 0 && s.depth >= 0; c = s.next() {
		switch {
		case c == ',':
			at.end = s.pos - 1
			pp.pieces, at = append(pp.pieces, at), piece{start: s.pos}
		case c == '=' && at.equals == 0:
			at.equals = s.pos
		case c == ':' && at.colon == 0 && (hasPrefix(p[s.pos:], " ") || s.pos > 1 && (p[s.pos-2] == '\'' || p[s.pos-2] == '"')):
			at.colon = s.pos
		case c == '>' && at.arrow == 0 && bytes.HasSuffix(p[at.start:s.pos], []byte(" ->")):
			at.arrow = s.pos
		}
	}
	if at.end = len(p); s.depth != 0 {
		pp.cutAtEveryComma(p)
	} else if len(pp.pieces) > 0 && hasPrefix(p[at.start:], " ") && isEllipsis(bytes.TrimSpace(p[at.start:])) {
		pp.notes.add(`Some values are cut short with "...", so the sizes are too small.`)
	} else {
		pp.pieces = append(pp.pieces, at)
	}
	return s.depth == 0
}

func (pp *printParser) cutAtEveryComma(p []byte) {
	pp.pieces = pp.pieces[:0]
	for start := 0; start <= len(p); {
		text, _, _ := bytes.Cut(p[start:], []byte(","))
		at := piece{start: start, end: start + len(text)}
		if i := bytes.IndexByte(text, '='); i >= 0 {
			at.equals = start + i + 1
		}
		if i := bytes.Index(text, []byte(" ->")); i >= 0 {
			at.arrow = start + i + len(" ->")
		}
		pp.pieces, start = append(pp.pieces, at), at.end+1
	}
}

// join makes items of the pieces. A piece that starts none is part of the text before it.
func (pp *printParser) join(p []byte, like printItem, starts func(piece) bool) {
	start := 0
	for i, at := range pp.pieces {
		if i == 0 || starts(at) {
			pp.items, start = append(pp.items, like), at.start
		}
		pp.items[len(pp.items)-1].text = p[start:at.end]
	}
}

// isSpaced reports whether a space follows the comma before the piece.
func (at piece) isSpaced(p []byte) bool { return at.start < len(p) && isSpace(p[at.start]) }

func (at piece) of(p []byte) []byte { return bytes.TrimSpace(p[at.start:at.end]) }

// isClosed reports whether p is a value that no comma after it can be part of.
func isClosed(p []byte) bool {
	return isQuoted(p) || len(p) > 0 && isCloser(p[len(p)-1]) && openerLength(p) > 0
}

func (pp *printParser) countSpaced(p []byte) (n int) {
	for _, at := range pp.pieces[1:] {
		if at.isSpaced(p) {
			n++
		}
	}
	return n
}

// isRow tells Spark's [1,a] from a list, which has spaces.
func (pp *printParser) isRow(p []byte) bool {
	if pp.countSpaced(p) == len(pp.pieces)-1 || len(pp.pieces[len(pp.pieces)-1].of(p)) == 0 && pp.countSpaced(p) > 0 {
		return false
	}
	for _, at := range pp.pieces {
		if !isClosed(at.of(p)) {
			return true
		}
	}
	return false
}

// elements cuts a collection, which has a space after each comma unless it was typed by hand.
func (pp *printParser) elements(p []byte, fromJVM bool) {
	if skipSpace(p, 0) == len(p) {
		return
	}
	from, spaced := len(pp.items), pp.countSpaced(p) > 0
	pp.join(p, printItem{fromJVM: fromJVM}, func(at piece) bool {
		starts := at.isSpaced(p) || isQuoted(at.of(p)) || !spaced && (isClosed(at.of(p)) || isLiteral(at.of(p)))
		if !starts && !spaced {
			pp.notes.add("Took a comma with no space after it for part of a list's element, as the JVM prints lists.")
		}
		return starts
	})
	pp.dropSpaces(from)
	// Python allows a comma after the last element.
	if items := pp.items[from:]; !fromJVM && len(items) > 1 && len(items[len(items)-1].text) == 0 && isClosed(items[0].text) {
		pp.items = pp.items[:len(pp.items)-1]
	}
}

// dropSpaces takes from the latest items what stands after commas, and around lines.
func (pp *printParser) dropSpaces(from int) {
	for i := from; i < len(pp.items); i++ {
		it := &pp.items[i]
		if !it.fromJVM || hasBreak(it.text) {
			it.text = bytes.TrimSpace(it.text)
		} else if (i > from || it.key != nil) && hasPrefix(it.text, " ") {
			it.text = it.text[1:]
		}
	}
}

// members cuts a product. Scala puts no space after its commas, and Python does.
func (pp *printParser) members(p []byte, count int) {
	from, last := len(pp.items), pp.pieces[len(pp.pieces)-1]
	if len(p) == 0 && count <= 0 {
		return
	}
	if len(pp.pieces) > 1 && len(last.of(p)) == 0 && (count == len(pp.pieces)-1 || isQuoted(pp.pieces[0].of(p))) {
		pp.pieces = pp.pieces[:len(pp.pieces)-1] // Python's (1,)
	}
	isQuote := func(at piece) bool { return isQuoted(at.of(p)) }
	tight := false
	for _, at := range pp.pieces[1:] {
		tight = tight || !at.isSpaced(p) && !isQuote(at)
	}
	pp.join(p, printItem{fromJVM: tight}, func(at piece) bool {
		return count == len(pp.pieces) || count != 1 && (!tight || !hasPrefix(p[at.start:], " ") || isQuote(at))
	})
	if !tight && !pp.keepsSpaces || bytes.ContainsAny(p, "\r\n") {
		for i := from; i < len(pp.items); i++ {
			pp.items[i].text = bytes.TrimSpace(pp.items[i].text)
		}
	}
}

// hasKey reports whether a piece starts with a field's name. A Row's may be any, such as sum(x).
func (at piece) hasKey(p []byte, ofRow bool) bool {
	if at.equals == 0 {
		return false
	}
	key := bytes.TrimSpace(p[at.start : at.equals-1])
	return len(key) > 0 && (ofRow || nameLength(key) == len(key))
}

// hasFields tells User(id=1, name=a) from a case class whose first value has an equals sign.
func (pp *printParser) hasFields(v *printed, p []byte) bool {
	ofRow := string(v.opener) == "Row("
	if !pp.pieces[0].hasKey(p, ofRow) {
		return false
	}
	for _, at := range pp.pieces[1:] {
		if at.hasKey(p, ofRow) {
			return true
		}
	}
	return v.bracket() != '(' || pp.countSpaced(p) == len(pp.pieces)-1
}

func (pp *printParser) fields(v *printed, p []byte) {
	from, ofRow, tight := len(pp.items), string(v.opener) == "Row(", pp.countSpaced(p) == 0
	for range MaxPrintedDepth {
		first := len(pp.items)
		pp.keyed(p, printItem{verbatim: v.bracket() == '{'}, 1, func(at piece) int {
			if at.hasKey(p, ofRow) && (tight || at.start == 0 || at.isSpaced(p)) {
				return at.equals
			}
			return 0
		})
		// Lombok prints the fields of a superclass as super=Base(id=1).
		it := pp.items[first]
		n := openerLength(it.text)
		if string(it.key) != "super" || ofRow || n == 0 || !isClosed(it.text) {
			break
		}
		if p = it.text[n : len(it.text)-1]; !pp.cut(p) || !pp.pieces[0].hasKey(p, false) {
			break
		}
		pp.items = append(pp.items[:first], pp.items[first+1:]...)
	}
	pp.dropSpaces(from)
}

// entries cuts a map, in the notation of its first entry.
func (pp *printParser) entries(p []byte, fromJVM bool) {
	if skipSpace(p, 0) == len(p) {
		return
	}
	from, first := len(pp.items), pp.pieces[0]
	width, endOfKey := len(" ->"), func(at piece) int { return at.arrow }
	switch {
	case fromJVM:
	case first.colon > 0 && (first.equals == 0 || first.colon < first.equals):
		width, endOfKey = len(":"), func(at piece) int { return at.colon }
	case first.equals > 0:
		width, endOfKey = len("="), func(at piece) int { return at.equals }
	}
	pp.keyed(p, printItem{fromJVM: fromJVM}, width, endOfKey)
	pp.dropSpaces(from)
}

// keyed makes an item of each piece that has a key, which ends in a mark of the given width.
func (pp *printParser) keyed(p []byte, like printItem, width int, endOfKey func(piece) int) {
	start := 0
	for i, at := range pp.pieces {
		switch end := endOfKey(at); {
		case end > 0:
			like.key, start = p[skipSpace(p[:end-width], at.start):end-width], end
			like.key = trimEnd(like.key)
			fallthrough
		case i == 0:
			pp.items = append(pp.items, like)
		case i == len(pp.pieces)-1 && len(at.of(p)) == 0 && isClosed(bytes.TrimSpace(p[start:at.start-1])):
			return // a comma after the last entry
		}
		pp.items[len(pp.items)-1].text = p[start:at.end]
	}
}
