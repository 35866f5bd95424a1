package text

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// hasInitial reports whether a field gets a value from its class's body if the records give none.
func hasInitial(f *schema.Field) bool {
	return f.InBody || f.Default != "" && !f.Type.IsRaw() && f.Owner.Flavor == schema.JavaClass && (f.Literal || isEmptyCollection(f.Type, f.Default))
}

// initial returns the value that the body of its class gives a field.
func (b *builder) initial(f *schema.Field) (record.Value, *Error) {
	t := f.Type
	if !f.Literal && f.Default == "" || f.Default == "null" && (!f.Literal || t.Kind != schema.String) {
		return record.Null, nil
	}
	v, known := b.initializer(t, f.Default, f.Literal)
	if !known && !t.IsRaw() && !f.Transient {
		return 0, errorf("%s is computed by its class, and the record does not give it; give it in the records, or leave the field out", f.ID())
	}
	if !b.initialized[f] {
		b.initialized[f] = true
		switch lacking := " where a record lacks it"; {
		case known:
			b.notes.add("Gave " + f.ID() + " its initial value" + lacking + ".")
		case t.IsRaw():
			b.notes.add("Gave " + f.ID() + " zero" + lacking + ", since it is computed. Sizes hold, except where it is written as a varint.")
		default:
			b.notes.add("Left the transient " + f.ID() + " null" + lacking + ", since it is computed. The size as objects is too small.")
		}
	}
	return v, nil
}

// initializer evaluates a literal, an empty collection, or the name of a constant or a case object.
func (b *builder) initializer(t *schema.Type, code string, isLiteral bool) (_ record.Value, known bool) {
	if !isLiteral && !t.Kind.IsScalar() && isEmptyCollection(t, code) {
		return b.batch.New(0), true
	}
	b.code = append(b.code[:0], code...)
	text, written := b.code, b.spelling
	switch {
	case isLiteral && t.Kind == schema.String:
		return b.batch.AddBytes(text), true
	case isLiteral || t.Kind.IsPrimitive():
	case nameLength(text) == len(text) && t.Class != nil:
		text = simpleName(text)
	default:
		return 0, false
	}
	b.spelling = spelling{mark: '.'}
	defer func() { b.spelling = written }()
	var v record.Value
	var fault *Error
	switch {
	case isAny(t):
		v, fault = b.anyCell(t, text)
	case t.Kind.IsPrimitive() && !isLiteral && nameLength(text) > 0 && !isBoolean(text): // Such as n or y, which pass for booleans.
		return 0, false
	case t.Kind.IsScalar():
		v, fault = b.scalar(t, text)
	default:
		v, fault = b.named(t, text)
	}
	if fault != nil {
		return 0, false
	}
	return v, true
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
