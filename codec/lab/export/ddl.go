package export

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

var sqlNames = map[schema.Kind]string{
	schema.Boolean: "boolean", schema.Byte: "tinyint", schema.Short: "smallint", schema.Int: "int", schema.Long: "bigint",
	schema.Float: "float", schema.Double: "double", schema.String: "string", schema.Array: "binary",
	schema.SQLDate: "date", schema.Timestamp: "timestamp", schema.LocalDateTime: "timestamp_ntz",
}

// sqlColumns writes a class that came from a DataFrame's schema as DDL.
func sqlColumns(c *schema.Class, separator string) string {
	columns := make([]string, len(c.Fields))
	for i, f := range c.Fields {
		columns[i] = backticked(f.Name) + separator + sqlType(f.Type)
	}
	return strings.Join(columns, ", ")
}

func sqlType(t *schema.Type) string {
	switch t.Kind {
	case schema.Object:
		return "struct<" + sqlColumns(t.Class, ": ") + " >"
	case schema.Seq:
		return "array<" + sqlType(t.Args[0]) + " >"
	case schema.Map:
		return "map<" + sqlType(t.Args[0]) + ", " + sqlType(t.Args[1]) + " >"
	case schema.JavaBigDecimal:
		return fmt.Sprintf("decimal(%d, %d)", t.Precision, t.Scale)
	}
	return sqlNames[t.Kind]
}
