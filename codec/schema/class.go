package schema

import "strings"

// Language is the notation that a schema was declared in.
type Language string

// The notations that Parse reads.
const (
	Scala Language = "scala"
	Java  Language = "java"
	SQL   Language = "sql" // printSchema() output or a DDL string
)

// Flavor is the sort of declaration that a Class has.
type Flavor uint8

// The supported declarations.
const (
	CaseClass  Flavor = iota + 1
	ScalaClass        // a Scala class that is no case class: it has identity, not equality
	JavaClass
	JavaRecord
	JavaEnum
)

// Schema is the type of one record, with the classes that it reaches.
type Schema struct {
	Language Language
	// Table marks a schema that declares columns. Its classes are made up, to stand for the rows.
	Table bool
	Root  *Type
	// Classes lists what Root reaches, superclasses included, in order of first use.
	Classes []*Class
	// Roots names every declared class that could be the root, the likeliest first.
	Roots []string
	// Notes are sentences on what was assumed about the classes that Root reaches.
	Notes []string
}

// Class is a class or enum of the user's.
type Class struct {
	// Name is what Class.getName returns, such as com.shop.Model$Item.
	Name string
	// Package and Path spell the class in source: com.shop, and [Model Item].
	Package string
	Path    []string
	Flavor  Flavor
	Line    int

	Super *Class
	// Fields lists the instance fields in declared order, inherited ones first.
	Fields []*Field
	// Constants lists an enum's constants by ordinal.
	Constants []string
	// ConstantClasses is nil unless some constant has a body. Then it names each constant's class
	// at run time: Name itself, or one such as Name$1.
	ConstantClasses []string
	// Idle has the kind of each own field that takes heap but is never written and holds nothing
	// of the records, such as a transient logger. A reference is an Object, and taken to be null.
	Idle []Kind
	// Computed names the bean properties whose getters do not just return a field.
	Computed []string

	// Serializable is also true where it is inherited or implied, as in a case class.
	Serializable bool
	// UID is the declared serialVersionUID, or nil.
	UID *int64
	// Final is the JVM's flag, so it is true of records, and of enums without constant bodies.
	Final bool
	// Public reports whether source in another package can name the class.
	Public bool
	// PublicFlag is the class's own public modifier on the JVM, whatever encloses it.
	PublicFlag bool
	// NoArgConstructor reports whether a subclass can construct it without arguments.
	NoArgConstructor bool
}

// SimpleName returns the class's name without its package and enclosing classes.
func (c *Class) SimpleName() string { return c.Path[len(c.Path)-1] }

// OwnFields returns the fields that c declares itself.
func (c *Class) OwnFields() []*Field {
	if c.Super == nil {
		return c.Fields
	}
	return c.Fields[len(c.Super.Fields):]
}

// Field is an instance field.
type Field struct {
	// Name is the name in source and in records, without backticks.
	Name string
	// JVMName is the name in the class file, such as first$minusname for `first-name`.
	JVMName string
	Type    *Type
	Owner   *Class
	Line    int

	// Property is the name of the bean property whose public getter returns this Java field, or "".
	Property string
	// HasSetter reports whether that property has a public setter too.
	HasSetter bool

	// Default is the declared default or initial value: a literal's plain value, other code as it
	// is written, or "".
	Default string

	Transient bool
	// InBody marks a Scala var that is declared in the class's body, not by its constructor.
	InBody bool
	// Shared says that equal values in this field are one object, as literals and lookups are.
	Shared bool

	// spelled lists where the source spells the field's type, if that can be changed alone.
	spelled  []extent
	notation notation
}

// ID names the field among all classes, as in Order.items or Model.Item.sku.
func (f *Field) ID() string {
	return strings.Join(f.Owner.Path, ".") + "." + f.Name
}

// Fields lists the fields of all the user's classes, each once.
func (s *Schema) Fields() (fields []*Field) {
	for _, class := range s.Classes {
		fields = append(fields, class.OwnFields()...)
	}
	return fields
}

// RootName spells the root as Parse takes it.
func (s *Schema) RootName() string {
	if s.Root.Kind == Object {
		return s.Root.Class.Name
	}
	return s.Root.String()
}
