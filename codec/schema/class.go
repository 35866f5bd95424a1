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
	Trait       // or an interface. It is only ever the declared parent of a Union.
	Module      // a Scala object, of which the JVM has one instance; its Name ends in $
	ValueClass  // a Scala class that extends AnyVal, at a place where it is boxed
	Enumeration // an object that extends Scala's Enumeration; its Name ends in $
	Row         // a struct as df.rdd gives it, with a field for each column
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
	// ByKeys says that the records' keys fit the first of Roots well, and better than any other.
	ByKeys bool
	// LeftOut has the IDs of the fields that the user chose to leave out. With any, each figure is
	// a lower bound.
	LeftOut []string
	// Notes are sentences on what was assumed about the classes that Root reaches.
	Notes []string
	// Received is nil for records that parsing code makes.
	Received *Received
}

// Class is a class or enum of the user's, or a library's class of the same plain sort. A generic
// class has one Class for each list of type arguments that it is used with, all of one Name.
type Class struct {
	// Name is what Class.getName returns, such as com.shop.Model$Item.
	Name string
	// Package and Path spell the class in source: com.shop, and [Model Item].
	Package string
	Path    []string
	Flavor  Flavor
	// Line is 0 for a class that no source of the user's declares.
	Line int
	// Language is that of the declaration.
	Language Language
	// Library marks a class such as Left or DenseVector. It lists only the fields that records fill,
	// and package jvm knows the rest.
	Library bool
	// Args holds the type arguments of a generic class.
	Args []*Type
	// Specialised ends the name of the subclass that @specialized gives these Args, as $mcI$sp.
	Specialised string

	Abstract bool
	// Tag is what Jackson's annotations call this class among its parent's subclasses, and TagKey
	// the key that they put it under. Either may be "".
	Tag, TagKey string

	Super *Class
	// Fields lists the instance fields in declared order, inherited ones first.
	// An inherited field to which this class gives a value, or another name, is a copy of Super's
	// with the same Type. One that a later field hides is named as in super.id, unless that is its Same.
	Fields []*Field
	// Parameters has those of Fields that are a case class's first parameter list, in its order.
	// They make its equality and a Dataset's columns, and may be inherited.
	Parameters []*Field
	// Constants lists an enum's constants by ordinal.
	Constants []string
	// Values has, for an Enumeration, how each of Constants is declared.
	Values []EnumerationValue
	// FirstID is what an Enumeration passes to its superclass, to count from.
	FirstID int
	// State is set for a Module, which has no Super and no Fields, since records give it no values.
	// State has them, and each field's Default is its value: a literal, or "" for zero or null.
	// Its Flavor is CaseClass for a case object. Its own fields are static from Scala 2.13 on.
	State *Class
	// ConstantClasses is nil unless some constant has a body. Then it names each constant's class
	// at run time: Name itself, or one such as Name$1.
	ConstantClasses []string
	// Idle has the kind of each own field that takes heap but is never written and holds nothing
	// of the records, such as a transient logger. A reference is an Object, and taken to be null.
	Idle []Kind
	// Computed names the bean properties whose getters do not just return a field.
	Computed []string

	// Case is set for a case class, also where its Flavor is ValueClass.
	Case bool
	// OwnHash marks a class whose hashCode or equals is not the one that its Flavor implies.
	OwnHash bool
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

// EnumerationValue is a val of an Enumeration.
type EnumerationValue struct {
	ID int
	// Label is the name that was given to Value, or "".
	Label string
	// JVMName names the field that holds it.
	JVMName string
}

// Title names the class for people, as in Model.Item or Stamped[Int].
func (c *Class) Title() string {
	if len(c.Args) == 0 {
		return strings.Join(c.Path, ".")
	}
	return (&Type{Name: strings.Join(c.Path, "."), Args: c.Args}).String()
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

	// Erasure is the field's class in the class file, as Class.getName has it, where Type does not
	// imply that: java.lang.Object for a type parameter. A primitive is boxed there. Where the class
	// depends on Scala's version, it is a Type's Name: Seq, IndexedSeq or Serializable.
	Erasure string
	// Specialised ends the name of the field that the subclass from @specialized has in place of
	// this one, as $mcI$sp. It holds Type without erasure, and this one stays null.
	Specialised string
	// Wrapper is the value class that the field is declared as. Type is what that wraps.
	Wrapper *Class

	// Property is the name of the bean property whose public getter returns this Java field, or "".
	Property string
	// HasSetter reports whether that property has a public setter too.
	HasSetter bool

	// Default is the declared default or initial value: a literal's plain value, other code as it
	// is written, or "".
	Default string

	Transient bool
	// InBody marks a Scala val or var that is declared in the body of the class or of a trait of
	// it, not by its constructor; and an inherited field that is hidden or is passed a literal.
	// Where the records give no value, it has that of Same, or else its Default.
	InBody bool
	// Literal says that Default is a literal. The JVM has one object for each literal string.
	Literal bool
	// Same is another of the class's Fields, whose very value the constructor puts in this one too.
	// If the two have one Name, this one's Type may be wider.
	Same *Field
	// Flags is set for a lazy val. It is the Synthetic field in which the bit Flag is set if the
	// records give this field a value. Otherwise this one is zero or null.
	Flags *Field
	Flag  int
	// Synthetic marks a field that the compiler adds, and that records never name.
	Synthetic bool
	// LeftOut marks a field that the user chose to leave out. Its Type is a Union without variants.
	LeftOut bool
	// Shared says that equal values in this field are one object, as literals and lookups are.
	Shared bool

	// spelled lists where the source spells the field's type, if that can be changed alone.
	spelled  []extent
	notation notation
}

// ID names the field among all classes, as in Order.items or Model.Item.sku.
func (f *Field) ID() string {
	return f.Owner.Title() + "." + f.Name
}

// Fields lists the fields of all the user's classes, each once.
func (s *Schema) Fields() (fields []*Field) {
	for _, class := range s.Classes {
		for _, f := range class.OwnFields() {
			if !class.Library && !f.Synthetic {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// RootName spells the root as Parse takes it.
func (s *Schema) RootName() string {
	if c := s.Root.Class; c != nil && len(c.Args) == 0 && c.Flavor != Row && c.Flavor != Enumeration && c.Flavor != Module {
		return s.Root.Class.Name
	}
	return s.Root.spell(rootName)
}

// rootName qualifies a library's class, which no source brings into scope.
func rootName(t *Type) string {
	c := t.Class
	switch {
	case c == nil:
		return t.libraryName()
	case c.Line == 0:
		return (&Type{Name: c.Name, Args: c.Args}).spell(rootName)
	default:
		return (&Type{Name: strings.Join(c.Path, ".") + suffixes[c.Flavor], Args: c.Args}).spell(rootName)
	}
}
