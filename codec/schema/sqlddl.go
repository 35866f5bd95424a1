package schema

import (
	"strings"
	"unicode/utf8"
)

// ddlParser reads a DDL string, such as "id BIGINT NOT NULL, tags ARRAY<STRING>".
type ddlParser struct {
	lexer
	token token
	// consumed is where the token before this one ended.
	consumed int
	// typed is the source before its line ends were made alike, which a name in backticks keeps.
	typed string
}

// parseDDL also takes the columns in quotes, in brackets, as one struct, as Dataset.toString
// shows them, or in a CREATE TABLE.
func parseDDL(source, typed string) ([]*column, *Error) {
	p := &ddlParser{lexer: *newLexer(unquote(source), SQL), typed: typed}
	p.advance()
	var columns []*column
	switch ahead := strings.ToLower(strings.TrimLeftFunc(p.rest[:min(len(p.rest), 40)], isBlank)); {
	case p.at("create") && strings.Contains(ahead, "table ") && sqlTypes[ahead[:span(ahead, continuesWord)]] == 0:
		columns = p.createTable()
	case p.at("struct") && strings.HasPrefix(ahead, "<"):
		p.advance()
		columns = p.enclosed("<", ">", 0)
	case p.at("("):
		columns = p.enclosed("(", ")", 0)
	case p.at("["), p.at("dataframe") && strings.HasPrefix(ahead, "["):
		p.accept("dataframe")
		columns = p.enclosed("[", "]", 0)
	default:
		columns = p.columns(0)
	}
	if p.accept(";"); p.token.kind != end || len(columns) == 0 {
		p.expected("a comma and another column")
	}
	return columns, p.err
}

// unquote blanks the quotes of a string literal around the whole text, and keeps the lines.
func unquote(source string) string {
	text := strings.TrimFunc(source, isBlank)
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if len(text) >= 2*len(quote) && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) {
			return source[:span(source, isBlank)] + blanks(len(quote)) + text[len(quote):len(text)-len(quote)]
		}
	}
	return source
}

func (p *ddlParser) advance() {
	p.consumed = p.offset()
	for p.skipBlank(); p.skip("--"); p.skipBlank() {
		p.take(span(p.rest, func(r rune) bool { return r != '\n' }))
	}
	p.token = token{extent: extent{start: p.offset()}, line: p.line}
	switch r, size := utf8.DecodeRuneInString(p.rest); {
	case p.rest == "" || p.err != nil:
	case r == '`':
		if p.delimited("`"); p.err == nil {
			name := p.typed[p.token.start+1 : p.offset()-1]
			p.token.kind, p.token.text = quoted, strings.ToValidUTF8(strings.ReplaceAll(name, "``", "`"), "\ufffd")
		}
	case r == '\'' || r == '"':
		p.token.kind, p.token.text = literal, p.delimited(string(r))
	case continuesWord(r):
		p.token.kind, p.token.text = word, p.take(span(p.rest, continuesWord))
	default:
		p.token.kind, p.token.text = symbol, p.take(size)
	}
}

// delimited reads a name or string, in which a doubled quote stands for itself.
func (p *ddlParser) delimited(quote string) string {
	var text strings.Builder
	for p.skip(quote); ; {
		switch {
		case p.rest == "":
			p.fail(p.token.line, "this %s is never closed", quote)
			return ""
		case p.skip(quote + quote):
			text.WriteString(quote)
		case p.skip(quote):
			return strings.ToValidUTF8(text.String(), "\ufffd")
		case quote != "`" && p.skip(`\`):
			fallthrough
		default:
			text.WriteString(p.take(1))
		}
	}
}

func (p *ddlParser) at(text string) bool {
	return (p.token.kind == word || p.token.kind == symbol) && strings.EqualFold(p.token.text, text)
}

func (p *ddlParser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.advance()
	}
	return found
}

func (p *ddlParser) expect(text string) {
	if !p.accept(text) {
		p.expected(strings.ToUpper(text))
	}
}

func (p *ddlParser) expected(what string) {
	found := `"` + clip(p.token.text) + `"`
	if p.token.kind == end {
		found = "the end"
	}
	p.fail(p.token.line, "expected %s, and found %s; write a Scala or Java class, the output of printSchema(), or DDL such as id BIGINT, name STRING", what, found)
	p.token = token{}
}

func (p *ddlParser) createTable() []*column {
	for p.token.kind != end && !p.at("(") {
		p.advance()
	}
	columns := p.enclosed("(", ")", 0)
	for p.token.kind != end {
		if !p.accept("partitioned") {
			p.advance()
			continue
		}
		// Hive's form declares further columns here; the other form only names some again.
		p.expect("by")
		if ahead := *p; ahead.accept("(") {
			if more := ahead.columns(0); ahead.err == nil {
				columns = append(columns, more...)
			}
		}
		p.rest, p.token = "", token{}
	}
	return columns
}

func (p *ddlParser) enclosed(opener, closer string, depth int) []*column {
	var columns []*column
	if p.expect(opener); !p.at(closer) {
		columns = p.columns(depth)
	}
	p.expect(closer)
	return columns
}

func (p *ddlParser) columns(depth int) []*column {
	var columns []*column
	for more := true; more && p.err == nil; more = p.accept(",") && p.token.kind != end {
		if !p.token.isName() {
			p.expected("a column's name")
		}
		c := &column{name: p.token.text, line: p.token.line, nullable: true}
		p.advance()
		p.accept(":")
		p.dataType(c, depth)
		p.options(c)
		columns = append(columns, c)
	}
	return columns
}

func (p *ddlParser) options(c *column) {
	for {
		switch {
		case p.accept("not"):
			p.expect("null")
			c.nullable = false
		case p.accept("comment"), p.accept("collate"):
			p.advance()
		case !p.accept("null"):
			return
		}
	}
}

func (p *ddlParser) dataType(c *column, depth int) {
	if depth >= MaxNesting {
		p.fail(c.line, "columns nest more than %d deep", MaxNesting)
	}
	if p.token.kind != word || p.err != nil {
		p.expected("the type of " + clip(c.name))
		return
	}
	name, start := p.token.text, p.token.start
	p.advance()
	if err := c.setType(name, p.sizes()); err != nil && p.err == nil {
		p.err = err
	}
	c.spelled = extent{start, p.consumed}
	switch c.kind {
	case Object:
		c.children = p.enclosed("<", ">", depth+1)
	case Seq:
		p.expect("<")
		c.children = []*column{p.inner(c, true, depth)}
		p.expect(">")
	case Map:
		p.expect("<")
		key := p.inner(c, false, depth)
		p.expect(",")
		c.children = []*column{key, p.inner(c, true, depth)}
		p.expect(">")
	}
}

func (p *ddlParser) sizes() []string {
	if !p.accept("(") {
		return nil
	}
	var sizes []string
	for more := true; more; more = p.accept(",") {
		sizes = append(sizes, p.token.text)
		p.advance()
	}
	p.expect(")")
	return sizes
}

func (p *ddlParser) inner(of *column, nullable bool, depth int) *column {
	c := &column{name: of.name, line: p.token.line, nullable: nullable}
	p.dataType(c, depth+1)
	p.options(c)
	return c
}
