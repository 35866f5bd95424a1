package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var scalaNames = [...]string{
	Boolean: "Boolean", Byte: "Byte", Short: "Short", Char: "Char", Int: "Int", Long: "Long", Float: "Float", Double: "Double",
	String: "String", JavaBigDecimal: "java.math.BigDecimal", ScalaBigDecimal: "BigDecimal",
	JavaBigInteger: "java.math.BigInteger", ScalaBigInt: "BigInt", UUID: "java.util.UUID",
	UtilDate: "java.util.Date", SQLDate: "java.sql.Date", Timestamp: "java.sql.Timestamp",
	Instant: "java.time.Instant", LocalDate: "java.time.LocalDate", LocalDateTime: "java.time.LocalDateTime",
	Tuple: "Tuple1", Option: "Option", Array: "Array",
}

// suffixes turns the name of an object into that of a type.
var suffixes = map[Flavor]string{Module: ".type", Enumeration: ".Value"}

// String spells t in Scala's notation, for messages.
func (t *Type) String() string {
	return t.spell(func(t *Type) string {
		if t.Class != nil {
			return t.Class.Title() + suffixes[t.Class.Flavor]
		}
		return t.libraryName()
	})
}

func (t *Type) libraryName() string {
	switch {
	case t.Boxed:
		return boxName(t.Kind)
	case t.Name != "":
		return t.Name
	default:
		return scalaNames[t.Kind]
	}
}

func (t *Type) spell(name func(*Type) string) string {
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.spell(name)
	}
	switch {
	case len(args) == 0 || t.Kind == Union:
		return name(t)
	case t.Kind == Tuple && len(args) > 1:
		return "(" + strings.Join(args, ", ") + ")"
	default:
		return name(t) + "[" + strings.Join(args, ", ") + "]"
	}
}

// Scala returns the classes as Scala case classes, which Parse reads back under the same names.
// That gives the same schema for plain case classes, case objects and their traits. Of other classes
// it keeps the fields: inherited ones move into the subclass, an enum becomes a String, a decimal
// loses its precision, and a generic class is declared for each list of arguments.
func (s *Schema) Scala() string {
	p := printer{simple: map[string]int{}, parents: map[*Class][]*Class{}}
	p.noteParents(s.Root)
	for _, c := range s.Classes {
		for _, f := range c.OwnFields() {
			p.noteParents(f.Type)
		}
		if c.Flavor != JavaEnum && c.Flavor != Enumeration && !c.Library {
			p.root.at(c).class = c
			for _, name := range printedPath(c) {
				p.simple[name]++
			}
		}
	}
	packages := p.root.children
	for _, pkg := range packages {
		switch p.pkg = pkg.name; {
		case pkg.name == "":
			p.members(pkg, "")
		case len(packages) == 1:
			fmt.Fprintf(&p.text, "package %s\n\n", identifiers(strings.Split(pkg.name, ".")))
			p.members(pkg, "")
		default:
			fmt.Fprintf(&p.text, "package %s {\n", identifiers(strings.Split(pkg.name, ".")))
			p.members(pkg, "  ")
			p.text.WriteString("}\n")
		}
	}
	return p.text.String()
}

// outline is a tree of packages, and of the objects and classes in each.
type outline struct {
	name     string
	class    *Class
	children []*outline
	byName   map[string]*outline
}

// packageObject stands in an outline for the object that holds a package's own members.
const packageObject = ""

func (o *outline) at(c *Class) *outline {
	o = o.child(c.Package)
	if c.Package != "" && strings.Contains(c.Name, ".package$") && c.Path[0] != "package" {
		o = o.child(packageObject)
	}
	for _, name := range printedPath(c) {
		o = o.child(name)
	}
	return o
}

// printedPath puts the type arguments into the name.
func printedPath(c *Class) []string {
	last := len(c.Path) - 1
	return append(slices.Clone(c.Path[:last]), (&Type{Name: c.Path[last], Args: c.Args}).String())
}

