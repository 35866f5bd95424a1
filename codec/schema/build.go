package schema

import (
	"fmt"
	"strings"
)

// builder turns the declarations that a root reaches into a Schema. It first builds all that it
// can, with a cause in place of what it cannot, and then works out which causes matter.
type builder struct {
	*unit
	Choices
	schema *Schema
	// reached has each of the user's declarations that the Schema, or its refusal, depends on.
	reached map[*decl]bool

	instances map[*Class]*instance
	applied   map[application]*Class
	// counts has the number of Classes of each generic declaration.
	counts map[*decl]int
	// classes and unions are in order of creation. Their fields and variants are filled in later.
	classes  []*Class
	unions   []*Type
	children map[*decl][]*decl
	meanings map[scopedName]meaning

	// causes says why a type is not modelled, and remarks what was assumed about one.
	causes  map[*Type]*Error
	remarks map[*Type][]string
	// omitted has the fields that each name in LeftOut matches.
	omitted map[string][]*Field
	// row is what Row means, if the source is a DataFrame's schema.
	row *Type

	fields, parts int
}

func newBuilder(u *unit, c Choices) *builder {
	n := len(u.decls)
	b := &builder{
		unit: u, Choices: c, schema: &Schema{Language: u.last.language, ByKeys: u.byKeys},
		reached:   make(map[*decl]bool, n),
		instances: make(map[*Class]*instance, n), applied: make(map[application]*Class, n), counts: map[*decl]int{}, meanings: make(map[scopedName]meaning, n),
		causes: map[*Type]*Error{}, remarks: map[*Type][]string{}, omitted: map[string][]*Field{},
	}
	for _, name := range c.LeftOut {
		b.omitted[name] = nil
	}
	return b
}

func (b *builder) build() (*Schema, *Error) {
	root := b.rootType(b.Root)
	for classes, unions := 0, 0; b.err == nil && (classes < len(b.classes) || unions < len(b.unions)); {
		if classes < len(b.classes) {
			b.complete(b.classes[classes], 0)
			classes++
		} else {
			b.addVariants(b.unions[unions])
			unions++
		}
	}
	if b.checkLeftOut(); b.err != nil {
		return b.schema, b.err
	}
	if root.Kind == Tuple && len(root.Args) == 2 {
		b.group(root.Args[1])
	}
	b.schema.Root = root
	b.checkKeys()
	b.prune()
	b.collect()
	return b.schema, b.err
}

// group takes an Iterable, as the value of a root pair, for the result of groupByKey.
func (b *builder) group(value *Type) {
	switch value.Name {
	case "Iterable":
		value.Runtime = Grouped
	case "java.lang.Iterable":
		b.remarks[value] = []string{"Java's Iterable is taken to be an ArrayList. For the result of groupByKey, write the root as (K, Iterable[V])."}
	}
}

func (b *builder) reach(d *decl) {
	if !d.scope.library {
		b.reached[d] = true
	}
	if d.companion != nil {
		b.reached[d.companion] = true
	}
}

// site is where a type is written.
type site struct {
	scope    *scope
	language Language
	// subject starts a message, as in "field Order.items".
	subject string
	line    int
	// args gives the type parameters that are in force.
	args  map[string]*argument
	depth int
}

// argument is what a type parameter stands for. That of an alias or a trait is put in its place as
// written. That of a class is a Type, and the class file knows only the bounds of param.
type argument struct {
	expr *typeExpr
	// site is that of expr, or of the bounds.
	site  site
	typ   *Type
	param *typeParam
}

// failAt returns a stand-in for a type that is not modelled. In the root, that ends the build.
func (b *builder) failAt(at site, format string, args ...any) *Type {
	t := &Type{Kind: Union, Name: "Nothing"}
	if b.causes[t] = errorAt(at.line, "%s: %s", at.subject, fmt.Sprintf(format, args...)); at.line == 0 && b.err == nil {
		b.err = b.causes[t]
	}
	return t
}

// referent is what a type means once its aliases are expanded: a class's parameter, a declaration,
// or else a qualified name.
type referent struct {
	*typeExpr
	at    site
	param *argument
	decl  *decl
	name  string
	// cause says why it means nothing.
	cause string
}

