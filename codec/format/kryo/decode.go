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

// object is an entry of the record's reference table.
type object struct {
	offset int64
	// node is nil while the object is being read, and for a private part of another.
	node      *jvm.Node
	class     *class
	value     record.Value
	footprint int
}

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

func (d *decoder) classAndObject(n *jvm.Node) record.Value {
	if rest := d.c.Rest(); n != nil && d.references && len(rest) > 1 && rest[1] == notNull && !d.c.Explaining() {
		if c := d.plainClass(n); c != nil && c.hasShortID() && int(rest[0]) == c.id+firstID {
			return d.plainObject(c, n)
		}
	}
	offset := d.c.Offset()
	return d.objectOf(d.class(), n, offset)
}

// plainObject reads a new object whose class, by a one-byte ID, is the one declared.
func (d *decoder) plainObject(c *class, n *jvm.Node) (v record.Value) {
	d.c.Byte()
	d.c.Note(classIDTerm)
	id, before := len(d.objects), d.b.Footprint()+d.repeated
	d.begin(d.c.Offset())
	d.c.Byte()
	d.c.Note(notNullTerm)
	if d.c.Descend() {
		v = d.fields(c, n)
	}
	d.c.Ascend()
	d.finish(id, n, v, before)
	return v
}

// begin numbers the next object. It is filled in place, since copying one in stalls the processor.
func (d *decoder) begin(offset int64) *object {
	d.objects = append(d.objects, object{})
	o := &d.objects[len(d.objects)-1]
	o.offset = offset
	return o
}

// finish lets later references stand for an object, which began at the footprint before.
func (d *decoder) finish(id int, n *jvm.Node, v record.Value, before int) {
	o := &d.objects[id]
	o.node, o.value, o.footprint = n, v, d.b.Footprint()+d.repeated-before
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

// stringOrNull is the short way through objectOrNull, for the commonest field.
func (d *decoder) stringOrNull(n *jvm.Node) record.Value {
	if !d.references {
		return d.string()
	}
	offset := d.c.Offset()
	if d.c.Peek() != notNull {
		return d.earlier(d.varint(), n, offset)
	}
	d.c.Byte()
	d.c.Note(notNullTerm)
	v := d.text(charCountTerm, asciiTerm, utf8Term)
	o := d.begin(offset)
	o.node, o.value, o.footprint = n, v, v.Len()
	return v
}

// reference reads a reference, and the object if it is new.
func (d *decoder) reference(c *class, n *jvm.Node) record.Value {
	offset := d.c.Offset()
	if d.c.Peek() != notNull {
		return d.earlier(d.varint(), n, offset)
	}
	d.c.Byte()
	d.c.Note(notNullTerm)
	id, before := len(d.objects), d.b.Footprint()+d.repeated
	d.begin(offset).class = c
	v := d.object(c, n)
	d.finish(id, n, v, before)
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
	if o.node != nil {
		if v, fits := n.Adopt(&d.b, o.node, o.value); fits {
			return v
		}
	} else if o.class != nil && o.value != record.Null {
		if v, fits := n.AdoptConstant(&d.b, o.class.Class, o.value); fits {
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
	d.begin(offset)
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
		v = d.fields(c, n)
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

func (d *decoder) fields(c *class, n *jvm.Node) record.Value {
	in, v := d.c, d.b.New(len(n.Items))
	for i := range c.fields {
		f := &c.fields[i]
		if f.item == jvm.Unused {
			d.partField(f, nil)
			continue
		}
		var value record.Value
		item := n.Items[f.item]
		switch in.OpenField(item.Field); {
		case f.rawWidth != 0 && !in.Explaining():
			unused := (64 - 8*f.rawWidth) & 63
			value = record.Int(int64(in.LittleEndian(f.rawWidth)) << unused >> unused)
			in.Note(f.rawTerm)
		case f.primitive != 0:
			value = d.primitive(f.primitive)
		case f.isString:
			value = d.stringOrNull(item)
		case f.final != nil:
			value = d.objectOrNull(f.final, item)
		default:
			value = d.classAndObject(item)
		}
		d.b.Set(v, f.item, value)
		if in.Close(); in.Failed() {
			break
		}
	}
	return v
}

func itemOf(n *jvm.Node, i int) *jvm.Node {
	if n == nil {
		return nil
	}
	return n.Item(i)
}
