package parquet

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

const writeWithout = `have Spark write a sample without it, and open that: df.drop(name).sample(0.01).write.parquet("sample")`

// findColumns does what Spark does without mergeSchema, which is to look at the first file only.
func (t *table) findColumns(first *footer.Footer) (err error) {
	if json.Valid([]byte(first.SparkSchema)) {
		err = t.takeSparksColumns(first)
	} else {
		t.columns, err = membersOf(first.Layout.Root)
	}
	if err != nil {
		return err
	}
	// A partition column takes the place of one in the files.
	for _, c := range t.folder.Columns {
		if i := slices.IndexFunc(t.columns, func(other source.Column) bool { return strings.EqualFold(c.Name, other.Name) }); i >= 0 {
			t.columns[i] = c
		} else {
			t.columns = append(t.columns, c)
		}
	}
	parsed, err := schema.Parse(structOf(t.columns), "")
	if refusal := new(schema.Error); errors.As(err, &refusal) {
		return errors.New(refusal.Message) // Its line is in no text of the user's.
	}
	t.row = parsed.Root
	return checkNames(t.row)
}

func (t *table) takeSparksColumns(first *footer.Footer) error {
	declared, err := schema.JSONColumns(first.SparkSchema)
	if err != nil || len(declared) == 0 { // Spark, too, then goes by Parquet's types.
		t.columns, err = membersOf(first.Layout.Root)
		return err
	}
	for _, c := range declared {
		if c.Err != nil {
			// Only an interval is stored as a bare whole number and is none.
			n, _ := byName(slots(first.Layout.Root.Children)).find(c.Name)
			if n.Node == nil || n.Leaf < 0 || n.Repeated || n.Logical != nil || n.Physical != format.Int32 && n.Physical != format.Int64 {
				return c.Err
			}
			c.Type, _ = typeOf(n)
			t.notes = append(t.notes, fmt.Sprintf("Took the interval %s as %s, which Spark caches alike.", c.Name, c.Type))
		}
		t.columns = append(t.columns, source.Column{Name: c.Name, Type: c.Type})
	}
	return nil
}

func checkNames(t *schema.Type) error {
	inner := t.Args
	if t.Kind == schema.Object {
		seen := map[string]string{}
		for _, f := range t.Class.Fields {
			if other, taken := seen[strings.ToLower(f.Name)]; taken {
				return fmt.Errorf("the columns %s and %s differ only in case, which Spark refuses; rename one", other, f.Name)
			}
			seen[strings.ToLower(f.Name)], inner = f.Name, append(inner, f.Type)
		}
	}
	for _, item := range inner {
		if err := checkNames(item); err != nil {
			return err
		}
	}
	return nil
}

func membersOf(group *footer.Node) (members []source.Column, _ error) {
	for _, s := range slots(group.Children) {
		ddl, err := typeOf(s)
		if err != nil {
			return nil, err
		}
		members = append(members, source.Column{Name: strings.ToValidUTF8(s.Name, "\ufffd"), Type: ddl})
	}
	return members, nil
}

func structOf(members []source.Column) string {
	list := make([]string, len(members))
	for i, m := range members {
		list[i] = schema.ColumnName(m.Name) + ": " + m.Type
	}
	return "STRUCT<" + strings.Join(list, ", ") + ">"
}

// typeOf returns the type that Spark infers, in DDL.
func typeOf(s slot) (string, error) {
	f, err := s.form()
	switch {
	case err != nil:
		return "", err
	case f.kind == schema.Object:
		members, err := membersOf(s.Node)
		return structOf(members), err
	case f.kind == 0:
		t := leafType(s.Node)
		if t == nil {
			return "", refuseLeaf(s.Node)
		}
		return schema.ColumnType(t), nil
	}
	first, err := typeOf(f.items[0])
	if f.kind == schema.Seq || err != nil {
		return "ARRAY<" + first + ">", err
	}
	second, err := typeOf(f.items[1])
	return "MAP<" + first + ", " + second + ">", err
}

const mostDigits = 38

