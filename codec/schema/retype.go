package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/words"
)

// notation is how a field's source spells types.
type notation uint8

const (
	scalaNotation notation = iota
	javaNotation
	treeNotation
	ddlNotation
	structNotation
)

// CanRetype reports whether Retype can change f alone. It cannot in long a, b; nor where Scala
// infers the type.
func (f *Field) CanRetype() bool { return f.spelled != nil }

// Retype returns source with new types for these fields, and all else as it was typed. The fields
// must come from parsing that source. In Java and SQL the new types are primitives or their boxes;
// a Java getter changes with its field, and a SQL column stays as nullable as it was.
func Retype(source string, changes map[*Field]*Type) (string, error) {
	type edit struct {
		extent
		text string
	}
	var edits []edit
	for f, t := range changes {
		text := f.notation.spell(t)
		if !f.CanRetype() || text == "" {
			return "", fmt.Errorf("%s cannot be changed to %s in place", f.ID(), t)
		}
		for _, at := range f.spelled {
			edits = append(edits, edit{at, text})
		}
	}
	order.Sort(edits, func(x, y edit) int { return x.start - y.start })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.start < done || e.end > len(source) {
			return "", errors.New("the fields were not parsed from this source")
		}
		out.WriteString(source[done:e.start] + e.text)
		done = e.end
	}
	return out.String() + source[done:], nil
}

var treeNames = map[Kind]string{Boolean: "boolean", Byte: "byte", Short: "short", Int: "integer", Long: "long", Float: "float", Double: "double"}

// spell returns "" for a type that it cannot write.
func (n notation) spell(t *Type) string {
	switch {
	case n == scalaNotation:
		return t.String()
	case n == treeNotation:
		return treeNames[t.Kind]
	case n == ddlNotation && t.Kind.IsPrimitive():
		return columnTypes[t.Kind]
	case n == structNotation && t.Kind.IsPrimitive() && t.Kind != Char:
		return words.UpperFirst(treeNames[t.Kind]) + "Type"
	case n != javaNotation:
		return ""
	case t.Boxed:
		return strings.TrimPrefix(boxName(t.Kind), "java.lang.")
	case t.IsRaw():
		return strings.ToLower(scalaNames[t.Kind])
	default:
		return ""
	}
}
