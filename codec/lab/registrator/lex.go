package registrator

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// node is a word with its dots, a string, a mark, or a pair of brackets with all inside.
type node struct {
	// text is the opening bracket of a group, and has no quotes in a string.
	text          string
	line, endLine int
	isString      bool
	items         []node
}

func (n node) is(text string) bool { return !n.isString && n.text == text }

func (n node) isWord() bool { return !n.isString && n.text != "" && inWord(n.text[0]) }

// last returns what follows a word's last dot.
func (n node) last() string { return n.text[strings.LastIndexByte(n.text, '.')+1:] }

func inWord(c byte) bool {
	return 'a' <= c|' ' && c|' ' <= 'z' || '0' <= c && c <= '9' || c >= utf8.RuneSelf || c == '_' || c == '$' || c == '.' || c == '`'
}

// maxDepth is where brackets stop making groups, which bounds every recursion.
const maxDepth = 100

// lexer takes any text, since a paste may start or end anywhere.
type lexer struct {
	rest string
	line int
}

func (l *lexer) take(n int) (text string) {
	text, l.rest = l.rest[:n], l.rest[n:]
	l.line += strings.Count(text, "\n")
	return text
}

// through takes all up to an end, and that too.
func (l *lexer) through(end string) string {
	text, _, _ := strings.Cut(l.rest, end)
	l.take(min(len(text)+len(end), len(l.rest)))
	return text
}

func (l *lexer) skip(prefix string) (found bool) {
	l.rest, found = strings.CutPrefix(l.rest, prefix)
	return found
}

func (l *lexer) nodes(depth int) (nodes []node) {
	for l.rest != "" {
		n := node{line: l.line}
		switch c := l.rest[0]; {
		case c <= ' ':
			l.take(1)
		case l.skip("//"), c == '#' && (len(nodes) == 0 || nodes[len(nodes)-1].line < l.line):
			l.through("\n")
		case l.skip("/*"):
			l.through("*/")
		case l.skip(`"""`):
			n.text, n.isString = l.through(`"""`), true
		case l.skip(`'"'`):
		case l.skip(`"`):
			n.text, n.isString = l.quoted(), true
		case inWord(c):
			end := 1
			for end < min(len(l.rest), maxName) && inWord(l.rest[end]) {
				end++
			}
			n.text = strings.ReplaceAll(l.take(end), "`", "")
		case strings.IndexByte(")]}", c) >= 0 && depth > 0:
			l.take(1)
			return nodes
		default:
			if n.text = l.take(1); strings.IndexByte("([{", c) >= 0 && depth < maxDepth {
				n.items = l.nodes(depth + 1)
			}
		}
		if n.text != "" || n.isString {
			n.endLine = l.line
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// quoted ends a string at its line's end at the latest.
func (l *lexer) quoted() string {
	end := 0
	for ; end < len(l.rest) && l.rest[end] != '"' && l.rest[end] != '\n'; end++ {
		if l.rest[end] == '\\' && end+1 < len(l.rest) {
			end++
		}
	}
	text := l.take(end)
	l.skip(`"`)
	if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return plain
	}
	return text
}

// split cuts nodes at their commas.
func split(nodes []node) (parts [][]node) {
	start := 0
	for i, n := range nodes {
		if n.is(",") {
			parts, start = append(parts, nodes[start:i]), i+1
		}
	}
	if start < len(nodes) {
		parts = append(parts, nodes[start:])
	}
	return parts
}

// at returns an empty node past the end.
func at(nodes []node, i int) node {
	if i < len(nodes) {
		return nodes[i]
	}
	return node{}
}
