package schema

import "strings"

// skimmer reads a source as tokenize does, but keeps only what says which classes it declares:
// the brackets of code come back empty, but for the heads of the case classes in them. No fault
// stops it.
type skimmer struct {
	*lexer
	source string
	// ahead is a token that ended a group without belonging to it.
	ahead token
	// byIndentation trusts the layout over the brackets, for a source in which they do not match.
	byIndentation bool
	unbalanced    bool
	faults        int
	// mentions has the offset of each bracket that may hold the type of an RDD's elements.
	mentions []int
}

// maxFaults is where a file is taken to be no source at all.
const maxFaults = 100

// skim takes the number of the source's first line.
func skim(source string, line int, language Language) (all tokens, mentions []int) {
	for byIndentation := false; ; byIndentation = true {
		s := &skimmer{lexer: newLexer(source, language), source: source, byIndentation: byIndentation}
		s.line = line
		if all = s.level(token{}, true, 0, 0); !s.unbalanced || byIndentation {
			return all, s.mentions
		}
	}
}

func (s *skimmer) next() token {
	if t := s.ahead; t.kind != end {
		s.ahead = token{}
		return t
	}
	t := s.lexer.next()
	for s.err != nil && s.faults < maxFaults {
		s.err, s.splices = nil, 0
		s.faults++
		s.skip("`")
		t = s.lexer.next()
	}
	if t.kind == word && s.rest != "" && holdsElements(t.text, s.rest[0]) {
		s.mentions = append(s.mentions, t.end)
	}
	return t
}

// localHead is the most tokens in case class Name[T](fields).
const localHead = 5

// level reads up to the end of a group. The statement that the group is part of starts at the
// column margin.
func (s *skimmer) level(opener token, keep bool, margin, depth int) tokens {
	var list tokens
	var previous token
	declaring, head, inner := false, 0, -1
	for {
		t := s.next()
		if s.byIndentation && t.startsLine {
			column := len(indentation(s.source, t.start))
			if depth > 0 && (column <= margin && t.is(declaringWords[s.language()]...) || column < margin && t.is("}")) {
				s.ahead = t
				return list
			}
			if inner < 0 || column < inner {
				inner = column
			}
		}
		switch {
		case t.kind == end:
			s.unbalanced = s.unbalanced || depth > 0
			return list
		case t.kind == word && previous.text != ".":
			if declaring = declares(t.text, declaring); !keep && t.text == "class" && previous.text == "case" {
				list, head = append(list, previous), localHead-1
			}
		case t.kind != symbol:
		case t.text == ";":
			declaring = false
		case t.text == "(" || t.text == "[" || t.text == "{":
			if depth > MaxNesting {
				s.unbalanced = true
				continue
			}
			t.kind, t.inner = group, s.level(t, declaring && (keep || head > 0), max(inner, margin), depth+1)
			if t.end = s.offset(); s.ahead.kind != end {
				t.end = s.ahead.start
			}
			declaring = declaring && t.text != "{"
		case t.text == ")" || t.text == "]" || t.text == "}":
			if s.closes(t, opener, keep, margin) {
				return list
			}
			continue
		}
		if keep || head > 0 || t.inner != nil {
			list = append(list, t)
		}
		previous, head = t, head-1
	}
}

// closes reports whether a closing bracket ends the group, and is not one too many.
func (s *skimmer) closes(t, opener token, keep bool, margin int) bool {
	switch {
	case opener.text == "{" && t.text == "}":
		return !s.byIndentation || !keep || t.line == opener.line || t.startsLine && len(indentation(s.source, t.start)) <= margin
	case opener.text == "(" && t.text == ")", opener.text == "[" && t.text == "]":
		return true
	}
	s.unbalanced = true
	if t.text == "}" && opener.kind != end {
		s.ahead = t
		return true
	}
	return false
}

// declares reports whether the brackets after a word are part of a declaration's outline.
func declares(word string, before bool) bool {
	switch word {
	case "class", "trait", "object", "interface", "enum", "record", "package", "import", "case":
		return true
	case "def", "val", "var", "type":
		return false
	default:
		return before
	}
}

// indentation returns the blanks just before an offset.
func indentation(source string, offset int) string {
	return source[len(strings.TrimRight(source[:offset], " \t")):offset]
}
