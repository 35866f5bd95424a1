package protobuf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// meanings explains the fields whose Protobuf type does not say what they hold.
var meanings = map[neutral.Form]string{
	neutral.Char:          "a UTF-16 unit",
	neutral.BigInt:        "a whole number in digits",
	neutral.Decimal:       "a decimal number in digits",
	neutral.UUID:          "a UUID",
	neutral.Date:          "days since 1970-01-01",
	neutral.LocalDateTime: "a local time, written as if in UTC",
	neutral.Temporal:      "in ISO 8601",
}

// String returns the .proto file. Its first message is the record.
func (f *file) String() string {
	var out strings.Builder
	out.WriteString("syntax = \"proto3\";\n")
	if f.pkg != "" {
		fmt.Fprintf(&out, "\npackage %s;\n", f.pkg)
	}
	if f.usesTime {
		out.WriteString("\nimport \"google/protobuf/timestamp.proto\";\n")
	}
	for _, m := range f.messages {
		fmt.Fprintf(&out, "\nmessage %s {\n", m.name)
		f.writeFields(&out, m)
		out.WriteString("}\n")
	}
	// Enum values are scoped like their enum, not inside it.
	values := neutral.Scope{Separator: "_", Fold: fold}
	for _, c := range f.enums {
		writeEnum(&out, f.classNames[c], c, &values)
	}
	return out.String()
}

func (f *file) writeFields(out *strings.Builder, m *message) {
	indent, fieldType := "  ", f.fieldType
	if m.role == choice && len(m.fields) > 0 {
		indent, fieldType = "    ", func(fd *field) string { return f.reference(&fd.element) }
		out.WriteString("  oneof " + oneofName + " {\n")
		defer out.WriteString("  }\n")
	}
	for i := range m.fields {
		fd := &m.fields[i]
		fmt.Fprintf(out, "%s%s %s = %d;%s\n", indent, fieldType(fd), fd.name, fd.number, comment(fd))
	}
}

func (f *file) fieldType(fd *field) string {
	switch e := &fd.element; {
	case fd.label == mapped:
		return "map<" + f.reference(&e.message.fields[0].element) + ", " + f.reference(&e.message.fields[1].element) + ">"
	case fd.label == repeated, fd.label == paired:
		return "repeated " + f.reference(e)
	case fd.label == explicit && !e.isMessage():
		return "optional " + f.reference(e)
	default:
		return f.reference(e)
	}
}

// reference names a type, from the outermost scope if a nearer name could hide it: the Entry
// message that protoc makes for a map, or a part of the package called google.
func (f *file) reference(e *element) string {
	switch {
	case strings.HasSuffix(e.typeName, "Entry") && f.pkg != "":
		return "." + f.pkg + "." + e.typeName
	case strings.HasSuffix(e.typeName, "Entry"),
		e.typeName == timestampName && slices.Contains(strings.Split(f.pkg, "."), "google"):
		return "." + e.typeName
	}
	return e.typeName
}

func comment(fd *field) string {
	var remarks []string
	if m := fd.member; m != nil && fold(m.Name) != fold(fd.name) {
		remarks = append(remarks, "from "+strconv.Quote(m.Name))
	}
	if meaning := meanings[fd.element.node.Form]; meaning != "" && fd.element.message == nil {
		remarks = append(remarks, meaning)
	}
	if len(remarks) == 0 {
		return ""
	}
	return " // " + strings.Join(remarks, ": ")
}

// writeEnum follows the style guide: each value starts with the enum's name, and 0 means none.
func writeEnum(out *strings.Builder, name string, c *schema.Class, values *neutral.Scope) {
	fmt.Fprintf(out, "\nenum %s {\n", name)
	for number, constant := range append([]string{"UNSPECIFIED"}, c.Constants...) {
		words := append(neutral.Words(name, ""), neutral.Words(constant, "VALUE")...)
		fmt.Fprintf(out, "  %s = %d;\n", values.Claim(strings.ToUpper(strings.Join(words, "_"))), number)
	}
	out.WriteString("}\n")
}
