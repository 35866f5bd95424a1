package schema

import (
	"fmt"
	"strings"
)

// builder turns the declarations that a root reaches into a Schema.
type builder struct {
	*unit
	Choices
	schema   *Schema
	classes  map[*decl]*Class
	origin   map[*Class]*decl
	members  map[*Field]*member
	filled   map[*Class]bool
	traits   map[*decl]*inheritance
	meanings map[scopedName]meaning
	// keys lists the places whose values are hashed.
	keys          []key
	fields, parts int
}

func newBuilder(u *unit, c Choices) *builder {
	return &builder{
		unit: u, Choices: c, schema: &Schema{Language: u.last.language},
		classes: map[*decl]*Class{}, origin: map[*Class]*decl{}, members: map[*Field]*member{},
		filled: map[*Class]bool{}, traits: map[*decl]*inheritance{}, meanings: map[scopedName]meaning{},
	}
}

func (b *builder) build() (*Schema, *Error) {
	b.schema.Root = b.rootType(b.Root)
	if b.fill(b.schema.Root); b.err == nil {
		b.checkKeys()
	}
	return b.schema, b.err
}

// site is where a type is written.
type site struct {
	scope    *scope
	language Language
	// subject starts a message, as in "field Order.items".
	subject string
	line    int
	// args gives the type parameters of the alias being expanded.
	args  map[string]argument
	depth int
}

type argument struct {
	expr *typeExpr
	site site
}

func (b *builder) failAt(at site, format string, args ...any) *Type {
	b.fail(at.line, "%s: %s", at.subject, fmt.Sprintf(format, args...))
	return nil
}

// typeOf returns nil after a fault. The classes in the type are yet to be filled.
func (b *builder) typeOf(e *typeExpr, at site) *Type {
	b.parts++
	switch at.depth++; {
	case b.err != nil:
		return nil
	case at.depth > MaxNesting:
		return b.failAt(at, "its type or an alias in it nests more than %d deep, or refers to itself", MaxNesting)
	case b.parts > MaxTypes:
		return b.failAt(at, "the types have more than %d parts once aliases are expanded", MaxTypes)
	case e.path == nil:
		return b.failAt(at, "%s", opaqueCause(e.opaque))
	}
	if arg, ok := at.args[e.path[0]]; ok && len(e.path) == 1 {
		arg.site.depth = at.depth
		return b.typeOf(arg.expr, arg.site)
	}
	switch d, names := b.lookup(e, at); {
	case d != nil && d.form == aliasForm:
		return b.expand(d, e, at)
	case d != nil:
		return b.classType(d, at)
	case len(names) > 1:
		return b.failAt(at, "%s could be %s; import one by name, or write it in full", e.simpleName(), strings.Join(names, " or "))
	case modelled[names[0]].Kind == 0:
		return b.failAt(at, "%s", b.unknownCause(names[0], at.language))
	default:
		return b.libraryType(names[0], e, at)
	}
}

func (b *builder) expand(alias *decl, e *typeExpr, at site) *Type {
	if len(e.args) != len(alias.params) {
		return b.failAt(at, "%s", arityCause(alias.name(), len(alias.params), len(e.args)))
	}
	if alias.refusal.err != nil {
		b.err = alias.refusal.err
	}
	inner := at
	inner.scope, inner.language, inner.args = alias.scope, Scala, map[string]argument{}
	for i, param := range alias.params {
		inner.args[param] = argument{e.args[i], at}
	}
	b.parts += len(alias.params)
	return b.typeOf(alias.target, inner)
}

func arityCause(name string, want, got int) string {
	if want == 1 {
		return fmt.Sprintf("%s takes 1 type argument and has %d; name the type inside it", name, got)
	}
	return fmt.Sprintf("%s takes %d type arguments and has %d", name, want, got)
}

func (b *builder) libraryType(name string, e *typeExpr, at site) *Type {
	if len(e.args) != arity(name) {
		return b.failAt(at, "%s", arityCause(e.simpleName(), arity(name), len(e.args)))
	}
	t := modelled[name]
	for _, arg := range e.args {
		t.Args = append(t.Args, b.typeOf(arg, at))
	}
	if t.Kind.IsSet() || t.Kind.IsMap() {
		b.keys = append(b.keys, key{t.Args[0], at})
	}
	return &t
}

func (b *builder) classType(d *decl, at site) *Type {
	what := "an abstract class"
	switch {
	case d.form == traitForm && d.class.Language == Java:
		what = "an interface"
	case d.form == traitForm && d.sealed:
		what = "a sealed trait"
	case d.form == traitForm:
		what = "a trait"
	case d.form == enumForm:
		return &Type{Kind: Enum, Class: b.class(d, 0)}
	case !d.abstract:
		return &Type{Kind: Object, Class: b.class(d, 0)}
	}
	at.line = d.class.Line
	return b.failAt(at, "%s is %s, which is not modelled, since its values may be of any class; name one concrete class", d.name(), what)
}

// fill gives types to the fields of every class in t, depth first.
func (b *builder) fill(t *Type) {
	if b.err != nil {
		return
	}
	for _, arg := range t.Args {
		b.fill(arg)
	}
	b.fillClass(t.Class)
}

func (b *builder) fillClass(c *Class) {
	if c == nil || b.filled[c] {
		return
	}
	b.filled[c] = true
	b.schema.Classes = append(b.schema.Classes, c)
	b.schema.Notes = append(b.schema.Notes, b.origin[c].notes...)
	b.fillClass(c.Super)
	for _, f := range c.OwnFields() {
		m := b.members[f]
		f.Type = b.typeOf(m.typ, b.siteOf(f.ID(), m))
		b.fill(f.Type)
	}
}

func (b *builder) siteOf(id string, m *member) site {
	return site{scope: m.scope, language: m.scope.language, subject: "field " + id, line: m.field.Line}
}