var (
	plainKinds = [...]schema.Kind{
		format.Boolean: schema.Boolean, format.Int32: schema.Int, format.Int64: schema.Long, format.Int96: schema.Timestamp,
		format.Float: schema.Float, format.Double: schema.Double, format.ByteArray: schema.Array, format.FixedLenByteArray: schema.Array,
	}
	wholeKinds = map[format.IntType]schema.Kind{
		{BitWidth: 8, IsSigned: true}: schema.Byte, {BitWidth: 16, IsSigned: true}: schema.Short,
		{BitWidth: 32, IsSigned: true}: schema.Int, {BitWidth: 64, IsSigned: true}: schema.Long,
		{BitWidth: 8}: schema.Short, {BitWidth: 16}: schema.Int, {BitWidth: 32}: schema.Long, {BitWidth: 64}: schema.JavaBigDecimal,
	}
	decimalDigits = map[format.Type]int32{format.Int32: 9, format.Int64: 18, format.ByteArray: mostDigits, format.FixedLenByteArray: mostDigits}
)

// leafType returns the type that Spark gives a leaf, or nil if it refuses it.
func leafType(n *footer.Node) *schema.Type {
	t, fits := &schema.Type{Kind: plainKinds[n.Physical]}, false
	switch logical := n.Logical.(type) {
	case nil, *format.NullType:
		fits = true
	case *format.BsonType:
		fits = n.Physical == format.ByteArray
	case *format.StringType, *format.EnumType, *format.JsonType:
		t.Kind, fits = schema.String, n.Physical == format.ByteArray
	case *format.DateType:
		t.Kind, fits = schema.SQLDate, n.Physical == format.Int32
	case *format.IntType:
		if t.Kind = wholeKinds[*logical]; t.Kind == schema.JavaBigDecimal {
			t.Precision = wholeDigits[schema.Long]
		}
		fits = t.Kind != 0 && (n.Physical == format.Int32 && logical.BitWidth < 64 || n.Physical == format.Int64 && logical.BitWidth == 64)
	case *format.DecimalType:
		t = &schema.Type{Kind: schema.JavaBigDecimal, Precision: int(logical.Precision), Scale: int(logical.Scale)}
		fits = logical.Precision >= 1 && logical.Precision <= decimalDigits[n.Physical] && t.Scale >= 0 && t.Scale <= t.Precision
	case *format.TimestampType:
		if t.Kind = schema.Timestamp; !logical.IsAdjustedToUTC {
			t.Kind = schema.LocalDateTime
		}
		fits = n.Physical == format.Int64 && timeUnit(n) >= time.Microsecond
	}
	if !fits {
		return nil
	}
	if t.Kind == schema.Array {
		t.Args = []*schema.Type{{Kind: schema.Byte}}
	}
	return t
}

// timeUnit is 0 for what is no timestamp.
func timeUnit(n *footer.Node) time.Duration {
	if t, ok := n.Logical.(*format.TimestampType); ok && t.Unit.Value != nil {
		return t.Unit.Value.Duration()
	}
	return 0
}

func refuseLeaf(n *footer.Node) error {
	what, remedy := fmt.Sprintf("%v (%v)", n.Physical, n.Logical), ""
	switch n.Logical.(type) {
	case *format.TimestampType:
		if timeUnit(n) == time.Nanosecond {
			what, remedy = "a timestamp in nanoseconds", `write it in microseconds, as pandas does with to_parquet(path, coerce_timestamps="us", allow_truncated_timestamps=True)`
		}
	case *format.TimeType:
		what = "a time of day"
	case *format.DecimalType:
		remedy = fmt.Sprintf("write it with at most %d digits", mostDigits)
	}
	return fmt.Errorf("column %s is %s, which Spark refuses; %s", n.Path(), what, cmp.Or(remedy, "write it as a string or a number"))
}

// names finds a group's fields as Spark does, whatever their case.
type names map[string][]slot

func byName(fields []slot) names {
	all := make(names, len(fields))
	for _, f := range fields {
		key := strings.ToLower(strings.ToValidUTF8(f.Name, "\ufffd"))
		all[key] = append(all[key], f)
	}
	return all
}

// find returns a slot without a Node if there is no such field.
func (n names) find(name string) (slot, error) {
	switch found := n[strings.ToLower(name)]; len(found) {
	case 0:
		return slot{}, nil
	case 1:
		return found[0], nil
	default:
		return slot{}, fmt.Errorf("the columns %s and %s differ only in case, which Spark refuses; rename one", found[0].Path(), found[1].Path())
	}
}
