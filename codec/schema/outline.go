package schema

import (
	"slices"
	"strings"
)

// sourceFile is a file whose declarations have been found, but not parsed.
type sourceFile struct {
	File
	language Language
	// position is its place among the files given.
	position int
	// skipped counts the lines before Text, where that is a part of a file.
	skipped int
	test    bool
	// top holds the file's statements, and last those after its last package clause.
	top, last *node
	// mentions is as in skimmer.
	mentions []int
	// misspelt is a fault in what may be the file's package clause or an import.
	misspelt fault
}

// node is a declaration in outline, or the stretch of a file that a package clause governs.
type node struct {
	candidate
	// extent starts at the modifiers, which are on line.
	extent
	line   int
	depth  int
	file   *sourceFile
	owner  *node
	simple string
	// qualified is the name in source, and binary what the names inside start with on the JVM.
	qualified, binary string
	// opening is how the declaration starts where it only encloses another.
	opening  string
	children []*node
	imports  []*importation
	// named has the imports that are no wildcards, by the name that they bring.
	named     map[string][]*importation
	wildcards []*importation

	isPackage, braced bool
	// types has where it spells the types that its values may hold.
	types       []spelling
	parentPaths []reference
	// signatures has the types of its defs that a subclass's val may take its own from.
	signatures []reference
	// implicit marks a generic class that takes an implicit parameter.
	implicit bool
	// guarded names the parameters and fields of a Scala class whose place in the class file
	// depends on the code that uses them.
	guarded map[string]bool

	// appliedIn is where the mention is that gave it its arguments.
	appliedIn *node

	supers, subclasses []*node
	supersKnown        bool
	// broken is why the declaration cannot be parsed.
	broken *Error
}

// spelling is where a type is written, with the name of the one field that has it, or "".
type spelling struct {
	extent
	field string
}

// importation is one name that an import brings into scope, or a wildcard if it has no name.
type importation struct {
	path   []string
	name   string
	hidden []string
	static bool
	in     *node
	offset int
	line   int
	// target is the full name of path, once it is known.
	target string
}

// outliner finds the declarations of one file.
type outliner struct {
	*sourceFile
	nodes []*node
}

func (f *sourceFile) outline() []*node {
	o := outliner{sourceFile: f}
	var all tokens
	all, f.mentions = skim(f.Text, f.skipped+1, f.language)
	f.top = &node{file: f, isPackage: true, extent: extent{0, len(f.Text)}}
	f.last = o.statements(all, f.top)
	return o.nodes
}

// statements returns the node that the last of them is in.
func (o *outliner) statements(ts tokens, in *node) *node {
	outer, declared := in, false
	for len(ts) > 0 && len(o.nodes) < MaxDeclarations/10 && in.depth <= MaxNesting {
		switch s := nextStatement(&ts, o.language); s.kind {
		case packageStatement:
			if s.body().kind == end && (declared || o.language == Java) { // several files, pasted one after another
				in, declared = outer, false
			}
			if p := o.packageClause(s, in); p.braced {
				o.statements(s.body().inner, p)
			} else {
				in = p
			}
		case importStatement:
			in.addImports(s)
		case typeStatement:
			o.declaration(s, in)
			declared = true
		default:
			o.member(s, in)
		}
	}
	return in
}

func (o *outliner) add(in *node, s statement) *node {
	n := &node{file: o.sourceFile, owner: in, extent: s.all.extent(), line: s.all[0].line, depth: in.depth + 1}
	in.children = append(in.children, n)
	return n
}

func (o *outliner) packageClause(s statement, in *node) *node {
	p, ts := o.add(in, s), s.bare[1:]
	p.isPackage, p.braced, p.qualified, p.binary = true, s.body().kind != end, in.qualified, in.binary
	path := o.misspelt.packageName(&ts, p.line, o.language)
	for _, part := range path {
		if len(p.qualified) <= MaxName {
			p.qualified, p.binary = join(p.qualified, part), p.binary+o.language.jvmName(part)+"."
		}
	}
	if p.opening = "package " + o.spell(path); o.language == Java {
		p.opening += ";"
	}
	if !p.braced {
		p.end = in.end
	}
	return p
}

