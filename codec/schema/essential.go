package schema

import (
	"slices"
	"strings"
)

// This file says which of a class's members the parsers learn anything from. Gather drops the rest.

// tellingMethods change a class's bytes, its order in a collection, or how it can be constructed.
var tellingMethods = set("this hashCode equals compare compareTo writeObject readObject writeReplace readResolve")

// essentials returns the members of n's body that matter.
func (n *node) essentials(body tokens) (members []tokens) {
	if from := body; n.form == enumForm && len(body) > 0 {
		body.before(";")
		body.next()
		members = append(members, from[:len(from)-len(body)])
	}
	// One method that may pass an implicit parameter on says as much as all of them.
	probe := &template{decl: &decl{}, uses: map[string]use{}, calls: !n.implicit}
	for len(body) > 0 {
		s, called := nextStatement(&body, n.file.language), probe.calls
		isDef := s.kind == methodStatement && n.file.language == Scala
		if isDef && !called {
			probe.method(s.bare[1:])
		}
		if n.needs(s) || probe.calls != called {
			members = append(members, s.all)
		} else if signature, _ := s.signature(); isDef && signature != nil && n.subclasses != nil {
			members = append(members, signature)
		}
	}
	return members
}

func (n *node) needs(s statement) bool {
	if n.file.language == Java {
		return n.needsJava(s)
	}
	if s.kind == fieldStatement || s.kind == methodStatement && tellingMethods[s.name.text] {
		return true
	}
	var misspelt fault
	misspelt.checkSpelling(s.all, Scala)
	return misspelt.err != nil || s.kind != importStatement && (s.kind != typeStatement || n.form != objectForm) && n.isUsedIn(s.all)
}

// isUsedIn reports whether code may use one of n's guarded names.
func (n *node) isUsedIn(code tokens) (found bool) {
	code.walk(func(ts tokens) {
		t := ts[0]
		if found = found || t.isName() && n.guarded[t.text]; t.kind == literal && startsWord(rune(t.text[0])) {
			found = found || slices.ContainsFunc(strings.FieldsFunc(t.text, func(r rune) bool { return r == '$' || !continuesWord(r) }),
				func(word string) bool { return n.guarded[word] })
		}
	})
	return found
}

func (n *node) needsJava(s statement) bool {
	switch {
	case s.kind == typeStatement || s.bare.at(0).is(";"):
		return false
	case s.has("static") || n.form == traitForm && s.kind == fieldStatement:
		return s.kind == fieldStatement && slices.ContainsFunc(s.bare, func(t token) bool { return t.is("serialVersionUID", "serialPersistentFields") })
	case s.kind != methodStatement || tellingMethods[s.name.text]:
		return true
	}
	ts := s.bare
	if ts.at(0).is("<") {
		skipAngles(&ts)
	}
	if javaType(&ts, 0); ts.at(0).start != s.name.start {
		return true // a constructor, or a fault
	}
	name, takesNone := s.name.text, len(ts.at(1).inner) == 0
	return takesNone && (strings.HasPrefix(name, "get") || strings.HasPrefix(name, "is")) || !takesNone && strings.HasPrefix(name, "set")
}

// selectedIn lists n's guarded names that its companion selects, as in order.total. The compiler
// renames such a field.
func (n *node) selectedIn(companion *node) (names []string) {
	l := newLexer(n.file.Text[companion.start:companion.end], Scala)
	seen := map[string]bool{}
	for previous, t := (token{}), l.next(); t.kind != end; previous, t = t, l.next() {
		if previous.is(".") && n.guarded[t.text] && !seen[t.text] {
			names, seen[t.text] = append(names, Identifier(t.text)), true
		}
	}
	return names
}
