package text

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/schema"
)

const rootName = "Record"

// declarations writes inferred classes as Scala.
type declarations struct {
	classes []string
	// byFields finds the class that was declared for a list of fields.
	byFields map[string]string
	uses     map[string]int
	// partition has the fields that the first class gains.
	partition []declaredField
	notes     notes
}

// takenNames would hide a type that the declarations, or a Spark program around them, may need.
var takenNames = strings.Fields(`Any AnyRef AnyVal Array BigDecimal BigInt BigInteger Boolean Byte Char Character Class
	Dataset Date Double Either Float Instant Int Integer Iterable Iterator List Long Map Nil None Nothing Null Object
	Option Product Record Row Seq Serializable Set Short Some String System Timestamp UUID Unit Vector`)

func newDeclarations(partition []declaredField) *declarations {
	return &declarations{byFields: map[string]string{}, uses: map[string]int{}, partition: partition}
}

func (d *declarations) source() string {
	return strings.Join(slices.DeleteFunc(d.classes, func(class string) bool { return class == "" }), "\n")
}

// class declares a case class of n fields, unless one has the same, and returns its name. It comes
// before any classes that field declares.
func (d *declarations) class(name string, n int, field func(i int) (name, typ string)) string {
	const longestLine = 80
	place, fields := len(d.classes), make([]declaredField, n)
	d.classes = append(d.classes, "")
	for i := range fields {
		fields[i].name, fields[i].typ = field(i)
	}
	if place == 0 {
		fields = withPartitionFields(fields, d.partition)
	}
	parameters := make([]string, len(fields))
	for i, f := range fields {
		parameters[i] = schema.Identifier(f.name) + ": " + f.typ
	}
	list := strings.Join(parameters, ", ")
	if known, ok := d.byFields[list]; ok {
		return known
	}
	name = unique(name, d.uses)
	d.byFields[list] = name
	declaration := "case class " + name + "(" + list + ")\n"
	if len(declaration) > longestLine {
		declaration = "case class " + name + "(\n  " + strings.Join(parameters, ",\n  ") + "\n)\n"
	}
	d.classes[place] = "@SerialVersionUID(1L)\n" + declaration
	return name
}

func option(typ string) string { return "Option[" + typ + "]" }

func (d *declarations) rootType(s *shape) string {
	switch s.Traits.sort() {
	case isArray:
		if !s.isTuple() {
			return cmp.Or(s.Collection, "Array") + "[" + d.typeOf(s.Element, s.Element.Traits, rootName) + "]"
		}
	case isTruth, anyNumber:
		return d.typeOf(s, s.Traits, rootName)
	case isObject:
		if s.Form.isPositional() {
			s.dropEmptyEnd()
			return d.classOf(s, rootName)
		}
		s.Form.Opener = ""
	}
	return d.typeOf(s, s.Traits&^isNull, rootName)
}

// typeOf returns the type of those values in s that have the given traits. A class gets the name.
func (d *declarations) typeOf(s *shape, seen traits, name string) string {
	if seen&(isUnset|isEmpty) != 0 && seen.sort()&(isTruth|anyNumber) != 0 {
		seen |= isNull
	}
	switch seen &^= isUnset | isEmpty; {
	case seen&isNull != 0:
		return option(d.typeOf(s, seen&^isNull, name))
	case seen == isObject && s.Values != nil:
		return "Map[" + s.keyType() + ", " + d.typeOf(s.Values, s.Values.Traits, singular(name)) + "]"
	case seen == isObject && len(s.Fields) == 0 && name != rootName && s.Form.Opener == "":
		return "Map[String, String]"
	case seen == isObject && s.Form.Opener == "(" && len(s.Fields) <= longestTuple:
		types := make([]string, len(s.Fields))
		for i, f := range s.Fields {
			types[i] = d.typeOf(&f.shape, f.Traits, name)
		}
		return "(" + strings.Join(types, ", ") + ")"
	case seen == isObject:
		if printed := strings.TrimSuffix(string(simpleName([]byte(s.Form.Opener))), "("); len(printed) > 0 && printed != "Row" && printed != "[" {
			name = className(printed)
		}
		return d.classOf(s, name)
	case seen == isArray && s.isTuple():
		return d.tupleOf(s, name)
	case seen == isArray:
		return cmp.Or(s.Collection, "Seq") + "[" + d.typeOf(s.Element, s.Element.Traits, singular(name)) + "]"
	}
	return seen.scalarType()
}

func (s *shape) keyType() string {
	if s.Keys&sortless != 0 {
		return "String"
	}
	return s.Keys.scalarType()
}

// dropEmptyEnd takes (1,) for Python's tuple of one, if no record has more.
func (s *shape) dropEmptyEnd() {
	if s.Form == (productForm{"(", 2}) && s.Fields[1].Traits == isEmpty {
		s.Fields = s.Fields[:1]
	}
}

func (d *declarations) classOf(s *shape, name string) string {
	return d.class(name, len(s.Fields), func(i int) (string, string) {
		f := s.Fields[i]
		seen := f.Traits
		if f.Present < s.Objects {
			seen |= isNull
		}
		return fieldName(f.Key), d.typeOf(&f.shape, seen, className(f.Key))
	})
}

func (d *declarations) tupleOf(s *shape, name string) string {
	types, known := make([]string, len(s.Slots)), map[traits]string{}
	for i, seen := range s.Slots {
		sure := seen &^ isNull
		if known[sure] == "" {
			known[sure] = d.typeOf(s.Element, sure, name)
		}
		if types[i] = known[sure]; seen != sure {
			types[i] = option(types[i])
		}
	}
	return "(" + strings.Join(types, ", ") + ")"
}

// className makes ShipTo of ship_to.
func className(key string) string {
	var name strings.Builder
	for _, word := range strings.FieldsFunc(key, func(r rune) bool { return r > unicode.MaxASCII || !isLetter(byte(r)) && !isDigit(byte(r)) }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if name.Len() == 0 || name.Len() > longestName || isDigit(name.String()[0]) {
		return "Item"
	}
	return untaken(name.String())
}

func untaken(name string) string {
	if slices.Contains(takenNames, name) {
		return name + "Value"
	}
	return name
}

// singular makes Item of Items, by the commonest rules of English.
func singular(name string) string {
	for _, rule := range [...][2]string{
		{"ss", "ss"}, {"us", "us"}, {"is", "is"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"ies", "y"}, {"s", ""}, {"hildren", "hild"},
	} {
		if stem, ok := strings.CutSuffix(name, rule[0]); ok && stem != "" {
			return untaken(stem + rule[1])
		}
	}
	return name
}
