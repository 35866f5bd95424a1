package protobuf

import (
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// element is one value on the wire, without its tag.
type element struct {
	node *neutral.Node
	// message is set for a class, a tuple, or a value that has to be wrapped.
	message  *message
	typeName string
	wireType protowire.Type
	term     *wire.Term
}

type label uint8

const (
	implicit label = iota // a scalar that is left out when it is zero
	explicit              // a message or an optional scalar, which is left out when it is null
	repeated
	mapped // a map<K, V>
	paired // a repeated message of key and value, where Protobuf allows no map
)

type field struct {
	name   string
	number protowire.Number
	label  label
	// node is the field's whole value; element is that too, or each of its repeats.
	node    *neutral.Node
	element element
	member  *neutral.Member // nil but in a structure
}

type role uint8

const (
	structure role = iota // a class or a tuple
	wrapper               // one value, in a place where it cannot stand by itself
	entry                 // a key and a value
	choice                // a oneof, with a field for each variant
)

type message struct {
	name   string
	role   role
	fields []field
	width  int // the items of a structure's value
}

// file is the plan, and what the .proto file declares.
type file struct {
	root     element
	pkg      string
	messages []*message
	enums    []*schema.Class
	usesTime bool

	typeNames  neutral.Scope
	classNames map[*schema.Class]string
	structs    map[*neutral.Struct]*message
	choices    map[*neutral.Choice]*message
	declared   map[*schema.Class]bool
}

var scalars = [...]element{
	neutral.Bool:          {typeName: "bool", wireType: protowire.VarintType, term: boolTerm},
	neutral.Int:           {typeName: "int32", wireType: protowire.VarintType, term: int32Term},
	neutral.Long:          {typeName: "int64", wireType: protowire.VarintType, term: int64Term},
	neutral.Char:          {typeName: "uint32", wireType: protowire.VarintType, term: charTerm},
	neutral.Float:         {typeName: "float", wireType: protowire.Fixed32Type, term: floatTerm},
	neutral.Double:        {typeName: "double", wireType: protowire.Fixed64Type, term: doubleTerm},
	neutral.String:        {typeName: "string", wireType: protowire.BytesType, term: stringTerm},
	neutral.BigInt:        {typeName: "string", wireType: protowire.BytesType, term: stringTerm},
	neutral.Decimal:       {typeName: "string", wireType: protowire.BytesType, term: stringTerm},
	neutral.UUID:          {typeName: "string", wireType: protowire.BytesType, term: stringTerm},
	neutral.Date:          {typeName: "int32", wireType: protowire.VarintType, term: dateTerm},
	neutral.Instant:       {typeName: timestampName, wireType: protowire.BytesType},
	neutral.LocalDateTime: {typeName: timestampName, wireType: protowire.BytesType},
	neutral.Temporal:      {typeName: "string", wireType: protowire.BytesType, term: stringTerm},
	neutral.Enum:          {wireType: protowire.VarintType, term: enumTerm},
	neutral.Bytes:         {typeName: "bytes", wireType: protowire.BytesType, term: bytesTerm},
}

const timestampName = "google.protobuf.Timestamp"

func (e *element) isMessage() bool { return e.message != nil || e.typeName == timestampName }

// wrapsNull reports whether e is a wrapper that holds its value whole, layers and all. The
// other kind holds the content of a collection, and is absent itself where that is null.
func (e *element) wrapsNull() bool {
	return e.message != nil && e.message.role == wrapper && e.message.fields[0].node == e.node
}

func planFile(spec wire.Spec) *file {
	f := &file{classNames: map[*schema.Class]string{}, structs: map[*neutral.Struct]*message{}, declared: map[*schema.Class]bool{}}
	f.choices, f.pkg = map[*neutral.Choice]*message{}, neutral.Namespace(neutral.Package(spec.Schema))
	// The user's classes get their names before any wrapper can take one.
	for _, c := range spec.Schema.Classes {
		f.className(c)
	}
	if root := neutral.Plan(spec); (root.Struct != nil || root.Choice != nil) && !root.Nullable {
		f.root = f.plain(root)
	} else {
		f.root = f.wrap(root, root, "Record")
	}
	return f
}

func (f *file) className(c *schema.Class) string {
	if f.classNames[c] == "" {
		f.classNames[c] = f.typeNames.Claim(neutral.ClassName(c))
	}
	return f.classNames[c]
}

func isCollection(n *neutral.Node) bool { return n.Form == neutral.List || n.Form == neutral.Map }

// field plans the field that holds n.
func (f *file) field(n *neutral.Node, name string, index int) field {
	fd := field{name: name, number: fieldNumber(index), node: n}
	switch {
	case isCollection(n) && n.Nullable:
		// A repeated field cannot tell null from empty, and a message around it can.
		fd.label, fd.element = explicit, f.wrap(n, n.Required(), n.Hint()+"_"+collectionWord(n))
	case n.Form == neutral.List:
		fd.label, fd.element = repeated, f.item(n.Elem)
	case n.Form == neutral.Map:
		fd.label, fd.element = f.entry(n)
	default:
		if fd.element = f.plain(n); n.Nullable || fd.element.isMessage() {
			fd.label = explicit
		}
	}
	return fd
}

func collectionWord(n *neutral.Node) string {
	if n.Form == neutral.Map {
		return "Map"
	}
	return "List"
}

// item plans an element of a list or a value of a map, which can be neither null nor repeated.
func (f *file) item(n *neutral.Node) element {
	if n.Nullable || isCollection(n) {
		return f.wrap(n, n, n.Hint()+"_Item")
	}
	return f.plain(n)
}

// wrap plans a message for n, whose one field holds content.
func (f *file) wrap(n, content *neutral.Node, name string) element {
	m := f.declare(f.invent(name), wrapper)
	fieldName := "value"
	if isCollection(content) {
		fieldName = "values"
	}
	m.fields = []field{f.field(content, fieldName, 0)}
	return m.element(n)
}

func (f *file) entry(n *neutral.Node) (label, element) {
	if !isMapKey(n.Key) {
		m := f.declare(f.invent(n.Hint()+"_Pair"), entry)
		m.fields = []field{f.field(n.Key, "key", 0), f.field(n.Elem, "value", 1)}
		return paired, m.element(n)
	}
	// The libraries write a map's key and value even when they are zero.
	m := &message{role: entry, fields: []field{
		{name: "key", number: 1, label: explicit, node: n.Key, element: f.plain(n.Key)},
		{name: "value", number: 2, label: explicit, node: n.Elem, element: f.item(n.Elem)},
	}}
	return mapped, m.element(n)
}

func isMapKey(n *neutral.Node) bool {
	if n.Nullable || !n.Form.IsScalar() {
		return false
	}
	switch scalars[n.Form].typeName {
	case "bool", "int32", "int64", "uint32", "string":
		return true
	}
	return false
}

// plain plans a value that is no collection.
func (f *file) plain(n *neutral.Node) element {
	if n.Struct != nil {
		return f.structure(n).element(n)
	}
	if n.Choice != nil {
		return f.oneof(n).element(n)
	}
	e := scalars[n.Form]
	e.node = n
	f.usesTime = f.usesTime || e.typeName == timestampName
	if c := n.Type.Class; n.Form == neutral.Enum {
		if e.typeName = f.className(c); !f.declared[c] {
			f.declared[c], f.enums = true, append(f.enums, c)
		}
	}
	return e
}

func (f *file) structure(n *neutral.Node) *message {
	if m := f.structs[n.Struct]; m != nil {
		return m
	}
	var name string
	if n.Form == neutral.Tuple {
		name = f.invent(n.Hint() + "_Tuple")
	} else {
		name = f.className(n.Type.Class)
	}
	m := f.declare(name, structure)
	m.width, f.structs[n.Struct] = n.Struct.Width, m
	scope := neutral.Scope{Separator: "_", Fold: fold}
	for i, name := range scope.ClaimAll(n.Struct.Names(), snakeCase) {
		fd := f.field(n.Struct.Members[i].Node, name, i)
		fd.member = &n.Struct.Members[i]
		m.fields = append(m.fields, fd)
	}
	return m
}

// oneofName names the oneof of a choice, in the scope of its fields.
const oneofName = "kind"

// oneof plans a message that holds nothing else, so that it can be repeated.
func (f *file) oneof(n *neutral.Node) *message {
	if m := f.choices[n.Choice]; m != nil {
		return m
	}
	m := f.declare(f.invent(n.Name()+"_Oneof"), choice)
	f.choices[n.Choice] = m
	scope := neutral.Scope{Separator: "_", Fold: fold}
	scope.Claim(oneofName)
	for i, variant := range n.Choice.Variants {
		fd := field{name: scope.Claim(snakeCase(variant.Name())), number: fieldNumber(i), label: explicit, node: variant, element: f.plain(variant)}
		m.fields = append(m.fields, fd)
	}
	return m
}

func (f *file) invent(name string) string { return f.typeNames.Claim(neutral.TypeName(name)) }

func (f *file) declare(name string, r role) *message {
	m := &message{name: name, role: r}
	f.messages = append(f.messages, m)
	return m
}

func (m *message) element(n *neutral.Node) element {
	return element{node: n, message: m, typeName: m.name, wireType: protowire.BytesType}
}

const reservedNumbers = protowire.LastReservedNumber - protowire.FirstReservedNumber + 1

func fieldNumber(index int) protowire.Number {
	number := protowire.Number(index + 1)
	if number >= protowire.FirstReservedNumber {
		number += reservedNumbers
	}
	return number
}

// indexOf returns the index of the field with this number, or -1.
func (m *message) indexOf(number protowire.Number) int {
	index := int(number) - 1
	if number > protowire.LastReservedNumber {
		index -= int(reservedNumbers)
	}
	if index >= len(m.fields) || m.fields[index].number != number {
		return -1
	}
	return index
}

func snakeCase(name string) string {
	return strings.ToLower(strings.Join(neutral.Words(name, "field"), "_"))
}

// fold is as strict as protoc, which refuses two names that differ only in case and underscores.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
