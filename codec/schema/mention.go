package schema

import "strings"

// holdsElements reports whether the bracket after a word opens the type of a distributed
// collection's elements, as in RDD[Order], .as[Order] or Encoders.bean(Order.class).
func holdsElements(word string, bracket byte) bool {
	switch bracket {
	case '[':
		return word == "as" || word == "product" || word == "kryo" || word == "objectFile" || isDistributed(word)
	case '<':
		return isDistributed(word)
	case '(':
		return word == "bean"
	default:
		return false
	}
}

func isDistributed(name string) bool {
	return strings.HasSuffix(name, "RDD") || strings.HasSuffix(name, "Dataset") || strings.HasSuffix(name, "DStream")
}

func (u *unit) findMentions(all tokens) {
	all.walk(func(ts tokens) {
		if len(ts) > 1 && ts[0].kind == word && ts[1].start == ts[0].end && ts[1].kind != quoted && holdsElements(ts[0].text, ts[1].text[0]) {
			u.mentions = append(u.mentions, ts[1].start)
		}
	})
}

// mentioned returns the type between the brackets that open at an offset, or nothing if it is too
// long to be one.
func mentioned(source string, offset int) extent {
	const longest = 300
	depth := 0
	for i := offset; i < min(offset+longest, len(source)); i++ {
		switch source[i] {
		case '[', '<', '(':
			depth++
		case ']', '>', ')':
			if depth--; depth == 0 {
				return extent{offset + 1, i}
			}
		}
	}
	return extent{}
}

// reference is a name with its qualifiers, and where it is written.
type reference struct {
	extent
	path []string
}

// references lists the names in a stretch of source that spells types.
func references(source string, in extent, language Language) []reference {
	var found []reference
	l := newLexer(source[:in.end], language)
	l.rest = l.rest[in.start:]
	dotted := false
	for t := l.next(); t.kind != end; t = l.next() {
		switch {
		case dotted && t.is("class", "type"):
		case dotted && t.isName():
			last := &found[len(found)-1]
			last.path, last.end = append(last.path, t.text), t.end
		case t.isName():
			found = append(found, reference{t.extent, []string{t.text}})
		}
		dotted = t.is(".", "#") && found != nil
	}
	return found
}

func (r reference) simpleName() string { return r.path[len(r.path)-1] }

// noteMention counts a mention of c, which is the i-th of the names in a type.
func (c *candidate) noteMention(source string, in extent, names []reference, i int) {
	if !c.generic {
		c.mentions++
		return
	}
	// Only a mention that gives a generic class real arguments makes a root of it.
	text := source[in.start:in.end]
	if i > 0 || len(names) < 2 || names[0].start != in.start || strings.ContainsAny(text, "?\n") {
		return
	}
	for _, name := range names[1:] {
		if len(name.simpleName()) <= 2 {
			return
		}
	}
	if c.mentions++; c.applied == "" {
		c.applied = text
	}
}
