package schema

// statementKind sorts statements by what Gather does with them.
type statementKind uint8

const (
	otherStatement statementKind = iota
	packageStatement
	importStatement
	typeStatement // a class, trait, object, interface, enum, record or alias
	fieldStatement
	methodStatement
)

// statement is one of those in a file or a body.
type statement struct {
	modifiers
	kind statementKind
	// all starts with the modifiers, and bare after them.
	all, bare tokens
	// name is that of a type or a method.
	name token
}

// body returns the braces that end a declaration, or the zero token.
func (s statement) body() token {
	if last := s.bare.at(len(s.bare) - 1); last.is("{") && !s.bare[0].is("type") {
		return last
	}
	return token{}
}

// header returns the tokens before the body.
func (s statement) header() tokens {
	if s.body().kind == end {
		return s.all
	}
	return s.all[:len(s.all)-1]
}

// signature returns a Scala def without its body, if it takes nothing and its type is a plain name.
func (s statement) signature() (tokens, reference) {
	ts := s.bare[min(2, len(s.bare)):]
	if ts.at(0).is("(") && ts[0].end-ts[0].start == len("()") {
		ts.next()
	}
	if !ts.accept(":") {
		return nil, reference{}
	}
	result := reference{ts.at(0).extent, ts.path()}
	if result.path == nil || len(ts) > 0 && !ts[0].is("=", "=-") && !ts[0].startsLine {
		return nil, reference{}
	}
	return s.bare[:len(s.bare)-len(ts)], result
}

// nextStatement consumes a statement. It ends one where the parsers do, so that each means the
// same without its neighbours.
func nextStatement(ts *tokens, language Language) statement {
	s := statement{all: *ts}
	if language == Java {
		s.readJava(ts)
	} else {
		s.readScala(ts)
	}
	if len(*ts) == len(s.all) {
		ts.next()
	}
	s.all, s.bare = s.all[:len(s.all)-len(*ts)], s.bare[:len(s.bare)-len(*ts)]
	return s
}

func (s *statement) readScala(ts *tokens) {
	s.modifiers = scalaModifiers(ts)
	s.bare = *ts
	if ts.at(0).is("case") && ts.at(2).isName() && (resembles(ts.at(1).text, "class") || resembles(ts.at(1).text, "object")) {
		ts.next() // The parser will say what is misspelt, should the root need it.
		s.kind, s.name = typeStatement, ts.take(2)[1]
		skipScalaHeader(ts)
		return
	}
	switch first := ts.next(); {
	case first.is(";"):
	case first.is("package"):
		s.kind = packageStatement
		restOfLine(ts, "{")
		ts.accept("{")
	case first.is("import"):
		s.kind = importStatement
		for more := true; more; more = ts.accept(",") {
			if ts.path(); ts.accept(".") {
				ts.next()
			}
		}
	case first.is("class", "trait", "object"), first.is("enum") && ts.at(0).isName() && ts.at(1).is("{", ":", "("):
		s.kind, s.name = typeStatement, ts.next()
		skipScalaHeader(ts)
	case first.is("type"):
		from := *ts
		alias := firstLine(statementRest(ts))
		if *ts = from[len(alias):]; alias.at(1).is("=") || alias.at(2).is("=") {
			s.kind, s.name = typeStatement, alias[0]
		}
	default:
		if s.name = statementRest(ts).at(0); first.is("def") {
			s.kind = methodStatement
		} else if first.is("val", "var") {
			s.kind = fieldStatement
		}
	}
}

// restOfLine consumes up to the next line, statement or one of these tokens.
func restOfLine(ts *tokens, stops ...string) {
	for len(*ts) > 0 && !ts.at(0).startsLine && !ts.at(0).is(";") && !ts.at(0).is(stops...) {
		ts.next()
	}
}

// skipScalaHeader consumes what follows the name of a class, with its body.
func skipScalaHeader(ts *tokens) {
	if !ts.at(0).startsLine || ts.at(0).is("[") {
		ts.accept("[")
		if ahead := *ts; !ts.at(0).startsLine && len(scalaModifiers(&ahead).words) > 0 && ahead.at(0).is("(") {
			*ts = ahead // the constructor's own
		}
	}
	for parents, continued := false, false; len(*ts) > 0; {
		t := ts.at(0)
		parameters := t.is("(") && !parents && looksLikeParameters(t.inner)
		goesOn := parameters || t.is("extends", "with", "{", ".") || resembles(t.text, "extends")
		if t.is(";") || !continued && (t.is(declaringWords[Scala]...) || t.startsLine && !goesOn) {
			return
		}
		if ts.next().is("{") {
			return
		}
		parents, continued = parents || t.is("extends"), t.is("extends", "with", ".")
	}
}

func (s *statement) readJava(ts *tokens) {
	s.modifiers = javaModifiers(ts)
	s.bare = *ts
	switch {
	case ts.accept(";", "{"):
		return
	case ts.at(0).is("package", "import"):
		if s.kind = importStatement; ts.next().is("package") {
			s.kind = packageStatement
		}
		if ts.accept("static"); ts.path() != nil {
			restOfLine(ts, declaringWords[Java]...)
		}
		ts.accept(";")
		return
	case startsJavaType(*ts):
		s.kind, s.name = typeStatement, ts.at(1)
		ts.before("{")
		ts.next()
		return
	}
	for previous := (token{}); len(*ts) > 0; {
		t := ts.at(0)
		if t.is("@") && s.kind == otherStatement { // on a type
			javaModifiers(ts)
			continue
		}
		if previous.kind != end && s.kind != fieldStatement && (t.is("public", "import") || startsJavaType(*ts) && !previous.is(".")) {
			return // after something that is no statement
		}
		switch ts.next(); {
		case s.kind == otherStatement && t.is("(", "{"):
			s.kind, s.name = methodStatement, previous
		case s.kind == otherStatement && t.is("=", ";"):
			s.kind = fieldStatement
		}
		if previous = t; t.is(";") || t.is("{") && s.kind == methodStatement {
			return
		}
	}
}
