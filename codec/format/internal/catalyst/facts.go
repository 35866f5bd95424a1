package catalyst

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func assumptions(classes map[string]bool) []string {
	if len(classes) == 0 {
		return nil
	}
	return []string{"Encoders.bean needs a public class with public getters. These bytes take " +
		jvm.Some(slices.Sorted(maps.Keys(classes))) + " to be so, with a getter for each field that is not transient if none is declared."}
}

// Facts returns what holds of both formats.
func (t *Table) Facts() wire.Facts {
	// What a JVM's serializer says of hash order holds here too; what it says of losses does not.
	order := t.model.Facts(func(*schema.Field) string { return "" }).Notes
	unsettled := t.insideLossyKeys()
	return wire.Facts{Notes: slices.Concat(t.notes, order), Definition: t.definition(), Loses: func(at record.Place) string {
		if reason := t.loses(at.Field, at.Type); reason != "" || !unsettled[at.Type] {
			return reason
		}
		return "it belongs to a set or map whose keys may change, so the entries that come back are not those that went in"
	}}
}

func (t *Table) loses(f *schema.Field, typ *schema.Type) string {
	if reason := t.dropped[f]; reason != "" {
		return reason
	}
	overflow := ""
	if !t.ansi {
		overflow = ", and one that does not fit becomes null"
	}
	switch typ.Kind {
	case schema.Option:
		return "a column has one way to say that nothing is there, so null, Some(null) and Some(None) come back as None"
	case schema.String:
		return "UTF-8 cannot hold half of a surrogate pair, which comes back as a question mark"
	case schema.JavaBigDecimal, schema.ScalaBigDecimal:
		precision, scale := typ.Digits()
		return fmt.Sprintf("its column is decimal(%d,%d), so a value is rounded or padded to %[2]d places%s", precision, scale, overflow)
	case schema.JavaBigInteger, schema.ScalaBigInt:
		if !t.ansi {
			return "its column is decimal(38,0), so a value of more than 38 digits becomes null"
		}
	case schema.Timestamp, schema.Instant, schema.LocalDateTime:
		return "a timestamp counts microseconds, so anything finer is cut off"
	case schema.Temporal:
		return "an interval counts a Duration's microseconds or a Period's months, so finer digits and days are cut off, and 12 months become a year"
	case schema.Enum:
		if typ.Class.Flavor == schema.Enumeration {
			return "a value is stored by its name, so of two with one name the first comes back"
		}
	case schema.Union:
		if !isVector(typ) {
			return "only the columns of " + typ.String() + " are stored, so a subclass comes back as that class, without its own fields"
		}
	case schema.SQLDate:
		return "java.sql has no dates from 5 to 14 October 1582, and moves them ten days on"
	}
	return ""
}

// insideLossyKeys returns the places in sets and maps whose keys may come back changed, and then
// pair up with other entries.
func (t *Table) insideLossyKeys() map[*schema.Type]bool {
	lossy := t.model.Containing(func(n *jvm.Node) bool { return t.loses(n.Field, n.Type) != "" })
	inside := map[*schema.Type]bool{}
	var mark func(*jvm.Node)
	mark = func(n *jvm.Node) {
		for _, item := range n.Items {
			if !inside[item.Type] {
				inside[item.Type] = true
				mark(item)
			}
		}
	}
	for _, n := range t.model.Nodes {
		if (n.Kind.IsSet() || n.Kind.IsMap()) && lossy[n.Items[0].ID] {
			mark(n)
		}
	}
	return inside
}

var typeNames = [...]string{
	Boolean: "boolean", Byte: "byte", Short: "short", Int: "integer", Long: "long", Float: "float", Double: "double",
	Date: "date", Timestamp: "timestamp", TimestampNTZ: "timestamp_ntz", String: "string", Binary: "binary",
	DayTime: "interval day to second", YearMonth: "interval year to month", Struct: "struct", Array: "array", Map: "map",
}

// String names the type as printSchema does.
func (t *Type) String() string {
	if t.vectors != nil {
		return "vector"
	}
	if t.precision > 0 {
		return fmt.Sprintf("decimal(%d,%d)", t.precision, t.scale)
	}
	return typeNames[t.Kind]
}

var simpleNames = map[Kind]string{Byte: "tinyint", Short: "smallint", Int: "int", Long: "bigint"}

// Simple names the type as Spark's simpleString does, in about so many bytes at most.
func (t *Type) Simple(room int) string {
	if t.Kind < Struct || t.vectors != nil {
		return cmp.Or(simpleNames[t.Kind], t.String())
	}
	list := ""
	for _, f := range t.inner() {
		if len(list) >= room {
			list += ",…"
			break
		}
		if list += ","; t.Kind == Struct {
			list += f.Name + ":"
		}
		list += f.Type.Simple(room - len(list) - len("struct<>"))
	}
	return t.String() + "<" + strings.TrimPrefix(list, ",") + ">"
}

// definition returns what printSchema would print.
func (t *Table) definition() string {
	const mostBytes = 1 << 20
	var tree strings.Builder
	var branch func(parent Kind, fields []Field, margin string)
	branch = func(parent Kind, fields []Field, margin string) {
		for i := 0; i < len(fields) && tree.Len() < mostBytes; i++ {
			f := fields[i]
			fmt.Fprintf(&tree, "%s-- %s: %s", margin, f.Name, f.Type)
			if flag := nullFlags[parent]; parent != Map || i > 0 {
				fmt.Fprintf(&tree, " (%s = %t)", flag, f.Type.nullable())
			}
			tree.WriteByte('\n')
			branch(f.Type.Kind, f.Type.inner(), margin+"    |")
		}
	}
	tree.WriteString("root\n")
	if branch(Struct, t.Columns, " |"); tree.Len() >= mostBytes {
		tree.WriteString("(cut short)\n")
	}
	return tree.String()
}

var nullFlags = map[Kind]string{Struct: "nullable", Array: "containsNull", Map: "valueContainsNull"}
