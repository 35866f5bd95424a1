package parquet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/words"
)

// place binds a place in the user's root to one in the table's columns.
type place struct {
	// name is that of the column or the struct's field, and path says where it is.
	name, path string
	column     *schema.Type
	// partition is the index among the folder's columns, or -1.
	partition int

	// target lies inside so many Options of the declared type, and is that variant of a Union, if not -1.
	declared, target *schema.Type
	options, variant int
	// index is that of the item that it fills in an object or a tuple.
	index int
	// ifNull is the remedy for a null in a primitive.
	ifNull string

	cast  cast
	items []*place
	// given marks the fields that need nothing from their class's body. It is nil if none does.
	given []bool
	// vector is the declared type where target is only the parts of one of MLlib's vectors.
	vector *schema.Type
	// isWrapper marks the rows of a table whose single column is the record.
	isWrapper bool
}

type planner struct {
	*table
	schema *schema.Schema
}

// plan binds a root to the columns as Dataset.as does.
func (t *table) plan(s *schema.Schema) (*place, error) {
	p, root := planner{t, s}, &place{column: t.row, partition: -1}
	if own, _ := declaredClass(s.Root); own.Kind == schema.Tuple || own.Kind == schema.Object && !isVector(own) {
		return root, p.bind(root, s.Root)
	}
	if len(t.columns) != 1 {
		return nil, fmt.Errorf("a %s is filled from a single column, and the table has %d; make the root a class with a field for each column that you need", s.Root, len(t.columns))
	}
	root.isWrapper = true
	return root, p.bind(root, &schema.Type{Kind: schema.Tuple, Args: []*schema.Type{s.Root}})
}

// declaredClass opens a Union as the variant that is its declared class, since Spark knows no other.
func declaredClass(t *schema.Type) (_ *schema.Type, variant int) {
	if t.Kind == schema.Union && t.Class != nil {
		for i, arg := range t.Args {
			if arg.Class != nil && arg.Class.Name == t.Class.Name {
				return arg, i
			}
		}
	}
	return t, -1
}

func (p planner) bind(at *place, declared *schema.Type) error {
	for at.declared = declared; declared.Kind == schema.Option; {
		declared, at.options = declared.Args[0], at.options+1
	}
	at.target, at.variant = declaredClass(declared)
	from, to := at.column, at.target
	at.ifNull = fmt.Sprintf("declare it as Option[%s], or as a box", to)
	if p.schema.Table {
		at.ifNull = "declare it without NOT NULL"
	}
	switch {
	case from.Kind.IsScalar() || from.Kind == schema.Array:
		if at.cast = castOf(from, to, p.schema.Table); at.cast != nil {
			if !p.schema.Table {
				to.Column = from
			}
			return nil
		}
	case isVector(to):
		if schema.ColumnType(from) == vectorColumn {
			at.vector, at.variant, at.target = declared, -1, vectorParts
			return p.bindInOrder(at)
		}
	case from.Kind == schema.Object && to.Kind == schema.Object && to.Class.Flavor != schema.Module:
		return p.bindByName(at)
	case from.Kind == schema.Object && to.Kind == schema.Tuple:
		return p.bindInOrder(at)
	case from.Kind == schema.Seq && to.Kind.IsSequence():
		return p.bindItem(at, &place{path: at.path + ".element", column: from.Args[0], partition: -1}, to.Args[0])
	case from.Kind == schema.Map && to.Kind == schema.Map:
		return cmp.Or(
			p.bindItem(at, &place{path: at.path + ".key", column: from.Args[0], partition: -1}, to.Args[0]),
			p.bindItem(at, &place{path: at.path + ".value", column: from.Args[1], partition: -1}, to.Args[1]))
	}
	if p.schema.Table {
		return fmt.Errorf("column %s is %s in the files, and cannot be read as %s; declare it as it is there", at.path, schema.ColumnType(from), schema.ColumnType(to))
	}
	return fmt.Errorf("column %s is %s, which as[T] does not cast to %s; declare it as %s", at.path, schema.ColumnType(from), to, suggestion(from))
}

func suggestion(column *schema.Type) string {
	switch column.Kind {
	case schema.Object:
		return "a class or a tuple"
	case schema.Seq:
		return "a Seq"
	case schema.Map:
		return "a Map"
	default:
		return (&schema.Type{Kind: column.Kind, Args: column.Args}).String()
	}
}

func (p planner) bindItem(of, item *place, declared *schema.Type) error {
	of.items = append(of.items, item)
	return p.bind(item, declared)
}

// bindMember fills an item of an object or a tuple from a struct's field.
func (p planner) bindMember(of *place, index int, f *schema.Field) error {
	item := &place{name: f.Name, path: of.path + "." + f.Name, column: f.Type, index: index, partition: -1}
	if of.column == p.row {
		item.path = f.Name
		item.partition = slices.IndexFunc(p.folder.Columns, func(c source.Column) bool { return c.Name == f.Name })
	}
	return p.bindItem(of, item, of.target.Item(index))
}

func (at *place) holder() string {
	if at.path == "" {
		return "the table"
	}
	return "column " + at.path
}

func (p planner) bindInOrder(at *place) error {
	fields := at.column.Class.Fields
	if len(fields) != len(at.target.Args) {
		return fmt.Errorf("%s has %d fields, and the tuple %s has %d; give the tuple as many, or declare a class, which may leave some out",
			at.holder(), len(fields), at.target, len(at.target.Args))
	}
	for i, f := range fields {
		if err := p.bindMember(at, i, f); err != nil {
			return err
		}
	}
	return nil
}

func (p planner) bindByName(at *place) error {
	class, columns := at.target.Class, map[string]*schema.Field{}
	var all, missing []string
	for _, f := range at.column.Class.Fields {
		columns[strings.ToLower(f.Name)], all = f, append(all, f.Name)
	}
	hasGetters := class.Flavor == schema.JavaClass && slices.ContainsFunc(class.Fields, func(f *schema.Field) bool { return f.Property != "" })
	given, completes := make([]bool, len(class.Fields)), false
	for i, f := range class.Fields {
		name := cmp.Or(f.Property, f.Name)
		column := columns[strings.ToLower(name)]
		isHidden := f.Property == "" && (hasGetters || f.Transient && class.Language == schema.Java)
		switch {
		case f.LeftOut, f.Synthetic, isHidden && f.Default == "":
			given[i] = !f.LeftOut && !f.Synthetic
		case isHidden && !f.InBody:
			given[i] = f.Type.IsRaw() // A default of Java's is a value only for an empty collection.
			completes = completes || !given[i]
		// Spark would run the class's code. A column of the same name stands in for what that computes.
		case f.Same != nil, f.InBody && (column == nil || f.Literal || f.Flags != nil):
			completes = true
		case column == nil:
			missing = append(missing, name)
		default:
			given[i] = true
			if err := p.bindMember(at, i, column); err != nil {
				return err
			}
		}
	}
	if completes {
		at.given = given
	}
	if missing != nil {
		return fmt.Errorf("%s has no column for %s of %s; it has %s; rename or remove what it lacks", at.holder(), words.Few(missing, mostNamed), class.Title(), words.Few(all, mostNamed))
	}
	return nil
}
