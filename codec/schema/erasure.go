package schema

import "strings"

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

// classNames has the classes behind Scala's aliases, but for those that depend on the version.
var classNames = map[string]string{
	"scala.Any": javaObject, "scala.AnyRef": javaObject, "scala.AnyVal": javaObject,
	"scala.Nothing": "scala.runtime.Nothing$", "scala.Null": "scala.runtime.Null$", "scala.Unit": "scala.runtime.BoxedUnit",
	"scala.Predef.String": "java.lang.String", "scala.Predef.Set": ScalaSet, "scala.Predef.Map": ScalaMap,
	"scala.List": ScalaList, "scala.Vector": ScalaVector, "scala.Iterable": collection + "Iterable",
	"scala.Seq": "Seq", "scala.IndexedSeq": "IndexedSeq", "scala.Serializable": "Serializable",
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
	case t.IsRaw() && element.decl == nil:
		return erased{name: "[" + descriptors[t.Kind:t.Kind+1], implied: true}
	}
	implied := e.implied || element.param == nil && t.Kind != Array
	switch {
	case strings.HasPrefix(e.name, "["):
		return erased{name: "[" + e.name, implied: implied}
	case e.name == "" || element.decl == nil && classNames["scala."+e.name] == e.name:
		return erased{implied: implied}
	default:
		return erased{name: "[L" + e.name + ";", implied: implied}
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
