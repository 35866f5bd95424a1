package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// shape is the way that a class lays out its objects.
type shape uint8

const (
	opaque     shape = iota // no value of a record's
	scalar                  // by its kind
	itemFields              // a field for each item
	array
	composed // as its Parts say

	// Scala 2.13 writes a proxy in place of each object, and of most collections.
	moduleProxy
	factoryProxy
	// Scala 2.12 has proxies of its own for these, and writes a Vector as it is.
	listProxy
	hashProxy
	vectorFields
)

// class says how the objects of a runtime class are written.
type class struct {
	// descriptor is that of the class, or of the proxy that stands for it.
	*descriptor
	shape shape
	// module is the companion that rebuilds a Scala 2.13 collection.
	module *jvm.Part
	time   jvm.Time
	// fault is what Spark throws for it.
	fault error
}

// statics has the classes and objects that library classes write inside themselves.
type statics struct {
	bytes, objects, pair      *descriptor
	mathContext, roundingMode *descriptor
	mathContextSlot           int

	moduleProxy, seqFactory, mapFactory *descriptor
	// end follows the elements of a List, whose size Scala does not count beforehand.
	end *jvm.Part
}

func (p *plan) library(name string) *descriptor { return p.describe(p.model.Library(name)) }

func (p *plan) describeStatics() {
	p.bytes, p.objects, p.pair = p.library("[B"), p.library("[Ljava.lang.Object;"), p.library("scala.Tuple2")
	p.mathContext, p.roundingMode, p.mathContextSlot = p.library("java.math.MathContext"), p.library("java.math.RoundingMode"), p.newSlot()
	if p.end = p.model.EndMark(); !p.model.Scala212 {
		p.moduleProxy = p.library(jvm.ModuleProxy)
		p.seqFactory, p.mapFactory = p.library("scala.collection.IterableFactory$ToFactory"), p.library("scala.collection.MapFactory$ToFactory")
	}
}

func (p *plan) planClass(c *jvm.Class) class {
	own := func(s shape) class {
		return class{descriptor: p.describe(c), shape: s, fault: faultOf(c, !p.model.Scala212)}
	}
	switch k, time := c.Kind, jvm.TimeOf(c, jvm.JavaSteps); {
	case c.Form == jvm.Primitive || c.Form == jvm.Abstract || k == schema.String:
		return class{}
	case c.Form == jvm.Composed:
		return own(composed)
	case time.Tag != 0:
		return class{descriptor: p.library("java.time.Ser"), shape: scalar, time: time}
	case k.IsScalar():
		return own(scalar)
	case k == schema.Array:
		return own(array)
	case k == schema.Seq || c.Form == jvm.Trie || c.Form == jvm.Collision:
		return p.planCollection(c)
	case c.Form == jvm.Empty && !p.model.Scala212:
		p.describe(c)
		return class{descriptor: p.moduleProxy, shape: moduleProxy}
	}
	return own(itemFields)
}

// planCollection plans a List, a Vector, or a set or map of more than four.
func (p *plan) planCollection(c *jvm.Class) class {
	name := "List"
	switch {
	case c.Kind == schema.Set:
		name = "HashSet"
	case c.Kind == schema.Map:
		name = "HashMap"
	case !c.IsList():
		name = "Vector"
	}
	switch {
	case !p.model.Scala212:
		return class{descriptor: p.library(jvm.FactoryProxy), shape: factoryProxy, module: p.model.Module(jvm.Immutable + name + "$")}
	case c.Kind != schema.Seq:
		return class{descriptor: p.library(jvm.Immutable + name + "$SerializationProxy"), shape: hashProxy}
	case c.IsList():
		return class{descriptor: p.library(jvm.Immutable + name + "$SerializationProxy"), shape: listProxy}
	}
	return class{descriptor: p.describe(c), shape: vectorFields}
}
