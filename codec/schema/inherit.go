package schema

import (
	"cmp"
	"strings"
)

// inheritance is what a class gets from its traits and interfaces.
type inheritance struct {
	serializable bool
	ownEquality  int
	// unknown names an interface that is not declared here, and may extend Serializable.
	unknown string
	// logging is set by Spark's Logging, which keeps its logger in a transient field.
	logging bool
}

func (h *inheritance) merge(other *inheritance) {
	h.serializable = h.serializable || other.serializable
	h.logging = h.logging || other.logging
	h.ownEquality = max(h.ownEquality, other.ownEquality)
	h.unknown = max(h.unknown, other.unknown)
}

// class returns d's Class, with its superclass and its fields, which have no types yet.
func (b *builder) class(d *decl, depth int) *Class {
	if c := b.classes[d]; c != nil {
		return c
	}
	c := &d.class
	if len(d.params) > 0 {
		d.refuse(c.Line, "is a generic class", "declare a copy with concrete types in place of "+clip(d.params[0]))
	}
	h := b.inherit(d, depth)
	if b.err = cmp.Or(b.err, d.refusal.err); b.err != nil {
		return nil
	}
	b.classes[d], b.origin[c] = c, d
	c.Serializable, d.ownEquality = c.Serializable || h.serializable, max(d.ownEquality, h.ownEquality)
	if h.unknown != "" && !c.Serializable {
		d.notes = append(d.notes, d.name()+" is taken not to be Serializable. If "+h.unknown+" makes it so, paste that interface too.")
	}
	if h.logging {
		c.Idle = append(c.Idle, Object)
	}
	b.addFields(d)
	return c
}

// inherit resolves d's parents, and sets its superclass.
func (b *builder) inherit(d *decl, depth int) *inheritance {
	h := &inheritance{}
	if depth > MaxNesting {
		b.fail(d.class.Line, "%s has more than %d levels of parents, or inherits from itself", d.name(), MaxNesting)
	}
	for i, e := range d.parents {
		if b.err != nil {
			break
		}
		var parent *decl
		if e.path != nil {
			parent, _ = b.lookup(e, site{scope: d.scope, language: d.class.Language})
		}
		switch {
		case parent == nil || parent.form == aliasForm:
			b.libraryParent(d, e, i == 0 && d.extendsClass, h)
		case parent.form == traitForm:
			h.merge(b.trait(parent, depth+1))
		case d.form == traitForm:
			d.refuse(e.line, "is a trait that extends a class", "extend "+parent.name()+" from the record's class")
		default:
			if d.class.Super = b.class(parent, depth+1); d.class.Super != nil {
				h.merge(&inheritance{serializable: d.class.Super.Serializable, ownEquality: parent.ownEquality})
			}
		}
	}
	return h
}

func (b *builder) trait(d *decl, depth int) *inheritance {
	if h := b.traits[d]; h != nil {
		return h
	}
	h := b.inherit(d, depth)
	h.ownEquality = max(h.ownEquality, d.ownEquality)
	if len(d.members) > 0 {
		f := d.members[0].field
		d.refuse(f.Line, "is a trait with the field "+f.Name, "make it a def, or move it into the class")
	}
	b.err = cmp.Or(b.err, d.refusal.err)
	b.traits[d] = h
	return h
}

// stateless lists the library's parents that bring no field and do not change the bytes.
var stateless = set(`Object AnyRef Any Product Equals Cloneable Comparable Ordered AutoCloseable Closeable Runnable
	Writable WritableComparable DefinedByConstructorParams`)

func (b *builder) libraryParent(d *decl, e *typeExpr, isClass bool, h *inheritance) {
	name := clip(strings.Join(e.path, ".") + e.opaque.String())
	simple := e.simpleName()
	if e.path != nil { // an import may have renamed it
		qualified := b.qualify(d.scope, e.path)[0]
		simple = qualified[strings.LastIndexByte(qualified, '.')+1:]
	}
	switch {
	case simple == "Serializable":
		h.serializable = true
	case stateless[simple]:
	case simple == "Logging" && d.class.Language == Scala && b.qualify(d.scope, e.path)[0] == "org.apache.spark.internal.Logging":
		h.logging = true
	case simple == "Externalizable" || simple == "KryoSerializable":
		d.refuse(e.line, "is "+simple+" and writes its own bytes", "remove "+simple+" to see the default form")
	case simple == "AnyVal":
		d.refuse(e.line, "is a value class, boxed in some places and not in others", "declare the field with the type that it wraps")
	case d.class.Language == Java && !isClass:
		h.unknown = name
	default:
		d.refusal.fail(e.line, "%s extends %s, which is not declared here and may have fields; paste its declaration too, or remove it", d.name(), name)
	}
}
