package kryo

import (
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/schema"
)

const unregistered = -1

// serializer is how the objects of a class are written.
type serializer uint8

const (
	foreign serializer = iota // no record can have the class
	scalar
	singleton
	userFields
	primitiveArray
	objectArray
	some
	tuple
	specialisedTuple
	traversable
	countedNil // as traversable, for a tally
	composed   // as its Parts say
	// Kryo's FieldSerializer on Scala's own classes, which chill has no serializer for.
	tupleFields
	consFields
	vectorFields
	collisionFields
)

// class is a class with its registration.
type class struct {
	*jvm.Class
	name string
	// spelled is the name as writeString writes it.
	spelled    []byte
	id         int
	serializer serializer
	// isBox exempts a class from reference tracking.
	isBox bool
	// writesNull says that the serializer has its own way to write null.
	writesNull bool
	// watched makes an encoder call meet.
	watched bool
	// shortID is the one byte that stands for the class, or 0 if it needs more or is watched.
	shortID byte

	// registration is the class itself, or the enum of a constant with a body.
	registration *class
	constants    []*class
	fields       *field
	// steps is the class's own serializer for Parts. Without one, they are written by their fields.
	steps     *jvm.Serializer
	time      jvm.Time
	component *class
	// node is some place that has this class of the user's, to read it where it is not expected.
	node *jvm.Node
	// layout is as the registry's files give it.
	layout string
}

// way says whether a field has a short way through the encoder and the decoder.
type way uint8

const (
	longWay     way = iota
	asInMemory      // a primitive under unsafe IO
	freshString     // a String that is one object with no other, unless it is empty
)

// field is a field that FieldSerializer writes. A class's are linked, since a loop over a slice
// would take registers that a run cannot spare.
type field struct {
	*jvm.Field
	next *field
	// index is the field's among jvm.Class.Fields, and item its Item.
	index, item int
	primitive   schema.Kind
	way         way
	// width is the bytes of a field that is asInMemory, and mask their bits.
	width int
	mask  uint64
	// final is the declared class if no other can stand there, so that no class is written.
	final *class
}

// plan is Kryo compiled for a schema and its settings.
type plan struct {
	model                *jvm.Model
	unsafeIO, references bool

	classes []*class // by jvm.Class.ID, then those of enum constants, and Spark's others
	byID    []*class
	byName  map[string]*class

	// plain has, by jvm.Node.ID, the class of each place that holds only fresh objects of the user's.
	// Most objects stand in such places, and take a short way through the encoder and the decoder.
	plain []*class

	cons, pair *class
	// objectArrays has Object[] at index 1, Object[][] at 2, and so on.
	objectArrays []*class
}

func newPlan(model *jvm.Model, settings conf.Settings, register []string) (*plan, error) {
	register = cleaned(register)
	spark := sparkRegistries[settings.Spark]()
	registry := spark.with(register)
	p := &plan{model: model, unsafeIO: settings.KryoUnsafe, references: settings.ReferenceTracking, byName: map[string]*class{}}
	for _, c := range model.Classes {
		p.add(newClass(c, registry.id(c.Name), registry.isUsers(c.Name)))
	}
	for _, c := range p.classes {
		c.watched = c.isRecord() || settings.RegistrationRequired && c.id == unregistered
		if c.id != unregistered && c.id+firstID < 0x80 && !c.watched {
			c.shortID = byte(c.id + firstID)
		}
		if c.Component != nil {
			c.component = p.classes[c.Component.ID]
		}
		if c.serializer == userFields || c.steps == nil && (c.serializer == composed || c.Kryo != nil) {
			p.planFields(c)
		}
	}
	p.plain = make([]*class, len(model.Nodes))
	for _, n := range model.Nodes {
		c := p.classes[n.Family.ID]
		if n.IsPlain() {
			p.plain[n.ID] = c
		}
		if n.Type.Class != nil && c.node == nil && !n.Composed && n.Kind != schema.Union {
			c.node = n
			p.planConstants(c)
		}
	}
	p.index(registry, spark.layouts)
	return p, p.check(register)
}

func (p *plan) add(c *class) *class {
	name := output{full: math.MaxInt}
	name.string([]byte(c.name))
	c.spelled, p.classes, p.byName[c.name] = name.buf, append(p.classes, c), c
	return c
}

func newClass(runtime *jvm.Class, id int, byUser bool) *class {
	k := runtime.Kind
	c := &class{Class: runtime, name: runtime.Name, id: id, serializer: serializerOf(runtime, byUser), isBox: k.IsPrimitive()}
	c.writesNull = k == schema.String || k == schema.Enum && runtime.User != nil || k == schema.Array || runtime.Name == "java.lang.Class"
	if c.registration, c.time = c, jvm.TimeOf(runtime, jvm.KryoSteps); runtime.Kryo != nil && (!byUser || !runtime.Kryo.ByDefault) {
		c.steps = runtime.Kryo
	}
	return c
}

