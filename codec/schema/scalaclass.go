package schema

import "slices"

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
	t := &template{decl: p.declare(in, templateForms[keyword.text], name), uses: map[string]use{}, constants: map[string]bool{}}
	t.describe(m, in, owner)
	var evidence tokens
	if ts.at(0).is("[") {
		t.params, evidence = typeParams(ts.next())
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
	if t.form == objectForm && t.extendsFirst("Enumeration") {
		p.declareValue(t.decl, inner)
	}
	if ts.at(0).is("{") {
		p.bodies[t.decl] = ts.next().inner
		p.statements(p.bodies[t.decl], inner, t)
	} else if ts.at(0).is(":") {
		t.refuse(name.line, "has a body in Scala 3's indented syntax")
	}
	if t.keepParameters(); evidence != nil && t.calls {
		t.refuseImplicit(name.line, evidence.String())
	}
	if owner != nil {
		owner.nested(t, p.bodies[t.decl])
	}
}

func (t *template) describe(m modifiers, in *scope, owner *template) {
	c := &t.class
	c.Flavor = ScalaClass
	if m.has("case") {
		c.Flavor, c.Case, c.Serializable = CaseClass, true, true
	}
	if t.form == traitForm {
		c.Flavor = Trait
	}
	c.Final = m.has("final") || t.form == objectForm && owner == nil
	c.Public = !m.has("private") && !m.has("protected") && !m.has(qualifiedAccess) && (owner == nil || owner.class.Public)
	c.PublicFlag = !m.has("private") || len(in.path) == 0
	t.abstract, t.sealed, t.modifiers = m.has("abstract"), m.has("sealed"), m
	if args, ok := m.annotations["SerialVersionUID"]; ok {
		if args.at(1).is("=") {
			args.take(2)
		} else if args.at(1).is("=-") {
			args = append(tokens{{kind: symbol, text: "-"}}, args[2:]...)
		}
		t.setUID(args)
	}
	t.checkAnnotations(m)
	if in.instance && t.form != traitForm {
		t.refuse(c.Line, innerClass)
	}
}

// nested takes in what a class or object inside t means for t's own fields.
func (t *template) nested(inner *template, body tokens) {
	if inner.form == objectForm && t.form != objectForm {
		t.refuse(inner.class.Line, "holds the object "+inner.class.SimpleName()+" in a field")
	}
	t.mention(body, nil, byOtherClass)
}

func (p *scalaParser) constructor(ts *tokens, t *template, in *scope) {
	if !ts.at(0).startsLine {
		scalaModifiers(ts)
	}
	for list := 0; ts.at(0).is("(") && (!ts.at(0).startsLine || looksLikeParameters(ts.at(0).inner)); list++ {
		implicit := ts.at(0).inner.at(0).is("implicit")
		for _, part := range ts.next().inner.split() {
			m := scalaModifiers(&part)
			mutable := part.at(0).is("var")
			kept := part.accept("val", "var") || t.class.Flavor == CaseClass && list == 0
			if f := p.parameter(part, t, in); f != nil {
				f.field.Transient, f.private, f.mutable = m.annotated("transient"), m.has("private") || !kept, mutable
				t.constructor = append(t.constructor, parameter{member: f, kept: kept, implicit: implicit, extra: list > 0})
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
	f.field.spelled, f.value = []extent{typ.extent()}, assigned(ts)
	f.field.Default = defaultText(f.value)
	return f
}

func (t *template) extends(ts *tokens) {
	more := ts.accept("extends", "<:")
	if more && ts.at(0).is("{") && ts.at(1).is("with") {
		t.refuse(ts.take(2)[0].line, "has early definitions")
	}
	for ; more && !ts.at(0).is("{"); more = ts.accept("with") {
		parent := &typeExpr{line: max(ts.at(0).line, t.class.Line), path: ts.path()}
		if parent.path == nil {
			parent.opaque = ts.take(1)
		}
		if ts.at(0).is("[") {
			parent.args = scalaTypes(ts.next())
		}
		for ts.at(0).is("(") && !ts.at(0).startsLine {
			t.passed = append(t.passed, ts.next().inner.split()...)
		}
		t.parents = append(t.parents, parent)
	}
	if t.form == classForm && t.extendsFirst("AnyVal") {
		t.class.Flavor, t.class.Final = ValueClass, true
	}
}

func (d *decl) extendsFirst(simple string) bool {
	return len(d.parents) > 0 && d.parents[0].simpleName() == simple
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
	body := ts
	signature := body.before("=", "=-", "{")
	if signature.accept(":") && len(params) == 0 {
		t.sign(name.text, scalaType(firstLine(signature), name.line))
	}
	t.calls = t.calls || !name.is("toString", "hashCode", "equals", "canEqual") && (len(body) > 2 || body.at(len(body)-1).kind == group)
	own := map[string]bool{}
	for _, param := range params {
		own[param.at(0).text] = true
	}
	t.mention(ts, own, byMethod)
}

func (d *decl) sign(name string, typ *typeExpr) {
	if d.signatures == nil {
		d.signatures = map[string]*typeExpr{}
	}
	d.signatures[name] = typ
}

// bodyField reads a val or var in the body of a class, trait or object.
func (p *scalaParser) bodyField(t *template, in *scope, m modifiers, keyword token, ts tokens) {
	names := ts.before(":", "=", "=-").split()
	var typ *typeExpr
	var spelled []extent
	if ts.accept(":") {
		text := firstLine(ts.before("=", "=-"))
		if typ = scalaType(text, keyword.line); len(names) == 1 {
			spelled = []extent{text.extent()}
			t.sign(names[0].at(0).text, typ)
		}
	}
	value, lazy := assigned(ts), m.has("lazy")
	if !ts.accept("=", "=-") {
		return // abstract
	}
	if typ == nil && keyword.is("val") && m.has("final") && !lazy && len(names) > 0 && t.isConstant(value) {
		t.constants[names[0].at(0).text] = true
		return // the compiler inlines it
	}
	if lazy {
		t.mention(ts, nil, byMethod)
		t.calls = t.calls || len(ts) > 1
	} else {
		t.initializer(ts)
	}
	for _, name := range names {
		if len(name) != 1 || !name[0].isName() {
			t.refuse(keyword.line, "binds a pattern in its body")
			return
		}
		f := p.newMember(name[0], typ, in)
		f.field.InBody, f.field.Transient, f.field.spelled = true, m.annotated("transient"), spelled
		f.value, f.lazy, f.private, f.mutable = value, lazy, m.has("private"), keyword.is("var")
		f.idle = f.field.Transient && (!f.mutable || typ == nil)
		t.noteMethod(name[0], 0) // a val can override hashCode
		t.members = append(t.members, f)
	}
}

// isConstant reports whether value is made of literals, constants and operators alone.
func (t *template) isConstant(value tokens) bool {
	_, kind := literalOf(value)
	return kind != 0 || len(value) > 0 && !slices.ContainsFunc(value, func(tok token) bool {
		return tok.kind != symbol && literalKind(tok) == 0 && !t.constants[tok.text] && (!tok.is("(") || !t.isConstant(tok.inner)) || tok.is("->", "::")
	})
}
