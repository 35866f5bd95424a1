package text

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// layout says which fields of a class the records name, and which they may omit.
type layout struct {
	class *schema.Class
	// orders has the ways in which values without names can fill the class, the fullest first.
	orders []order
	// parameters counts the fields that are in no body.
	parameters int
	// copies lists the fields that take another's value, unless the records give them one.
	copies []fieldCopy
}

// order is the fields that a row of values fills.
type order struct {
	members []int
	matches []matchQuality
}

// omission is a set of reasons for which a row of values may skip a field.
type omission uint8

const (
	omitLazy omission = 1 << iota
	omitBody
	omitTransient
	omitLeftOut
	omitAll = 1<<iota - 1
)

func omissionOf(f *schema.Field) (o omission) {
	for i, holds := range [...]bool{f.Flags != nil, (f.InBody || f.Same != nil) && f.Flags == nil, f.Transient, f.LeftOut} {
		if holds {
			o |= 1 << i
		}
	}
	return o
}

func newLayout(c *schema.Class) *layout {
	l := &layout{class: c, copies: copiesOf(c)}
	var present omission
	for _, f := range c.Fields {
		if present |= omissionOf(f); omissionOf(f)&(omitLazy|omitBody) == 0 && !f.Synthetic {
			l.parameters++
		}
	}
	for omitted := omission(0); omitted <= omitAll; omitted++ {
		// Lazy vals stand in the body too.
		if omitted&^present == 0 && (omitted&omitBody == 0 || present&^omitted&omitLazy == 0) {
			l.orders = append(l.orders, newOrder(c, omitted))
		}
	}
	return l
}

// newOrder follows the fields, or a case class's parameters if it has no others. They may be inherited.
func newOrder(c *schema.Class, omitted omission) order {
	o := order{matches: make([]matchQuality, len(c.Fields))}
	for i, f := range c.Fields {
		if isNamed(f) && omissionOf(f)&omitted == 0 {
			o.members, o.matches[i] = append(o.members, i), matchedExactly
		}
	}
	if c.Super == nil || len(c.Super.Fields) == 0 {
		return o
	}
	var parameters []int
	for _, f := range c.Parameters {
		if i := slices.Index(c.Fields, f); o.matches[i] != unmatched {
			parameters = append(parameters, i)
		}
	}
	if len(parameters) == len(o.members) {
		o.members = parameters
	}
	return o
}

func (b *builder) layoutOf(c *schema.Class) *layout {
	if b.latest != nil && b.latest.class == c {
		return b.latest
	}
	l := b.layouts[c]
	if l == nil {
		l = newLayout(c)
		b.layouts[c] = l
	}
	b.latest = l
	return l
}

// taking returns the order for n values, or nil.
func (l *layout) taking(n int) *order {
	for i := range l.orders {
		if len(l.orders[i].members) == n {
			return &l.orders[i]
		}
	}
	return nil
}

// width is the most values that the class takes.
func (l *layout) width() int { return len(l.orders[0].members) }

// fillInOrder builds an object of the values that item gives for its positions.
func (b *builder) fillInOrder(t *schema.Type, o *order, item func(position int, f *schema.Field) (record.Value, *Error)) (record.Value, *Error) {
	if b.batch.Footprint() > MaxRecordFootprint {
		return 0, recordTooLarge()
	}
	v := b.batch.New(len(t.Class.Fields))
	for position, member := range o.members {
		value, fault := item(position, t.Class.Fields[member])
		if fault != nil {
			return 0, fault.withinMember(t, member)
		}
		b.batch.Set(v, member, value)
	}
	if len(o.members) == len(o.matches) {
		return v, nil
	}
	return v, b.complete(t, v, o.matches)
}

// force sets the bit which says that a lazy val has its value.
func (b *builder) force(c *schema.Class, v record.Value, lazy *schema.Field) {
	i := slices.Index(c.Fields, lazy.Flags)
	flags := b.batch.Item(v, i).Int() | 1<<lazy.Flag
	if k := lazy.Flags.Type.Kind; k != schema.Boolean {
		flags = flags << (64 - integerBits[k]) >> (64 - integerBits[k])
	}
	b.batch.Set(v, i, record.Int(flags))
}