// serializerOf returns a class's serializer. Chill sets up most of its own by name, and so
// replaces the one that a user's registration chose. For Nil, :: and HashMapCollision1 it only
// sets a default, and comes too late.
func serializerOf(c *jvm.Class, byUser bool) serializer {
	switch k := c.Kind; {
	case c.Form == jvm.Abstract:
		return foreign
	case c.Form == jvm.Composed:
		return composed
	case k.IsScalar():
		return scalar
	case k == schema.Object:
		return userFields
	case k == schema.Array && c.Component.Form == jvm.Primitive:
		return primitiveArray
	case k == schema.Array:
		return objectArray
	case k == schema.Tuple:
		return tupleSerializer(c)
	case c.Form == jvm.Empty && (k == schema.Option || c.IsList() && byUser):
		return singleton
	case k == schema.Option:
		return some
	case c.IsList() && byUser:
		return consFields
	case c.Form == jvm.Vector && c.Arity > 1:
		return vectorFields
	case c.Form == jvm.Collision && (k == schema.Set || byUser):
		return collisionFields
	default:
		return traversable
	}
}

func tupleSerializer(c *jvm.Class) serializer {
	switch {
	case c.Form != jvm.Specialised:
		return tuple
	case slices.Contains(c.Members, schema.Char) || slices.Contains(c.Members, schema.Boolean):
		return tupleFields
	default:
		return specialisedTuple
	}
}

// planConstants gives a class to each constant of an enum that has a body.
func (p *plan) planConstants(c *class) {
	for _, name := range c.node.Type.Class.ConstantClasses {
		constant := c
		if name != c.name {
			body, runtime := *c, *c.Class
			runtime.ID, body.name, body.Class = len(p.classes), name, &runtime
			constant = p.add(&body)
		}
		c.constants = append(c.constants, constant)
	}
}

// planFields lists what FieldSerializer writes. Kryo lists a subclass's fields before its superclass's,
// then sorts them stably by name.
func (p *plan) planFields(c *class) {
	fields := make([]field, 0, len(c.Fields))
	for i := len(c.Fields) - 1; i >= 0; i-- {
		declared := &c.Fields[i]
		f := field{Field: declared, index: i, item: declared.Item, primitive: declared.Primitive}
		switch class := p.model.Class(f.Type); {
		case f.Transient:
			continue
		case f.primitive != 0:
			if p.unsafeIO && f.item != jvm.Unused {
				f.way, f.width = asInMemory, jvm.Width(f.primitive)
				f.mask = 1<<(8*f.width) - 1
			}
		case class != nil && class.Element().Final:
			if f.final = p.classes[class.ID]; f.HoldsFreshStrings() {
				f.way = freshString
			}
		}
		fields = append(fields, f)
	}
	order.Sort(fields, func(x, y field) int { return jvm.CompareNames(x.Name, y.Name) })
	for i := len(fields) - 1; i >= 0; i-- {
		fields[i].next, c.fields = c.fields, &fields[i]
	}
}

// index makes the tables by which a stream's classes are found.
func (p *plan) index(r registry, layouts map[string]string) {
	for box, primitive := range boxes {
		if p.byName[box] != nil {
			p.byName[primitive] = p.byName[box]
		}
	}
	for id, name := range r.names {
		c := p.byName[name]
		if c == nil {
			c = p.add(newClass(&jvm.Class{ID: len(p.classes), Name: name, Form: jvm.Abstract}, id, false))
		}
		c.layout = layouts[name]
		p.byID = append(p.byID, c)
	}
	p.cons, p.pair = p.byName[jvm.Immutable+"$colon$colon"], p.byName["scala.Tuple2"]
	p.objectArrays = []*class{nil}
	for name := "[Ljava.lang.Object;"; p.byName[name] != nil; name = "[" + name {
		p.objectArrays = append(p.objectArrays, p.byName[name])
	}
}

// collisionList names the class of the list inside a Scala 2.12 collision node.
func collisionList(c *jvm.Class) string {
	if c.Kind == schema.Map {
		return jvm.Immutable + "ListMap$Node"
	}
	return jvm.Immutable + "ListSet$Node"
}

// check returns what Spark would throw before it writes the first record's first byte.
func (p *plan) check(register []string) error {
	for _, name := range slices.Concat([]string{p.model.Root.Family.Name}, register) {
		switch c := p.byName[name]; {
		case c == nil:
		case c.isRecord():
			return recordError(c)
		case c.User != nil && c.registration != c:
			return fmt.Errorf("%s is the body of an enum constant, which Kryo refuses to register; register %s instead", name, c.registration.name)
		}
	}
	return nil
}

// isRecord is false of a record without components: Kryo then asks for no field's offset.
func (c *class) isRecord() bool {
	return c.User != nil && c.User.Flavor == schema.JavaRecord && len(c.User.Fields) > 0
}

func recordError(c *class) error {
	return fmt.Errorf("%s is a Java record, and Spark's Kryo throws \"can't get field offset on a record class\"; "+
		"declare it as a class, or use Java serialization", c.name)
}
