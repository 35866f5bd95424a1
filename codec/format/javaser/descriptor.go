package javaser

import (
	"cmp"
	"crypto/sha1"
	"encoding/binary"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// descriptor is a classDesc: one that is planned, or one that was read from a stream.
type descriptor struct {
	name  string
	flags byte
	// fields is in stream order: the primitives, then the objects, each sorted by name.
	fields []field
	super  *descriptor

	// A planned descriptor has its bytes up to the fields, and its class.
	slot  int
	head  []byte
	class *jvm.Class
	// values lists the fields of an object of this very class, a superclass's first.
	values []value
	// constants and ordinals have an enum's constants, by number and by name.
	constants [][]byte
	ordinals  map[string]int

	// planned is, for a descriptor that was read, the planned one that it equals, if any.
	planned *descriptor
	// above is the nearest superclass that has any data in the stream.
	above *descriptor
}

type field struct {
	code      byte
	name      string
	signature *signature // nil for a primitive
	head      []byte
	// index is the field's among jvm.Class.Fields.
	index int
}

// value is a field as an object's data has it.
type value struct {
	item      int
	primitive schema.Kind
	// inRun marks an item that is a primitive or a fresh String, which have a short way.
	inRun bool
}

// signature is the type of an object field. The JVM interns it, so a stream has it once.
type signature struct {
	text []byte
	slot int
}

func (p *plan) newSlot() int {
	p.slots++
	return p.slots - 1
}

func (p *plan) field(declared jvm.Field, index int) field {
	spelled := declared.Signature()
	f := field{code: spelled[0], name: declared.Name, index: index, head: appendUTF([]byte{spelled[0]}, declared.Name)}
	if declared.Primitive == 0 {
		if p.signatures[spelled] == nil {
			p.signatures[spelled] = &signature{[]byte(spelled), p.newSlot()}
		}
		f.signature = p.signatures[spelled]
	}
	return f
}

// bigIntegerFields are those that BigInteger declares for streams, in place of its own.
var bigIntegerFields = []jvm.Field{
	{Name: "bitCount", Type: "I", Primitive: schema.Int}, {Name: "bitLength", Type: "I", Primitive: schema.Int},
	{Name: "firstNonzeroByteNum", Type: "I", Primitive: schema.Int}, {Name: "lowestSetBit", Type: "I", Primitive: schema.Int},
	{Name: "signum", Type: "I", Primitive: schema.Int}, {Name: "magnitude", Type: "[B"},
}

// describe returns the one planned descriptor of a class.
func (p *plan) describe(c *jvm.Class) *descriptor {
	if known := p.descriptors[c]; known != nil {
		return known
	}
	d := &descriptor{name: c.Name, flags: flagsOf(c), slot: p.newSlot(), class: c}
	if p.descriptors[c] = d; p.byName[c.Name] == nil || c.User != nil { // the user's hides a library's of its name
		p.byName[c.Name] = d
	}
	if c.Super != nil && c.Super.Serializable {
		d.super = p.describe(c.Super)
	}
	switch {
	case d.flags&scEnum != 0 && c.User != nil:
		d.ordinals = map[string]int{}
		for ordinal, name := range c.User.Constants {
			d.ordinals[name], d.constants = ordinal, append(d.constants, []byte(name))
		}
	case c.Kind == schema.JavaBigInteger:
		for _, f := range bigIntegerFields {
			d.fields = append(d.fields, p.field(f, 0))
		}
	case d.flags&(scSerializable|scEnum) == scSerializable && c.Kind != schema.String:
		d.fields = make([]field, 0, len(c.Fields)-c.Inherited())
		for i := c.Inherited(); i < len(c.Fields); i++ {
			if !c.Fields[i].Transient {
				d.fields = append(d.fields, p.field(c.Fields[i], i))
			}
		}
	}
	order.Sort(d.fields, func(x, y field) int { return cmp.Or(cmp.Compare(x.rank(), y.rank()), jvm.CompareNames(x.name, y.name)) })
	d.head = binary.BigEndian.AppendUint64(appendUTF([]byte{tcClassDesc}, d.name), uint64(uidOf(c)))
	d.head = binary.BigEndian.AppendUint16(append(d.head, d.flags), uint16(len(d.fields)))
	d.listValues()
	return d
}

func flagsOf(c *jvm.Class) byte {
	const enum = "java.lang.Enum"
	switch {
	case c.Name == enum || c.Super != nil && c.Super.Name == enum:
		return scSerializable | scEnum
	case c.Externalizable:
		return scExternalizable | scBlockData
	case c.WritesObject:
		return scSerializable | scWriteMethod
	case c.Serializable:
		return scSerializable
	}
	return 0
}

func uidOf(c *jvm.Class) int64 {
	switch user := c.Element().User; {
	case c.Component != nil:
		return derivedUID(c.Name, user == nil || user.PublicFlag)
	case !c.Serializable:
		return 0
	case c.DerivesUID:
		return derivedUID(c.Name, true)
	}
	return c.UID
}

func (f field) rank() int {
	if f.signature == nil {
		return 0
	}
	return 1
}

// listValues goes by the class's own view of the fields that it inherits, which a specialised one leaves null.
func (d *descriptor) listValues() {
	for level := d; level != nil; level = level.super {
		d.values = slices.Grow(d.values, len(level.fields))
		for _, f := range slices.Backward(level.fields) {
			declared, k := &d.class.Fields[f.index], jvm.KindOf(f.code)
			d.values = append(d.values, value{declared.Item, k, k != 0 && declared.Item != jvm.Unused || declared.HoldsFreshStrings()})
		}
	}
	slices.Reverse(d.values)
}

// equals reports whether a descriptor that was read lays out its objects as a planned one does.
// It leaves the serialVersionUID aside, since the planned one may be a stand-in.
func (d *descriptor) equals(planned *descriptor) bool {
	sameSuper := d.super == nil && planned.super == nil || d.super != nil && planned.super != nil && d.super.planned == planned.super
	return sameSuper && d.flags == planned.flags &&
		slices.EqualFunc(d.fields, planned.fields, func(x, y field) bool { return x.code == y.code && x.name == y.name })
}

func appendUTF(dst []byte, text string) []byte {
	const length = 2
	start := len(dst)
	dst = jvm.AppendUnits(append(slices.Grow(dst, length+len(text)), 0, 0), []byte(text), true)
	binary.BigEndian.PutUint16(dst[start:], uint16(len(dst)-start-length))
	return dst
}

// derivedUID is the specification's default serialVersionUID for a class that has no members.
// That makes it exact for an array, and a stand-in for any other class.
func derivedUID(name string, public bool) int64 {
	const publicFlag, finalAndAbstract = 0x001, 0x410
	modifiers := uint32(finalAndAbstract)
	if public {
		modifiers |= publicFlag
	}
	digest := sha1.Sum(binary.BigEndian.AppendUint32(appendUTF(nil, name), modifiers))
	return int64(binary.LittleEndian.Uint64(digest[:]))
}
