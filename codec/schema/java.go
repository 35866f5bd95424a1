package schema

import (
	"slices"
	"strconv"
)

// javaParser finds the declarations in Java source, and skips all else.
type javaParser struct{ *unit }

func (u *unit) parseJava(ts tokens) {
	u.findMentions(ts)
	p := javaParser{u}
	in, declared := &scope{language: Java}, false
	p.checkSpelling(ts, Java)
	for len(ts) > 0 && p.err == nil {
		m := javaModifiers(&ts)
		switch first := ts.at(0); {
		case ts.accept("package"):
			in, declared = p.openPackage(&scope{language: Java}, p.packageName(&ts, first.line, Java), first.line), false
		case ts.accept("import"):
			if declared { // several files, pasted one after another
				in, declared = in.child(), false
			}
			p.importClause(&ts, in, first.line)
		case startsJavaType(ts):
			p.typeDeclaration(&ts, in, m, nil)
			declared = true
		default:
			ts.next()
		}
	}
	p.last = in
}

func (p javaParser) importClause(ts *tokens, in *scope, line int) {
	ts.accept("static")
	i := pendingImport{in: in, path: ts.path()}
	if !ts.accept(".") && i.path != nil {
		i.name = i.path[len(i.path)-1]
	}
	p.addImport(line, i)
}

func javaModifiers(ts *tokens) modifiers {
	var m modifiers
	for {
		switch t := ts.at(0); {
		case t.is("@") && ts.at(1).isName() && !ts.at(1).is("interface"):
			ts.next()
			path := ts.path()
			var args tokens
			if ts.at(0).is("(") {
				args = ts.next().inner
			}
			m.annotate(path[len(path)-1], args)
		case t.is("non") && ts.at(1).is("-"):
			ts.take(3)
		case t.is("public", "protected", "private", "static", "final", "abstract", "transient", "volatile",
			"synchronized", "native", "strictfp", "default", "@"), t.is("sealed") && ts.at(1).isName():
			m.add(ts.next().text)
		default:
			return m
		}
	}
}

func startsJavaType(ts tokens) bool {
	return ts.at(1).isName() && (ts.at(0).is("class", "interface", "enum") || ts.at(0).is("record") && ts.at(2).is("(", "<"))
}

var javaForms = map[string]struct {
	form   form
	flavor Flavor
}{
	"class": {classForm, JavaClass}, "record": {classForm, JavaRecord},
	"enum": {enumForm, JavaEnum}, "interface": {traitForm, Trait},
}

func (p javaParser) typeDeclaration(ts *tokens, in *scope, m modifiers, owner *decl) {
	keyword := ts.next()
	d := p.declare(in, javaForms[keyword.text].form, ts.next())
	c := &d.class
	c.Flavor, c.Serializable = javaForms[keyword.text].flavor, d.form == enumForm
	c.Final = m.has("final") || c.Flavor == JavaRecord || m.annotated("Value") && !m.annotated("NonFinal")
	inInterface := owner != nil && owner.form == traitForm
	c.PublicFlag = m.has("public") || inInterface
	c.Public = c.PublicFlag && (owner == nil || owner.class.Public)
	d.abstract, d.sealed, d.modifiers = m.has("abstract"), m.has("sealed"), m
	d.checkAnnotations(m)
	if owner != nil && keyword.is("class") && !m.has("static") && !inInterface {
		d.refuse(c.Line, innerClass)
	}
	body := &javaBody{javaParser: p, decl: d, in: in.body(d), built: map[string]tokens{}}
	body.header(ts.before("{"))
	if len(*ts) == 0 {
		p.fail(c.Line, "%s has no body; add its fields between { and }", d.name())
	}
	members := ts.next().inner
	if d.form == enumForm {
		d.constants(members.before(";"))
	}
	p.checkSpelling(members, Java)
	body.read(members)
}

