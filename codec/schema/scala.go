package schema

import "slices"

// scalaParser finds the declarations in Scala source, and skips all else.
type scalaParser struct {
	*unit
	// bodies keeps each class's body, to see later what reaches into a companion's private fields.
	bodies    map[*decl]tokens
	templates []*template
}

func (u *unit) parseScala(all tokens) {
	u.findMentions(all)
	p := scalaParser{unit: u, bodies: map[*decl]tokens{}}
	p.last = p.statements(all, &scope{language: Scala}, nil)
	p.expandPrivateNames()
}

// template is the class, trait or object whose body is being read.
type template struct {
	*decl
	// uses has the strongest use of each name that its code mentions.
	uses map[string]use
	// constants has the final vals that the compiler inlines.
	constants map[string]bool
	// calls is set if a method does enough that it might pass an implicit parameter on.
	calls bool
}

// statements reads a file, a package's braces or a body, and returns the scope at its end.
func (p *scalaParser) statements(ts tokens, in *scope, owner *template) *scope {
	outer, importing, declared := in, false, false
	if owner == nil || owner.form == objectForm {
		p.checkSpelling(ts, Scala)
	} else {
		owner.refusal.checkSpelling(ts, Scala)
	}
	for len(ts) > 0 && p.err == nil {
		first := ts[0]
		switch {
		case ts.accept(";"):
			continue
		case ts.accept("import"):
			if !importing {
				in = in.child()
			}
			p.importClause(&ts, in)
		case first.is("package") && !ts.at(1).is("object"):
			ts.next()
			path := p.packageName(&ts, first.line, Scala)
			if ts.at(0).is("{") {
				p.statements(ts.next().inner, p.openPackage(in, path, first.line), nil)
				break
			}
			if declared { // several files, pasted one after another
				in, declared = outer, false
			}
			in = p.openPackage(in, path, first.line)
		default:
			p.definition(&ts, in, owner)
			declared = true
		}
		importing = first.is("import")
	}
	return in
}

func (p *scalaParser) importClause(ts *tokens, in *scope) {
	for more := true; more; more = ts.accept(",") {
		line, path := ts.at(0).line, ts.path()
		switch {
		case path == nil:
		case !ts.accept("."):
			p.addImport(line, pendingImport{in: in, path: path, name: path[len(path)-1]})
		case ts.at(0).is("{"):
			p.importSelectors(ts.next(), in, path)
		case ts.accept("_", "*"):
			p.addImport(line, pendingImport{in: in, path: path})
		}
	}
}

func (p *scalaParser) importSelectors(braces token, in *scope, path []string) {
	if len(path) > MaxNesting {
		return
	}
	hidden := map[string]bool{}
	for _, selector := range braces.inner.split() {
		from, to := selector.at(0), selector.at(len(selector)-1)
		switch {
		case from.is("_", "*"):
			p.addImport(from.line, pendingImport{in: in, path: path, hidden: hidden})
		case to.isName() && !to.is("_"):
			p.addImport(from.line, pendingImport{in: in, path: append(slices.Clip(path), from.text), name: to.text})
		}
		hidden[from.text] = true
	}
}

var scalaModifierWords = []string{"abstract", "final", "sealed", "implicit", "lazy", "override", "private", "protected"}

// qualifiedAccess stands for private[x] and protected[x], which are public in the class file.
const qualifiedAccess = "private[]"

func scalaModifiers(ts *tokens) modifiers {
	var m modifiers
	for {
		switch t := ts.at(0); {
		case ts.accept("@"):
			scalaAnnotation(ts, &m)
		case t.is("private", "protected") && ts.at(1).is("["):
			if m.add(qualifiedAccess); ts.take(2)[1].inner.at(0).is("this") {
				m.add(t.text)
			}
		case t.is(scalaModifierWords...), t.is("case", "package") && ts.at(1).is("class", "object"):
			m.add(ts.next().text)
		default:
			return m
		}
	}
}

func scalaAnnotation(ts *tokens, m *modifiers) {
	path := ts.path()
	if ts.at(0).is("(") && path == nil { // as in @(transient @field)
		inner := ts.next().inner
		path = inner.path()
	}
	ts.accept("[")
	var args tokens
	if t := ts.at(0); t.is("(") && !t.startsLine {
		args = ts.next().inner
	}
	if path != nil {
		m.annotate(path[len(path)-1], args)
	}
}

