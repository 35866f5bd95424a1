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

	// A planned descriptor has its bytes up to the fields, and says how its objects are read.
	slot  int
	head  []byte
	shape shape
	// class is nil for a proxy, which stands for several.
	class *jvm.Class
	// values lists the fields of the shape itemFields, a superclass's first.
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
	// item is the index of the field's value among its object's items, or unused.
	item int
}

// unused marks a field that is always null.
const unused = -1

// value is a field as an object's data has it.
type value struct {
	item      int
	primitive schema.Kind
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

// field makes a field whose type is spelled as in a descriptor.
func (p *plan) field(name, spelled string, item int) field {
	f := field{code: spelled[0], name: name, item: item, head: appendUTF([]byte{spelled[0]}, name)}
	if jvm.KindOf(f.code) == 0 {
		if p.signatures[spelled] == nil {
			p.signatures[spelled] = &signature{[]byte(spelled), p.newSlot()}
		}
		f.signature = p.signatures[spelled]
	}
	return f
}

// describe completes a planned descriptor, or returns the earlier one of its name.
func (p *plan) describe(d descriptor, uid int64) *descriptor {
	if known := p.byName[d.name]; known != nil && known.class == d.class {
		return known
	}
	order.Sort(d.fields, func(x, y field) int {
		return cmp.Or(cmp.Compare(x.rank(), y.rank()), jvm.CompareNames(x.name, y.name))
	})
	d.head = binary.BigEndian.AppendUint64(appendUTF([]byte{tcClassDesc}, d.name), uint64(uid))
	d.head = binary.BigEndian.AppendUint16(append(d.head, d.flags), uint16(len(d.fields)))
	d.slot, p.byName[d.name] = p.newSlot(), &d
	return &d
}

func (f field) rank() int {
	if f.signature == nil {
		return 0
	}
	return 1
}

// withValues gives a descriptor the shape itemFields.
func withValues(d *descriptor) *descriptor {
	d.shape, d.values = itemFields, nil
	for level := d; level != nil; level = level.super {
		for _, f := range slices.Backward(level.fields) {
			d.values = append(d.values, value{f.item, jvm.KindOf(f.code)})
		}
	}
	slices.Reverse(d.values)
	return d
}

// equals reports whether a descriptor that was read lays out its objects as a planned one does.
// It leaves the serialVersionUID aside, since the planned one may be a stand-in.
func (d *descriptor) equals(planned *descriptor) bool {
	sameSuper := d.super == nil && planned.super == nil || d.super != nil && planned.super != nil && d.super.planned == planned.super
	return sameSuper && d.flags == planned.flags &&
		slices.EqualFunc(d.fields, planned.fields, func(x, y field) bool { return x.code == y.code && x.name == y.name })
}

func appendUTF(dst []byte, text string) []byte {
	units := jvm.AppendUnits(nil, []byte(text), true)
	return append(binary.BigEndian.AppendUint16(dst, uint16(len(units))), units...)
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
