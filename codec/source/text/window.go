package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

const (
	windowBytes = 128 << 10
	// lookahead is the furthest that a scanner looks past the place where it stops.
	lookahead = maxSeparator
)

// window is the part of the text that is in memory. A scanner works on rest as if it were all of
// the text. If its result is not settled, it calls more and scans again. Lines are counted only
// as text leaves the window, so scanners need not count them.
type window struct {
	r        io.Reader
	source   *countingReader
	encoding string
	// mask is nil unless readers are to overwrite what they leave out.
	mask *masker

	buf      []byte
	pos, end int   // buf[pos:end] is unread and known to be valid
	base     int64 // where buf starts in the text
	breaks   int   // the line breaks before buf
	afterCR  bool  // whether the byte before buf is a carriage return
	complete bool  // whether the text stops at end
	err      error // why the text cannot be read past end
}

func (w *window) rest() []byte { return w.buf[w.pos:w.end] }

func (w *window) offset() int64 { return w.base + int64(w.pos) }

// settled reports whether a scan that stopped n bytes into rest would stop there in all the text.
func (w *window) settled(n int) bool { return w.complete || w.pos+n+lookahead < w.end }

// line returns the number of the line that holds the byte n past the start of rest.
func (w *window) line(n int) int { return 1 + w.breaks + w.countBreaks(w.buf[:w.pos+n]) }

// countBreaks counts LF, CRLF and CR, as Hadoop does, in a prefix of buf.
func (w *window) countBreaks(p []byte) int {
	// Eight bytes at a time, since in WebAssembly bytes.Count takes a tenth of a whole pass.
	n, afterCR := 0, uint64(0)
	if w.afterCR {
		afterCR = 0x80
	}
	for len(p) > 0 {
		if len(p) < 8 {
			p = append(make([]byte, 0, 8), p...)[:8]
		}
		word := binary.LittleEndian.Uint64(p)
		cr, lf := marked(word, '\r'), marked(word, '\n')
		n, afterCR, p = n+bits.OnesCount64(cr|lf&^(cr<<8|afterCR)), cr>>56, p[8:]
	}
	return n
}

// marked has the high bit of each of a word's bytes that is c.
func marked(word uint64, c byte) uint64 {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	word ^= ones * uint64(c)
	return ^(word&low + low | word | low)
}

// more makes rest longer, or the window complete, or fails now or at the next call.
func (w *window) more() error {
	if w.err != nil {
		return w.err
	}
	if w.end-w.pos > MaxRecordBytes+lookahead {
		return recordTooLong().at(w.line(0))
	}
	w.slide()
	var err error
	for len(w.buf) < cap(w.buf) && err == nil {
		var n int
		n, err = w.r.Read(w.buf[len(w.buf):cap(w.buf)])
		w.buf = w.buf[:len(w.buf)+n]
	}
	w.validate(errors.Is(err, io.EOF))
	if w.err == nil && !w.complete {
		w.err = err
	}
	return nil
}

// slide drops what has been read, and doubles the room if that frees too little.
func (w *window) slide() {
	if w.pos > 0 {
		w.breaks += w.countBreaks(w.buf[:w.pos])
		w.afterCR = w.buf[w.pos-1] == '\r'
	}
	kept, room := w.buf[w.pos:], w.buf[:0]
	if len(kept) > cap(room)/2 {
		room = make([]byte, 0, min(2*cap(room), MaxRecordBytes+4*lookahead))
	}
	room = append(room, kept...)
	w.buf, w.base, w.end, w.pos = room, w.offset(), w.end-w.pos, 0
}

// validate moves end over the valid text that was just read.
func (w *window) validate(last bool) {
	fresh := w.buf[w.end:]
	if !last {
		fresh = wholeRunes(fresh)
	}
	valid := w.validPrefix(fresh)
	w.end += valid
	if valid < len(fresh) {
		w.err = wrongEncoding("is not valid " + strings.ToUpper(w.encoding)).at(w.line(w.end - w.pos))
	}
	w.complete = last && w.err == nil
}

func (w *window) validPrefix(p []byte) int {
	if w.encoding != plain.UTF8 && !strings.HasPrefix(w.encoding, "utf-16") {
		if i := bytes.IndexRune(p, utf8.RuneError); i >= 0 {
			return i
		}
	}
	if utf8.Valid(p) {
		return len(p)
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(p[i:])
		if r == utf8.RuneError && size <= 1 {
			return i
		}
		i += size
	}
}

// wholeRunes cuts off a character whose last bytes are still to come.
func wholeRunes(p []byte) []byte {
	for i := len(p) - 1; i >= max(0, len(p)-utf8.UTFMax); i-- {
		if utf8.RuneStart(p[i]) && !utf8.FullRune(p[i:]) {
			return p[:i]
		}
	}
	return p
}

// skipTo moves to an offset in the text, or to its end.
func (w *window) skipTo(offset int64) error {
	for {
		w.pos = int(min(offset-w.base, int64(w.end)))
		if w.offset() == offset || w.complete {
			return nil
		}
		if err := w.more(); err != nil {
			return err
		}
	}
}

func recordTooLong() *Error {
	return errorf("the record is longer than the limit of %d MiB; look for a missing line break, quote or bracket", MaxRecordBytes>>20)
}

func wrongEncoding(symptom string) *Error {
	return errorf("the text %s; name its encoding, such as gbk, windows-1252 or utf-16le, with --encoding or the page's Encoding control", symptom)
}
