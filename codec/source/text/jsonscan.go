package text

import (
	"bytes"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/record"
)

// jsonScanner reads JSON token by token. It stands in for encoding/json, which allocates for each
// token, turns a lone surrogate into U+FFFD, and refuses the NaN that Python and Spark write.
// A comma may follow the last item. After a fault, pos is where the fault lies.
type jsonScanner struct {
	p          []byte
	pos, depth int
	// unescaped holds the last string, if that had escapes.
	unescaped []byte
	// spans has what leap remembers, in the order of the text.
	spans []span
}

func (s *jsonScanner) reset(p []byte) { s.p, s.pos, s.depth, s.spans = p, 0, 0, s.spans[:0] }

// peek returns the first byte of the next token, or 0 at the end.
func (s *jsonScanner) peek() byte {
	for ; s.pos < len(s.p); s.pos++ {
		if c := s.p[s.pos]; c > ' ' || !isSpace(c) {
			return c
		}
	}
	return 0
}

func (s *jsonScanner) atEnd() bool { return s.peek() == 0 && s.pos == len(s.p) }

func (s *jsonScanner) unexpected(wanted string) *Error {
	if s.atEnd() {
		return errorf("the JSON stops where it needs %s; complete it", wanted)
	}
	found := s.p[s.pos:]
	found = found[:min(len(found), 20)]
	line, _, _ := strings.Cut(strings.ToValidUTF8(string(found), ""), "\n")
	return errorf("the JSON needs %s where it has %s; correct it there", wanted, quote(strings.TrimSpace(line)))
}

// next moves to the i-th item of the array or object that ends with closer, and reports whether
// there is one. For the first item, the scanner must be at the opening bracket.
func (s *jsonScanner) next(i int, closer byte) (bool, *Error) {
	switch c := s.peek(); {
	case i == 0:
		if s.depth++; s.depth > MaxDepth {
			return false, errorf("the JSON nests deeper than the limit of %d levels; flatten it", MaxDepth)
		}
		s.pos++
	case c == ',':
		s.pos++
	case c != closer:
		return false, s.unexpected("a comma or " + string(closer))
	}
	if s.peek() != closer {
		return true, nil
	}
	s.pos++
	s.depth--
	return false, nil
}

// each calls item at each element of the array that the scanner is at, and counts them.
func (s *jsonScanner) each(item func(i int) *Error) (int, *Error) {
	for i := 0; ; i++ {
		more, fault := s.next(i, ']')
		if more {
			fault = item(i)
		}
		if !more || fault != nil {
			return i, fault
		}
	}
}

// eachKey calls item at each value of the object that the scanner is at. The key lasts until the
// next string is read.
func (s *jsonScanner) eachKey(item func(key []byte) *Error) *Error {
	for i := 0; ; i++ {
		if more, fault := s.next(i, '}'); !more {
			return fault
		}
		key, fault := s.key()
		if fault != nil {
			return fault
		}
		if fault := item(key); fault != nil {
			return fault
		}
	}
}

// key reads a key and its colon.
func (s *jsonScanner) key() ([]byte, *Error) {
	if s.peek() != '"' {
		return nil, s.unexpected("a key in double quotes")
	}
	key, fault := s.string()
	if fault != nil {
		return nil, fault
	}
	if s.peek() != ':' {
		return nil, s.unexpected("a colon")
	}
	s.pos++
	return key, nil
}

// string reads the string that the scanner is at. The result lasts until the next string is read.
func (s *jsonScanner) string() ([]byte, *Error) {
	p, start := s.p, s.pos+1
	i := start
	for i < len(p) && p[i] != '"' && p[i] != '\\' && p[i] >= ' ' {
		i++
	}
	if i < len(p) && p[i] == '"' {
		s.pos = i + 1
		return p[start:i], nil
	}
	s.unescaped = append(s.unescaped[:0], p[start:i]...)
	for s.pos = i; s.pos < len(p) && !isBreak(p[s.pos]); s.pos++ {
		switch c := p[s.pos]; c {
		case '"':
			s.pos++
			return s.unescaped, nil
		case '\\':
			if !s.escape(p[s.pos+1:]) {
				return nil, errorf(`the JSON string has a backslash that starts no escape; write \\ for a backslash`)
			}
		default:
			s.unescaped = append(s.unescaped, c)
		}
	}
	return nil, errorf(`the JSON string is not closed on its line; add the quote, or write \n for a line break`)
}

// escape reads what follows a backslash, up to its last byte.
func (s *jsonScanner) escape(p []byte) bool {
	if len(p) == 0 {
		return false
	}
	if i := strings.IndexByte(`"\/bfnrt`, p[0]); i >= 0 {
		s.unescaped = append(s.unescaped, "\"\\/\b\f\n\r\t"[i])
		s.pos++
		return true
	}
	var unit [2]byte
	if len(p) < 5 || p[0] != 'u' {
		return false
	}
	if _, err := hex.Decode(unit[:], p[1:5]); err != nil {
		return false
	}
	s.unescaped = record.AppendRune(s.unescaped, rune(unit[0])<<8|rune(unit[1]))
	s.pos += 5
	return true
}

// literal reads a number, true, false, null, NaN or Infinity.
func (s *jsonScanner) literal() ([]byte, *Error) {
	start, end := s.pos, s.pos
	for end < len(s.p) && inLiteral(s.p[end]) {
		end++
	}
	word := s.p[start:end]
	if isLiteral(word) {
		s.pos = end
		return word, nil
	}
	fault := s.unexpected("a value")
	s.pos = end
	return nil, fault
}

func inLiteral(c byte) bool {
	return isDigit(c) || c == '.' || c == '-' || c == '+' || isLetter(c) || c >= utf8.RuneSelf
}

func isLiteral(p []byte) bool {
	switch string(p) {
	case "true", "false", "null", "NaN", "Infinity", "-Infinity":
		return true
	}
	p, ok := cutDigits(bytes.TrimPrefix(p, []byte("-")))
	if ok && hasPrefix(p, ".") {
		p, ok = cutDigits(p[1:])
	}
	if ok && len(p) > 0 && p[0]|0x20 == 'e' {
		p, _, _ = cutSign(p[1:])
		p, ok = cutDigits(p)
	}
	return ok && len(p) == 0
}

func cutDigits(p []byte) (rest []byte, found bool) {
	n := countDigits(p)
	return p[n:], n > 0
}

// null reads a null, if that is next.
func (s *jsonScanner) null() bool {
	if s.peek() != 'n' || !hasPrefix(s.p[s.pos:], "null") {
		return false
	}
	s.pos += len("null")
	return true
}

// skip reads any value, and returns it as it was written.
func (s *jsonScanner) skip() (text []byte, fault *Error) {
	c := s.peek()
	start := s.pos
	skipItem := func() *Error {
		_, fault := s.skip()
		return fault
	}
	switch c {
	case '{':
		fault = s.eachKey(func([]byte) *Error { return skipItem() })
	case '[':
		_, fault = s.each(func(int) *Error { return skipItem() })
	case '"':
		_, fault = s.string()
	default:
		_, fault = s.literal()
	}
	return s.p[start:s.pos], fault
}