// spell writes a path as the file's language does.
func (f *sourceFile) spell(path []string) string {
	if f.language == Java {
		return strings.Join(path, ".")
	}
	spelled := make([]string, len(path))
	for i, name := range path {
		if spelled[i] = name; name != rootPackage && name != "this" {
			spelled[i] = Identifier(name)
		}
	}
	return strings.Join(spelled, ".")
}

func (n *node) addImports(s statement) {
	ts := s.bare[1:]
	static := n.file.language == Java && ts.accept("static")
	add := func(path []string, name string, hidden []string) {
		i := &importation{path: path, name: name, hidden: hidden, static: static, in: n, offset: s.all[0].start, line: s.all[0].line}
		if n.imports = append(n.imports, i); name != "" {
			if n.named == nil {
				n.named = map[string][]*importation{}
			}
			n.named[name] = append(n.named[name], i)
		} else if len(n.wildcards) < MaxImports {
			n.wildcards = append(n.wildcards, i)
		}
	}
	for more := true; more; more = ts.accept(",") {
		switch path := ts.path(); {
		case path == nil || len(path) > MaxNesting:
		case !ts.accept("."):
			add(path, path[len(path)-1], nil)
		case ts.at(0).is("{"):
			var hidden []string
			for _, selector := range ts.next().inner.split() {
				switch from, to := selector.at(0), selector.at(len(selector)-1); {
				case from.is("_", "*"):
					add(path, "", hidden)
				case to.isName() && !to.is("_"):
					add(append(slices.Clip(path), from.text), to.text, nil)
				}
				if len(selector) > 1 {
					hidden = append(hidden, selector[0].text)
				}
			}
		case ts.accept("_", "*"):
			add(path, "", nil)
		}
	}
}

var outlineForms = map[string]form{"trait": traitForm, "interface": traitForm, "object": objectForm, "enum": enumForm, "type": aliasForm}

func (o *outliner) declaration(s statement, in *node) *node {
	if !s.name.isName() && s.name.kind != symbol || len(in.qualified)+len(s.name.text) > MaxName {
		return nil
	}
	n, keyword := o.add(in, s), s.bare[0]
	o.nodes = append(o.nodes, n)
	n.simple, n.qualified, n.name = s.name.text, join(in.qualified, s.name.text), in.binary+o.language.jvmName(s.name.text)
	n.form, n.abstract, n.sealed, n.test = outlineForms[keyword.text], s.has("abstract"), s.has("sealed"), o.test
	if n.binary = n.name + "$"; s.has("package") {
		n.binary = n.name + ".package$"
	}
	n.opening = s.opening(o.Text[s.name.start:s.name.end])
	header := s.header()[len(s.all)-len(s.bare):]
	for header.next().start < s.name.start {
		continue
	}
	members := s.body().inner
	switch {
	case n.form == aliasForm:
		n.types = append(n.types, spelling{extent: header.extent()})
	case o.language == Java:
		if n.javaHeader(header); n.form == enumForm {
			members.before(";")
		}
	default:
		n.scalaHeader(header, s.has("case"))
	}
	n.data = n.form == classForm && (s.has("case") || keyword.is("record") || n.parentPaths != nil)
	o.statements(members, n)
	return n
}

// opening leaves out all that only the declaration's own values need.
func (s statement) opening(name string) string {
	words := slices.DeleteFunc(slices.Clone(s.words), func(word string) bool {
		return !slices.Contains([]string{"public", "protected", "private", "static", "package", "@", qualifiedAccess}, word)
	})
	if i := slices.Index(words, qualifiedAccess); i >= 0 {
		at := slices.IndexFunc(s.all, func(t token) bool { return t.is("[") })
		words[i] = s.all[at-1].text + "[" + s.all[at].inner.String() + "]"
		words = slices.DeleteFunc(words, func(word string) bool { return word == "private" || word == "protected" })
	}
	keyword := s.bare[0].text
	if keyword == "record" || keyword == "enum" || keyword == "case" {
		keyword = "class"
	}
	return strings.Join(append(words, keyword, name), " ")
}

