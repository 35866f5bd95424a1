package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// column is a column, a struct's field, an array's element or a map's key or value, in Spark SQL.
type column struct {
	name             string
	line             int
	kind             Kind // Object for a struct, Seq for an array, Array for binary
	precision, scale int
	nullable         bool
	children         []*column
	// spelled is where the source has the type, unless it cannot be changed there.
	spelled extent
}

var sqlTypes = map[string]Kind{
	"boolean": Boolean, "tinyint": Byte, "byte": Byte, "smallint": Short, "short": Short,
	"int": Int, "integer": Int, "bigint": Long, "long": Long, "float": Float, "real": Float, "double": Double,
	"string": String, "varchar": String, "char": String, "character": String, "binary": Array,
	"decimal": JavaBigDecimal, "dec": JavaBigDecimal, "numeric": JavaBigDecimal,
	"date": SQLDate, "timestamp": Timestamp, "timestamp_ltz": Timestamp, "timestamp_ntz": LocalDateTime,
	"struct": Object, "array": Seq, "map": Map,
}

// MaxPrecision is the most digits of a decimal in Spark SQL.
const MaxPrecision = 38

// setType takes a type's name and the numbers in brackets after it.
func (c *column) setType(name string, args []string) *Error {
	if c.kind = sqlTypes[strings.ToLower(name)]; c.kind == 0 {
		return errorAt(c.line, "column %s: the type %s is not modelled; cast it to a number, string, binary, date, timestamp, array, map or struct", clip(c.name), clip(name))
	}
	if c.kind != JavaBigDecimal {
		return nil
	}
	numbers := [2]int{10, 0}
	valid := len(args) <= len(numbers)
	for i := 0; valid && i < len(args); i++ {
		n, err := strconv.Atoi(strings.TrimSpace(args[i]))
		numbers[i], valid = n, err == nil
	}
	c.precision, c.scale = numbers[0], numbers[1]
	if !valid || c.precision < 1 || c.precision > MaxPrecision || c.scale < 0 || c.scale > c.precision {
		return errorAt(c.line, "column %s: a decimal takes a precision from 1 to %d and a scale from 0 to that, as in decimal(10,2)", clip(c.name), MaxPrecision)
	}
	return nil
}

// The roots of a DataFrame's schema: a case class that stands for its rows, and the rows of df.rdd.
const (
	recordRoot = "Record"
	rowRoot    = "Row"
)

const genericRow = "org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema"

// sqlBuilder makes a class for each struct: a case class, or a Row.
type sqlBuilder struct {
	*builder
	rows bool
	// taken counts the classes that wanted each name.
	taken    map[string]int
	notation notation
	// plain serves every class, since none has a declaration.
	plain *instance
}

func newSQLBuilder(u *unit, c Choices) sqlBuilder {
	return sqlBuilder{builder: newBuilder(u, c), taken: map[string]int{}, plain: &instance{decl: new(decl), started: true}}
}

func fromColumns(columns []*column, n notation, c Choices) (*Schema, *Error) {
	rows, name := c.Root != "" && c.Root != recordRoot, rowRoot
	if !rows {
		c.Root, name = rowRoot, recordRoot
	}
	b := newSQLBuilder(newUnit(), c)
	b.rows, b.notation = rows, n
	b.schema.Language, b.schema.Table = SQL, true
	if b.row = b.typeOf(&column{kind: Object, line: columns[0].line, children: columns}, name); b.err != nil {
		return nil, b.err
	}
	s, err := b.build()
	if s.Roots = []string{recordRoot, rowRoot}; len(s.Classes) == 0 && (err == nil || len(b.causes) > 0) {
		return nil, errorAt(0, "root: a DataFrame's schema has only the roots Record, Row and a type around Row, such as (Long, Row)")
	}
	return s, err
}

// typeOf names a struct's class after the nearest column.
func (b *sqlBuilder) typeOf(c *column, name string) *Type {
	t := &Type{Kind: c.kind, Boxed: (c.nullable || b.rows) && c.kind.IsPrimitive(), NotNull: !c.nullable, Precision: c.precision, Scale: c.scale}
	switch {
	case c.kind == Object:
		t.Class = b.class(c, name)
		return t
	case c.kind == Array:
		t.Args = []*Type{{Kind: Byte}}
	case c.kind == Map:
		t.Name, t.Runtime = "Map", ScalaMap
	case c.kind == Seq && b.rows:
		t.Name, t.Runtime = collection+"Seq", RowArray
	case c.kind == Seq:
		t.Name, t.Runtime = "Seq", ScalaList
	}
	for _, child := range c.children {
		t.Args = append(t.Args, b.typeOf(child, name))
	}
	return t
}

func (b *sqlBuilder) class(c *column, name string) *Class {
	name = b.className(name)
	class := &Class{Name: encodeName(name), Path: []string{name}, Flavor: CaseClass, Line: c.line, Serializable: true, Public: true, PublicFlag: true}
	if b.rows {
		class.Name, class.Flavor = genericRow, Row
	}
	b.classes, b.instances[class] = append(b.classes, class), b.plain
	if b.fields += len(c.children); b.fields > MaxFields || len(b.classes) > MaxClasses {
		b.fail(c.line, "the schema has more than %d columns or %d structs", MaxFields, MaxClasses)
		return class
	}
	seen := map[string]bool{}
	for _, child := range c.children {
		switch {
		case len(child.name) > MaxName:
			b.fail(child.line, "a column's name takes up to %d bytes", MaxName)
		case seen[child.name]:
			b.fail(child.line, "two columns are named %s; rename one", clip(child.name))
		}
		seen[child.name] = true
		f := &Field{Name: child.name, JVMName: encodeName(cmp.Or(child.name, Identifier(""))), Owner: class, Line: child.line, notation: b.notation}
		if f.Type = b.typeOf(child, child.name); child.kind.IsScalar() && child.spelled.end > 0 {
			f.spelled = []extent{child.spelled}
		}
		if b.leaveOut(f) {
			f.Erasure = javaObject
		}
		class.Fields = append(class.Fields, f)
	}
	if !b.rows {
		class.Parameters = slices.Clone(class.Fields)
	}
	return class
}

func (b *sqlBuilder) className(column string) string {
	name := ""
	for _, part := range strings.FieldsFunc(clip(column), func(r rune) bool { return !unicode.IsLetter(r) || r > 0xffff }) {
		runes := []rune(part)
		name += string(unicode.ToUpper(runes[0])) + string(runes[1:])
	}
	if k := max(modelled["scala."+name].Kind, modelled["scala.Predef."+name].Kind); name == "" || k != 0 && k != Union {
		name += "Struct"
	}
	if b.taken[name]++; b.taken[name] > 1 {
		name += strconv.Itoa(b.taken[name])
	}
	return name
}