func (b *javaBody) header(ts tokens) {
	for more := ts.accept("<"); more; more = !ts.accept(">") && ts.accept(",") {
		javaModifiers(&ts)
		param := &typeParam{name: ts.next().text}
		for ts.accept("extends", "&") {
			param.bounds = append(param.bounds, javaType(&ts, 0))
		}
		b.params = append(b.params, param)
	}
	if ts.at(0).is("(") {
		b.components(ts.next().inner)
	}
	b.extendsClass = ts.at(0).is("extends") && b.form == classForm
	for ts.accept("extends", "implements", ",") {
		b.parents = append(b.parents, javaType(&ts, 0))
	}
	next := ts.at(0)
	next.startsLine = false // Only the brace ends a header.
	b.checkClauseEnd(next, Java, "the header of "+b.name())
}

func (b *javaBody) components(ts tokens) {
	for len(ts) > 0 {
		typ, text := spelledJavaType(&ts)
		if ts.at(0).is(".") {
			ts.take(3)
			typ = builtinExpr(typ.line, "scala.Array", typ)
			text = nil
		}
		name := ts.next()
		if !name.isName() || len(ts) > 0 && !ts.accept(",") {
			b.refusal.fail(max(name.line, b.class.Line), "expected a component of %s, such as long id", b.name())
			return
		}
		f := b.newMember(name, typ, b.in)
		f.field.notation = javaNotation
		if text != nil {
			f.field.spelled = []extent{text.extent()}
		}
		b.members = append(b.members, f)
	}
}

func (d *decl) constants(ts tokens) {
	c, bodies := &d.class, 0
	for _, constant := range ts.split() {
		javaModifiers(&constant)
		if !constant.at(0).isName() {
			continue
		}
		class := c.Name
		if slices.ContainsFunc(constant, func(t token) bool { return t.is("{") }) {
			bodies++
			class += "$" + strconv.Itoa(bodies)
		}
		c.Constants, c.ConstantClasses = append(c.Constants, constant[0].text), append(c.ConstantClasses, class)
	}
	if c.Final = bodies == 0; c.Final {
		c.ConstantClasses = nil
	}
	if len(c.Constants) == 0 {
		d.refusal.fail(c.Line, "the enum %s has no constants; add them", d.name())
	}
}

func skipAngles(ts *tokens) {
	for depth := 0; len(*ts) > 0; {
		switch t := ts.next(); {
		case t.is("<"):
			depth++
		case t.is(">"):
			if depth--; depth == 0 {
				return
			}
		}
	}
}

// spelledJavaType is javaType, with the tokens that it was made of.
func spelledJavaType(ts *tokens) (*typeExpr, tokens) {
	javaModifiers(ts)
	from := *ts
	e := javaType(ts, 0)
	return e, from[:len(from)-len(*ts)]
}

// javaType consumes one type. What is no type comes back opaque.
func javaType(ts *tokens, depth int) *typeExpr {
	javaModifiers(ts)
	from := *ts
	e := &typeExpr{line: from.at(0).line}
	if depth > MaxNesting { // deep enough to be refused, should the root reach it
		if ts.path(); ts.at(0).is("<") {
			skipAngles(ts)
		}
		return e
	}
	if ts.accept("?") {
		if ts.accept("extends") {
			return wildcardExpr(javaType(ts, depth+1))
		}
		if ts.accept("super") {
			javaType(ts, depth+1)
		}
		return wildcardExpr(builtinExpr(e.line, javaObject))
	}
	e.path = ts.path()
	if k, ok := javaPrimitives[e.simpleName()]; ok {
		e = builtinExpr(e.line, "scala."+scalaNames[k])
	}
	if e.path != nil && ts.accept("<") {
		for more := true; more; more = ts.accept(",") {
			e.args = append(e.args, javaType(ts, depth+1))
		}
		if !ts.accept(">") {
			return &typeExpr{line: e.line, opaque: from[:len(from)-len(*ts)]}
		}
	}
	return dimensions(ts, e)
}

// dimensions consumes the [] after a type, or after a field's name.
func dimensions(ts *tokens, e *typeExpr) *typeExpr {
	for n := 0; ts.accept("["); n++ {
		if n <= MaxNesting {
			e = builtinExpr(e.line, "scala.Array", e)
		}
	}
	return e
}