// statementRest consumes up to the next definition. Only definitions matter, so it need not know
// where an expression really ends.
func statementRest(ts *tokens) tokens {
	n := 0
	for ; n < len(*ts); n++ {
		t := (*ts)[n]
		starts := t.is("val", "var", "def", "class", "trait", "object", "import", "package") || t.is(scalaModifierWords...) ||
			t.is("case") && ts.at(n+1).is("class", "object") || t.is("@") && t.startsLine || t.is("type")
		if t.is(";") || starts && !ts.at(n-1).is(".") {
			break
		}
	}
	return ts.take(n)
}

func (p *scalaParser) definition(ts *tokens, in *scope, owner *template) {
	m := scalaModifiers(ts)
	statement := *ts
	first := ts.next()
	if first.is("class", "trait", "object") {
		p.template(ts, in, first, m, owner)
		return
	}
	rest := statementRest(ts)
	statement = statement[:len(statement)-len(*ts)]
	switch {
	case first.is("type"):
		p.alias(rest, in)
	case first.is("enum") && rest.at(0).isName() && rest.at(1).is("{", ":", "("):
		p.declare(in, enumForm, rest[0]).refuse(first.line, "is a Scala 3 enum")
	case owner == nil:
	case first.is("def"):
		owner.method(rest)
	case first.is("val", "var"):
		p.bodyField(owner, in, m, first, rest)
	default:
		owner.initializer(statement)
	}
	p.localClasses(statement, in)
}

func (p *scalaParser) alias(ts tokens, in *scope) {
	name := ts.next()
	var params []*typeParam
	if ts.at(0).is("[") {
		params, _ = typeParams(ts.next())
	}
	if !name.isName() || !ts.accept("=") {
		return
	}
	d := p.declare(in, aliasForm, name)
	d.params, d.target = params, scalaType(firstLine(ts), name.line)
}

// firstLine drops the statements that follow a type or an expression on later lines.
func firstLine(ts tokens) tokens {
	for i := 1; i < len(ts); i++ {
		if last := ts[i-1]; ts[i].startsLine && last.kind != symbol && !last.is("with", "else") && !ts[i].is("with", ".", "else") {
			return ts[:i]
		}
	}
	return ts
}

// typeParams also returns the first context bound, as in T: ClassTag, or nil.
func typeParams(brackets token) (params []*typeParam, evidence tokens) {
	for _, ts := range brackets.inner.split() {
		param := &typeParam{modifiers: scalaModifiers(&ts)}
		ts.accept("+", "-")
		param.name = ts.at(0).text
		if ts.before("<:", ":", "<%"); ts.accept("<:") {
			for bounds := ts.before(":", "<%"); len(bounds) > 0; bounds.next() {
				param.bounds = append(param.bounds, scalaType(bounds.before("with"), brackets.line))
			}
		}
		if ts.accept(":", "<%") && evidence == nil {
			evidence = ts.before(":")
		}
		params = append(params, param)
	}
	return params, evidence
}

// localClasses declares the case classes inside skipped code, so that they are refused by name.
func (p *scalaParser) localClasses(code tokens, in *scope) {
	code.walk(func(ts tokens) {
		if !ts[0].is("case") || !ts.at(1).is("class") || !ts.at(2).isName() || p.err != nil {
			return
		}
		if name := ts[2]; p.types[join(in.prefix, name.text)] == nil {
			d := p.declare(in, classForm, name)
			d.local, d.class.Flavor = true, CaseClass
			d.refuse(name.line, "is declared inside a method or block, where the compiler numbers its name")
		}
	})
}

// scalaType reads all of ts as one type.
func scalaType(ts tokens, line int) *typeExpr {
	if len(ts) > 0 {
		line = ts[0].line
	}
	rest := ts
	e := &typeExpr{line: line}
	switch first := rest.at(0); {
	case first.is("("):
		members := scalaTypes(rest.next())
		if e = builtinExpr(line, tupleName(len(members)), members...); len(members) == 1 {
			e = members[0]
		}
	case first.is("_", "?"):
		if rest.before("<:"); rest.accept("<:") {
			return wildcardExpr(scalaType(rest.before("<:"), line))
		}
		return wildcardExpr(builtinExpr(line, "scala.Any"))
	default:
		if e.path = rest.path(); rest.at(0).is("[") {
			e.args = scalaTypes(rest.next())
		}
	}
	if e.path == nil && e.opaque == nil || len(rest) > 0 && !rest[0].is("@") {
		return &typeExpr{line: line, opaque: ts}
	}
	return e
}

func scalaTypes(brackets token) []*typeExpr {
	var types []*typeExpr
	for _, part := range brackets.inner.split() {
		types = append(types, scalaType(part, brackets.line))
	}
	return types
}
