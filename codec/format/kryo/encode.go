package kryo

import (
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
	root      *class // the records' class, if it is plain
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
	// stringUnmet is set while a tally has yet to meet String. From then on a field need not look it up.
	stringUnmet bool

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
		output: output{unsafe: p.unsafeIO}, plan: p, root: p.plain[p.model.Root.ID],
		inspector: p.model.NewInspector(), seen: p.model.NewSeen(), named: make([]naming, len(p.classes)),
	}
}

func (e *encoder) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	if e.start(out, b); e.root != nil && v != record.Null {
		e.plainObject(e.root, e.model.Root, v)
	} else {
		e.classAndObject(e.model.Root, v)
	}
	e.end()
	return e.err()
}

// start begins an object graph.
func (e *encoder) start(out *wire.Output, b *record.Batch) {
	e.b, e.objects, e.names = b, 0, 0
	e.record++
	e.seen.Reset()
	e.begin(out)
}

// err returns what Spark would have thrown in this graph.
func (e *encoder) err() error {
	if len(e.met) > 0 || e.cyclic != nil {
		return e.fault()
	}
	return nil
}

// meet notes that Kryo looks up a watched class's registration, and whether it writes the class.
func (e *encoder) meet(c *class, n *jvm.Node, written bool) {
	first := e.named[c.ID].record != e.record
	if e.tally != nil {
		e.tally.count(c, n, written, first)
		e.stringUnmet = e.stringUnmet && c.Kind != schema.String
		if written {
			e.named[c.ID].record = e.record
		}
	} else if !slices.Contains(e.met, c.registration) {
		e.met = append(e.met, c.registration)
	}
}

func (e *encoder) fault() error {
	met, cyclic := e.met, e.cyclic
	if e.met, e.cyclic = nil, nil; len(met) == 0 {
		return fmt.Errorf("the objects of %s refer to each other, and spark.kryo.referenceTracking is off, so Spark throws "+
			"StackOverflowError; turn it on, or do not register the collection that they belong to", cyclic.name)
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
	if c := e.plain[n.ID]; c != nil && v != record.Null {
		e.plainObject(c, n, v)
		return
	}
	if n.IsNull(v) {
		e.byte(null)
		return
	}
	n, v = n.Open(e.b, v)
	c := e.classOf(n, v)
	if c.shortID != 0 {
		e.byte(c.shortID)
	} else {
		e.class(c, n)
	}
	if c.isBox || !e.references || e.isNew(n, v) {
		e.object(c, n, v)
	}
}

// plainObject is classAndObject for a fresh object of the class that is declared.
func (e *encoder) plainObject(c *class, n *jvm.Node, v record.Value) {
	if end := len(e.buf); c.shortID != 0 && e.hasRoom(2) {
		head, reference := e.buf[end:end+2], e.referenceSize()
		head[0], head[1] = c.shortID, notNull
		e.buf, e.objects = e.buf[:end+1+reference], e.objects+reference
	} else {
		e.class(c, n)
		e.fresh()
	}
	if rest := e.run(c.fields, e.b.Items(v)); rest != nil {
		e.fields(rest, n, e.b.Items(v))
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
	case v == record.Null && c.Kind == schema.String:
		e.byte(e.nullString())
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

// referenceSize is what a fresh object's reference takes: a byte, or none.
func (p *plan) referenceSize() int { return int(record.Bool(p.references)) }

// nullString is null in a place whose class is String. With no reference to say so, the length does.
func (p *plan) nullString() byte {
	if p.references {
		return null
	}
	return shortLength(-1)
}

func (e *encoder) class(c *class, n *jvm.Node) {
	if c.watched {
		e.meet(c, n, true)
	}
	if c.id != unregistered {
		e.varint(c.id + firstID)
		return
	}
	name, spelled := &e.named[c.ID], []byte(nil)
	if name.record != e.record {
		*name, spelled = naming{e.record, e.names}, c.spelled
		e.names++
	}
	if end := len(e.buf); name.id < 0x80 && e.hasRoom(2+len(spelled)) {
		e.buf = e.buf[:end+2+len(spelled)]
		e.buf[end], e.buf[end+1] = byName, byte(name.id)
		copy(e.buf[end+2:], spelled)
		return
	}
	e.byte(byName)
	if e.varint(name.id); spelled != nil {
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
		e.fields(c.fields, n, e.b.Items(v))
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
	case countedNil:
		start := len(e.buf)
		e.collection(n, v)
		e.tally.nilBytes += int64(len(e.buf) - start)
	case consFields:
		e.cells(n, v)
	case vectorFields:
		e.vector(n, e.b.Items(v))
	case collisionFields:
		e.collision(c, n, v)
	}
}
