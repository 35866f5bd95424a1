package schema

import (
	"cmp"
	"strings"
)

// structSource is text that holds a StructType or its JSON, among prompts or other statements.
type structSource struct {
	fault
	// schemas are those that stand outside any other. The last is the one meant.
	schemas []*term
	// assigned has a reader at the value of each variable, and values those that were asked for.
	assigned map[string]termReader
	values   map[string]*term
	// grown has the variables that a later statement adds to.
	grown map[string]bool
	types int
	// inVariable counts the variables that are being read. Their types have more than one use.
	inVariable int
}

const asOneExpression = "; write it as one expression, or paste the output of print(df.schema.json())"

// parseStructType returns neither columns nor an error for a source that has no such schema, or
// that declares a class.
func parseStructType(source string) ([]*column, notation, *Error) {
	if !strings.Contains(source, "StructType") && !isStructJSON(source) {
		return nil, 0, nil
	}
	s := &structSource{assigned: map[string]termReader{}, values: map[string]*term{}, grown: map[string]bool{}}
	if !s.scan(source) {
		return nil, 0, nil
	} else if s.err != nil {
		return nil, 0, s.err
	}
	last := s.schemas[len(s.schemas)-1]
	root, n := &column{line: last.line}, structNotation
	if last.text == "{" {
		n = treeNotation
	}
	if s.dataType(root, last, 0); root.kind != Object || len(root.children) == 0 {
		s.fail(last.line, "this schema has no columns")
	}
	used := map[extent]bool{last.spelled: true}
	for _, value := range s.values {
		used[value.spelled] = true
	}
	for _, other := range s.schemas[:len(s.schemas)-1] {
		if other.text == "{" || !used[other.spelled] {
			s.fail(last.line, "a second schema starts here; keep only one")
		}
	}
	return root.children, n, s.err
}

func isStructJSON(text string) bool {
	return strings.Contains(text, "fields") && strings.Contains(text, "struct")
}

// scan reports whether the source has a schema, or a broken one, and no class.
func (s *structSource) scan(source string) bool {
	r := &termReader{*newLexer(source, Scala)}
	var word, variable string
	for r.blank(); r.rest != ""; r.blank() {
		ahead, before := *r, word
		word = ahead.take(span(r.rest, continuesWord))
		switch {
		case word != "" && (before == "class" || before == "record" || before == "trait" || before == "interface"):
			return false
		case s.err == nil && (strings.TrimPrefix(word, "create") == "StructType" && ahead.accept("(") || word == "" && ahead.atStructJSON()):
			s.schemas, s.err = append(s.schemas, r.term(0)), r.err
		case word == "add" && len(s.schemas) > 0 && ahead.accept("("):
			s.fail(r.line, "a column is added to the schema here"+asOneExpression)
			fallthrough
		case word != "":
			if ahead.accept("+") || ahead.accept(".append(") || ahead.accept(".extend(") || ahead.accept(".insert(") {
				s.grown[word] = true
			}
			if r.take(len(word)); variable == "" || before == "val" || before == "var" || source[max(r.offset()-len(word)-1, 0)] == '\n' {
				variable = word
			}
		case r.atQuote():
			s.quoted(r)
		case r.skip("="):
			s.assigned[variable], s.assigned[before], variable = *r, *r, ""
		default:
			r.take(1)
		}
		r.err = nil
	}
	return len(s.schemas) > 0 || s.err != nil
}

func (r termReader) atStructJSON() bool {
	if !r.accept("{") {
		return false
	}
	if r.blank(); !r.atQuote() {
		return false
	}
	key := r.quotedText()
	return key == "fields" || key == "type" && r.accept(":") && (r.accept(`"struct"`) || r.accept(`'struct'`))
}

// quoted looks for JSON in a string.
func (s *structSource) quoted(r *termReader) {
	start := *r
	text := r.quotedText()
	inner := termReader{*newLexer(text, Scala)}
	if s.err != nil || !inner.atStructJSON() {
		return
	}
	// Without escapes the JSON is read where it stands, so that Retype finds its types.
	if start.take(span(start.rest, func(c rune) bool { return c == rune(start.rest[0]) })); strings.HasPrefix(start.rest, text) {
		inner = start
	} else {
		inner.line = start.line
		s.inVariable++
	}
	s.schemas, s.err = append(s.schemas, inner.term(0)), inner.err
}

// value returns what a variable holds, or nil.
func (s *structSource) value(t *term) *term {
	if r, ok := s.assigned[t.text]; ok && !t.quoted && t.args == nil && s.values[t.text] == nil {
		s.values[t.text] = r.term(0)
		if s.err = cmp.Or(s.err, r.err); s.grown[t.text] || r.accept("+") || r.accept(":+") {
			s.fail(t.line, "%s is put together in several steps"+asOneExpression, clip(t.text))
		}
	}
	return s.values[t.text]
}

// enter counts a type, and reports whether it is within the limits.
func (s *structSource) enter(t *term, depth int) bool {
	if s.types++; s.types > MaxTypes {
		s.fail(t.line, "the schema has more than %d types", MaxTypes)
	} else if depth > MaxNesting {
		s.fail(t.line, "columns nest more than %d deep", MaxNesting)
	}
	return s.err == nil
}

