package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// scalaWriter writes Scala classes, with just what their bytes depend on.
type scalaWriter struct {
	// taken holds the user's names that could hide a class of the library's, or a package.
	taken map[string]bool
}

func newScalaWriter(s *schema.Schema) scalaWriter {
	w := scalaWriter{map[string]bool{}}
	for _, c := range s.Classes {
		if c.Library || c.Flavor == schema.Row {
			continue
		}
		for _, name := range slices.Concat(c.Path, fullPath(c)[1:]) {
			w.taken[name] = true
		}
		for _, f := range c.OwnFields() {
			w.taken[f.Name] = true
		}
	}
	return w
}

func (w scalaWriter) declarations(packages []*outline) string {
	var out strings.Builder
	for _, pkg := range packages {
		out.WriteString("\n")
		if pkg.name == "" {
			w.members(&out, pkg, "")
			continue
		}
		fmt.Fprintf(&out, "package %s {\n", scalaPath(strings.Split(pkg.name, ".")))
		w.members(&out, pkg, "  ")
		out.WriteString("}\n")
	}
	return out.String()
}

func (w scalaWriter) members(out *strings.Builder, parent *outline, indent string) {
	for _, o := range parent.children {
		if o.class != nil {
			for _, line := range w.class(o.class, o.traits) {
				out.WriteString(indent + line + "\n")
			}
		}
		if len(o.children) > 0 || o.module != nil {
			for _, line := range w.object(o) {
				out.WriteString(indent + line + "\n")
			}
			w.members(out, o, indent+"  ")
			out.WriteString(indent + "}\n")
		}
	}
}

// object returns an object's declaration, without the classes in it and its closing brace.
func (w scalaWriter) object(o *outline) []string {
	c, header := o.module, "object "+scalaName(o.name)
	switch {
	case c == nil:
		return []string{header + " {"}
	case c.Flavor == schema.Module:
		if c.State.Flavor == schema.CaseClass {
			header = "case " + header
		}
		return append(w.uid(c), header+w.parents(c.State, o.moduleTraits)+" {")
	}
	lines := append(w.uid(c), header+" extends "+w.library("Enumeration", "scala.")+" {")
	for i, v := range c.Values {
		label := ""
		if v.Label != "" {
			label = ", " + literal(v.Label)
		}
		lines = append(lines, fmt.Sprintf("  val %s = Value(%d%s)", scalaName(c.Constants[i]), v.ID, label))
	}
	return lines
}

func (w scalaWriter) uid(c *schema.Class) []string {
	if c.UID == nil {
		return nil
	}
	return []string{fmt.Sprintf("@%s(%dL)", w.library("SerialVersionUID", "scala."), *c.UID)}
}

func (w scalaWriter) class(c *schema.Class, traits []*schema.Class) []string {
	if c.Flavor == schema.Trait {
		return []string{"trait " + scalaName(c.SimpleName())}
	}
	lines := w.uid(c)
	var parameters, body []string
	wide := isTooWide(c)
	for _, f := range c.OwnFields() {
		if isParameter(f) && !wide {
			parameters = append(parameters, w.field(f, ""))
		} else {
			body = append(body, "  "+w.field(f, "private[this] var ")+" = _")
		}
	}
	header := "class " + scalaName(c.SimpleName()) + w.arguments(c.Args)
	switch {
	case c.Flavor == schema.CaseClass, c.Flavor == schema.ValueClass && c.Case:
		header = "case " + header + "(" + strings.Join(parameters, ", ") + ")"
	case c.Flavor == schema.ValueClass:
		header += "(val " + parameters[0] + ")"
	}
	if c.Final {
		header = "final " + header
	}
	if header += w.parents(c, traits); len(body) == 0 {
		return append(lines, header)
	}
	return slices.Concat(lines, []string{header + " {"}, body, []string{"}"})
}

// isParameter reports whether a field takes part in a case class's equality and its encoder.
func isParameter(f *schema.Field) bool {
	return (f.Owner.Flavor == schema.CaseClass || f.Owner.Flavor == schema.ValueClass) && !f.InBody && !f.Synthetic
}