func (n *node) scalaHeader(ts tokens, isCase bool) {
	if n.generic = ts.at(0).is("["); n.generic {
		n.implicit = slices.ContainsFunc(ts[0].inner, func(t token) bool { return t.is(":", "<%") })
		n.types = append(n.types, spelling{extent: ts.next().extent})
	}
	first := true
	for _, list := range ts.before("extends") {
		if !list.is("(") {
			continue
		}
		n.implicit = n.implicit || n.generic && list.inner.at(0).is("implicit")
		for _, parameter := range list.inner.split() {
			m := scalaModifiers(&parameter)
			kept := parameter.accept("val", "var") || isCase && first
			if name := parameter.next(); name.isName() && parameter.accept(":") {
				n.addField(name, parameter.before("=", "=-"), !kept || m.has("private"))
			}
		}
		first = false
	}
	for ts.accept("extends", "with") {
		if n.addParent(&ts); ts.at(0).is("[") {
			n.types = append(n.types, spelling{extent: ts.next().extent})
		}
		ts.before("with")
	}
}

func (n *node) addParent(ts *tokens) {
	if at := ts.at(0); at.isName() {
		n.parentPaths = append(n.parentPaths, reference{at.extent, ts.path()})
	}
}

func (n *node) addField(name token, typ tokens, guarded bool) {
	if n.fields = append(n.fields, name.text); len(typ) > 0 {
		n.types = append(n.types, spelling{typ.extent(), name.text})
	} else if n.types != nil { // It shares the type of the field before.
		n.types[len(n.types)-1].field = ""
	}
	if guarded {
		if n.guarded == nil {
			n.guarded = map[string]bool{}
		}
		n.guarded[name.text] = true
	}
}

func (n *node) javaHeader(ts tokens) {
	angles := func() {
		if from := ts; ts.at(0).is("<") {
			skipAngles(&ts)
			n.types = append(n.types, spelling{extent: from[:len(from)-len(ts)].extent()})
		}
	}
	n.generic = ts.at(0).is("<")
	if angles(); ts.at(0).is("(") {
		for components := ts.next().inner; len(components) > 0; components.next() {
			_, typ := spelledJavaType(&components)
			rest := components.before(",")
			n.addField(rest.at(len(rest)-1), typ, false)
		}
	}
	for ts.accept("extends", "implements", ",") {
		javaModifiers(&ts)
		n.addParent(&ts)
		angles()
	}
}

// member takes in a statement that declares no type, but for those inside its code.
func (o *outliner) member(s statement, in *node) {
	switch {
	case in.isPackage && len(s.bare) > 1 && nearest(s.bare[0].text, []string{"package", "import"}) != "":
		o.misspelt.checkSpelling(s.all, o.language)
	case s.kind == methodStatement && o.language == Scala:
		if _, result := s.signature(); result.path != nil {
			in.signatures = append(in.signatures, result)
		}
	case s.kind != fieldStatement || in.isPackage:
	case o.language == Scala:
		in.scalaField(s)
	case !s.has("static") && in.form == classForm:
		in.javaField(s.bare)
	}
	if o.language == Java {
		return
	}
	s.all.walk(func(ts tokens) {
		if ts[0].is("case") && ts.at(1).is("class") && ts.at(2).isName() {
			ts = ts[:min(len(ts), localHead)]
			for n := 3; n < len(ts); n++ {
				if !ts[n].is("[", "(") {
					ts = ts[:n]
				}
			}
			if n := o.declaration(nextStatement(&ts, Scala), in); n != nil {
				n.local, n.refused = true, true
			}
		}
	})
}

func (n *node) scalaField(s statement) {
	ts := s.bare[1:]
	names := ts.before(":", "=", "=-").split()
	var typ tokens
	if ts.accept(":") {
		typ = firstLine(ts.before("=", "=-"))
	} else {
		ts.next()
		typ = firstLine(ts) // Its type is inferred from the classes that it names.
	}
	n.computes = n.computes || !s.annotated("transient") && s.bare[0].is("val") && len(ts) > 0
	for _, name := range names {
		n.addField(name.at(0), typ, s.has("private"))
		typ = nil
	}
}

func (n *node) javaField(ts tokens) {
	_, typ := spelledJavaType(&ts)
	for more := true; more && ts.at(0).isName(); more, typ = ts.accept(","), nil {
		n.addField(ts.next(), typ, false)
		initializer(&ts)
	}
}

// at returns the innermost node around an offset.
func (n *node) at(offset int) *node {
	i, _ := slices.BinarySearchFunc(n.children, offset, func(child *node, offset int) int { return child.start - offset })
	if i > 0 && offset < n.children[i-1].end {
		return n.children[i-1].at(offset)
	}
	return n
}
