package kryo

import (
	"errors"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// decoder goes by the classes in the stream, as Kryo does, and not by the declarations. Kryo
// stores whatever it reads in a field without a check, so a class that does not belong is read to
// its end, and the record fails only afterwards.
//
// Its methods take the place that a value is read for. That is nil inside an object that does not
// belong, whose value no longer matters.
type decoder struct {
	*plan
	c *wire.Cursor
	b record.Batch

	objects []object
	names   []namedClass
	stack   []record.Value
	scratch []byte
	// found is the Composed value whose Parts are being read, or nil where they hold none of it.
	found    *jvm.Finding
	findings []*jvm.Finding // not in use
	// repeated is the footprint that this record's back-references stand for.
	repeated int
	// wrong describes the first thing in this record that was not as declared.
	wrong string
}

// object is an entry of the record's reference table. It is small and has no pointers, so that
// adding one takes only a few stores.
type object struct {
	offset int64
	value  record.Value
	// footprint is the size of the value with all that it refers to.
	footprint int
	ids
}

// ids has those of an object's jvm.Node and its class, or absent. The node is absent while the
// object is being read, and for a private part of another.
type ids struct{ node, class int32 }

const absent = -1

type namedClass struct {
	class  *class
	offset int64
}

// NewDecoder implements wire.Codec.
func (p *plan) NewDecoder() wire.Decoder { return &decoder{plan: p} }

// Fork needs no state: Kryo keeps none from one record to the next.
func (d *decoder) Fork() wire.Decoder { return d.NewDecoder() }

func (d *decoder) Decode(c *wire.Cursor) (*record.Batch, error) {
	return d.decodeAt(d.model.Root, c)
}

// decodeAt reads one object graph.
func (d *decoder) decodeAt(n *jvm.Node, c *wire.Cursor) (*record.Batch, error) {
	d.b.Reset()
	d.c, d.objects, d.stack, d.repeated, d.wrong = c, d.objects[:0], d.stack[:0], 0, ""
	d.names = d.names[:0]
	v := d.classAndObject(n)
	if d.wrong != "" || c.Failed() {
		return nil, d.fault()
	}
	d.b.Records = append(d.b.Records, v)
	return &d.b, nil
}

func (d *decoder) misread(offset int64, what string) {
	if d.wrong == "" && !d.c.Failed() {
		d.wrong = fmt.Sprintf("at byte %d, %s", offset, what)
	}
}

func (d *decoder) fault() error {
	const remedy = "Check that the types, the registrations and their order, and the spark.kryo settings are the writer's"
	var fault *wire.Error
	switch {
	case d.wrong == "":
		return d.c.Err()
	case errors.As(d.c.Err(), &fault):
		return &wire.Error{Offset: fault.Offset, Cause: fault.Cause + ". The misreading began " + d.wrong + ". " + remedy}
	}
	d.c.Fail("Kryo reads this record without an error, but wrongly, and the job fails or gets rubbish when it uses it: %s. %s", d.wrong, remedy)
	return d.c.Err()
}

func (d *decoder) classAndObject(n *jvm.Node) (v record.Value) {
	in := d.c
	var c *class
	if n != nil && d.references && !in.Explaining() {
		c = d.plain[n.ID]
	}
	if rest := in.Rest(); c == nil || c.shortID == 0 || len(rest) < 2 || rest[0] != c.shortID || rest[1] != notNull {
		offset := in.Offset()
		return d.objectOf(d.class(), n, offset)
	}
	// This is a new object whose class, by a one-byte ID, is the one declared.
	id, before := d.begin(in.Offset()+1, absent), d.footprint()
	in.Skip(1)
	in.Note(classIDTerm)
	in.Skip(1)
	in.Note(notNullTerm)
	if in.Descend() {
		v = d.b.New(len(n.Items))
		rest := c.fields
		if !in.Noting() {
			rest = d.run(rest, n, v)
		}
		if rest != nil {
			d.fields(rest, n, v)
		}
	}
	in.Ascend()
	d.finish(id, n.ID, v, before)
	return v
}

// footprint is the size of the record so far, with all that it refers to.
func (d *decoder) footprint() int { return d.b.Footprint() + d.repeated }

// begin numbers the next object.
func (d *decoder) begin(offset int64, class int) (id int) {
	d.objects = append(d.objects, object{offset: offset, ids: ids{absent, int32(class)}})
	return len(d.objects) - 1
}

// finish lets later references stand for an object, which began at the footprint before.
func (d *decoder) finish(id, node int, v record.Value, before int) {
	o := &d.objects[id]
	o.node, o.value, o.footprint = int32(node), v, d.footprint()-before
}

// objectOf reads what follows a class, which was read at offset.
func (d *decoder) objectOf(c *class, n *jvm.Node, offset int64) record.Value {
	if c == nil {
		return record.Null
	}
	if n != nil && n.Kind == schema.Union {
		if i := n.VariantOf(c.registration.Class); i >= 0 {
			return d.b.AddVariant(i, d.objectOf(c, n.Items[i], offset))
		}
	}
	if n != nil && (c.Class != n.Family || n.Kind == schema.Union) && !n.Admits(c.registration.Class) {
		d.stranger(c, offset, n.Where()+" is declared as "+n.Type.String())
		n = nil
	}
	if n == nil {
		n = c.node
	}
	if c.isBox || !d.references {
		return d.object(c, n)
	}
	return d.reference(c, n)
}

func (d *decoder) stranger(c *class, offset int64, expected string) {
	if c.id == unregistered {
		d.misread(offset, "the stream names "+c.name+", but "+expected)
	} else {
		d.misread(offset, fmt.Sprintf("class ID %d means %s under these registrations, but %s", c.id, c.name, expected))
	}
}

func (d *decoder) objectOrNull(c *class, n *jvm.Node) record.Value {
	if n == nil {
		n = c.node
	}
	switch {
	case d.references && !c.isBox:
		return d.reference(c, n)
	case c.writesNull:
	case d.c.Byte() == null:
		d.c.NoteText(nullTerm, "null")
		return record.Null
	default:
		d.c.Note(notNullTerm)
	}
	return d.object(c, n)
}

// reference reads a reference, and the object if it is new.
func (d *decoder) reference(c *class, n *jvm.Node) record.Value {
	offset := d.c.Offset()
	if d.c.Peek() != notNull {
		return d.earlier(d.varint(), n, offset)
	}
	d.c.Skip(1)
	d.c.Note(notNullTerm)
	id, before, node := d.begin(offset, c.ID), d.footprint(), absent
	if n != nil {
		node = n.ID
	}
	v := d.object(c, n)
	d.finish(id, node, v, before)
	return v
}

// earlier returns what a reference other than NOT_NULL stands for.
func (d *decoder) earlier(marker int, n *jvm.Node, offset int64) record.Value {
	if marker == null {
		d.c.NoteText(nullTerm, "null")
		return record.Null
	}
	id := marker - firstID
	if id < 0 || id >= len(d.objects) {
		d.c.Fail("Kryo throws IndexOutOfBoundsException: this refers to object %d, and the record has only %d so far", id, len(d.objects))
		return record.Null
	}
	o := d.objects[id]
	if d.c.NoteInt(referenceTerm, int64(id)); d.c.Last() != nil {
		d.c.Last().Target = o.offset
	}
	if n == nil || d.wrong != "" {
		return record.Null
	}
	if d.repeated += o.footprint; d.repeated > jvm.MaxExpansion {
		d.c.Fail("this record's references stand for more than %d MiB of values", jvm.MaxExpansion>>20)
	}
	if o.node != absent {
		if v, fits := n.Adopt(&d.b, d.model.Nodes[o.node], o.value); fits {
			return v
		}
	} else if o.class != absent && o.value != record.Null {
		if v, fits := n.AdoptConstant(&d.b, d.classes[o.class].Class, o.value); fits {
			return v
		}
	}
	d.misread(offset, fmt.Sprintf("%s refers to object %d, which is no finished %s", n.Where(), id, n.Type))
	return record.Null
}

// private reads the start of an object that is private to the one at n, and reports whether its
// contents follow.
func (d *decoder) private(want *class, n *jvm.Node) bool {
	offset := d.c.Offset()
	c := d.class()
	if c == want {
		return d.fresh()
	}
	if c == nil {
		d.misread(offset, "a "+jvm.ShortName(want.name)+" is null")
	} else if n != nil {
		d.stranger(c, offset, n.Where()+" needs a "+want.name+" there")
	}
	d.objectOf(c, nil, offset)
	return false
}

// fresh reads the reference of a private part, and reports whether its contents follow.
func (d *decoder) fresh() bool {
	if !d.references {
		return true
	}
	offset := d.c.Offset()
	if marker := d.varint(); marker != notNull {
		d.earlier(marker, nil, offset)
		d.misread(offset, "an inner part of a collection is null or shared")
		return false
	}
	d.c.Note(notNullTerm)
	d.begin(offset, absent)
	return true
}

// object reads an object's contents.
func (d *decoder) object(c *class, n *jvm.Node) (v record.Value) {
	switch {
	case c.serializer == scalar && c.Kind != schema.ScalaBigDecimal && c.Kind != schema.ScalaBigInt:
		return d.scalar(c, n)
	case c.serializer == some && n != nil: // no level of its own in the records' text
		return d.b.Add(d.classAndObject(n.Items[0]))
	}
	switch {
	case !d.c.Descend():
	case n == nil && (c.serializer == composed || d.found != nil && c.Form == jvm.Cons):
		d.contents(c)
	case c.serializer == composed:
		v = d.composed(c, n)
	case c.serializer == userFields:
		v = d.b.New(len(n.Items))
		d.fields(c.fields, n, v)
	default:
		v = d.composite(c, n)
	}
	d.c.Ascend()
	return v
}

func (d *decoder) composite(c *class, n *jvm.Node) record.Value {
	start := len(d.stack)
	switch c.serializer {
	case scalar:
		return d.scalaNumber(c, n)
	case primitiveArray, objectArray:
		if !d.array(c.component, itemOf(n, 0)) {
			return record.Null
		}
	case some:
		d.classAndObject(nil)
	case tuple, specialisedTuple, tupleFields:
		d.members(c, n)
	case traversable:
		d.collection(c.Kind, n)
	case consFields:
		d.cells(n)
	case vectorFields:
		d.vector(c, n)
	case collisionFields:
		d.collision(c, n)
	case foreign:
		d.foreign(c)
	}
	v := d.b.Add(d.stack[start:]...)
	d.stack = d.stack[:start]
	return v
}

func itemOf(n *jvm.Node, i int) *jvm.Node {
	if n == nil {
		return nil
	}
	return n.Item(i)
}
