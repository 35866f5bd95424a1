package text

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/record"
)

// printScanner finds the punctuation of what toString or Python's repr prints. The JVM quotes
// nothing, so a quote counts only where it stands around a whole value.
type printScanner struct {
	p          []byte
	pos, depth int
	// seen is how far it has looked for closing quotes.
	seen int
}

var printPunctuation = func() (set [256]bool) {
	for _, c := range "([{}])'\",=:>\r\n" {
		set[c] = true
	}
	return set
}()

// next returns the next line break, or what stands outside brackets: one of ,=:> or a bracket that
// closes none. It leaves pos after that, and returns 0 at the end.
func (s *printScanner) next() byte {
	for s.pos < len(s.p) {
		c := s.p[s.pos]
		if s.pos++; !printPunctuation[c] {
			continue
		}
		switch c {
		case '(', '[', '{':
			if c != '[' || !startsWithAddress(s.p[s.pos-1:]) {
				s.depth++
			}
		case ')', ']', '}':
			if s.depth--; s.depth < 0 {
				return c
			}
		case '\'', '"':
			if opensQuote(s.p, s.pos-1) {
				s.pos = max(s.pos, s.endOfQuoted(s.pos-1))
			}
		default:
			if s.depth == 0 || isBreak(c) {
				return c
			}
		}
	}
	return 0
}

// opensQuote reports whether a value starts with the quote at i, or with a b before it.
func opensQuote(p []byte, i int) bool {
	if i > 0 && p[i-1] == 'b' {
		i--
	}
	before := trimEnd(p[:i])
	return len(before) == 0 || strings.IndexByte("([{,=:>\r\n", before[len(before)-1]) >= 0
}

// endOfQuoted returns the offset after the quote that closes the one at start, or 0.
func (s *printScanner) endOfQuoted(start int) int {
	p, i := s.p, start+1
	defer func() { s.seen = max(s.seen, i) }()
	for ; i < len(p) && !isBreak(p[i]); i++ {
		if p[i] == '\\' && i+1 < len(p) && !isBreak(p[i+1]) {
			i++
		} else if p[i] == p[start] {
			if after := skipBlanks(p, i+1); after == len(p) || strings.IndexByte(",)]}:=\r\n", p[after]) >= 0 || hasPrefix(p[after:], "->") {
				return i + 1
			}
			if opensQuote(p, i) { // Any other is part of the text, as in a Java class's 'O'Brien'.
				break
			}
		}
	}
	return 0
}

// isQuoted reports whether p is one string, or several on lines of their own as pprint breaks one.
func isQuoted(p []byte) bool {
	s := printScanner{p: p}
	for i := 0; ; {
		if hasPrefix(p[i:], "b") {
			i++
		}
		if i == len(p) || p[i] != '\'' && p[i] != '"' {
			return false
		}
		if i = s.endOfQuoted(i); i == 0 || i == len(p) {
			return i > 0
		}
		i = skipSpace(p, i)
	}
}

// appendUnquoted appends the content of what isQuoted. Without escapes, a backslash is itself.
func appendUnquoted(dst, p []byte, escapes bool) []byte {
	s := printScanner{p: p}
	for i := 0; i < len(p); {
		binary := p[i] == 'b'
		if binary {
			i++
		}
		end := s.endOfQuoted(i)
		if text := p[i+1 : end-1]; escapes {
			dst = appendUnescaped(dst, text, binary)
		} else {
			dst = append(dst, text...)
		}
		i = skipSpace(p, end)
	}
	return dst
}

var escapeDigits = [256]int{'x': 2, 'u': 4, 'U': 8}

func appendUnescaped(dst, p []byte, binary bool) []byte {
	for {
		plain, rest, _ := bytes.Cut(p, []byte(`\`))
		if len(rest) == 0 {
			return append(dst, p...)
		}
		dst, p = append(dst, plain...), rest[1:]
		digits := escapeDigits[rest[0]]
		if i := strings.IndexByte(`\'"nrt`, rest[0]); i >= 0 {
			dst = append(dst, "\\'\"\n\r\t"[i])
		} else if code, err := strconv.ParseUint(string(p[:min(digits, len(p))]), 16, 32); err != nil || len(p) < digits || code > utf8.MaxRune {
			dst, p = append(dst, '\\'), rest
		} else if p = p[digits:]; binary {
			dst = append(dst, byte(code))
		} else {
			dst = record.AppendRune(dst, rune(code))
		}
	}
}

// startsWithAddress recognizes what an array without Arrays.toString prints, such as [I@1b6d3586.
func startsWithAddress(p []byte) bool {
	const mostDimensions = 4
	i := 0
	for i < min(len(p), mostDimensions) && p[i] == '[' {
		i++
	}
	if p = p[i:]; i == 0 || len(p) < 2 {
		return false
	}
	return p[1] == '@' && strings.IndexByte("BCDFIJSZ", p[0]) >= 0 || p[0] == 'L' && hasPrefix(p[nameLength(p):], ";@")
}

// isAddress reports whether p is an object that printed its class and its identity, and no values.
func isAddress(p []byte) bool {
	if hasPrefix(p, "<") {
		return bytes.Contains(p, []byte(" object at 0x"))
	}
	class, hash, found := bytes.Cut(p, []byte("@"))
	return found && (startsWithAddress(p) ||
		len(hash) >= 6 && len(hash) <= 8 && len(bytes.Trim(hash, "0123456789abcdef")) == 0 && nameLength(class) == len(class) && isClassName(class))
}

// nameLength returns the length of the name at the start of p, with its package.
func nameLength(p []byte) int {
	n := 0
	for n < min(len(p), longestName) && (isLetter(p[n]) || p[n] == '_' || p[n] == '$' || p[n] >= utf8.RuneSelf || n > 0 && (isDigit(p[n]) || p[n] == '.')) {
		n++
	}
	return n
}

func simpleName(name []byte) []byte { return name[bytes.LastIndexAny(name, ".$")+1:] }

func isClassName(name []byte) bool {
	name = simpleName(name)
	return len(name) > 0 && name[0] >= 'A' && name[0] <= 'Z'
}

// openerLength returns the length of the name and the bracket that p starts with, or 0.
func openerLength(p []byte) int {
	n := nameLength(p)
	if n > 0 && hasPrefix(p[n:], "@") { // Commons Lang prints User@1b6d3586[id=1].
		for n++; n < min(len(p), longestName) && (isDigit(p[n]) || isLetter(p[n])); n++ {
			continue
		}
	} else if hasPrefix(p[n:], " [") && isClassName(p[:n]) { // Eclipse generates User [id=1].
		n++
	}
	if n == len(p) || closerOf(p[n]) == 0 {
		return 0
	}
	return n + 1
}

func closerOf(opener byte) byte {
	if i := strings.IndexByte("([{", opener); i >= 0 {
		return ")]}"[i]
	}
	return 0
}

func isCloser(c byte) bool { return c == ')' || c == ']' || c == '}' }

func skipSpace(p []byte, i int) int {
	for i < len(p) && isSpace(p[i]) {
		i++
	}
	return i
}

func trimEnd(p []byte) []byte {
	for len(p) > 0 && isBlank(p[len(p)-1]) {
		p = p[:len(p)-1]
	}
	return p
}

func endsInEllipsis(p []byte) bool {
	return bytes.HasSuffix(p, []byte(ellipsis)) || bytes.HasSuffix(p, []byte("…"))
}

func isEllipsis(p []byte) bool { return string(p) == ellipsis || string(p) == "…" }
