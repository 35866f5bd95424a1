package schema

import (
	"fmt"
	"strings"
)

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

// instantiate returns nil past the limits, which a class such as Nest[T](Nest[List[T]]) soon hits.
func (b *builder) instantiate(d *decl, args []*Type) *Class {
	key := (&Type{Kind: Tuple, Args: args}).spell(identity)
	if c := b.byArgs[d][key]; c != nil {
		return c
	}
	if len(key) > MaxName || len(b.byArgs[d]) >= MaxInstances {
		return nil
	}
	if b.byArgs[d] == nil {
		b.byArgs[d] = map[string]*Class{}
	}
	c := new(Class)
	b.byArgs[d][key] = c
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
	b.origin[c], b.classes = d, append(b.classes, c)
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

// erased is a type's class in a class file.
type erased struct {
	// name is as Class.getName has it, or "" if the sources do not tell.
	name string
	// implied is set where the Type says as much.
	implied bool
	// open marks a type that a primitive conforms to.
	open bool
}

// universal has the parents that a value class, and so a type that is no reference, can have.
var universal = set(`scala.Any scala.AnyVal scala.Product scala.Serializable java.io.Serializable java.lang.Comparable scala.math.Ordered`)

// classNames has the classes of the names that are Scala's aliases. Seq, IndexedSeq and Serializable
// keep theirs, since the class depends on the version.
var classNames = map[string]string{
	"scala.Any": javaObject, "scala.AnyRef": javaObject, "scala.AnyVal": javaObject,
	"scala.Nothing": "scala.runtime.Nothing$", "scala.Null": "scala.runtime.Null$", "scala.Unit": "scala.runtime.BoxedUnit",
	"scala.Predef.String": "java.lang.String", "scala.Predef.Set": ScalaSet, "scala.Predef.Map": ScalaMap,
	"scala.List": ScalaList, "scala.Vector": ScalaVector, "scala.Iterable": collection + "Iterable",
	"scala.BigDecimal": "scala.math.BigDecimal", "scala.BigInt": "scala.math.BigInt",
}

// descriptors has the JVM's letter for each primitive.
const descriptors = " ZBSCIJFD"

// erase gives a primitive by its box, and a value class boxed.
func (b *builder) erase(r referent) erased {
	t := modelled[r.name]
	switch {
	case r.cause != "":
		return erased{}
	case r.param != nil:
		return b.eraseBounds(r.param, r.at)
	case r.decl != nil && r.decl.enumeration != nil:
		return erased{name: "scala.Enumeration$Value"}
	case r.decl != nil && r.decl.form == objectForm:
		return erased{name: r.decl.class.Name + "$", implied: true}
	case r.decl != nil:
		return erased{name: r.decl.class.Name, implied: true, open: r.decl.extendsFirst("Any")}
	case t.IsRaw():
		return erased{name: boxName(t.Kind), implied: true}
	case t.Kind == Array && len(r.args) == 1:
		return b.eraseArray(b.resolve(r.args[0], r.at), r.at.language)
	case classNames[r.name] != "":
		return erased{classNames[r.name], t.Kind != Union, universal[r.name]}
	default:
		return erased{binaryName(r.name), t.Kind != Union, universal[r.name]}
	}
}

// eraseBounds takes the first bound, but Scala prefers a class to a trait.
func (b *builder) eraseBounds(arg *argument, at site) erased {
	inner := arg.site
	inner.depth = at.depth
	e := erased{name: javaObject, open: true}
	for i, bound := range arg.param.bounds {
		r := b.resolve(bound, inner)
		if r.decl != nil {
			b.reach(r.decl)
		}
		next := b.erase(r)
		if i == 0 || inner.language == Scala && (e.name == javaObject || r.decl != nil && r.decl.form == classForm) {
			e.name = next.name
		}
		e.open = e.open && next.open
	}
	return e
}

func (b *builder) eraseArray(element referent, language Language) erased {
	e, t := b.erase(element), modelled[element.name]
	switch {
	case e.open && language == Scala && (element.param != nil || element.wildcard):
		return erased{name: javaObject} // it may be an array of primitives
	case e.name == "":
		return erased{}
	case t.IsRaw() && element.decl == nil:
		return erased{name: "[" + descriptors[t.Kind:t.Kind+1], implied: true}
	case e.name[0] == '[':
		return erased{name: "[" + e.name, implied: e.implied}
	default:
		return erased{name: "[L" + e.name + ";", implied: e.implied}
	}
}

// binaryName takes the first capital in a qualified name to start a class. Without a package it returns "".
func binaryName(qualified string) string {
	parts := strings.Split(qualified, ".")
	for i, part := range parts {
		if startsUpper(part) && i > 0 {
			return strings.Join(parts[:i], ".") + "." + strings.Join(parts[i:], "$")
		} else if startsUpper(part) {
			break
		}
	}
	return ""
}
