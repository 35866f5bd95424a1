package lab

import (
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// sqlNames has the column type for each scalar that inference gives. Any other is kept as text.
var sqlNames = map[schema.Kind]string{
	schema.Boolean: "BOOLEAN", schema.Int: "INT", schema.Long: "BIGINT", schema.Double: "DOUBLE",
	schema.JavaBigDecimal: "DECIMAL(38,18)", schema.ScalaBigDecimal: "DECIMAL(38,18)",
	schema.JavaBigInteger: "DECIMAL(38,0)", schema.ScalaBigInt: "DECIMAL(38,0)",
	schema.SQLDate: "DATE", schema.LocalDate: "DATE",
	schema.Timestamp: "TIMESTAMP", schema.Instant: "TIMESTAMP", schema.LocalDateTime: "TIMESTAMP",
}

// columnsOf writes inferred types as a DataFrame's DDL. A root that is no struct is one column.
func columnsOf(root *schema.Type) string {
	if root.Kind != schema.Object && root.Kind != schema.Tuple {
		return "value " + columnType(root) + "\n"
	}
	return strings.Join(members(root, " "), ",\n") + "\n"
}

func members(t *schema.Type, between string) (list []string) {
	for i, arg := range t.Args {
		list = append(list, "_"+strconv.Itoa(i+1)+between+columnType(arg))
	}
	if t.Class != nil {
		for _, f := range t.Class.Fields {
			list = append(list, "`"+strings.ReplaceAll(f.Name, "`", "``")+"`"+between+columnType(f.Type))
		}
	}
	return list
}

func columnType(t *schema.Type) string {
	switch {
	case t.Kind == schema.Option:
		return columnType(t.Args[0])
	case t.Kind == schema.Object || t.Kind == schema.Tuple:
		return "STRUCT<" + strings.Join(members(t, ": "), ", ") + ">"
	case t.Kind.IsMap():
		return "MAP<" + columnType(t.Args[0]) + ", " + columnType(t.Args[1]) + ">"
	case t.Kind == schema.Array && t.Args[0].Kind == schema.Byte:
		return "BINARY"
	case t.Kind.IsSequence():
		return "ARRAY<" + columnType(t.Args[0]) + ">"
	case sqlNames[t.Kind] != "":
		return sqlNames[t.Kind]
	default:
		return "STRING"
	}
}
