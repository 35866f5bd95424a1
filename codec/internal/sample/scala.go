package sample

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// scalaType spells t. With a package to put before the classes, it needs no import.
func scalaType(t *typ, pkg string) string {
	spelling := spellings[t.kind]
	args := join(t.args, func(arg *typ) string { return scalaType(arg, pkg) })
	switch {
	case t.variable != "":
		return t.variable
	case t.class != nil && t.class.aliased:
		return pkg + t.class.path(".") + "." + t.class.name
	case t.class != nil:
		return when(t.class.role != library, pkg) + t.class.path(".") + when(t.class.extra == Enumerations, ".Value") + enclose("[]", args)
	case pkg == "" && (strings.HasPrefix(t.name, mutable) || strings.HasPrefix(t.name, immutable)):
		return strings.TrimPrefix(t.name, anyCollection) + enclose("[]", args)
	case pkg == "" && t.extra == Temporals:
		return strings.TrimPrefix(t.name, "java.time.")
	case t.name != "":
		return t.name + enclose("[]", args)
	case t.boxed:
		return "java.lang." + spelling.other
	case t.concrete:
		return "java.util." + spelling.other + "[" + args + "]"
	case t.kind == Tuple:
		return "(" + args + ")"
	case t.kind.Any(Instant|LocalDate|LocalDateTime) && pkg != "":
		return "java.time." + spelling.scala
	default:
		return spelling.scala + enclose("[]", args)
	}
}

func (m *model) scalaClass(c *class) string {
	decorated := c.decorated && !m.plain && c.flavor != Enum
	s := when(decorated, "/** A record; see `class "+c.name+"(x: Int)`. */\n")
	if c.uid != nil {
		s += fmt.Sprintf("@SerialVersionUID(%dL)\n", *c.uid)
	}
	if c.flavor == Enum {
		return s + scalaEnumeration(c)
	}
	s += when(c.sealed, "sealed ") + when(c.final, "final ") + when(c.flavor == Object, "case ") +
		map[role]string{concrete: "class ", wrapper: "class ", abstract: "abstract class ", trait: "trait ", module: "object "}[c.role] +
		c.name + enclose("[]", join(c.parameters, scalaParameter))
	if c.role != trait && c.role != module {
		s += "(" + join(m.kept(c.constructor()), func(f *field) string { return c.scalaArgument(f, decorated) }) + ")"
	}
	if parents := m.scalaParents(c); len(parents) > 0 {
		s += " extends " + strings.Join(parents, " with ")
	}
	body := m.scalaBody(c) + when(decorated, "  def describe: String = \"}\" + 1 // holds no data\n")
	return s + when(body != "", " {\n"+body+"}") + when(decorated, "\nobject "+c.name+" { val Limit = 10 }")
}

func scalaParameter(p *parameter) string {
	kinds := join(each(p.specialised), func(kind Feature) string { return spellings[kind].scala })
	annotation := "@specialized" + when(p.specialised != Primitives, "("+kinds+")") + " "
	return when(p.specialised != 0, annotation) + p.typ.variable + when(p.bound != "", " <: "+p.bound)
}

// scalaArgument declares a parameter of c's constructor.
func (c *class) scalaArgument(f *field, decorated bool) string {
	if slices.Contains(c.fields, f) {
		return when(f.transient, "@transient ") + f.modifier + when(c.flavor == PlainClasses && f.modifier == "", "val ") +
			c.scalaMember(f) + when(decorated && f.typ.kind == Option && f.typ.variable == "", " = None")
	}
	switch isAbstract := c.super.role == trait; {
	case c.overriding || !isAbstract && c.flavor == Object:
		return "override val " + c.scalaMember(f)
	case isAbstract && c.flavor == PlainClasses:
		return "val " + c.scalaMember(f)
	default:
		return c.scalaMember(f)
	}
}

// scalaMember spells a field's name and type within c, which may have fixed its parent's parameters.
func (c *class) scalaMember(f *field) string {
	t := f.typ
	if !slices.Contains(c.fields, f) && !c.passesParameters() {
		t = t.fixed()
	}
	return scalaName(f.name) + ": " + scalaType(t, "")
}

func (m *model) scalaParents(c *class) (parents []string) {
	if c.role == wrapper {
		parents = []string{"AnyVal"}
	}
	if c.super != nil {
		arguments := join(m.kept(c.super.constructor()), func(f *field) string { return cmp.Or(c.bound[f].source, scalaName(f.name)) })
		parents = append(parents, scalaType(c.superType(), "")+when(c.super.role != trait, enclose("()", arguments)))
	}
	if c.mixin != nil {
		parents = append(parents, c.mixin.path("."))
	}
	if c.flavor == PlainClasses && c.declaresSerializable() {
		parents = append(parents, "Serializable")
	}
	return parents
}

func (m *model) scalaBody(c *class) (body string) {
	for _, f := range m.kept(c.super.allFields()) {
		if c.isBound(f) && (f.inBody() || c.super.role == trait) {
			body += "  " + when(f.inBody(), "override ") + "val " + c.scalaMember(f) + " = " + c.bound[f].source + "\n"
		}
	}
	for _, f := range m.kept(c.fields) {
		switch declared := "  " + when(f.transient, "@transient ") + f.modifier; {
		case f.untyped:
			body += declared + scalaName(f.name) + " = " + f.initial.source + "\n"
		case f.inBody():
			body += declared + c.scalaMember(f) + " = " + f.initial.source + "\n"
		case c.role == trait:
			body += declared + c.scalaMember(f) + "\n"
		}
	}
	return body
}

func scalaName(name string) string {
	odd := strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	if odd || unicode.IsDigit(rune(name[0])) || slices.Contains([]string{"type", "class"}, name) {
		return "`" + name + "`"
	}
	return name
}
