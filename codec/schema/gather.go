package schema

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Gathered is what a root needs of some files.
type Gathered struct {
	// Types is one text that ParseWith reads, given Root.
	Types string
	Root  string
	// Roots has the other likely roots, the best first.
	Roots []string
	// Unclear says that the root is a toss-up, so that the user should be asked: the guess has a
	// close rival, or the name that was given fits several classes.
	Unclear bool

	origins []lineOrigin
}

// Origin returns the file and the line in it that a line of Types is from, or "" and that line.
func (g Gathered) Origin(line int) (path string, fileLine int) {
	if line < 1 || line > len(g.origins) {
		return "", line
	}
	return g.origins[line-1].path, g.origins[line-1].line
}

// maxRoots is how many other roots Gather offers.
const maxRoots = 50

// Gather returns just the declarations that the root reaches in these files. What is not
// modelled is no error here: ParseWith reports it, given the result. The error is an *Error
// whose Line is 0, since its message names the file and the line.
func Gather(files []File, c Choices) (Gathered, error) {
	c.Root = strings.TrimSpace(c.Root)
	size := 0
	for _, f := range files {
		if len(f.Text) <= MaxFileSize {
			size += len(f.Text)
		}
	}
	switch {
	case len(c.Root) > MaxName:
		return Gathered{}, errorAt(0, "the root is longer than %d bytes; declare an alias for it", MaxName)
	case len(files) > MaxFiles:
		return Gathered{}, errorAt(0, "there are more than %d source files; give only the module that has the record's classes", MaxFiles)
	case size > MaxFilesSize:
		return Gathered{}, errorAt(0, "the source files have more than %d MiB; give only the module that has the record's classes", MaxFilesSize>>20)
	case len(files) == 1 && len(files[0].Text) <= MaxSource && isWhole(decoded(files[0].Text)):
		return whole(files[0], c), nil
	}
	x, err := newIndex(sourceFiles(files))
	if err != nil {
		return Gathered{}, err
	}
	g, err := x.gather(c)
	if err != nil {
		return Gathered{}, &Error{Message: explained(err, files, c).Message}
	}
	return g, nil
}

// explained looks for the reason why the root was not found in the files.
func explained(err *Error, files []File, c Choices) *Error {
	if err.Line > 0 {
		return err
	}
	if i := slices.IndexFunc(files, func(f File) bool { return len(f.Text) > MaxFileSize }); i >= 0 {
		return errorAt(0, "%s; %s was not read, since it is longer than %d MiB", err.Message, files[i].Path, MaxFileSize>>20)
	}
	if len(files) == 1 {
		var cause *Error
		if _, pasted := ParseWith(decoded(files[0].Text), c); errors.As(pasted, &cause) && (cause.Line > 0 || err.classless) {
			return located(files[0].Path, cause)
		}
	}
	return err
}

// whole passes on a text that cannot be cut.
func whole(f File, c Choices) Gathered {
	g := Gathered{Types: f.Text, Root: c.Root}
	if strings.ContainsRune(f.Text, 0) {
		g.Types = decoded(f.Text)
	}
	for line := range strings.Count(plainLines(g.Types), "\n") + 1 {
		g.origins = append(g.origins, lineOrigin{path: f.Path, line: line + 1})
	}
	if s, err := ParseWith(g.Types, c); err == nil && !s.Table {
		g.Root = cmp.Or(c.Root, s.RootName())
		g.Roots = slices.DeleteFunc(s.Roots, func(name string) bool { return name == g.Root })
	}
	return g
}

// located puts an error's file and line into its message.
func located(path string, e *Error) *Error {
	if e.Line > 0 {
		path += ", line " + strconv.Itoa(e.Line)
	}
	return &Error{Line: e.Line, Message: path + ": " + e.Message}
}

func (x *index) gather(c Choices) (Gathered, *Error) {
	root, err := x.chooseRoot(c)
	if err != nil {
		return Gathered{}, err
	}
	// A field that is left out may be put back, so its classes come along if they can.
	g, err := x.cut(root, x.closure(root.nodes, nil))
	if err != nil && c.LeftOut != nil {
		return x.cut(root, x.closure(root.nodes, c.LeftOut))
	}
	return g, err
}

