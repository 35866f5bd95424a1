package sample

import (
	"fmt"
	"strings"
)

func javaType(t *typ) string {
	name := spellings[t.kind].java
	switch {
	case t.variable != "":
		return t.variable
	case t.class != nil:
		name = t.class.path(".")
	case t.name != "":
		name = strings.NewReplacer(javaUtil, "", "java.time.", "", "java.lang.", "").Replace(t.name)
	case t.kind == Array:
		return javaType(t.args[0]) + "[]"
	case t.boxed || t.concrete:
		name = spellings[t.kind].other
	}
	return name + enclose("<>", join(t.args, javaType))
}

func (m *model) javaClass(c *class) string {
	s := when(c.nested, "public static ")
	name := c.name + enclose("<>", join(c.parameters, func(p *parameter) string { return p.typ.variable + when(p.bound != "", " extends "+p.bound) }))
	members := ""
	if c.uid != nil {
		members = fmt.Sprintf("  private static final long serialVersionUID = %dL;\n", *c.uid)
	}
	declare := func(f *field) string { return javaType(f.typ) + " " + f.name }
	switch c.flavor {
	case Enum:
		return s + "enum " + name + " { " + strings.Join(c.constants, ", ") + " }"
	case JavaRecords:
		s += "record " + name + "(" + join(m.kept(c.fields), declare) + ")"
	default:
		s += when(c.sealed, "sealed ") + when(c.super != nil && c.super.sealed && !c.final, "non-sealed ") + when(c.final, "final ") +
			map[role]string{concrete: "class ", abstract: "abstract class ", trait: "interface "}[c.role] + name
		for _, f := range m.kept(c.fields) {
			members += "  " + f.modifier + when(f.transient, "transient ") + declare(f) + ";\n"
		}
	}
	members += when(c.decorated && !m.plain, "  static int created = 0; // holds no data\n  @Override public String toString() { return \"}\"; }\n")
	return s + javaParents(c) + " {\n" + members + "}"
}

func javaParents(c *class) (s string) {
	var interfaces []string
	switch {
	case c.super == nil:
	case c.super.role == trait:
		interfaces = append(interfaces, javaType(c.superType()))
	default:
		s = " extends " + javaType(c.superType())
	}
	if c.declaresSerializable() {
		interfaces = append(interfaces, "Serializable")
	}
	keyword := when(c.role == trait, " extends ") + when(c.role != trait, " implements ")
	return s + when(len(interfaces) > 0, keyword+strings.Join(interfaces, ", "))
}
