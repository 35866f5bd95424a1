package registrator

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// scope turns the names in one source into those of Class.getName.
type scope struct {
	Classes
	// packages has each package that the source is in, the innermost first.
	packages  []string
	imports   map[string]string
	wildcards []string
	// byPath has the user's classes by how their own package spells them, and by their simple names.
	byPath map[string][]*schema.Class
	// declared has the simple names of the source's own classes, which may be nested.
	declared map[string]bool
	// assumed lists the classes whose package is a guess.
	assumed []string
}

func newScope(classes Classes) *scope {
	s := &scope{Classes: classes, imports: map[string]string{}, declared: map[string]bool{}, byPath: map[string][]*schema.Class{}}
	for _, c := range classes.Declared {
		for i := range c.Path {
			path := strings.Join(c.Path[i:], ".")
			if !slices.ContainsFunc(s.byPath[path], func(other *schema.Class) bool { return other.Name == c.Name }) {
				s.byPath[path] = append(s.byPath[path], c)
			}
		}
	}
	return s
}

// read notes every package clause and import, wherever it stands.
func (s *scope) read(nodes []node) {
	for i, n := range nodes {
		switch next := at(nodes, i+1); {
		case n.is("package") && next.isWord() && !next.is("object") && len(s.packages) < schema.MaxNesting:
			if s.packages != nil {
				next.text = s.packages[0] + "." + next.text
			}
			s.packages = slices.Insert(s.packages, 0, next.text)
		case n.is("class"), n.is("object"), n.is("trait"), n.is("enum"), n.is("record"), n.is("type"):
			s.declared[next.text] = true
		case n.is("import") && next.is("static"):
			s.addImports(nodes[i+2:])
		case n.is("import"):
			s.addImports(nodes[i+1:])
		}
		s.read(n.items)
	}
}

func (s *scope) addImports(nodes []node) {
	for ; at(nodes, 0).isWord(); nodes = nodes[2:] {
		path := nodes[0]
		from := strings.TrimPrefix(strings.TrimSuffix(path.text, path.last()), "_root_.")
		selectors := [][]node{{{text: path.last()}}}
		if path.last() == "" && len(nodes) > 1 {
			if nodes = nodes[1:]; nodes[0].is("{") {
				selectors = split(nodes[0].items)
			} else {
				selectors = [][]node{nodes[:1]}
			}
		}
		for _, selector := range selectors {
			if name := at(selector, 0); name.is("_") || name.is("*") {
				s.wildcards = append(s.wildcards[:min(len(s.wildcards), schema.MaxImports)], from)
			} else if name.isWord() {
				s.imports[selector[len(selector)-1].text] = from + name.text
			}
		}
		if !at(nodes, 1).is(",") {
			return
		}
	}
}

// implied has the classes that need no import, by the start of their names. The others of java.lang
// are found among those that Spark registers.
var implied = []struct{ prefix, names string }{
	{"scala.collection.immutable.", "List Nil $colon$colon Vector Map Set Seq Range"},
	{"scala.", "Option Some None Symbol Enumeration"},
	{"scala.math.", "BigDecimal BigInt Ordering"},
	{"scala.util.", "Either Left Right"},
	{"java.lang.", "Object String Class Number Enum"},
}

// class resolves a name in source. A Scala object's class has a $ at its end.
func (s *scope) class(path, end string) string {
	path = strings.TrimPrefix(path, "_root_.")
	head, _, _ := strings.Cut(path, ".")
	var candidates []string
	if full, imported := s.imports[head]; imported {
		path, head = full+path[len(head):], ""
	} else {
		for _, pkg := range s.packages {
			candidates = append(candidates, pkg+"."+path)
		}
		for _, from := range s.wildcards {
			candidates = append(candidates, from+path)
		}
	}
	for _, candidate := range append(candidates, path, "java.lang."+path, "scala."+path) {
		if name := s.known(candidate, end); name != "" {
			return name
		}
	}
	// A snippet comes without its imports, and pasted types often without their package.
	simple := path[strings.LastIndexByte(path, '.')+1:]
	if found := s.byPath[path]; len(found) == 1 && (s.packages == nil || len(found[0].Path) > 1 && found[0].Package == s.packages[0]) {
		return found[0].Name
	} else if found := s.byPath[simple]; len(found) == 1 && found[0].Package == "" {
		return found[0].Name
	}
	if !isCapital(head) && head != "$colon$colon" {
		return nested(path) + end
	}
	for _, row := range implied {
		if slices.Contains(strings.Fields(row.names), head) {
			return row.prefix + strings.ReplaceAll(path, ".", "$") + end
		}
	}
	if s.packages != nil {
		path = s.packages[0] + "." + path
	}
	if len(s.packages) != 1 || s.wildcards != nil || s.declared[head] {
		s.assumed = append(s.assumed, nested(path)+end)
	}
	return nested(path) + end
}

// known tries each dot as the end of the package, and a package object after it.
func (s *scope) known(name, end string) string {
	const deepest = 8
	for range deepest {
		dot := strings.LastIndexByte(name, '.')
		for _, candidate := range []string{name + end, name[:dot+1] + "package$" + name[dot+1:] + end} {
			if s.Knows(candidate) {
				return candidate
			}
		}
		if dot < 0 {
			break
		}
		name = name[:dot] + "$" + name[dot+1:]
	}
	return ""
}

// nested goes by the custom that a class starts with a capital, and a package does not.
func nested(path string) string {
	parts := strings.Split(path, ".")
	if i := slices.IndexFunc(parts, isCapital); i >= 0 {
		parts = append(parts[:i:i], strings.Join(parts[i:], "$"))
	}
	return strings.Join(parts, ".")
}

func isCapital(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// scalaType resolves what stands in classOf[…], and returns "" for what is no type.
func (s *scope) scalaType(nodes []node) string {
	path := ""
	for ; len(nodes) > 0 && !nodes[0].is("["); nodes = nodes[1:] {
		if nodes[0].is("(") {
			return "scala.Tuple" + strconv.Itoa(len(split(nodes[0].items)))
		}
		path += nodes[0].text
	}
	path = strings.ReplaceAll(strings.ReplaceAll(path, "#", "."), ":", "$colon")
	switch plain := strings.TrimPrefix(strings.TrimPrefix(path, "_root_."), "scala."); {
	case path == "":
		return ""
	case plain == "Array":
		return arrayOf(s.scalaType(at(nodes, 0).items))
	case plain == "Any" || plain == "AnyRef" || plain == "_":
		return "java.lang.Object"
	case descriptors[strings.ToLower(plain)] != "" && s.imports[plain] == "":
		return strings.ToLower(plain)
	default:
		return s.class(path, "")
	}
}

// javaType resolves what stands before .class.
func (s *scope) javaType(path string, dimensions int) string {
	if descriptors[path] == "" {
		path = s.class(path, "")
	}
	for range dimensions {
		path = arrayOf(path)
	}
	return path
}

var descriptors = map[string]string{"boolean": "Z", "byte": "B", "short": "S", "char": "C", "int": "I", "long": "J", "float": "F", "double": "D"}

func arrayOf(name string) string {
	switch {
	case name == "":
		return ""
	case descriptors[name] != "":
		return "[" + descriptors[name]
	case name[0] == '[':
		return "[" + name
	default:
		return "[L" + name + ";"
	}
}
