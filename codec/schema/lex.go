package schema

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// lexer cuts Scala or Java source into flat tokens.
type lexer struct {
	fault
	rest  string
	size  int
	line  int
	scala bool
	// splices counts the ${...} that are open around the current token.
	splices int
	// marks has the comments so far that start a file's part of a text.
	marks []extent
	// open has the tokens so far of each bracket that until has yet to close.
	open tokens
}

func newLexer(source string, language Language) *lexer {
	return &lexer{rest: source, size: len(source), line: 1, scala: language == Scala}
}

func (l *lexer) language() Language {
	if l.scala {
		return Scala
	}
	return Java
}

// next returns the zero token at the end of the source, and after a fault.
func (l *lexer) next() token {
	before := l.line
	l.skipBlank()
	if l.rest == "" || l.err != nil {
		return token{}
	}
	t := token{line: l.line, startsLine: l.line > before}
	t.start = l.offset()
	switch r, size := utf8.DecodeRuneInString(l.rest); {
	case r == '"':
		t.kind, t.text = literal, l.stringLiteral(false)
	case r == '\'':
		t.kind, t.text = literal, l.charLiteral()
	case r == '`':
		t.kind, t.text = quoted, l.backquoted()
	case r >= '0' && r <= '9':
		t.kind, t.text = literal, l.number()
	case startsWord(r) || r == '\\' && startsWord(escapedRune(l.rest)):
		t.kind, t.text = word, l.word()
		if l.scala && strings.HasPrefix(l.rest, `"`) {
			t.kind, t.text = literal, t.text+l.stringLiteral(true)
		}
	case l.scala && isOperator(r):
		t.kind, t.text = symbol, l.take(operatorLength(l.rest))
	default:
		t.kind, t.text = symbol, l.take(size)
	}
	t.end = l.offset()
	return t
}

func (l *lexer) offset() int { return l.size - len(l.rest) }

func (l *lexer) take(n int) string {
	text := l.rest[:min(n, len(l.rest))]
	l.rest = l.rest[len(text):]
	if len(text) > 1 || text == "\n" {
		l.line += strings.Count(text, "\n")
	}
	return text
}

func (l *lexer) skip(prefix string) bool {
	found := strings.HasPrefix(l.rest, prefix)
	if found {
		l.take(len(prefix))
	}
	return found
}

// span returns the length of the longest prefix of s whose runes all pass.
func span(s string, pass func(rune) bool) int { return len(s) - len(strings.TrimLeftFunc(s, pass)) }

// isBlank also takes the invisible marks that come along with text copied from a web page.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == plain.MarkRune || r == '\u200b' }

func (l *lexer) skipBlank() {
	for l.rest != "" {
		switch c := l.rest[0]; {
		case c == ' ':
			l.rest = l.rest[1:]
		case c == '\n':
			l.rest, l.line = l.rest[1:], l.line+1
		case c == '/' && strings.HasPrefix(l.rest, "//"):
			l.lineComment()
		case c == '/' && l.skip("/*"):
			l.blockComment()
		case c > ' ' && c < utf8.RuneSelf || l.take(span(l.rest, isBlank)) == "":
			return
		}
	}
}

func (l *lexer) lineComment() {
	start := l.offset()
	comment, _, _ := strings.Cut(l.rest, "\n")
	if l.rest = l.rest[len(comment):]; markedPath(comment) != "" {
		l.marks = append(l.marks, extent{start, l.offset()})
	}
}

func (l *lexer) blockComment() {
	start := l.line
	for depth := 1; depth > 0; {
		slash := strings.IndexByte(l.rest, '/')
		if slash < 0 {
			l.take(len(l.rest))
			l.fail(start, "this comment is never closed; end it with */")
			return
		}
		if strings.HasSuffix(l.take(slash+1), "*/") {
			depth--
		} else if l.scala && l.skip("*") {
			depth++
		}
	}
}

func startsWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r == '_' || r == '$'
	}
	return unicode.IsLetter(r) || unicode.Is(unicode.Nl, r)
}

func continuesWord(r rune) bool {
	return startsWord(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc)
}

func isOperator(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.ContainsRune(`!#%&*+-/:<=>?@\^|~`, r)
	}
	return unicode.In(r, unicode.Sm, unicode.So)
}

