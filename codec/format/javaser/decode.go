package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// value reads an object as a value of this place.
func (d *decoder) value(n *jvm.Node) (v record.Value) {
	switch tag := d.c.Byte(); {
	case tag == tcNull:
		d.c.NoteText(nullTerm, "null")
	case tag == tcReference:
		return d.earlier(n)
	case (tag == tcString || tag == tcLongString) && n.Kind == schema.String:
		return d.stringValue(tag, n)
	case tag == tcString || tag == tcLongString:
		if i := n.VariantOf(d.model.Class("java.lang.String")); i >= 0 && n.Kind == schema.Union {
			return d.b.AddVariant(i, d.stringValue(tag, n.Items[i]))
		}
		d.stranger(n, "a java.lang.String")
	case tag != tcObject && tag != tcArray && tag != tcEnum:
		d.c.Fail("%s should come here, and 0x%02X starts no object", n.Where(), tag)
	case n.Kind == schema.Option || n.Kind.IsScalar(): // no level of its own in the records' text
		return d.newValue(tag, n)
	default:
		if d.c.Descend() {
			v = d.newValue(tag, n)
		}
		d.c.Ascend()
	}
	return v
}

func (d *decoder) stringValue(tag byte, n *jvm.Node) record.Value {
	h := d.string(tag)
	h.node, h.footprint = n, int32(h.value.Len())
	return h.value
}

func (d *decoder) stranger(n *jvm.Node, found string) {
	d.c.Fail("%s is declared as %s, and the stream has %.300s; give the writer's types, or read the stream without types", n.Where(), n.Type, found)
}

func (d *decoder) earlier(n *jvm.Node) record.Value {
	h := d.reference()
	if h == nil {
		d.c.Fail("%s refers back past more than %d objects; mark it as shared, or read the stream without types", n.Where(), maxHandles)
		return record.Null
	}
	v, fits := record.Null, false
	switch {
	case h.node != nil:
		v, fits = n.Adopt(&d.b, h.node, h.value)
	case h.tag == tcString:
		v, fits = n.AdoptConstant(&d.b, d.model.Class("java.lang.String"), h.value)
	case h.constant != nil:
		v, fits = n.AdoptConstant(&d.b, h.constant, h.value)
	}
	if !fits {
		d.stranger(n, "a reference to something else, or to an object that contains it")
		return record.Null
	}
	if d.repeated += int(h.footprint); d.repeated > jvm.MaxExpansion {
		d.c.Fail("this record's references stand for more than %d MiB of values", jvm.MaxExpansion>>20)
	}
	d.noteReference(referenceTerm, h)
	return v
}

func (d *decoder) newValue(tag byte, n *jvm.Node) record.Value {
	class, index := d.start(tag, startTerms[tag])
	switch {
	case class == nil:
		return record.Null
	case class.planned == nil && d.byName[class.name] != nil:
		d.stranger(n, "a "+class.name+" with other fields or superclasses")
		return record.Null
	case class.planned == nil:
		d.stranger(n, "a "+class.name)
		return record.Null
	}
	written, place, variant := class.planned, n, -1
	if written == d.moduleProxy {
		if written = d.proxied(n); written == nil {
			return record.Null
		}
	}
	if n.Kind == schema.Union {
		if variant = n.VariantOf(written.class); variant >= 0 {
			place = n.Items[variant]
		}
	}
	c := &d.classes[place.Family.ID]
	if c.descriptor != written || place.Kind == schema.Union {
		c = d.classFor(written, place)
	}
	if c == nil || (tag == tcArray) != (c.shape == array) || (tag == tcEnum) != (c.constants != nil) {
		d.stranger(n, "a "+written.name)
		return record.Null
	}
	before, v := d.b.Footprint()+d.repeated, jvm.NoItems
	switch {
	case written != class.planned:
	case c.shape == itemFields:
		v = d.itemFields(written, place)
	default:
		v = d.data(c, written, place)
	}
	if d.c.Failed() {
		return record.Null
	}
	h := &d.recent[index]
	if h.node, h.value, h.footprint = place, v, int32(min(d.b.Footprint()+d.repeated-before, jvm.MaxExpansion)); variant >= 0 {
		return d.b.AddVariant(variant, v)
	}
	return v
}

// proxied reads the class of the Scala object that a proxy stands for. It returns nil after a fault.
func (d *decoder) proxied(n *jvm.Node) *descriptor {
	if d.c.Byte() != tcClass {
		d.stranger(n, "a proxy that names no Scala object")
		return nil
	}
	module, _ := d.start(tcClass, classTerm)
	if module == nil {
		return nil
	}
	if planned := module.planned; planned != nil && (planned.class.Form == jvm.Empty || planned.class.User != nil && planned.class.HasConstants) {
		return planned
	}
	d.stranger(n, "the Scala object "+module.name)
	return nil
}

// classFor returns how to read an object of a planned class as a value of this place, or nil if it is none.
func (d *decoder) classFor(written *descriptor, n *jvm.Node) *class {
	switch {
	case n.Kind == schema.Union:
		return nil
	case written.class == n.Family || n.Admits(written.class):
		if c := &d.classes[written.class.ID]; c.descriptor == written || c.shape == moduleProxy {
			return c
		}
	case n.Composed && written.name == jvm.FactoryProxy && written.class.Java != nil && !n.Kind.IsScalar():
		return &d.classes[n.Family.ID]
	}
	for _, runtime := range n.Classes { // a proxy stands for several
		if c := &d.classes[runtime.ID]; c.descriptor == written {
			return c
		}
	}
	return nil
}

func (d *decoder) data(c *class, written *descriptor, n *jvm.Node) record.Value {
	start := len(d.stack)
	switch {
	case c.time.Tag != 0:
		return d.time(n)
	case c.shape == scalar:
		return d.scalar(written, n)
	case c.shape == composed:
		return d.composed(written, n)
	case c.shape == moduleProxy:
		d.stranger(n, "a Scala object without its proxy")
	default:
		d.collection(c.shape, n)
	}
	v := d.b.Add(d.stack[start:]...)
	d.stack = d.stack[:start]
	return v
}
