package text

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// layout says which fields of a class the records name, and which they may omit.
type layout struct {
	// orders has the ways in which values without names can fill the class, the fullest first.
	orders []order
	// parameters counts the fields that are in no body.
	parameters int
	// overrider is nil unless two fields share a name. Then it has, for each field, the last of its
	// name, which is the one that the records fill.
	overrider []int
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
	for i, holds := range [...]bool{f.Flags != nil, f.InBody && f.Flags == nil, f.Transient, f.LeftOut} {
		if holds {
			o |= 1 << i
		}
	}
	return o
}

func newLayout(c *schema.Class) *layout {
	l, last := new(layout), make(map[string]int, len(c.Fields))
	var present omission
	for i, f := range c.Fields {
		last[f.Name], present = i, present|omissionOf(f)
	}
	if len(last) < len(c.Fields) {
		for _, f := range c.Fields {
			l.overrider = append(l.overrider, last[f.Name])
		}
	}
	for omitted := omission(0); omitted <= omitAll; omitted++ {
		// Lazy vals stand in the body too.
		if omitted&^present != 0 || omitted&omitBody != 0 && present&^omitted&omitLazy != 0 {
			continue
		}
		o := order{matches: make([]matchQuality, len(c.Fields))}
		for i, f := range c.Fields {
			if !f.Synthetic && !l.isOverridden(i) && omissionOf(f)&omitted == 0 {
				o.members, o.matches[i] = append(o.members, i), matchedExactly
			}
		}
		l.orders = append(l.orders, o)
	}
	for _, member := range l.orders[0].members {
		if omissionOf(c.Fields[member])&(omitLazy|omitBody) == 0 {
			l.parameters++
		}
	}
	return l
}

func (b *builder) layoutOf(c *schema.Class) *layout {
	l := b.layouts[c]
	if l == nil {
		l = newLayout(c)
		b.layouts[c] = l
	}
	return l
}

func (l *layout) isOverridden(member int) bool {
	return l.overrider != nil && l.overrider[member] != member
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

// fillOverridden gives each overridden field the value of its overrider, which a constructor passes
// up. A val in a body keeps its own literal.
func (b *builder) fillOverridden(t *schema.Type, v record.Value, l *layout) *Error {
	fields := t.Class.Fields
	for i, last := range l.overrider {
		f := fields[i]
		if last == i || f.Synthetic || f.Flags != nil || f.LeftOut || fields[last].LeftOut {
			continue
		}
		item, fits := b.widen(fields[last].Type, f.Type, b.batch.Item(v, last))
		var fault *Error
		if f.InBody && f.Literal {
			item, fault = b.initial(f)
		} else if !fits {
			fault = errorf("%s declares the field as %s, which cannot hold this %s; leave the field out", f.Owner.Title(), aType(f.Type), fields[last].Type)
		}
		if fault != nil {
			return fault.withinMember(t, i)
		}
		b.batch.Set(v, i, item)
	}
	return nil
}

// widen returns a value as one of a supertype.
func (b *builder) widen(from, to *schema.Type, v record.Value) (_ record.Value, fits bool) {
	if from.Class != nil && from.Class == to.Class && from.Kind == to.Kind {
		return v, true
	}
	switch from, v = b.batch.Open(from, v); {
	case v == record.Null && !from.IsRaw():
		return v, !to.IsRaw()
	case to.Kind == schema.Union:
		for i, variant := range to.Args {
			if isOfClass(from, variant) {
				v, fits = b.widen(from, variant, v)
				return b.batch.AddVariant(i, v), fits
			}
		}
		return 0, false
	case !isOfClass(from, to):
		return 0, false
	case from.IsRaw() && to.Boxed:
		return b.batch.Add(v), true
	case from.Boxed && to.IsRaw():
		return b.batch.Item(v, 0), true
	case from.Kind.IsScalar() || from.Class != nil && from.Class == to.Class:
		return v, true
	}
	widened := b.batch.New(v.Len())
	for i := range v.Len() {
		item, fits := b.widen(from.Item(i), to.Item(i), b.batch.Item(v, i))
		if !fits {
			return 0, false
		}
		b.batch.Set(widened, i, item)
	}
	return widened, true
}

// isOfClass reports whether two types have one shape, whatever they hold.
func isOfClass(a, b *schema.Type) bool {
	return a.Kind == b.Kind && len(a.Args) == len(b.Args) && (a.Class == nil || a.Class.Name == b.Class.Name) &&
		(a.Kind != schema.Temporal || a.Runtime == b.Runtime)
}