func operatorLength(s string) int {
	for i, r := range s {
		if !isOperator(r) || strings.HasPrefix(s[i:], "//") || strings.HasPrefix(s[i:], "/*") {
			return i
		}
	}
	return len(s)
}

func (l *lexer) word() string {
	n := 0
	for n < len(l.rest) && (l.rest[n]|0x20-'a' < 26 || l.rest[n]-'0' < 10) { // most words have no more
		n++
	}
	text := l.rest[:n]
	if n < len(l.rest) && (l.rest[n] >= utf8.RuneSelf || l.rest[n] == '_' || l.rest[n] == '$' || l.rest[n] == '\\') {
		n += span(l.rest[n:], continuesWord)
		for continuesWord(escapedRune(l.rest[n:])) {
			n += escapeLength + span(l.rest[n+escapeLength:], continuesWord)
		}
		text = unescape(l.rest[:n])
	}
	l.rest = l.rest[n:]
	if l.scala && n > 1 && strings.HasSuffix(text, "_") { // as in name_=
		text += l.take(operatorLength(l.rest))
	}
	return text
}

const escapeLength = len(`\u0000`)

// escapedRune returns the character of a Unicode escape at the start of s, or 0.
func escapedRune(s string) rune {
	if !strings.HasPrefix(s, `\u`) {
		return 0
	}
	r, _, _, _ := strconv.UnquoteChar(s, 0)
	return r
}

func (l *lexer) number() string {
	n := span(l.rest, continuesWord)
	if after := l.rest[n:]; len(after) > 1 && after[0] == '.' && after[1] >= '0' && after[1] <= '9' {
		n += 1 + span(after[1:], continuesWord)
	}
	return l.take(n)
}

func (l *lexer) stringLiteral(interpolated bool) string {
	start, from, quote := l.line, l.rest, `"`
	if strings.HasPrefix(l.rest, `"""`) {
		quote = `"""`
	}
	l.skip(quote)
	long := len(quote) > 1
	raw := long && l.scala
	for !l.skip(quote) {
		switch {
		case l.err != nil || l.rest == "" || !long && l.rest[0] == '\n':
			l.fail(start, "this string is never closed; end it with %s", quote)
			return ""
		case interpolated && (l.skip("$$") || l.skip(`$"`)):
		case interpolated && l.skip("${"):
			l.splice()
		case interpolated && strings.HasPrefix(l.rest, `\$`):
			l.take(1)
		case l.rest[0] == '\\' && !raw:
			l.take(2)
		default:
			l.take(1)
		}
	}
	if raw { // the last three quotes of a run close it
		l.take(span(l.rest, func(r rune) bool { return r == '"' }))
	}
	return from[:len(from)-len(l.rest)]
}

// splice skips the code inside ${...}, which may hold strings of its own.
func (l *lexer) splice() {
	if l.splices++; l.splices > MaxNesting {
		l.fail(l.line, "strings nest more than %d deep", MaxNesting)
	}
	for depth := 1; depth > 0; {
		switch t := l.next(); {
		case t.kind == end:
			return
		case t.is("{"):
			depth++
		case t.is("}"):
			depth--
		}
	}
	l.splices--
}

// charLiteral takes only the quote of a Scala symbol, such as 'name.
func (l *lexer) charLiteral() string {
	const longest = len(`'\u0000'`)
	head := l.rest[:min(longest, len(l.rest))]
	if strings.HasPrefix(head, `'\`) && len(head) > 3 {
		return l.take(4 + strings.IndexByte(head[3:], '\''))
	}
	if _, size := utf8.DecodeRuneInString(head[1:]); strings.HasPrefix(head[1+size:], "'") {
		return l.take(size + 2)
	}
	return l.take(1)
}

func (l *lexer) backquoted() string {
	n := strings.IndexAny(l.rest[1:], "`\n")
	if n <= 0 || l.rest[1+n] != '`' {
		l.fail(l.line, "this backtick needs a name and a second backtick after it")
		return ""
	}
	return unescape(l.take(n + 2)[1 : n+1])
}

// unescape reads the escapes that Scala allows between backticks.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var name strings.Builder
	for s != "" {
		r, _, tail, err := strconv.UnquoteChar(s, '`')
		if err != nil {
			r, tail = '\\', s[1:]
		}
		name.WriteRune(r)
		s = tail
	}
	return name.String()
}
