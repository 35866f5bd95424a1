package schema

import "strings"

var templateForms = map[string]form{"class": classForm, "trait": traitForm, "object": objectForm}

func (p *scalaParser) template(ts *tokens, in *scope, keyword token, m modifiers, owner *template) {
	name := ts.next()
	if name.kind == end {
		p.fail(keyword.line, "this %s needs a name", keyword.text)
		return
	}
	if name.kind == symbol && isOperator([]rune(name.text)[0]) {
		name.kind = quoted
	}
	t := &template{decl: p.declare(in, templateForms[keyword.text], name), uses: map[string]use{}}
	t.describe(m, in, owner)
	if ts.at(0).is("[") {
		t.params = typeParams(ts.next())
	}
	p.templates = append(p.templates, t)
	p.constructor(ts, t, in)
	t.extends(ts)
	p.checkClauseEnd(ts.at(0), Scala, "the header of "+t.name())

	inner := in.body(t.decl)
	inner.instance = in.instance || t.form != objectForm
	if m.has("package") {
		inner = p.openPackage(in, []string{name.text}, name.line)
		inner.binary += "package$"
	}
	if ts.at(0).is("{") {
		p.bodies[t.decl] = ts.next().inner
		p.statements(p.bodies[t.decl], inner, t)
	} else if ts.at(0).is(":") {
		t.refuse(name.line, "has a body in Scala 3's indented syntax", "put the body in braces")
	}
	t.keepParameters()
	if owner != nil && owner.form != objectForm {
		owner.nested(t, p.bodies[t.decl])
	}
}

func (t *template) describe(m modifiers, in *scope, owner *template) {
	c := &t.class
	c.Flavor = ScalaClass
	if m.has("case") {
		c.Flavor, c.Serializable = CaseClass, true
	}
	c.Final = m.has("final")
	c.Public = !m.has("private") && !m.has("protected") && !m.has(qualifiedAccess) && (owner == nil || owner.class.Public)
	c.PublicFlag = !m.has("private") || len(in.path) == 0
	t.abstract, t.sealed = m.has("abstract"), m.has("sealed")
	if args, ok := m.annotations["SerialVersionUID"]; ok {
		if args.at(1).is("=") {
			args.take(2)
		} else if args.at(1).is("=-") {
			args = append(tokens{{kind: symbol, text: "-"}}, args[2:]...)
		}
		t.setUID(args)
	}
	t.checkAnnotations(m)
	if in.instance && t.form == classForm {
		t.refuse(c.Line, "is an inner class, and so holds the instance around it", "move it to the top level or into an object")
	}
}

// nested takes in what a class or object inside t means for t's own fields.
func (t *template) nested(inner *template, body tokens) {
	if inner.form == objectForm {
		t.refuse(inner.class.Line, "holds the object "+inner.class.SimpleName()+" in a field", "move the object into the companion")
	}
	t.mention(body, nil, byOtherClass)
}

func (p *scalaParser) constructor(ts *tokens, t *template, in *scope) {
	if !ts.at(0).startsLine {
		scalaModifiers(ts)
	}
	for list := 0; ts.at(0).is("(") && (!ts.at(0).startsLine || looksLikeParameters(ts.at(0).inner)); list++ {
		for _, part := range ts.next().inner.split() {
			m := scalaModifiers(&part)
			mutable := part.at(0).is("var")
			kept := part.accept("val", "var") || t.class.Flavor == CaseClass && list == 0
			if f := p.parameter(part, t, in); f != nil {
				f.field.Transient, f.private = m.annotated("transient"), m.has("private") || !kept
				t.constructor = append(t.constructor, parameter{member: f, kept: kept, mutable: mutable, extra: list > 0})
			}
		}
	}
	t.class.NoArgConstructor = len(t.constructor) == 0
}

// looksLikeParameters tells a list on a line of its own from a statement that starts with a bracket.
func looksLikeParameters(ts tokens) bool {
	scalaModifiers(&ts)
	ts.accept("val", "var")
	return len(ts) == 0 || ts[0].isName() && ts.at(1).is(":")
}

func (p *scalaParser) parameter(ts tokens, t *template, in *scope) *member {
	whole, name := ts, ts.next()
	if !name.isName() || !ts.accept(":") {
		t.refusal.fail(max(name.line, t.class.Line), "expected a field of %s, such as id: Long, and found %q", t.name(), clip(whole.String()))
		return nil
	}
	typ := ts.before("=", "=-")
	f := p.newMember(name, scalaType(typ, name.line), in)
	f.field.spelled, f.field.Default = []extent{typ.extent()}, scalaDefault(ts)
	return f
}