// dataType gives c the type that t spells, in JSON or in code.
func (s *structSource) dataType(c *column, t *term, depth int) {
	if t == nil {
		s.fail(c.line, "column %s lacks a type", clip(c.name))
	}
	if t == nil || !s.enter(t, depth) {
		return
	}
	name, isCode := strings.CutSuffix(strings.TrimPrefix(t.text, "create"), "Type")
	switch kind := t.arg(-1, "type"); {
	case t.quoted:
		s.namedType(c, t, depth)
		return
	case t.text == "{" && kind != nil && kind.text == "udt":
		s.dataType(c, t.arg(-1, "sqlType"), depth+1)
		return
	case t.text == "{" && kind != nil:
		name = kind.text
	case s.value(t) != nil:
		s.inVariable++
		s.dataType(c, s.value(t), depth+1)
		s.inVariable--
		return
	case name == "TimestampNTZ":
		name = "timestamp_ntz"
	case !isCode || sqlTypes[strings.ToLower(name)] == 0:
		name, _, _ = strings.Cut(t.text, "@")
	}
	digits := []string{cmp.Or(t.arg(0, "precision"), &term{text: "10"}).text, cmp.Or(t.arg(1, "scale"), &term{text: "0"}).text}
	if s.err = cmp.Or(s.err, c.setType(name, digits)); t.args == nil && s.inVariable == 0 {
		c.spelled = t.spelled
	}
	switch c.kind {
	case Object:
		for _, arg := range t.args {
			if arg.key != "type" {
				s.fields(c, arg, depth)
			}
		}
	case Seq:
		s.child(c, c.name, t.arg(0, "elementType"), t.arg(1, "containsNull"), depth)
	case Map:
		s.child(c, c.name, t.arg(0, "keyType"), &term{text: "false"}, depth)
		s.child(c, c.name, t.arg(1, "valueType"), t.arg(2, "valueContainsNull"), depth)
	}
}

// namedType reads a type in quotes, which is DDL.
func (s *structSource) namedType(c *column, t *term, depth int) {
	p := &ddlParser{lexer: *newLexer(t.text, SQL), typed: t.text}
	p.line = t.line
	p.advance()
	p.dataType(c, depth)
	if p.options(c); p.token.kind != end {
		p.expected("the end of the type of " + clip(c.name))
	}
	s.err = cmp.Or(s.err, p.err)
	c.forgetSpelling()
	if s.inVariable == 0 && s.schemas[len(s.schemas)-1].text == "{" {
		c.spelled = t.spelled
	}
}

func (c *column) forgetSpelling() {
	c.spelled = extent{}
	for _, child := range c.children {
		child.forgetSpelling()
	}
}

var listNames = set("[ Seq List Array Vector ArraySeq WrappedArray Nil asList of")

// fields adds a field, or a list of them, to a struct.
func (s *structSource) fields(c *column, t *term, depth int) {
	switch name := t.arg(0, "name", "field"); {
	case !s.enter(t, depth):
	case t.is("StructField") && len(t.args) == 1 && !t.args[0].quoted: // add takes a whole field too
		s.fields(c, t.args[0], depth+1)
	case (t.is("StructField") || t.text == "{") && name != nil && name.quoted:
		s.child(c, name.text, t.arg(1, "type", "dataType", "data_type"), t.arg(2, "nullable"), depth)
	case listNames[t.text] && !t.quoted:
		for _, arg := range t.args {
			s.fields(c, arg, depth)
		}
	case s.value(t) != nil:
		s.inVariable++
		s.fields(c, s.value(t), depth+1)
		s.inVariable--
	default:
		s.fail(t.line, "expected a field with its name in quotes, and found %s; paste the output of print(df.schema.json())", clip(t.text))
	}
}

func (s *structSource) child(of *column, name string, dataType, nullable *term, depth int) {
	c := &column{name: name, line: of.line, nullable: nullable == nil || !strings.EqualFold(nullable.text, "false")}
	if dataType != nil {
		c.line = dataType.line
	}
	s.dataType(c, dataType, depth+1)
	of.children = append(of.children, c)
}

// JSONColumn is a column of a schema's JSON.
type JSONColumn struct {
	// Type is as ColumnType writes it, or empty where Err says what is not modelled.
	Name, Type string
	Err        error
}

// JSONColumns reads df.schema.json() column by column, so that one that is not modelled spoils no other.
func JSONColumns(json string) ([]JSONColumn, error) {
	r := termReader{*newLexer(json, Scala)}
	root := r.term(0)
	fields := root.arg(-1, "fields")
	if r.err != nil || fields == nil {
		return nil, cmp.Or(r.err, errorAt(0, "the schema has no list of fields"))
	}
	columns := make([]JSONColumn, len(fields.args))
	s, unit := &structSource{schemas: []*term{root}}, newUnit()
	for i, field := range fields.args {
		one, b := &column{}, newSQLBuilder(unit, Choices{})
		columns[i].Name, s.err = cmp.Or(field.arg(-1, "name"), &term{}).text, nil
		if s.fields(one, field, 0); s.err == nil && len(one.children) == 1 {
			columns[i].Type = ColumnType(b.typeOf(one.children[0], recordRoot))
		}
		if s.err = cmp.Or(s.err, b.err); s.err != nil {
			columns[i].Type, columns[i].Err = "", &Error{Message: s.err.Message}
		}
	}
	return columns, nil
}
