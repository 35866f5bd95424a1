package export

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// javaDeclarations writes the classes of one package, with just what their bytes depend on.
func javaDeclarations(pkg *outline) string {
	var out strings.Builder
	for _, o := range pkg.children {
		out.WriteString("\n")
		declareJava(&out, o, "")
	}
	return out.String()
}

func declareJava(out *strings.Builder, o *outline, indent string) {
	line := func(format string, args ...any) { out.WriteString(indent + fmt.Sprintf(format, args...) + "\n") }
	modifiers := "public "
	if indent != "" {
		modifiers += "static "
	}
	switch c := o.class; {
	case c == nil:
		line("%sclass %s {", modifiers, javaName(o.name))
	case c.Flavor == schema.JavaEnum:
		line("public enum %s {", javaName(o.name))
		line("  %s;", javaConstants(c))
	default:
		line("%s%s {", modifiers, javaClassHeader(c))
		for _, member := range javaMembers(c) {
			line("  %s", member)
		}
	}
	for _, inner := range o.children {
		declareJava(out, inner, indent+"  ")
	}
	line("}")
}

func javaConstants(c *schema.Class) string {
	constants := make([]string, len(c.Constants))
	for i, name := range c.Constants {
		if constants[i] = javaName(name); c.ConstantClasses != nil && c.ConstantClasses[i] != c.Name {
			constants[i] += " {}"
		}
	}
	return strings.Join(constants, ", ")
}

func javaClassHeader(c *schema.Class) string {
	header := "class " + javaName(c.SimpleName())
	switch {
	case c.Flavor == schema.JavaRecord:
		components := make([]string, len(c.Fields))
		for i, f := range c.Fields {
			components[i] = javaType(f.Type, false) + " " + javaName(f.Name)
		}
		header = "record " + javaName(c.SimpleName()) + "(" + strings.Join(components, ", ") + ")"
	case c.Final:
		header = "final " + header
	}
	if c.Super != nil {
		header += " extends " + javaPath(fullPath(c.Super))
	}
	if c.Serializable {
		header += " implements java.io.Serializable"
	}
	return header
}

func javaMembers(c *schema.Class) (members []string) {
	if c.UID != nil {
		members = append(members, fmt.Sprintf("private static final long serialVersionUID = %dL;", *c.UID))
	}
	if c.Flavor == schema.JavaRecord {
		return members
	}
	for _, f := range c.OwnFields() {
		typ, name, modifiers := javaType(f.Type, false), javaName(f.Name), "private"
		if f.Transient {
			modifiers += " transient"
		}
		members = append(members, fmt.Sprintf("%s %s %s;", modifiers, typ, name))
		if f.Property != "" {
			property := javaName(words.UpperFirst(f.Property))
			members = append(members,
				fmt.Sprintf("public %s get%s() { return %s; }", typ, property, name),
				fmt.Sprintf("public void set%s(%s value) { this.%s = value; }", property, typ, name))
		}
	}
	return members
}

func javaType(t *schema.Type, boxed bool) string {
	switch {
	case t.Class != nil:
		return javaPath(fullPath(t.Class))
	case t.Kind == schema.Array:
		return javaType(t.Args[0], false) + "[]"
	case t.IsRaw() && !boxed:
		return javaPrimitive(t.Kind)
	case t.Kind == schema.String:
		return "java.lang.String"
	}
	name := (&schema.Type{Kind: t.Kind, Boxed: t.Kind.IsPrimitive(), Name: t.Name}).String()
	if len(t.Args) == 0 {
		return name
	}
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = javaType(arg, true)
	}
	return name + "<" + strings.Join(args, ", ") + ">"
}

func javaPrimitive(k schema.Kind) string { return strings.ToLower((&schema.Type{Kind: k}).String()) }

func javaPath(path []string) string {
	names := make([]string, len(path))
	for i, name := range path {
		names[i] = javaName(name)
	}
	return strings.Join(names, ".")
}

// javaName spells a name from Java source in ASCII. Java cannot quote a name, so an ASCII character
// that could end it, which javac would have refused too, becomes an underscore.
func javaName(name string) string {
	return ascii(strings.Map(func(r rune) rune {
		if r < 0x80 && r != '$' && !isAlphanumeric(r) {
			return '_'
		}
		return r
	}, name))
}