func (o *outline) child(name string) *outline {
	if o.byName == nil {
		o.byName = map[string]*outline{}
	}
	if o.byName[name] == nil {
		o.byName[name] = &outline{name: name}
		o.children = append(o.children, o.byName[name])
	}
	return o.byName[name]
}

type printer struct {
	text strings.Builder
	root outline
	pkg  string
	// simple counts the uses of each name in the classes' paths, to tell which could shadow.
	simple map[string]int
	// parents has the abstract classes and traits of which each class is a variant.
	parents map[*Class][]*Class
}

func (p *printer) noteParents(t *Type) {
	for _, arg := range t.Args {
		p.noteParents(arg)
		if t.Class != nil && t.Class.Abstract && !slices.Contains(p.parents[arg.Class], t.Class) {
			p.parents[arg.Class] = append(p.parents[arg.Class], t.Class)
		}
	}
}

func (p *printer) members(o *outline, indent string) {
	for _, member := range o.children {
		if member.class != nil {
			p.class(member.class, indent)
		}
		if len(member.children) == 0 {
			continue
		}
		name := Identifier(member.name)
		if member.name == packageObject {
			name = "`package`"
		}
		fmt.Fprintf(&p.text, "%sobject %s {\n", indent, name)
		p.members(member, indent+"  ")
		p.text.WriteString(indent + "}\n")
	}
}

func (p *printer) class(c *Class, indent string) {
	if c.UID != nil {
		fmt.Fprintf(&p.text, "%s@SerialVersionUID(%dL)\n", indent, *c.UID)
	}
	name, end := Identifier(printedPath(c)[len(c.Path)-1]), ""
	for i, parent := range p.parents[c] {
		end += [...]string{" extends ", " with "}[min(i, 1)] + p.typeName(&Type{Class: parent})
	}
	switch end += "\n"; {
	case c.Abstract:
		p.text.WriteString(indent + "trait " + name + end)
		return
	case c.Flavor == Module:
		p.text.WriteString(indent + "case object " + name + end)
		return
	}
	head := indent + "case class " + name + "("
	if c.Final {
		head = indent + "final " + head[len(indent):]
	}
	var fields []string
	for _, f := range c.Fields {
		text := Identifier(f.Name) + ": " + f.Type.spell(p.typeName)
		if f.Transient {
			text = "@transient " + text
		}
		if !f.Synthetic && (f.Same == nil || f.Same.Name != f.Name) {
			fields = append(fields, text)
		}
	}
	const width = 100
	line := head + strings.Join(fields, ", ") + ")" + end
	if len(line) > width {
		line = head + "\n" + indent + "  " + strings.Join(fields, ",\n"+indent+"  ") + "\n" + indent + ")" + end
	}
	p.text.WriteString(line)
}

func (p *printer) typeName(t *Type) string {
	if t.Kind == Enum {
		t = &Type{Kind: String}
	}
	if c := t.Class; c != nil && c.Library {
		return (&Type{Name: rootPackage + "." + c.Name, Args: c.Args}).spell(p.typeName)
	} else if c != nil {
		path := printedPath(c)
		if c.Package == "" || c.Package == p.pkg && (len(path) > 1 || p.simple[path[0]] == 1) {
			return identifiers(path) + suffixes[c.Flavor]
		}
		return rootPackage + "." + identifiers(slices.Concat(strings.Split(c.Package, "."), path)) + suffixes[c.Flavor]
	}
	name := t.libraryName()
	if first, _, _ := strings.Cut(name, "."); p.simple[first] == 0 || first == rootPackage {
		return name
	}
	return rootPackage + "." + cmp.Or(impliedName(name, Scala), name)
}

func identifiers(path []string) string {
	spelled := make([]string, len(path))
	for i, name := range path {
		spelled[i] = Identifier(name)
	}
	return strings.Join(spelled, ".")
}
