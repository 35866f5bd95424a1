package schema

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	end     tokenKind = iota
	word              // an identifier or a keyword
	quoted            // an identifier that was between backticks
	symbol            // an operator or a punctuation mark
	literal           // a number, character or string, as spelled
	group             // a pair of brackets; its text is the opening one
)

// extent is a range of bytes in the source.
type extent struct{ start, end int }

type token struct {
	extent
	text       string
	inner      tokens
	line       int
	kind       tokenKind
	startsLine bool
}

// is reports whether t is one of these keywords, symbols or opening brackets.
func (t token) is(texts ...string) bool {
	return t.kind != quoted && t.kind != literal && slices.Contains(texts, t.text)
}

func (t token) isName() bool { return t.kind == word || t.kind == quoted }

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// tokenize reads source as a tree in which each pair of brackets is one token, so that skipping
// a method's body is one step.
func tokenize(source string, language Language) (tokens, *Error) {
	return tokenizeFrom(source, 0, 1, language)
}

// tokenizeFrom starts at an offset, which is on that line.
func tokenizeFrom(source string, offset, line int, language Language) (tokens, *Error) {
	l := newLexer(source, language)
	l.rest, l.line = source[offset:], line
	all := l.until(token{}, 0)
	return all, l.err
}

func (l *lexer) until(opener token, depth int) tokens {
	if depth > MaxNesting {
		l.fail(opener.line, "brackets nest more than %d deep", MaxNesting)
	}
	first := len(l.open)
	for {
		switch t := l.next(); {
		case t.kind == end:
			if depth > 0 {
				l.fail(opener.line, "this %s is never closed; add the missing %s", opener.text, closers[opener.text])
			}
			return l.close(first)
		case t.is("(", "[", "{"):
			t.kind, t.inner = group, l.until(t, depth+1)
			t.end = l.offset()
			l.push(t)
		case !t.is(")", "]", "}"):
			l.push(t)
		case depth == 0:
			l.fail(t.line, "this %s closes nothing; remove it, or paste the whole declaration", t.text)
		case t.text != closers[opener.text]:
			l.fail(t.line, "found %s where the %s of line %d needs %s", t.text, opener.text, opener.line, closers[opener.text])
		default:
			return l.close(first)
		}
	}
}

// push doubles the room, since append's smaller steps would copy a long list many times over.
func (l *lexer) push(t token) {
	if len(l.open) == cap(l.open) {
		l.open = slices.Grow(l.open, len(l.open))
	}
	l.open = append(l.open, t)
}

// close takes the open tokens from the first of a group on.
func (l *lexer) close(first int) tokens {
	list := append(tokens(nil), l.open[first:]...)
	l.open = l.open[:first]
	return list
}

// tokens is a run of tokens that parsers consume from the front.
type tokens []token

// at returns the zero token past the end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts *tokens) next() token {
	t := ts.at(0)
	ts.take(1)
	return t
}

func (ts *tokens) take(n int) tokens {
	n = min(n, len(*ts))
	head := (*ts)[:n]
	*ts = (*ts)[n:]
	return head
}

func (ts *tokens) accept(texts ...string) bool {
	found := ts.at(0).is(texts...)
	if found {
		ts.next()
	}
	return found
}

// before consumes the tokens up to the first of these, or all of them.
func (ts *tokens) before(texts ...string) tokens {
	n := 0
	for n < len(*ts) && !(*ts)[n].is(texts...) {
		n++
	}
	return ts.take(n)
}

func (ts tokens) extent() extent { return extent{ts.at(0).start, ts.at(len(ts) - 1).end} }

// split cuts at commas. A trailing comma adds no part.
func (ts tokens) split() []tokens {
	var parts []tokens
	for len(ts) > 0 {
		parts = append(parts, ts.before(","))
		ts.next()
	}
	return parts
}

// path consumes a name with its qualifiers, such as java.util.Date.
func (ts *tokens) path() []string {
	if !ts.at(0).isName() {
		return nil
	}
	path := []string{ts.next().text}
	for ts.at(0).is(".") && ts.at(1).isName() && !ts.at(1).is("_") {
		path = append(path, ts.take(2)[1].text)
	}
	return path
}

// walk visits every token at any depth, as the head of the run that starts with it.
func (ts tokens) walk(visit func(tokens)) {
	for i, t := range ts {
		visit(ts[i:])
		t.inner.walk(visit)
	}
}

// String spells the tokens, for messages.
func (ts tokens) String() string {
	var text strings.Builder
	for i, t := range ts {
		if previous := ts.at(i - 1); previous.is(",", ":", "=>") || t.is("=>") || t.isName() && (previous.isName() || previous.is("?") || previous.kind == group) {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
		if t.kind == group {
			text.WriteString(t.inner.String() + closers[t.text])
		}
	}
	return text.String()
}
