package text

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// fieldCopy is a field that a constructor fills with another's value, by their indexes.
type fieldCopy struct{ to, from int }

// copiesOf also takes a hidden field to have the value of the one that hides it, as an override val
// is passed up to its parent.
func copiesOf(c *schema.Class) (copies []fieldCopy) {
	for i, f := range c.Fields {
		from := f.Same
		if name, hidden := strings.CutPrefix(f.Name, "super."); from == nil && hidden && f.InBody && !f.Literal && f.Flags == nil && !isEmptyCollection(f.Type, f.Default) {
			name = name[strings.LastIndexByte(name, '.')+1:]
			if hider := slices.IndexFunc(c.Fields, func(f *schema.Field) bool { return f.Name == name }); hider >= 0 {
				from = c.Fields[hider]
			}
		}
		if from != nil && !f.LeftOut && !from.LeftOut {
			copies = append(copies, fieldCopy{i, slices.Index(c.Fields, from)})
		}
	}
	return copies
}

// source returns the field whose value one that is not given takes, or -1. A given copy tells its original.
func (l *layout) source(c *schema.Class, member int, matches []matchQuality) int {
	for _, pair := range l.copies {
		if pair.to == member {
			return pair.from
		}
		if pair.from == member && matches[pair.to] != unmatched && c.Fields[pair.to].Same != nil {
			return pair.to
		}
	}
	return -1
}

// fillCopies comes after all the other fields have their values.
func (b *builder) fillCopies(t *schema.Type, v record.Value, l *layout, matches []matchQuality) *Error {
	fields := t.Class.Fields
	for _, pair := range l.copies {
		if matches[pair.from] == unmatched && matches[pair.to] != unmatched && fields[pair.to].Same != nil {
			b.batch.Set(v, pair.from, b.batch.Item(v, pair.to))
		}
	}
	for _, pair := range l.copies {
		if matches[pair.to] != unmatched {
			continue
		}
		item, fits := b.batch.Item(v, pair.from), true
		if to := fields[pair.to]; to.Same == nil || !isNamed(to) {
			item, fits = b.widen(fields[pair.from].Type, fields[pair.to].Type, item)
		}
		if fits && fields[pair.to].Same == nil {
			b.noteInitial(fields[pair.to], "Gave %s the value of the field that hides it, where a record lacks it.")
		}
		if !fits {
			var fault *Error
			if item, fault = b.computed(fields[pair.to]); fault != nil {
				return fault.withinMember(t, pair.to)
			}
		}
		b.batch.Set(v, pair.to, item)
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
