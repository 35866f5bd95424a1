package kryo

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// The first varint of a class, and of a reference. Higher ones are an ID plus firstID.
const (
	null    = 0
	byName  = 1
	notNull = 1
	firstID = 2
)

type encoder struct {
	output
	*plan
	b         *record.Batch
	inspector *jvm.Inspector

	// Kryo forgets objects and class names after each record.
	seen    *jvm.Seen
	objects int
	record  int64
	named   []naming // by class
	names   int
	scratch []byte
	numbers []record.Value

	tally *tally
	met   []*class // the watched classes of this record

	// cyclic is the class of a Part that has led back to itself with no references to end that.
	cyclic *class
}

// naming says in which record a class's name was last written, and which number it got there.
type naming struct {
	record int64
	id     int
}

// NewEncoder implements wire.Codec.
func (p *plan) NewEncoder() wire.Encoder { return p.newEncoder() }

func (p *plan) newEncoder() *encoder {
	return &encoder{
		output: output{unsafe: p.unsafeIO}, plan: p,
		inspector: p.model.NewInspector(), seen: p.model.NewSeen(), named: make([]naming, len(p.classes)),
	}
}

func (e *encoder) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	if e.write(out, b, v); len(e.met) > 0 || e.cyclic != nil {
		return e.fault()
	}
	return nil
}

func (e *encoder) write(out *wire.Output, b *record.Batch, v record.Value) {
	e.writeAt(e.model.Root, out, b, v)
}

// writeAt writes one object graph.
func (e *encoder) writeAt(n *jvm.Node, out *wire.Output, b *record.Batch, v record.Value) {
	e.b, e.objects, e.names, e.cyclic = b, 0, 0, nil
	e.record++
	e.seen.Reset()
	e.begin(out)
	e.classAndObject(n, v)
	e.end()
}

// meet notes that Kryo looks up a watched class's registration, and whether it writes the class.
func (e *encoder) meet(c *class, n *jvm.Node, written bool) {
	first := e.named[c.ID].record != e.record
	if e.tally != nil {
		e.tally.count(c, n, written, first)
		if written {
			e.named[c.ID].record = e.record
		}
	} else if !slices.Contains(e.met, c.registration) {
		e.met = append(e.met, c.registration)
	}
}

func (e *encoder) fault() error {
	met := e.met
	if e.met = nil; len(met) == 0 {
		return fmt.Errorf("the objects of %s refer to each other, and spark.kryo.referenceTracking is off, so Spark throws "+
			"StackOverflowError; turn it on, or do not register the collection that they belong to", e.cyclic.name)
	}
	if i := slices.IndexFunc(met, (*class).isRecord); i >= 0 {
		return recordError(met[i])
	}
	missing := make([]string, len(met))
	for i, c := range met {
		missing[i] = c.name
	}
	return MissingError(missing)
}

// MissingError is what Spark throws under spark.kryo.registrationRequired for these classes.
func MissingError(missing []string) error {
	return fmt.Errorf("spark.kryo.registrationRequired is on, so Spark throws \"Class is not registered\" for %s; "+
		"register %s, or turn that setting off", missing[0], words.List(missing))
}

// classAndObject is writeClassAndObject, for a place where the class is not known beforehand.
func (e *encoder) classAndObject(n *jvm.Node, v record.Value) {
	if n.IsNull(v) {
		e.byte(null)
		return
	}
	n, v = n.Open(e.b, v)
	plain := e.plainClass(n)
	c := plain
	if c == nil {
		c = e.classOf(n, v)
	}
	if c.hasShortID() && !c.watched {
		e.byte(byte(c.id + firstID))
	} else {
		e.class(c, n)
	}
	if plain != nil {
		e.fresh()
		e.fields(c, n, e.b.Items(v))
	} else if c.isBox || !e.references || e.isNew(n, v) {
		e.object(c, n, v)
	}
}

func (e *encoder) classOf(n *jvm.Node, v record.Value) *class {
	c := e.classes[e.inspector.Class(n, e.b, v).ID]
	if c.constants != nil {
		return c.constants[e.b.Item(v, 0)]
	}
	return c
}

