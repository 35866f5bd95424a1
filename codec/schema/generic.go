package schema

import "fmt"

// instance is what the builder knows about a Class: a declaration, with its type arguments.
type instance struct {
	*decl
	// at is the site of its parents, in which its type parameters are in force.
	at             site
	started, whole bool
	// causes says why the class is not modelled, whatever its fields are.
	causes []*Error
	notes  []string
	inheritance
	layout
}

// application is a declaration with the identity of its type arguments.
type application struct {
	decl *decl
	args string
}

// instantiate returns nil past the limits, which a class such as Nest[T](Nest[List[T]]) soon hits.
func (b *builder) instantiate(d *decl, args []*Type) *Class {
	key := application{decl: d}
	if len(args) > 0 {
		key.args = (&Type{Kind: Tuple, Args: args}).spell(identity)
	}
	if c := b.applied[key]; c != nil {
		return c
	}
	if len(key.args) > MaxName || b.counts[d] >= MaxInstances {
		return nil
	}
	c := new(Class)
	b.applied[key] = c
	if len(args) > 0 {
		b.counts[d]++
	}
	if d.enumeration != nil {
		d = d.enumeration
	}
	*c = d.class
	c.Args, c.Abstract = args, d.abstract || d.form == traitForm
	if d.form == objectForm {
		if c.Name += "$"; c.Flavor != Enumeration {
			c.Flavor = Module
		}
	}
	b.reach(d)
	b.classes = append(b.classes, c)
	b.instances[c] = &instance{decl: d, at: d.siteWith(args), notes: append([]string(nil), d.notes...)}
	return c
}

// identity tells a type from every other, but for its arguments.
func identity(t *Type) string {
	if t.Class == nil {
		return t.libraryName()
	}
	return (&Type{Name: t.Class.Name, Args: t.Class.Args}).spell(identity)
}

func growthCause(d *decl) string {
	return fmt.Sprintf("%s is used with more than %d lists of type arguments, or with ones that grow without end", d.name(), MaxInstances)
}

// siteWith returns the site at d's header, given its type arguments. A nil one is not yet known.
func (d *decl) siteWith(args []*Type) site {
	at := site{scope: d.scope, language: d.class.Language, subject: d.name(), line: max(d.class.Line, 1)}
	if len(d.params) > 0 {
		at.args = map[string]*argument{}
	}
	for i, param := range d.params {
		at.args[param.name] = &argument{typ: args[i], param: param, site: at}
	}
	return at
}

// arguments returns the type arguments of d. Those of a raw type, and wildcards, are the bounds.
func (b *builder) arguments(d *decl, written []*typeExpr, at site) []*Type {
	var args []*Type
	for i, param := range d.params {
		if len(written) != len(d.params) || written[i].wildcard && written[i].path != nil && written[i].path[0] == rootPackage {
			args = append(args, b.widest(d, param, at))
		} else {
			args = append(args, b.typeOf(written[i], at))
		}
	}
	return args
}

// widest returns the type of all that a parameter can stand for.
func (b *builder) widest(d *decl, param *typeParam, at site) *Type {
	bound := builtinExpr(at.line, "scala.Any")
	if d.class.Language == Java {
		bound = builtinExpr(at.line, javaObject)
	}
	if len(param.bounds) > 0 {
		bound = param.bounds[0]
	}
	return b.typeOf(bound, b.inside(d, nil, at))
}
