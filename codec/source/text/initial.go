package text

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// hasInitial reports whether a field gets a value from its class's body if the records give none.
func hasInitial(f *schema.Field) bool {
	return f.InBody || f.Default != "" && f.Owner.Flavor == schema.JavaClass && isEmptyCollection(f.Type, f.Default)
}

// initial returns the value that the body of its class gives a field.
func (b *builder) initial(f *schema.Field) (record.Value, *Error) {
	if !f.Literal && f.Default == "" {
		return record.Null, nil
	}
	v, known := b.initializer(f)
	if !known {
		return b.computed(f)
	}
	b.noteInitial(f, "Gave %s its initial value where a record lacks it.")
	return v, nil
}

// computed stands in for a value that only running the class would give, where no size hangs on it.
func (b *builder) computed(f *schema.Field) (record.Value, *Error) {
	switch {
	case f.Type.IsRaw():
		b.noteInitial(f, "Gave %s zero where a record lacks it, since it is computed. Sizes hold, except where it is written as a varint.")
	case f.Transient:
		b.noteInitial(f, "Left the transient %s null where a record lacks it, since it is computed. The size as objects is too small.")
	default:
		return 0, errorf("%s is computed by its class, and the record does not give it; give it in the records, or leave the field out", f.ID())
	}
	return record.Null, nil
}

func (b *builder) noteInitial(f *schema.Field, format string) {
	if !b.initialized[f] {
		b.initialized[f] = true
		b.notes.add(fmt.Sprintf(format, f.ID()))
	}
}

// initializer evaluates a literal, an empty collection, or the name of a constant or a case object.
func (b *builder) initializer(f *schema.Field) (v record.Value, known bool) {
	t := f.Type
	b.code = append(b.code[:0], f.Default...)
	var fault *Error
	switch {
	case f.Literal:
		mark := b.mark
		b.mark = '.'
		v, fault = b.scalar(t, b.code)
		b.mark = mark
	case isEmptyCollection(t, f.Default):
		v = b.batch.New(0)
	case t.Class == nil || nameLength(b.code) < len(b.code) || !isClassName(b.code):
		return 0, false
	case t.Kind == schema.Enum:
		v, fault = b.constant(t.Class, simpleName(b.code))
	default:
		v, fault = b.named(t, simpleName(b.code))
	}
	return v, fault == nil
}

var collectionNames = []string{"Seq", "List", "Vector", "Buffer", "Set", "Map", "Array", "Queue", "Deque", "Iterable"}

// isEmptyCollection recognizes such as Nil, None, Map.empty[K, V], ArrayBuffer() and new ArrayList<>().
func isEmptyCollection(t *schema.Type, code string) bool {
	code, built := strings.CutPrefix(code, "new ")
	code, called := strings.CutSuffix(code, "()")
	if open := strings.IndexAny(code, "[<"); open >= 0 {
		if strings.Contains(code, "].") || !strings.HasSuffix(code, "]") && !strings.HasSuffix(code, ">") {
			return false
		}
		code = code[:open]
	}
	code, empty := strings.CutSuffix(strings.TrimSpace(code), ".empty")
	name := code[strings.LastIndexByte(code, '.')+1:]
	switch {
	case strings.ContainsAny(code, "( ") || name == "":
		return false
	case t.Kind == schema.Option:
		return name == "None" || name == "Option" && empty
	case !t.Kind.IsSequence() && !t.Kind.IsMap():
		return false
	}
	for _, ending := range collectionNames {
		if strings.HasSuffix(name, ending) {
			return (built || called || empty) && name[0] >= 'A' && name[0] <= 'Z'
		}
	}
	return name == "Nil"
}