// objectOrNull is writeObjectOrNull, for a place whose class is final.
func (e *encoder) objectOrNull(c *class, n *jvm.Node, v record.Value) {
	switch {
	case v == record.Null && c.Kind == schema.String && !e.references:
		e.byte(nullString)
		return
	case v == record.Null:
		e.byte(null)
		return
	case e.references && !c.isBox:
		if !e.isNew(n, v) {
			return
		}
	case !c.writesNull:
		e.byte(notNull)
	}
	e.object(c, n, v)
}

func (e *encoder) class(c *class, n *jvm.Node) {
	if c.watched {
		e.meet(c, n, true)
	}
	if c.id != unregistered {
		e.varint(c.id + firstID)
		return
	}
	e.byte(byName)
	name := &e.named[c.ID]
	if name.record == e.record {
		e.varint(name.id)
		return
	}
	*name = naming{e.record, e.names}
	e.names++
	e.varint(name.id)
	if len(e.buf)+len(c.spelled) <= e.full {
		e.buf = append(e.buf, c.spelled...)
	} else {
		e.scratch = append(e.scratch[:0], c.name...)
		e.string(e.scratch)
	}
}

// isNew writes an object's reference, and reports whether its contents must follow.
func (e *encoder) isNew(n *jvm.Node, v record.Value) bool {
	if n.MayRepeat(v) {
		if mark := e.seen.Find(n, e.b, v); mark != nil {
			return e.isFirst(mark)
		}
	}
	e.objects++
	e.byte(notNull)
	return true
}

// isFirst is isNew for an object that may come again.
func (e *encoder) isFirst(mark *jvm.Mark) bool {
	id, written := e.seen.Number(*mark)
	if written {
		e.varint(id + firstID)
	} else {
		e.seen.Set(mark, e.objects)
		e.fresh()
	}
	return !written
}

// fresh writes the reference of an object that cannot have been seen.
func (e *encoder) fresh() {
	if e.references {
		e.objects++
		e.byte(notNull)
	}
}

// private starts an object that is private to the one around it.
func (e *encoder) private(c *class, n *jvm.Node) {
	e.class(c, n)
	e.fresh()
}

// object writes an object's contents.
func (e *encoder) object(c *class, n *jvm.Node, v record.Value) {
	switch c.serializer {
	case scalar:
		if c.time.Tag != 0 {
			e.inspector.WriteTime(&e.output, c.time, n, e.b, v)
		} else {
			e.scalar(n, v)
		}
	case composed:
		e.composed(c, n, v)
	case userFields:
		e.fields(c, n, e.b.Items(v))
	case primitiveArray:
		e.varint(v.Len() + 1)
		e.primitives(c.component.Kind, e.b.Items(v))
	case objectArray:
		e.array(c.component, n.Items[0], e.b.Items(v))
	case some:
		e.classAndObject(n.Items[0], e.b.Item(v, 0))
	case tuple:
		e.members(n, e.b.Items(v))
	case specialisedTuple, tupleFields:
		e.unboxedMembers(c, e.b.Items(v))
	case traversable:
		e.collection(n, v)
	case consFields:
		e.cells(n, v)
	case vectorFields:
		e.vector(n, e.b.Items(v))
	case collisionFields:
		e.collision(c, n, v)
	}
}

func (e *encoder) fields(c *class, n *jvm.Node, values []record.Value) {
	for i := range c.fields {
		f := &c.fields[i]
		if f.item == jvm.Unused {
			e.partField(f, n, jvm.Slot{})
			continue
		}
		switch v := values[f.item]; {
		case f.rawWidth != 0:
			e.require(f.rawWidth)
			e.buf = binary.LittleEndian.AppendUint64(e.buf, uint64(v))[:len(e.buf)+f.rawWidth]
		case f.primitive != 0:
			e.primitive(f.primitive, v)
		case f.isString && v.Len() > 0 && e.tally == nil && !n.Items[f.item].Shared:
			e.fresh()
			e.string(e.b.Bytes(v))
		case f.final == nil:
			e.classAndObject(n.Items[f.item], v)
		default:
			if f.final.watched {
				e.meet(f.final, n.Items[f.item], false)
			}
			e.objectOrNull(f.final, n.Items[f.item], v)
		}
	}
}
