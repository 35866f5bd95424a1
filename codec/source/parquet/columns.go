package parquet

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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
