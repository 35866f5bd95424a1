package schema

import (
	"cmp"
	"slices"
	"strings"
)

// rank returns the declared classes, the likeliest root first. It goes by simple names alone,
// which is enough for a guess.
func (u *unit) rank(code string, parts []part, c Choices) []*candidate {
	all, of := make([]*candidate, len(u.decls)), make(map[*decl]*candidate, len(u.decls))
	for i, d := range u.decls {
		all[i] = d.candidate()
		of[d] = all[i]
	}
	named := func(simple string) *candidate {
		if found := u.bySimple[simple]; found != nil {
			return of[found[0]]
		}
		return nil
	}
	for i, d := range u.decls {
		d.link(all[i], named)
	}
	if c.ByTypes {
		return rank(all, Choices{ByTypes: true})
	}
	for _, offset := range u.mentions {
		for offset >= parts[0].end {
			parts = parts[1:]
		}
		in := mentioned(code, offset)
		names := references(code, in, parts[0].language)
		for i, name := range names {
			if found := named(name.simpleName()); found != nil {
				found.noteMention(code, in, names, i)
			}
		}
	}
	ranked := rank(all, c)
	u.byKeys = len(ranked) > 1 && ranked[0].fit.compare(ranked[1].fit) > 0 && !isUnclear(ranked)
	return ranked
}

func (d *decl) candidate() *candidate {
	c := &candidate{
		name: d.class.Name, form: d.form, abstract: d.abstract, sealed: d.sealed, local: d.local,
		generic: len(d.params) > 0, refused: d.refusal.err != nil,
		data: d.class.Flavor == CaseClass || d.class.Flavor == JavaRecord || len(d.parents) > 0 && d.form == classForm,
	}
	c.fields = make([]string, len(d.members))
	for i, m := range d.members {
		c.fields[i] = m.field.Name
		c.computes = c.computes || m.field.InBody && !m.idle && !m.mutable
	}
	return c
}

func (d *decl) link(c *candidate, named func(simple string) *candidate) {
	var walk func(e *typeExpr)
	walk = func(e *typeExpr) {
		if e == nil {
			return
		}
		c.hold(named(e.simpleName()))
		for _, arg := range e.args {
			walk(arg)
		}
	}
	walk(d.target)
	for _, parent := range d.parents {
		c.extend(named(parent.simpleName()))
	}
	for i, m := range d.members {
		if d.form != objectForm && (i == 0 || m.typ != d.members[i-1].typ) { // several declarators share one type
			walk(m.typ)
		}
	}
}

// rootType resolves the root, which is empty only if there was nothing to guess from.
func (b *builder) rootType(root string) *Type {
	at := site{scope: b.last, language: Scala, subject: "root"}
	if root == "" {
		b.err = cmp.Or(b.err, noClass())
		return nil
	}
	if i := slices.IndexFunc(b.decls, func(d *decl) bool { return d.class.Name == root && d.form != objectForm && d.form != aliasForm }); i >= 0 {
		return b.declaredType(b.decls[i], nil, at)
	}
	e, language := rootExpr(root)
	if e == nil {
		return b.failAt(at, "%q is not a type; name a class, or write one such as (Long, String)", clip(root))
	}
	at.language = language
	t := b.typeOf(e, at)
	if b.err != nil && b.err.Line == 0 && len(b.schema.Roots) > 0 {
		b.err.Message += declaredClasses(b.schema.Roots)
	}
	return t
}

func noClass() *Error {
	return &Error{Message: "no class is declared; paste one, such as case class User(id: Long, name: String)", classless: true}
}

func declaredClasses(roots []string) string {
	return "; the declared classes are " + clip(strings.Join(roots, ", "))
}

// rootExpr reads a type in Scala's notation or in Java's, whatever the source's language.
func rootExpr(root string) (*typeExpr, Language) {
	language := Scala
	if _, primitive := javaPrimitives[root]; primitive || strings.Contains(root, "<") || strings.HasSuffix(root, "[]") {
		language = Java
	}
	ts, err := tokenize(root, language)
	switch {
	case err != nil:
		return nil, language
	case language == Scala:
		return scalaType(ts, 0), language
	}
	if e := javaType(&ts, 0); len(ts) == 0 {
		return e, language
	}
	return nil, language
}