func (b *builder) resolve(e *typeExpr, at site) referent {
	b.count(1, at)
	at.depth++
	r := referent{typeExpr: e, at: at}
	switch {
	case at.depth > MaxNesting || b.err != nil:
		r.cause = fmt.Sprintf("its type or an alias in it nests more than %d deep, or refers to itself", MaxNesting)
		return r
	case e.path == nil:
		r.cause = opaqueCause(e.opaque)
		return r
	}
	if arg := at.args[e.path[0]]; arg != nil && len(e.path) == 1 {
		switch {
		case len(e.args) > 0:
			r.cause = "the type parameter " + clip(e.path[0]) + " takes arguments of its own, which is not modelled"
		case arg.expr == nil:
			r.param = arg
		default:
			outer := arg.site
			outer.depth, outer.subject, outer.line = at.depth, at.subject, at.line
			return b.resolve(arg.expr, outer)
		}
		return r
	}
	d, names := b.lookup(e, at)
	switch r.decl, r.name = d, names[0]; {
	case len(names) > 1:
		r.cause = fmt.Sprintf("%s could be %s; import one by name, or write it in full", e.simpleName(), strings.Join(names, " or "))
	case d == nil || d.form != aliasForm:
	case len(e.args) != len(d.params):
		r.cause = arityCause(d.name(), len(d.params), len(e.args))
	case d.refusal.err != nil:
		b.reach(d)
		r.cause = d.refusal.err.Message
	default:
		b.reach(d)
		return b.resolve(d.target, b.inside(d, e.args, at))
	}
	return r
}

// inside returns the site in an alias or a trait that is given these arguments at another.
func (b *builder) inside(d *decl, args []*typeExpr, at site) site {
	inner := at
	inner.scope, inner.language, inner.args = d.scope, d.class.Language, nil
	if len(d.params) > 0 {
		inner.args = map[string]*argument{}
	}
	for i, param := range d.params {
		if inner.args[param.name] = (&argument{expr: builtinExpr(at.line, javaObject), site: at}); i < len(args) {
			inner.args[param.name].expr = args[i]
		}
	}
	b.count(len(d.params), at)
	return inner
}

func (b *builder) count(parts int, at site) {
	if b.parts += parts; b.parts > MaxTypes {
		b.fail(at.line, "the types have more than %d parts once aliases are expanded", MaxTypes)
	}
}

// typeOf returns a Type whose classes and variants are yet to be filled.
func (b *builder) typeOf(e *typeExpr, at site) *Type { return b.typeFor(b.resolve(e, at)) }

func (b *builder) typeFor(r referent) *Type {
	switch {
	case r.cause != "":
		return b.failAt(r.at, "%s", r.cause)
	case r.param != nil:
		return b.clone(r.param.typ)
	case r.decl != nil:
		return b.declaredType(r.decl, r.args, r.at)
	case b.row != nil && (r.name == "Row" || r.name == sparkRow):
		return b.clone(b.row)
	case modelled[r.name].Kind != 0:
		return b.libraryType(r)
	}
	t := b.failAt(r.at, "%s", unknownCause(r.name))
	t.Name = r.name
	return t
}

func arityCause(name string, want, got int) string {
	if want == 1 {
		return fmt.Sprintf("%s takes 1 type argument and has %d; name the type inside it", name, got)
	}
	return fmt.Sprintf("%s takes %d type arguments and has %d", name, want, got)
}

func (b *builder) libraryType(r referent) *Type {
	t, want := modelled[r.name], arity(r.name)
	raw := len(r.args) == 0 && r.at.language == Java
	switch {
	case len(r.args) != want && !raw:
		return b.failAt(r.at, "%s", arityCause(r.simpleName(), want, len(r.args)))
	case t.Kind == Union:
		return b.clone(&t)
	}
	for i := range want {
		if raw {
			t.Args = append(t.Args, b.typeOf(builtinExpr(r.line, javaObject), r.at))
		} else {
			t.Args = append(t.Args, b.typeOf(r.args[i], r.at))
		}
	}
	return &t
}

func (b *builder) declaredType(d *decl, written []*typeExpr, at site) *Type {
	if len(written) != len(d.params) && (len(written) > 0 || at.language != Java) {
		b.reach(d)
		return b.failAt(at, "%s", arityCause(d.name(), len(d.params), len(written)))
	}
	c := b.instantiate(d, b.arguments(d, written, at))
	if c == nil {
		return b.failAt(at, "%s", growthCause(d))
	}
	if len(b.subclasses(d)) == 0 && !c.Abstract {
		return exactly(c)
	}
	t := &Type{Kind: Union, Class: c}
	b.unions = append(b.unions, t)
	return t
}

// exactly returns the type of c's own instances.
func exactly(c *Class) *Type {
	if c.Flavor == JavaEnum || c.Flavor == Enumeration {
		return &Type{Kind: Enum, Class: c}
	}
	return &Type{Kind: Object, Class: c}
}

// clone gives another place a Type of its own.
func (b *builder) clone(t *Type) *Type {
	twin := *t
	twin.Args = nil
	if cause := b.causes[t]; cause != nil && t.Class == nil {
		b.causes[&twin] = cause
	}
	if b.count(1, site{}); t.Kind == Union && t.Class != nil {
		b.unions = append(b.unions, &twin)
		return &twin
	}
	for _, arg := range t.Args {
		twin.Args = append(twin.Args, b.clone(arg))
	}
	return &twin
}
