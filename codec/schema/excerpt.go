package schema

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/order"
)

// excerpt writes some declarations as one text, with only what gives them their names and their
// meaning: no comments, no other declarations and no code that says nothing of their fields.
type excerpt struct {
	*index
	// wanted has the declarations, and around all that encloses one or is one.
	wanted, around map[*node]bool
	// selected has, for a companion, the private fields of its class that it reads.
	selected map[*node][]string
	text     strings.Builder
	// origins has an entry for each line of the text.
	origins []lineOrigin
}

// lineOrigin is where a line of a gathered text is from.
type lineOrigin struct {
	path string
	line int
	// of is the declaration that the line is part of.
	of *node
}

// newExcerpt starts with the file of the first declaration.
func newExcerpt(x *index, nodes []*node) *excerpt {
	e := &excerpt{index: x, wanted: map[*node]bool{}, around: map[*node]bool{}, selected: map[*node][]string{}}
	var files []*sourceFile
	for _, n := range nodes {
		if !e.around[n.file.top] {
			files = append(files, n.file)
		}
		e.wanted[n] = true
		e.enclose(n)
		e.addImplied(n)
	}
	// The first writing finds the imports that the second needs.
	x.used = map[*importation]bool{}
	for range 2 {
		e.text.Reset()
		e.origins = nil
		for i, f := range files {
			if i > 0 {
				e.line(f.top, 1, "")
			}
			e.line(f.top, 1, fileMark+f.markName())
			e.inside(f.top, nil, "")
		}
	}
	if x.used = nil; files != nil {
		e.text.WriteByte('\n')
	}
	return e
}

func (e *excerpt) enclose(n *node) {
	for ; n != nil && !e.around[n]; n = n.owner {
		e.around[n] = true
	}
}

// addImplied adds the objects and the companion that change the fields of a Scala class.
func (e *excerpt) addImplied(n *node) {
	for _, child := range n.children {
		if child.form == objectForm && n.form != objectForm {
			e.enclose(child)
		}
	}
	if n.guarded == nil {
		return
	}
	if companion := e.pick(n.qualified, want(!n.isType()), n.file); companion != nil && companion.isType() != n.isType() && companion.file == n.file {
		if e.selected[companion] = n.selectedIn(companion); e.selected[companion] != nil {
			e.enclose(companion)
		}
	}
}

// markName leaves out the folders, which may name the user.
func (f *sourceFile) markName() string {
	name := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, f.Path[strings.LastIndexByte(f.Path, '/')+1:])
	if languageOf(name) != f.language {
		name += "." + string(f.language)
	}
	return name
}

// line starts a line, which is from that line of n's file.
func (e *excerpt) line(n *node, line int, text string) {
	if e.origins != nil {
		e.text.WriteByte('\n')
	}
	e.origins = append(e.origins, lineOrigin{n.file.Path, line, n})
	e.text.WriteString(text)
}

// inside writes n's statements that are given, and the imports and declarations that are needed.
func (e *excerpt) inside(n *node, statements []tokens, indent string) {
	type piece struct {
		extent
		write func()
	}
	var pieces []piece
	for _, s := range statements {
		pieces = append(pieces, piece{s.extent(), func() { e.statement(n, s, indent) }})
	}
	for _, i := range n.imports {
		if e.used[i] {
			pieces = append(pieces, piece{extent{i.offset, i.offset}, func() { e.line(n, i.line, indent+i.String()) }})
		}
	}
	for _, child := range n.children {
		if e.around[child] {
			pieces = append(pieces, piece{extent{child.start, child.start}, func() { e.declaration(child, indent) }})
		}
	}
	order.Sort(pieces, func(x, y piece) int { return x.start - y.start })
	done := 0
	for _, p := range pieces {
		if p.start >= done { // A statement may hold a declaration.
			p.write()
			done = p.end
		}
	}
	if names := e.selected[n]; names != nil {
		e.line(n, n.line, indent+"def reads(its: "+Identifier(n.simple)+") = Seq(its."+strings.Join(names, ", its.")+")")
	}
}

func (i *importation) String() string {
	f, last := i.in.file, len(i.path)-1
	text := f.spell(i.path)
	switch {
	case f.language == Java && i.name == "":
		text += ".*;"
	case f.language == Java:
		text += ";"
	case i.name == "" && i.hidden == nil:
		text += "._"
	case i.name == "":
		text += ".{"
		for _, name := range i.hidden {
			text += Identifier(name) + " => _, "
		}
		text += "_}"
	case i.name != i.path[last]:
		text = f.spell(i.path[:last]) + ".{" + Identifier(i.path[last]) + " => " + Identifier(i.name) + "}"
	}
	if i.static {
		return "import static " + text
	}
	return "import " + text
}

func (e *excerpt) declaration(n *node, indent string) {
	const step = "  "
	if n.local {
		e.line(n, n.line, indent+"def method = {")
		defer e.line(n, n.line, indent+"}")
		indent += step
	}
	var members []tokens
	if e.wanted[n] && n.broken == nil {
		var s statement
		if s, members = n.parse(); n.broken == nil {
			if e.statement(n, s.header(), indent); s.body().kind == end {
				return
			}
		}
	}
	if !e.wanted[n] || n.broken != nil {
		e.line(n, n.line, indent+n.opening)
	}
	switch {
	case n.isPackage && !n.braced:
		e.inside(n, nil, indent)
	case n.form == aliasForm:
		e.text.WriteString(" = Int") // It is broken, and only its name matters.
	case n.file.language == Java || members != nil || e.selected[n] != nil || slices.ContainsFunc(n.children, func(child *node) bool { return e.around[child] }):
		e.text.WriteString(" {")
		e.inside(n, members, indent+step)
		e.line(n, n.line, indent+"}")
	}
}

// parse returns n's statement and the members that matter, or marks n as broken.
func (n *node) parse() (s statement, members []tokens) {
	ts, err := tokenizeFrom(n.file.Text[:n.end], n.start, n.line, n.file.language)
	if n.broken = err; err != nil {
		return s, nil
	}
	s = nextStatement(&ts, n.file.language)
	return s, n.essentials(s.body().inner)
}

// statement writes tokens on a new line, laid out as in their file but for the margin.
func (e *excerpt) statement(n *node, ts tokens, indent string) {
	source := n.file.Text
	margin, line := len(indentation(source, ts[0].start)), ts[0].line
	e.line(n, line, indent)
	write := func(at extent, startsLine bool) {
		blanks := indentation(source, at.start)
		switch before := source[:at.start-len(blanks)]; {
		case at.start == ts[0].start:
		case startsLine || strings.HasSuffix(before, "\n"):
			e.line(n, line, indent+blanks[min(margin, len(blanks)):])
		case blanks != "" || strings.HasSuffix(before, "*/"):
			e.text.WriteByte(' ')
		}
		for i, text := range strings.Split(source[at.start:at.end], "\n") {
			if i > 0 {
				line++
				e.line(n, line, "")
			}
			e.text.WriteString(text)
		}
	}
	var run func(ts tokens)
	run = func(ts tokens) {
		for i, t := range ts {
			if line = t.line; t.kind == group {
				write(extent{t.start, t.start + 1}, t.startsLine)
				run(t.inner)
				write(extent{t.end - 1, t.end}, false)
				continue
			}
			if write(t.extent, t.startsLine); t.isName() && !ts.at(i-1).is(".") {
				e.bind(t.text, aType, n, t.start)
				if ts.at(i + 1).is(".") {
					e.bind(t.text, aHolder, n, t.start)
				}
			}
		}
	}
	run(ts)
}