// isTooWide reports whether a case class has more parameters than a JVM's constructor can take, as
// one inferred from a wide table may. With its fields in its body, it serializes just the same.
func isTooWide(c *schema.Class) bool {
	const mostSlots = 254
	slots := 0
	for _, f := range c.OwnFields() {
		if isParameter(f) {
			slots++
			if f.Type.IsRaw() && jvm.Width(f.Type.Kind) == 8 {
				slots++
			}
		}
	}
	return slots > mostSlots
}

func (w scalaWriter) field(f *schema.Field, modifiers string) string {
	name := f.Name
	if strings.Contains(f.JVMName, "$$") || strings.HasPrefix(name, "super.") {
		name = f.JVMName // the compiler's longer name for a private field that a companion reads
	}
	if f.Transient {
		modifiers = "@" + w.library("transient", "scala.") + " " + modifiers
	}
	return modifiers + scalaName(name) + ": " + w.typeOf(f.Type)
}

// parents returns a class's extends clause. No constructor that takes arguments is ever run.
func (w scalaWriter) parents(c *schema.Class, traits []*schema.Class) string {
	var parents []string
	if c.Flavor == schema.ValueClass {
		parents, traits = []string{w.library("AnyVal", "scala.")}, nil
	}
	if c.Super != nil {
		var arguments []string
		for _, f := range c.Super.OwnFields() {
			if isParameter(f) {
				arguments = append(arguments, "???")
			}
		}
		parents = append(parents, w.className(c.Super)+w.arguments(c.Super.Args)+"("+strings.Join(arguments, ", ")+")")
	}
	for _, trait := range traits {
		parents = append(parents, w.className(trait))
	}
	if c.Serializable && (c.Flavor == schema.ScalaClass || c.Flavor == schema.ValueClass && !c.Case) {
		parents = append(parents, w.library("java.io.Serializable", ""))
	}
	if parents == nil {
		return ""
	}
	return " extends " + strings.Join(parents, " with ")
}

func (w scalaWriter) typeOf(t *schema.Type) string {
	switch c := t.Class; {
	case isTypeParameter(t):
		return t.Name
	case c != nil && c.Flavor == schema.Module:
		return w.className(c) + ".type"
	case c != nil && c.Flavor == schema.Enumeration:
		return w.className(c) + ".Value"
	case c != nil:
		return w.className(c) + w.arguments(arguments(t))
	case t.Kind == schema.Tuple && len(t.Args) > 1:
		members := w.arguments(t.Args)
		return "(" + members[1:len(members)-1] + ")"
	}
	bare := *t
	bare.Args = nil
	return w.library(bare.String(), impliedPackage(bare.String(), schema.Scala)) + w.arguments(arguments(t))
}

func (w scalaWriter) arguments(args []*schema.Type) string {
	if len(args) == 0 {
		return ""
	}
	spelled := make([]string, len(args))
	for i, arg := range args {
		spelled[i] = w.typeOf(arg)
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

// library names a class of the library's, from the root if a name of the user's would hide it.
// A simple name is in the package pkg.
func (w scalaWriter) library(name, pkg string) string {
	switch first, _, dotted := strings.Cut(name, "."); {
	case !w.taken[first]:
		return name
	case dotted:
		return "_root_." + name
	}
	return "_root_." + pkg + name
}

func (w scalaWriter) className(c *schema.Class) string {
	path := fullPath(c)
	if c.Package != "" && w.taken[path[0]] {
		return "_root_." + scalaPath(path)
	}
	return scalaPath(path)
}

func scalaPath(path []string) string {
	names := make([]string, len(path))
	for i, name := range path {
		names[i] = scalaName(name)
	}
	return strings.Join(names, ".")
}

// scalaName spells a name in ASCII. Scala 2.12 reads \u escapes before it looks for the closing
// backtick, so what could end the name is written as the compiler would encode it in the class file.
func scalaName(name string) string {
	if madeOf(name, "_$") {
		return schema.Identifier(name)
	}
	return "`" + ascii(scalaNameEscapes.Replace(name)) + "`"
}

var scalaNameEscapes = strings.NewReplacer("`", "$u0060", `\`, "$bslash", "\n", "$u000A", "\r", "$u000D")
