package eventlog

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/kryoscope/kryoscope/codec/conf"
)

const (
	// window is how much of a line is in memory at once. A query's plan can take hundreds of megabytes.
	window = 1 << 20
	// maxText is how much of a string is kept. The longest that matters lists the classes to register.
	maxText = 256 << 10
	// maxDepth bounds the objects and arrays that are entered. Any deeper one is skipped.
	maxDepth = 2000
)

// scanner pulls JSON values from one line at a time. A value that is not of the type asked for is
// skipped and reads as zero. Once a line proves to be no JSON, it is broken, and reads as ended.
//
// encoding/json would hold a whole line, and takes several times as long to skip what is not wanted.
type scanner struct {
	ctx context.Context
	r   *bufio.Reader
	// rest is the unread part of the line's piece in hand, and more says that another piece follows.
	rest []byte
	more bool
	// err is what ended the input.
	err    error
	broken bool
	depth  int
	// key and value hold strings that outlast a piece.
	key, value []byte
	// These two serve the readers of events.
	idsInLine int
	kept      map[conf.Setting]conf.Setting
}

// nextLine moves past what is left of a line, and reports whether there is another.
func (s *scanner) nextLine() bool {
	s.skipLine()
	s.more, s.broken = s.err == nil, false
	return s.fill()
}

func (s *scanner) skipLine() {
	for s.fill() {
		continue
	}
}

// fill takes the next piece of the line in place of rest, and reports whether there was one.
func (s *scanner) fill() bool {
	if s.rest = nil; !s.more {
		return false
	}
	if s.err = s.ctx.Err(); s.err == nil {
		s.rest, s.err = s.r.ReadSlice('\n')
	}
	if s.more = errors.Is(s.err, bufio.ErrBufferFull); s.more {
		s.err = nil
	}
	return len(s.rest) > 0
}

// failure is what ended the input, unless that was its end.
func (s *scanner) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

func (s *scanner) fail() {
	s.skipLine()
	s.broken = true
}

// peek returns the next byte that is no space, or 0 at the end of the line.
func (s *scanner) peek() byte {
	for len(s.rest) > 0 || s.fill() {
		if s.rest[0] > ' ' {
			return s.rest[0]
		}
		s.rest = s.rest[1:]
	}
	return 0
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// object calls read for each member, which must consume its value. The key lasts until it has.
func (s *scanner) object(read func(key []byte)) {
	s.each('{', '}', func() {
		if !s.accept('"') {
			s.fail()
			return
		}
		if s.key = s.appendString(s.key[:0], maxText); s.accept(':') {
			read(s.key)
		} else {
			s.fail()
		}
	})
}

// array calls read for each element, which must consume it.
func (s *scanner) array(read func()) { s.each('[', ']', read) }

func (s *scanner) each(opening, closing byte, read func()) {
	if s.depth >= maxDepth || !s.accept(opening) {
		s.skip()
		return
	}
	if s.accept(closing) {
		return
	}
	s.depth++
	for read(); s.accept(','); {
		read()
	}
	if s.depth--; !s.accept(closing) {
		s.fail()
	}
}

// appendString reads on from an opening quote, and appends the string as written, up to a length.
func (s *scanner) appendString(dst []byte, most int) []byte {
	for escaped := false; len(s.rest) > 0 || s.fill(); {
		end := bytes.IndexByte(s.rest, '"')
		if end < 0 {
			end = len(s.rest)
		}
		slashes := 0
		for slashes < end && s.rest[end-1-slashes] == '\\' {
			slashes++
		}
		// A run of backslashes may have begun in the piece before.
		escaped = (slashes%2 == 1) != (escaped && slashes == end)
		closed := end < len(s.rest) && !escaped
		if end < len(s.rest) && escaped {
			end, escaped = end+1, false
		}
		dst = append(dst, s.rest[:min(end, most-len(dst))]...)
		if s.rest = s.rest[end:]; closed {
			s.rest = s.rest[1:]
			return dst
		}
	}
	s.fail()
	return dst
}

// raw returns a string as written, or a number or a literal. It lasts until the next is read.
func (s *scanner) raw() []byte {
	s.value = s.value[:0]
	switch s.peek() {
	case '"':
		s.rest = s.rest[1:]
		s.value = s.appendString(s.value, maxText)
	case '{', '[':
		s.skip()
	default:
		const longestNumber = 32
		for (len(s.rest) > 0 || s.fill()) && !endsScalar(s.rest[0]) && len(s.value) < longestNumber {
			s.value, s.rest = append(s.value, s.rest[0]), s.rest[1:]
		}
		if len(s.value) == 0 {
			s.fail()
		}
	}
	return s.value
}

func endsScalar(c byte) bool { return c == ',' || c == '}' || c == ']' || c <= ' ' }

func (s *scanner) text() string {
	if s.peek() != '"' {
		s.skip()
		return ""
	}
	text := string(s.raw())
	if bytes.IndexByte(s.value, '\\') >= 0 {
		_ = json.Unmarshal([]byte(`"`+text+`"`), &text) // What maxText cut inside an escape stays as written.
	}
	return text
}

func (s *scanner) flag() bool { return string(s.raw()) == "true" }

// count reads a whole number, in quotes or not. Any other, as one that is negative or that a sum
// could not hold, is 0.
func (s *scanner) count() (n int64) {
	const most = 1 << 50
	for _, digit := range bytes.TrimSuffix(s.raw(), []byte(".0")) {
		if n = 10*n + int64(digit-'0'); digit < '0' || digit > '9' || n > most {
			return 0
		}
	}
	return n
}

// id reads what is an Int in Spark.
func (s *scanner) id() int { return int(min(s.count(), 1<<31-1)) }

// skip passes over a value of any depth. It checks only that strings and brackets close.
func (s *scanner) skip() {
	if c := s.peek(); c != '{' && c != '[' && c != '"' {
		s.raw()
		return
	}
	for depth := 0; len(s.rest) > 0 || s.fill(); {
		c := s.rest[0]
		switch s.rest = s.rest[1:]; c {
		case '"':
			s.appendString(nil, 0)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return
		}
	}
	s.fail()
}
