package schema

import (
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
	// spelled is where the source has the type.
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

const maxPrecision = 38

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
	if !valid || c.precision < 1 || c.precision > maxPrecision || c.scale < 0 || c.scale > c.precision {
		return errorAt(c.line, "column %s: a decimal takes a precision from 1 to %d and a scale from 0 to that, as in decimal(10,2)", clip(c.name), maxPrecision)
	}
	return nil
}

// rowClass names the class that stands for a DataFrame's rows.
const rowClass = "Record"

// sqlBuilder makes a case class for each struct.
type sqlBuilder struct {
	fault
	schema *Schema
	// taken counts the classes that wanted each name.
	taken    map[string]int
	notation notation
	fields   int
}

func fromColumns(columns []*column, n notation, root string) (*Schema, *Error) {
	b := sqlBuilder{schema: &Schema{Language: SQL, Table: true, Roots: []string{rowClass}}, taken: map[string]int{}, notation: n}
	if root != "" && root != rowClass {
		return nil, errorAt(0, "root: the rows of a DataFrame's schema are its only root; leave the root out")
	}
	b.schema.Root = b.typeOf(&column{kind: Object, line: columns[0].line, children: columns}, rowClass)
	return b.schema, b.err
}

// typeOf names a struct's class after the nearest column.
func (b *sqlBuilder) typeOf(c *column, name string) *Type {
	t := &Type{Kind: c.kind, Boxed: c.nullable && c.kind.IsPrimitive(), NotNull: !c.nullable, Precision: c.precision, Scale: c.scale}
	switch c.kind {
	case Object:
		t.Class = b.class(c, name)
	case Array:
		t.Args = []*Type{{Kind: Byte}}
	case Seq, Map:
		t.Name, t.Runtime = "Seq", ScalaList
		if c.kind == Map {
			t.Name, t.Runtime = "Map", ScalaMap
		}
		for _, child := range c.children {
			t.Args = append(t.Args, b.typeOf(child, name))
		}
	}
	return t
}

func (b *sqlBuilder) class(c *column, name string) *Class {
	name = b.className(name)
	class := &Class{Name: encodeName(name), Path: []string{name}, Flavor: CaseClass, Line: c.line, Serializable: true, Public: true, PublicFlag: true}
	b.schema.Classes = append(b.schema.Classes, class)
	if b.fields += len(c.children); b.fields > MaxFields || len(b.schema.Classes) > MaxClasses {
		b.fail(c.line, "the schema has more than %d columns or %d structs", MaxFields, MaxClasses)
		return class
	}
	seen := map[string]bool{}
	for _, child := range c.children {
		switch {
		case child.name == "" || len(child.name) > MaxName:
			b.fail(child.line, "a column's name takes from 1 to %d bytes", MaxName)
		case seen[child.name]:
			b.fail(child.line, "two columns are named %s; rename one", clip(child.name))
		}
		seen[child.name] = true
		f := &Field{Name: child.name, JVMName: encodeName(child.name), Owner: class, Line: child.line, notation: b.notation}
		if f.Type = b.typeOf(child, child.name); child.kind.IsScalar() {
			f.spelled = []extent{child.spelled}
		}
		class.Fields = append(class.Fields, f)
	}
	return class
}

func (b *sqlBuilder) className(column string) string {
	name := ""
	for _, part := range strings.FieldsFunc(clip(column), func(r rune) bool { return !unicode.IsLetter(r) || r > 0xffff }) {
		runes := []rune(part)
		name += string(unicode.ToUpper(runes[0])) + string(runes[1:])
	}
	if name == "" || isLibraryName("scala."+name) || isLibraryName("scala.Predef."+name) {
		name += "Struct"
	}
	if b.taken[name]++; b.taken[name] > 1 {
		name += strconv.Itoa(b.taken[name])
	}
	return name
}
