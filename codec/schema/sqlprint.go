package schema

import (
	"strconv"
	"strings"
)

// columnTypes has the DDL for each kind of scalar that a column can be.
var columnTypes = map[Kind]string{
	Boolean: "BOOLEAN", Byte: "TINYINT", Short: "SMALLINT", Int: "INT", Long: "BIGINT", Float: "FLOAT", Double: "DOUBLE",
	JavaBigInteger: "DECIMAL(38,0)", ScalaBigInt: "DECIMAL(38,0)",
	SQLDate: "DATE", LocalDate: "DATE", Timestamp: "TIMESTAMP", Instant: "TIMESTAMP", LocalDateTime: "TIMESTAMP_NTZ",
}

// ColumnName writes a column's name as DDL has it, in backticks unless it is a plain word.
func ColumnName(name string) string {
	if name != "" && (name[0] < '0' || name[0] > '9') && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	}) {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

// DDL writes a root as a DataFrame's schema, a column a line. One that is no struct is one column.
func DDL(root *Type) string {
	if root.Kind != Object && root.Kind != Tuple {
		return "value " + ColumnType(root) + "\n"
	}
	return strings.Join(members(root, " "), ",\n") + "\n"
}

// ColumnType writes a type in DDL. A scalar that Spark SQL has no type for is kept as text. The
// type must not recur.
func ColumnType(t *Type) string {
	switch {
	case t.Kind == Option:
		return ColumnType(t.Args[0])
	case t.Kind == Object || t.Kind == Tuple:
		return "STRUCT<" + strings.Join(members(t, ": "), ", ") + ">"
	case t.Kind.IsMap():
		return "MAP<" + ColumnType(t.Args[0]) + ", " + ColumnType(t.Args[1]) + ">"
	case t.Kind == Array && t.Args[0].Kind == Byte:
		return "BINARY"
	case t.Kind.IsSequence():
		return "ARRAY<" + ColumnType(t.Args[0]) + ">"
	case t.Kind == JavaBigDecimal || t.Kind == ScalaBigDecimal:
		precision, scale := t.Digits()
		return "DECIMAL(" + strconv.Itoa(precision) + "," + strconv.Itoa(scale) + ")"
	case columnTypes[t.Kind] != "":
		return columnTypes[t.Kind]
	default:
		return "STRING"
	}
}

func members(t *Type, between string) (list []string) {
	for i, arg := range t.Args {
		list = append(list, "_"+strconv.Itoa(i+1)+between+ColumnType(arg))
	}
	if t.Class != nil {
		for _, f := range t.Class.Fields {
			list = append(list, ColumnName(f.Name)+between+ColumnType(f.Type))
		}
	}
	return list
}