// closure returns the roots and all that they may reach, as far as their outlines tell.
func (x *index) closure(roots []*node, leftOut []string) []*node {
	if roots == nil {
		return nil
	}
	home := roots[0].file
	var found []*node
	// A class that is only a parent does not bring its other subclasses.
	const asParent, asType = 1, 2
	reached := map[*node]int{}
	var reach func(n *node, how int)
	reach = func(n *node, how int) {
		before := reached[n]
		if before >= how || len(found) > MaxClasses {
			return
		}
		if reached[n] = how; before == 0 {
			found = append(found, n)
			if twin := x.twin(n); twin != nil {
				reach(twin, asParent)
			}
			for _, r := range n.signatures {
				if alias, isType := x.find(r, n, home); isType && alias.form == aliasForm {
					reach(alias, asParent)
				}
			}
			for _, r := range n.parentPaths {
				if parent, isType := x.find(r, n.owner, home); isType {
					reach(parent, asParent)
				}
			}
		}
		if before == 0 || n.form == aliasForm {
			x.eachType(n, home, leftOut, func(other *node, _ bool) {
				if n.form == aliasForm {
					reach(other, how)
				} else {
					reach(other, asType)
				}
			})
		}
		for _, sub := range n.subclasses {
			if how == asType && (home.test || !sub.file.test) && x.pick(sub.qualified, want(sub.isType()), home) == sub {
				reach(sub, asType)
			}
		}
	}
	for _, n := range roots {
		reach(n, asType)
	}
	return found
}

// twin returns the first other declaration of n's name in its file, for the parser to refuse.
func (x *index) twin(n *node) *node {
	for _, other := range x.byName[n.qualified] {
		if other != n && other.file == n.file && other.isType() == n.isType() && !other.local {
			return other
		}
	}
	return nil
}

// cut parses the declarations that the root may reach, and keeps those that it does.
func (x *index) cut(root chosenRoot, nearby []*node) (Gathered, *Error) {
	if len(nearby) > MaxClasses {
		return Gathered{}, errorAt(0, "%s reaches more than %d declarations; leave a field out", clip(root.Root), MaxClasses)
	}
	u, err := x.parseSound(nearby)
	if err != nil {
		return Gathered{}, err
	}
	g := root.Gathered
	b := newBuilder(u, Choices{Root: g.Root})
	b.schema.Roots = g.Roots
	s, err := b.build()
	if err != nil && root.nodes == nil && s.Root == nil {
		return Gathered{}, err
	}
	var needed []*node
	reached := b.needed()
	declared := func(n *node) *decl {
		if n.isType() {
			return u.types[n.qualified]
		}
		return u.objects[n.qualified]
	}
	for _, n := range nearby {
		isReached := reached[declared(n)] || slices.Contains(root.nodes, n)
		if n.broken != nil { // The parser did not see whose subclass it is.
			isReached = isReached || slices.ContainsFunc(n.supers, func(parent *node) bool { return reached[declared(parent)] })
		}
		switch fault := cmp.Or(n.file.misspelt.err, n.broken); {
		case isReached && fault != nil:
			return Gathered{}, located(n.file.Path, fault)
		case isReached, s.Root == nil && fault == nil: // The build ended early, and the user may mend that.
			needed = append(needed, n)
		}
	}
	e := newExcerpt(x, needed)
	if e.text.Len()+len(g.Root) > MaxSource {
		return Gathered{}, errorAt(0, "the classes that %s reaches have more than %d MiB of source; leave a field out", clip(g.Root), MaxSource>>20)
	}
	g.Types, g.origins = e.text.String(), e.origins
	return g, nil
}

// parseSound parses the declarations. One that is broken is marked so, and keeps only its name.
func (x *index) parseSound(nodes []*node) (*unit, *Error) {
	const mostBroken = 20
	for broken := 0; ; broken++ {
		e := newExcerpt(x, nodes)
		u := readParts(e.text.String(), splitFiles(e.text.String()))
		if u.err == nil {
			return u, nil
		}
		at := e.origins[min(max(u.err.Line, 1), len(e.origins))-1]
		err := &Error{Line: at.line, Message: u.err.Message}
		if broken == mostBroken || !e.wanted[at.of] || at.of.broken != nil {
			return nil, located(at.path, err)
		}
		at.of.broken = err
	}
}

// needed returns the declarations that were reached for their own sake. Of a companion that only
// renames fields, an excerpt makes its own.
func (b *builder) needed() map[*decl]bool {
	needed := maps.Clone(b.reached)
	for d := range b.reached {
		if d.companion != nil && b.applied[application{decl: d.companion}] == nil {
			delete(needed, d.companion)
		}
	}
	for d := range b.reached {
		if d.enumeration != nil {
			needed[d.enumeration] = true
		}
	}
	return needed
}
