package sample

import "strings"

const (
	scalaImports = "import java.time._\n"
	javaImports  = "import java.io.Serializable;\nimport java.math.*;\nimport java.sql.Timestamp;\nimport java.time.*;\nimport java.util.*;\n"
)

// spellings names each type in Scala and in Java. The third name is a primitive's box, or the
// class behind a collection's interface.
var spellings = map[Feature]struct{ scala, java, other string }{
	Boolean:         {"Boolean", "boolean", "Boolean"},
	Byte:            {"Byte", "byte", "Byte"},
	Short:           {"Short", "short", "Short"},
	Char:            {"Char", "char", "Character"},
	Int:             {"Int", "int", "Integer"},
	Long:            {"Long", "long", "Long"},
	Float:           {"Float", "float", "Float"},
	Double:          {"Double", "double", "Double"},
	String:          {"String", "String", ""},
	JavaBigDecimal:  {"java.math.BigDecimal", "BigDecimal", ""},
	ScalaBigDecimal: {"BigDecimal", "", ""},
	JavaBigInteger:  {"java.math.BigInteger", "BigInteger", ""},
	ScalaBigInt:     {"BigInt", "", ""},
	UUID:            {"java.util.UUID", "UUID", ""},
	UtilDate:        {"java.util.Date", "Date", ""},
	SQLDate:         {"java.sql.Date", "java.sql.Date", ""},
	Timestamp:       {"java.sql.Timestamp", "Timestamp", ""},
	Instant:         {"Instant", "Instant", ""},
	LocalDate:       {"LocalDate", "LocalDate", ""},
	LocalDateTime:   {"LocalDateTime", "LocalDateTime", ""},
	Option:          {"Option", "", ""},
	Array:           {"Array", "", ""},
	Seq:             {"Seq", "", ""},
	List:            {"List", "", ""},
	Vector:          {"Vector", "", ""},
	Set:             {"Set", "", ""},
	Map:             {"Map", "", ""},
	JavaList:        {"java.util.List", "List", "ArrayList"},
	JavaSet:         {"java.util.Set", "Set", "HashSet"},
	JavaMap:         {"java.util.Map", "Map", "HashMap"},
}

func join[T any](items []T, spell func(T) string) string {
	return strings.Join(mapped(items, spell), ", ")
}

// enclose puts a list in a pair of brackets, unless it is empty.
func enclose(brackets, list string) string { return when(list != "", brackets[:1]+list+brackets[1:]) }

// superType returns the type that c extends.
func (c *class) superType() *typ {
	t := c.super.typ()
	if c.passesParameters() {
		t.args = mapped(c.parameters, func(p *parameter) *typ { return p.typ })
	}
	return t
}

func (c *class) declaresSerializable() bool {
	return c.serializable && (c.super == nil || !c.super.serializable)
}
