package schema

import (
	"strings"
)

var scalaNames = [...]string{
	Boolean: "Boolean", Byte: "Byte", Short: "Short", Char: "Char", Int: "Int", Long: "Long", Float: "Float", Double: "Double",
	String: "String", JavaBigDecimal: "java.math.BigDecimal", ScalaBigDecimal: "BigDecimal",
	JavaBigInteger: "java.math.BigInteger", ScalaBigInt: "BigInt", UUID: "java.util.UUID",
	UtilDate: "java.util.Date", SQLDate: "java.sql.Date", Timestamp: "java.sql.Timestamp",
	Instant: "java.time.Instant", LocalDate: "java.time.LocalDate", LocalDateTime: "java.time.LocalDateTime",
	Tuple: "Tuple1", Option: "Option", Array: "Array",
}

// suffixes turns the name of an object into that of a type.
var suffixes = map[Flavor]string{Module: ".type", Enumeration: ".Value"}

// String spells t in Scala's notation, for messages.
func (t *Type) String() string {
	return t.spell(func(t *Type) string {
		if t.Class != nil {
			return t.Class.Title() + suffixes[t.Class.Flavor]
		}
		return t.libraryName()
	})
}

func (t *Type) libraryName() string {
	switch {
	case t.Boxed:
		return boxName(t.Kind)
	case t.Name != "":
		return t.Name
	default:
		return scalaNames[t.Kind]
	}
}

func (t *Type) spell(name func(*Type) string) string {
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.spell(name)
	}
	switch {
	case len(args) == 0 || t.Kind == Union:
		return name(t)
	case t.Kind == Tuple && len(args) > 1:
		return "(" + strings.Join(args, ", ") + ")"
	default:
		return name(t) + "[" + strings.Join(args, ", ") + "]"
	}
}
