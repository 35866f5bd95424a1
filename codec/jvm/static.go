package jvm

import (
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// This file makes the objects that the whole JVM shares.

// constant returns a new such object.
func (m *Model) constant(c *Class) *Part {
	c.HasConstants = true
	return &Part{Class: c, Slots: make([]Slot, len(c.Fields)), Constant: m.newConstants(1)}
}

// static returns the one object of this key. Fill gives it its fields, and may lead back to it.
func (m *Model) static(key string, c *Class, fill func(*Part)) *Part {
	if m.statics[key] == nil {
		m.statics[key] = m.constant(c)
		if fill != nil {
			fill(m.statics[key])
		}
	}
	return m.statics[key]
}

// fixed returns a value of Model.Fixed.
func (m *Model) fixed(t *schema.Type, v record.Value) Slot {
	return Slot{Node: m.node(t, setting{fixed: true}), Value: v}
}

// literal returns a string that the JVM has interned.
func (m *Model) literal(text string) Slot {
	s := m.fixed(TypeOf(schema.String), m.Fixed.AddString(text))
	s.Node.Shared = true
	return s
}

// ownString returns a string that is one object with no other.
func (m *Model) ownString(text string) Slot {
	s := m.literal(text)
	s.Node.typeID = m.numberType(typeKey{rest: "string " + strconv.Itoa(s.Node.ID)})
	return s
}

// empty returns the empty collection of a library's type, or None.
func (m *Model) empty(k schema.Kind, runtime string) Slot {
	t := &schema.Type{Kind: k, Name: runtime, Runtime: runtime, Args: []*schema.Type{TypeOf(schema.Int)}}
	if k == schema.Map {
		t.Args = append(t.Args, TypeOf(schema.Int))
	}
	return m.fixed(t, NoItems)
}

// Module returns an object of Scala's library. It may add it, so the model must not be shared yet.
func (m *Model) Module(name string) *Part { return m.module(m.composed(name)) }

func (m *Model) module(c *Class) *Part {
	return m.static(c.Name, c, func(p *Part) {
		c.Kryo = serializer() // chill knows one by its name, and writes nothing
		if !m.Scala212 && c.Serializable {
			p.Replacement = m.constant(m.composed(ModuleProxy)).link("moduleClass", m.classObject(c))
		}
	})
}

// ModuleProxy is what Scala 2.13 writes to a Java stream in place of an object.
const ModuleProxy = "scala.runtime.ModuleSerializationProxy"

func (m *Model) classObject(of *Class) *Part {
	c := m.composed("java.lang.Class")
	c.Final, c.Kryo = true, serializer(Step{Op: ClassName})
	return m.static("class "+of.Name, c, func(p *Part) { p.Names, m.named = of, append(m.named, of) })
}

// manifests has the ClassTags that are objects of classes of their own, in the order that chill
// numbers them from 1.
var manifests = [...]string{"Any", "AnyVal", "Boolean", "Byte", "Char", "Double", "Float", "Int", "Long", "Nothing", "Null", "Object", "Short"}

// classTag returns the ClassTag of a type with this erasure.
func (m *Model) classTag(t *schema.Type, of *Class) *Part {
	name := ""
	switch {
	case of.Form == Primitive:
		name = TypeOf(of.Kind).String()
	case t.Name == "Any":
		name = t.Name
	case of.Name == objectName:
		name = "Object"
	default:
		return m.static("tag "+of.Name, m.composed("scala.reflect.ClassTag$GenericClassTag"), func(p *Part) { p.link("runtimeClass", m.classObject(of)) })
	}
	c := m.composed("scala.reflect.ManifestFactory$" + name + "Manifest")
	return m.static(c.Name, c, func(p *Part) {
		c.Kryo = byDefault(Step{Op: Positive, Field: Unused, Value: record.Int(int64(slices.Index(manifests[:], name) + 1))})
		if p.put("toString", m.literal(name)); of.Form != Primitive {
			p.put("prefix", m.empty(schema.Option, "")).link("runtimeClass", m.classObject(of)).put("typeArguments", m.empty(schema.Seq, schema.ScalaList))
		}
	})
}

// Named lists the classes that some Part, a java.lang.Class, stands for.
func (m *Model) Named() []*Class { return m.named }
