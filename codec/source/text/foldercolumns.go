package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/folder"
)

// division says which members of a root the parts hold, and which the names of their folders.
type division struct {
	root *schema.Type
	// stored is the root less the members that are partition columns. It may be the root itself.
	stored *schema.Type
	// members has the root's member for each of stored's.
	members []int
	// columns has one for each partition column, without a type if that is left out.
	columns []column
}

// divide finds a class's fields by name. A tuple takes the partition columns as its last members,
// if it is that much wider than the table.
func (f *Folder) divide(root *schema.Type) division {
	d := division{root: root, stored: root, columns: make([]column, len(f.listing.Columns))}
	taken := map[int]bool{}
	for i, c := range f.listing.Columns {
		member := -1
		if root.Kind == schema.Object {
			member, _ = newNames(root.Class).find([]byte(c.Name))
		} else if root.Kind == schema.Tuple && f.model != nil && len(root.Args) == f.model.width+len(d.columns) {
			member = f.model.width + i
		}
		if member >= 0 && !taken[member] {
			d.columns[i], taken[member] = newColumn(root, member), true
		}
	}
	if len(taken) == 0 {
		return d
	}
	for member := range members(root) {
		if !taken[member] {
			d.members = append(d.members, member)
		}
	}
	stored := *root
	if d.stored = &stored; root.Kind == schema.Tuple {
		stored.Args = root.Args[:len(d.members)]
		return d
	}
	class := *root.Class
	class.Fields, class.Parameters, stored.Class = nil, nil, &class
	for _, member := range d.members {
		class.Fields = append(class.Fields, root.Class.Fields[member])
	}
	for _, parameter := range root.Class.Parameters {
		if slices.Contains(class.Fields, parameter) {
			class.Parameters = append(class.Parameters, parameter)
		}
	}
	return d
}

// values reads a part's partition columns as cells, or else as Spark reads a name such as 7d.
func (d division) values(b *builder, p folder.Part) ([]record.Value, *Error) {
	values := make([]record.Value, len(d.columns))
	for i, c := range d.columns {
		var fault *Error
		switch v := p.Values[i]; {
		case c.t == nil:
		case v.Null && c.t.IsRaw():
			fault = noValue(c.t, "the folder's name stands for null")
		case v.Null:
			values[i] = b.absent(c.t)
		case c.special != nil:
			values[i], fault = b.memberCell(c.special, []byte(v.Text))
		default:
			if values[i], fault = b.cell(c.t, []byte(v.Text)); fault != nil {
				if value, err := v.Add(b.batch, c.t); err == nil {
					values[i], fault = value, nil
				}
			}
		}
		if fault != nil {
			return nil, fault.withinMember(d.root, c.member)
		}
	}
	return values, nil
}

// widen makes each record of b, which is of the stored type, one of the root.
func (d division) widen(b, from *record.Batch, values []record.Value) {
	for r, stored := range b.Records {
		if d.stored == d.root || stored == record.Null {
			continue
		}
		v := b.New(members(d.root))
		for i, member := range d.members {
			b.Set(v, member, b.Item(stored, i))
		}
		for i, c := range d.columns {
			if c.t != nil {
				b.Set(v, c.member, b.Copy(from, c.t, values[i]))
			}
		}
		b.Records[r] = v
	}
}

// declaredField is a field of an inferred class, in Scala.
type declaredField struct{ name, typ string }

var partitionTypes = map[schema.Kind]string{
	schema.Int: "Int", schema.Long: "Long", schema.Double: "Double", schema.JavaBigDecimal: "BigInt",
	schema.SQLDate: "java.sql.Date", schema.Timestamp: "java.sql.Timestamp",
}

func (f *Folder) partitionFields() (fields []declaredField) {
	for i, c := range f.listing.Columns {
		typ := cmp.Or(partitionTypes[f.listing.Parts[0].Values[i].Type().Kind], "String")
		if slices.ContainsFunc(f.listing.Parts, func(p folder.Part) bool { return p.Values[i].Null }) {
			typ = option(typ)
		}
		fields = append(fields, declaredField{fieldName(c.Name), typ})
	}
	return fields
}

// withPartitionFields puts them last, or in the place of a stored column of the same name.
func withPartitionFields(fields, partition []declaredField) []declaredField {
	for _, p := range partition {
		if i := slices.IndexFunc(fields, func(f declaredField) bool { return strings.EqualFold(f.name, p.name) }); i >= 0 {
			fields[i] = p
		} else {
			fields = append(fields, p)
		}
	}
	return fields
}