func (t *template) extends(ts *tokens) {
	passed := map[string]int{}
	for more := ts.accept("extends", "<:"); more && !ts.at(0).is("{"); more = ts.accept("with") {
		parent := &typeExpr{line: max(ts.at(0).line, t.class.Line), path: ts.path()}
		if parent.path == nil {
			parent.opaque = ts.take(1)
		}
		ts.accept("[")
		for ts.at(0).is("(") && !ts.at(0).startsLine {
			for i, arg := range ts.next().inner.split() {
				if len(arg) == 1 && arg[0].isName() {
					passed[arg[0].text] = i + 1
				}
			}
		}
		t.parents = append(t.parents, parent)
	}
	for _, param := range t.constructor {
		if !param.mutable {
			param.forwardedAs = passed[param.field.Name]
		}
	}
}

func (t *template) method(ts tokens) {
	name := ts.next()
	ts.accept("[")
	var params []tokens
	if ts.at(0).is("(") {
		params = ts.next().inner.split()
	}
	if name.is("this") {
		t.class.NoArgConstructor = t.class.NoArgConstructor || len(params) == 0
		return
	}
	t.noteMethod(name, len(params))
	own := map[string]bool{}
	for _, param := range params {
		own[param.at(0).text] = true
	}
	t.mention(ts, own, byMethod)
}

// bodyField reads a val or var in the body of a class or trait.
func (p *scalaParser) bodyField(t *template, in *scope, m modifiers, keyword token, ts tokens) {
	names := ts.before(":", "=", "=-").split()
	var typ *typeExpr
	var spelled []extent
	if ts.accept(":") {
		text := firstLine(ts.before("=", "=-"))
		if typ = scalaType(text, keyword.line); len(names) == 1 {
			spelled = []extent{text.extent()}
		}
	}
	initial := scalaDefault(firstLine(ts))
	if !ts.accept("=", "=-") {
		return // abstract
	}
	inferred := literalType(firstLine(ts))
	if typ == nil && inferred != nil && keyword.is("val") && m.has("final") && !m.has("lazy") {
		return // a constant, which the compiler inlines
	}
	if typ == nil {
		typ = inferred
	}
	if m.has("lazy") {
		t.mention(ts, nil, byMethod)
	} else if len(ts) > 1 {
		t.mention(ts, nil, byInitializer)
	}
	for _, name := range names {
		f := p.newMember(name.at(0), typ, in)
		f.field.InBody, f.field.Transient, f.lazy = true, m.annotated("transient"), m.has("lazy")
		f.field.spelled, f.field.Default, f.private = spelled, initial, m.has("private")
		f.idle = f.field.Transient && (keyword.is("val") || typ == nil)
		t.checkBodyField(f, keyword, name)
		t.noteMethod(name.at(0), 0) // a val can override hashCode
		t.members, t.partialEquality = append(t.members, f), t.partialEquality || !f.idle
	}
}

func (t *template) checkBodyField(f *member, keyword token, name tokens) {
	line, what := keyword.line, keyword.text+" "+clip(name.String())
	switch {
	case len(name) != 1 || !name[0].isName():
		t.refuse(line, "binds a pattern in its body", "declare each field in the constructor")
	case f.idle:
	case f.lazy:
		t.refuse(line, "has the lazy "+what, "it is a field, written once it has been used, so mark it @transient or make it a def")
	case keyword.is("val"):
		t.refuse(line, "has the "+what+" in its body",
			"it is a field, written with every record, so make it a def, or move it into the constructor and give its values in the records")
	case f.typ == nil:
		t.refusal.fail(line, "the %s of %s has no declared type; write one, as in %s: String", what, t.name(), what)
	}
}

// literalType returns the type that Scala infers for a literal, or nil for anything else.
func literalType(value tokens) *typeExpr {
	value.accept("-")
	if len(value) != 1 {
		return nil
	}
	t, name := value[0], "scala.Int"
	text := strings.ToLower(t.text)
	switch hex := strings.HasPrefix(text, "0x"); {
	case t.is("true", "false"):
		name = "scala.Boolean"
	case t.kind != literal || startsWord([]rune(text)[0]):
		return nil
	case text[0] == '"':
		name = "java.lang.String"
	case text[0] == '\'':
		name = "scala.Char"
	case strings.HasSuffix(text, "l"):
		name = "scala.Long"
	case !hex && strings.HasSuffix(text, "f"):
		name = "scala.Float"
	case !hex && strings.ContainsAny(text, ".ed"):
		name = "scala.Double"
	}
	return builtinExpr(t.line, name)
}
