package schema

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// term is a value of JSON, or an expression of Python, Scala or Java that builds a schema.
type term struct {
	// text is a string's content, the last word of a name, or the bracket of a list or an object.
	text   string
	quoted bool
	// key names an argument, or a member of an object.
	key  string
	args []*term
	line int
	// spelled is where the source has text.
	spelled extent
}

// arg returns the argument with one of these keys, or else the i-th if that has none, or nil.
func (t *term) arg(i int, keys ...string) *term {
	for _, arg := range t.args {
		for _, key := range keys {
			if arg.key == key {
				return arg
			}
		}
	}
	if i >= 0 && i < len(t.args) && t.args[i].key == "" {
		return t.args[i]
	}
	return nil
}

// is also takes Java's spelling, such as createStructField.
func (t *term) is(name string) bool { return !t.quoted && strings.TrimPrefix(t.text, "create") == name }

// termReader reads terms as programs write them and as shells print them.
type termReader struct{ lexer }

// blank also skips Python's comments, and the marks of a continued line.
func (r *termReader) blank() {
	for r.skipBlank(); ; r.skipBlank() {
		if strings.HasPrefix(r.rest, "#") {
			r.take(span(r.rest, func(c rune) bool { return c != '\n' }))
		} else if !r.skip(`\`) && !r.skip("...") && !r.skip("|") {
			return
		}
	}
}

func (r *termReader) accept(text string) bool {
	r.blank()
	return r.skip(text)
}

func (r *termReader) atQuote() bool { return r.rest != "" && (r.rest[0] == '"' || r.rest[0] == '\'') }

func (r *termReader) expected(what string) {
	found, _, _ := strings.Cut(r.rest[:min(len(r.rest), 20)], "\n")
	if found = `"` + strings.ToValidUTF8(found, "") + `"`; r.rest == "" {
		found = "the end"
	}
	r.fail(r.line, "expected %s, and found %s; paste the whole of print(df.schema.json())", what, found)
}

// term reads a list of Scala's a :: b :: Nil too.
func (r *termReader) term(depth int) *term {
	t := r.simple(depth)
	if !r.accept("::") {
		return t
	}
	list := &term{text: "[", line: t.line, args: []*term{t}}
	for more := true; more && r.err == nil; more = r.accept("::") {
		list.args = append(list.args, r.simple(depth))
	}
	return list
}

func (r *termReader) simple(depth int) *term {
	r.accept("new ")
	r.blank()
	t := &term{line: r.line}
	switch {
	case depth > 4*MaxNesting:
		r.fail(r.line, "columns nest more than %d deep", MaxNesting)
	case r.atQuote():
		start := r.offset()
		t.text, t.quoted = r.quotedText(), true
		t.spelled = extent{start + 1, r.offset() - 1}
	case r.skip("["):
		t.text, t.args = "[", r.items("]", depth)
	case r.skip("{"):
		t.text, t.args = "{", r.items("}", depth)
	case r.skip("("):
		t.text, t.args = "[", r.items(")", depth)
	default:
		r.call(t, depth)
	}
	return t
}

// call reads a dotted name with its arguments. Each add gives a StructType one more field.
func (r *termReader) call(t *term, depth int) {
	for more := true; more && r.err == nil; more = r.accept(".") {
		r.blank()
		line, start := r.line, r.offset()
		word := r.take(span(r.rest, func(c rune) bool { return continuesWord(c) || c == '-' || c == '+' || c == '@' }))
		called := t
		switch {
		case word == "":
			r.expected("a name or a value")
		case word == "add" && t.is("StructType"):
			called = &term{text: "StructField", line: line}
			t.args = append(t.args, called)
		default:
			t.text, t.args, t.spelled = word, nil, extent{start, r.offset()}
		}
		if r.skip("[]") && r.accept("{") {
			t.text, t.args = "[", r.items("}", depth)
		} else if r.accept("(") {
			if word == "StructField" {
				called.args = r.printedName()
			}
			called.args = append(called.args, r.items(")", depth)...)
		}
	}
}

// printedName reads a name that toString wrote without quotes. It may hold anything, so it ends at
// the comma before a type.
func (r *termReader) printedName() []*term {
	code := *r
	if code.blank(); code.take(span(code.rest, continuesWord)) != "" && code.accept("=") {
		code.blank()
	}
	if code.atQuote() && code.offset()-r.offset() != span(r.rest, continuesWord) || r.atQuote() {
		return nil
	}
	ahead := r.rest[:min(len(r.rest), 2*MaxName)]
	for i := range len(ahead) {
		if ahead[i] == '\n' {
			break
		} else if ahead[i] != ',' {
			continue
		}
		after := ahead[i+1:]
		if word := after[:span(after, func(c rune) bool { return continuesWord(c) || c == '.' })]; strings.HasSuffix(word, "Type") || strings.HasSuffix(word, "UDT") {
			name := &term{text: r.take(i), quoted: true, line: r.line}
			r.take(1)
			return []*term{name}
		}
	}
	return nil
}

func (r *termReader) items(closer string, depth int) (items []*term) {
	for !r.accept(closer) && r.err == nil {
		item := r.term(depth + 1)
		if r.accept(":") || r.accept("=") {
			key := item.text
			item = r.term(depth + 1)
			item.key = key
		}
		if items = append(items, item); !r.accept(",") && !strings.HasPrefix(r.rest, closer) {
			r.expected("a comma or " + closer)
		}
	}
	return items
}

// quotedText reads a string with the escapes of JSON and Python.
func (r *termReader) quotedText() string {
	quote, line := r.rest[:1], r.line
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(r.rest, triple) {
		quote = triple
	}
	var text strings.Builder
	for r.skip(quote); !r.skip(quote); {
		if r.rest == "" || r.rest[0] == '\n' && len(quote) == 1 {
			r.fail(line, "this %s is never closed; paste the whole of print(df.schema.json())", quote)
			break
		}
		switch c, _, tail, err := strconv.UnquoteChar(r.rest, 0); {
		case r.rest[0] != '\\':
			text.WriteString(r.take(1))
		case err == nil:
			r.rest = tail
			text.WriteRune(c)
		case surrogate(r.rest) != 0 && surrogate(r.rest[escapeLength:]) != 0:
			text.WriteRune(utf16.DecodeRune(surrogate(r.rest), surrogate(r.rest[escapeLength:])))
			r.take(2 * escapeLength)
		default:
			text.WriteString(r.take(2)[1:])
		}
	}
	return strings.ToValidUTF8(text.String(), "\ufffd")
}

// surrogate returns the half of a pair that is escaped at the start of s, or 0.
func surrogate(s string) rune {
	if len(s) < escapeLength || !strings.HasPrefix(s, `\u`) {
		return 0
	}
	unit, _ := strconv.ParseUint(s[2:escapeLength], 16, 16)
	return rune(unit)
}
