package avro

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// maxIndent keeps the text linear in size, however deep the classes nest.
const maxIndent = 12

var plainTypes = [...]string{
	neutral.Bool:          `"boolean"`,
	neutral.Int:           `"int"`,
	neutral.Long:          `"long"`,
	neutral.Char:          `"int"`,
	neutral.Float:         `"float"`,
	neutral.Double:        `"double"`,
	neutral.String:        `"string"`,
	neutral.BigInt:        `"string"`,
	neutral.Decimal:       `"string"`,
	neutral.UUID:          `{"type": "string", "logicalType": "uuid"}`,
	neutral.Date:          `{"type": "int", "logicalType": "date"}`,
	neutral.Instant:       `{"type": "long", "logicalType": "timestamp-micros"}`,
	neutral.LocalDateTime: `{"type": "long", "logicalType": "local-timestamp-micros"}`,
	neutral.Temporal:      `"string"`,
	neutral.Bytes:         `"bytes"`,
}

// definer writes a schema. A named type is defined where it is first used.
type definer struct {
	strings.Builder
	names   neutral.Scope
	defined map[*schema.Class]string
	depth   int
	// pkg is the namespace of the library's classes.
	pkg string
}

func definition(root *neutral.Node, pkg string) string {
	d := definer{names: neutral.Scope{Separator: "_"}, defined: map[*schema.Class]string{}, pkg: pkg}
	d.typeOf(root)
	return d.String() + "\n"
}

func (d *definer) typeOf(n *neutral.Node) {
	switch {
	case n.Form == neutral.Union:
		d.union(n)
		return
	case n.Nullable && n.Column:
		d.WriteString("[")
		defer d.WriteString(`, "null"]`)
	case n.Nullable:
		d.WriteString(`["null", `)
		defer d.WriteString("]")
	}
	switch {
	case d.defined[n.Type.Class] != "":
		fmt.Fprintf(d, "%q", d.defined[n.Type.Class])
	case n.Form == neutral.Enum:
		d.enum(n.Type.Class)
	case n.Form == neutral.Object:
		d.record(d.className(n.Type.Class), n.Struct.Members)
	case n.Form == neutral.Tuple:
		d.record(d.inventedName(n, "Tuple"), n.Struct.Members)
	case n.Form == neutral.List, n.Form == neutral.Map:
		d.collection(n)
	case isDecimal(n):
		precision, scale := n.Type.Digits()
		fmt.Fprintf(d, `{"type": "fixed", "name": %q, "size": %d, "logicalType": "decimal", "precision": %d, "scale": %d}`,
			d.inventedName(n, "fixed"), decimalWidth(precision), precision, scale)
	case n.Type.Kind == schema.UtilDate:
		d.WriteString(`{"type": "long", "logicalType": "timestamp-millis"}`)
	default:
		d.WriteString(plainTypes[n.Form])
	}
}

func (d *definer) union(n *neutral.Node) {
	first, null := branches(n)
	d.WriteString("[")
	for i := range int64(len(n.Choice.Variants)) + record.Bool(n.Nullable).Int() {
		if i > 0 {
			d.WriteString(", ")
		}
		if i == null {
			d.WriteString(`"null"`)
		} else if variant := n.Choice.Variants[i-first]; variant.Form == neutral.BigInt {
			// A union has one string at most. A record around this one adds no bytes.
			d.record(d.inventedName(n, variant.Name()), []neutral.Member{{Name: "value", Node: variant}})
		} else {
			d.typeOf(variant)
		}
	}
	d.WriteString("]")
}

func (d *definer) collection(n *neutral.Node) {
	switch {
	case n.Form == neutral.List:
		d.WriteString(`{"type": "array", "items": `)
		d.typeOf(n.Elem)
	case isAvroMap(n):
		d.WriteString(`{"type": "map", "values": `)
		d.typeOf(n.Elem)
	default:
		d.WriteString(`{"type": "array", "items": `)
		d.record(d.inventedName(n, "Entry"), []neutral.Member{{Name: "key", Node: n.Key}, {Name: "value", Node: n.Elem}})
	}
	d.WriteString("}")
}

func (d *definer) enum(c *schema.Class) {
	symbols := identifiers(c.Constants, "SYMBOL")
	fmt.Fprintf(d, `{"type": "enum", "name": %q, "symbols": ["%s"]}`, d.className(c), strings.Join(symbols, `", "`))
}

func (d *definer) record(name string, members []neutral.Member) {
	fmt.Fprintf(d, `{"type": "record", "name": %q, "fields": [`, name)
	d.depth++
	for i, name := range identifiers((&neutral.Struct{Members: members}).Names(), "field") {
		if i > 0 {
			d.WriteString(",")
		}
		d.newLine()
		d.field(name, members[i])
	}
	d.depth--
	d.newLine()
	d.WriteString("]}")
}

func (d *definer) field(name string, m neutral.Member) {
	fmt.Fprintf(d, `{"name": %q, `, name)
	if name != m.Name {
		original, _ := json.Marshal(m.Name) // a string always marshals
		fmt.Fprintf(d, `"doc": %s, `, original)
	}
	d.WriteString(`"type": `)
	d.typeOf(m.Node)
	if m.Nullable && !m.Column {
		d.WriteString(`, "default": null`)
	}
	d.WriteString("}")
}

func (d *definer) newLine() { d.WriteString("\n" + strings.Repeat("  ", min(d.depth, maxIndent))) }

func (d *definer) className(c *schema.Class) string {
	d.defined[c] = d.fullName(c, neutral.ClassName(c))
	return d.defined[c]
}

func (d *definer) inventedName(n *neutral.Node, suffix string) string {
	if n.Field == nil {
		return d.fullName(nil, suffix)
	}
	return d.fullName(n.Field.Owner, n.Field.Name+"_"+suffix)
}

func (d *definer) fullName(owner *schema.Class, name string) string {
	pkg := ""
	if owner != nil {
		if pkg = owner.Package; owner.Library {
			pkg = d.pkg
		}
	}
	return d.names.Claim(strings.TrimPrefix(neutral.Namespace(pkg)+"."+neutral.TypeName(name), "."))
}

func identifiers(names []string, fallback string) []string {
	scope := neutral.Scope{Separator: "_"}
	return scope.ClaimAll(names, func(name string) string { return neutral.Identifier(name, fallback) })
}
