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
	case c.Flavor == schema.Trait:
		line("public interface %s {", javaName(o.name))
	case c.Flavor == schema.JavaEnum:
		line("public enum %s%s {", javaName(o.name), javaInterfaces(false, o.traits))
		line("  %s;", javaConstants(c))
	default:
		line("%s%s%s {", modifiers, javaClassHeader(c), javaInterfaces(c.Serializable, o.traits))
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
	name := javaName(c.SimpleName()) + javaArguments(c.Args)
	header := "class " + name
	switch {
	case c.Flavor == schema.JavaRecord:
		components := make([]string, len(c.Fields))
		for i, f := range c.Fields {
			components[i] = javaType(f.Type, false) + " " + javaName(f.Name)
		}
		header = "record " + name + "(" + strings.Join(components, ", ") + ")"
	case c.Final:
		header = "final " + header
	}
	if c.Super != nil {
		header += " extends " + javaPath(fullPath(c.Super)) + javaArguments(c.Super.Args)
	}
	return header
}

func javaInterfaces(serializable bool, traits []*schema.Class) string {
	var names []string
	if serializable {
		names = append(names, "java.io.Serializable")
	}
	for _, trait := range traits {
		names = append(names, javaPath(fullPath(trait)))
	}
	if names == nil {
		return ""
	}
	return " implements " + strings.Join(names, ", ")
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
	case isTypeParameter(t):
		return t.Name
	case t.Class != nil:
		return javaPath(fullPath(t.Class)) + javaArguments(arguments(t))
	case t.Kind == schema.Union && !strings.Contains(t.Name, "."):
		return "java.lang.Object"
	case t.Kind == schema.Array:
		return javaType(t.Args[0], false) + "[]"
	case t.IsRaw() && !boxed:
		return javaPrimitive(t.Kind)
	case t.Kind == schema.String:
		return "java.lang.String"
	}
	return (&schema.Type{Kind: t.Kind, Boxed: t.Kind.IsPrimitive(), Name: t.Name}).String() + javaArguments(arguments(t))
}

func javaArguments(args []*schema.Type) string {
	if len(args) == 0 {
		return ""
	}
	spelled := make([]string, len(args))
	for i, arg := range args {
		spelled[i] = javaType(arg, true)
	}
	return "<" + strings.Join(spelled, ", ") + ">"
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
