package schema

import (
	"cmp"
	"slices"
	"strings"
)

// index knows what many files declare, and what a name means anywhere in them. Unlike the
// parser's lookup it never guesses: a project's files have their imports.
type index struct {
	files []*sourceFile
	nodes []*node
	// byName goes by qualified name, in the order of the files. A name may be declared in several.
	byName map[string][]*node
	// simple has every declaration's own name, and nested those that are inside a class or trait.
	simple, nested map[string]bool
	packages       map[string]bool
	// used collects the imports that names are resolved through, if it is not nil.
	used map[*importation]bool
}

func newIndex(files []*sourceFile) (*index, *Error) {
	x := &index{files: files, byName: map[string][]*node{}, simple: map[string]bool{}, nested: map[string]bool{}, packages: map[string]bool{}}
	for _, f := range files {
		if x.nodes = append(x.nodes, f.outline()...); len(x.nodes) > MaxDeclarations {
			return nil, errorAt(0, "the source files have more than %d declarations; give only the module that has the record's classes", MaxDeclarations)
		}
	}
	for _, n := range x.nodes {
		x.byName[n.qualified], x.simple[n.simple] = append(x.byName[n.qualified], n), true
		if !n.owner.isPackage && n.owner.isType() {
			x.nested[n.simple] = true
		}
		for name := n.owner.qualified; n.owner.isPackage && name != "" && !x.packages[name]; {
			x.packages[name] = true
			name = name[:max(strings.LastIndexByte(name, '.'), 0)]
		}
	}
	for _, n := range x.nodes {
		for _, parent := range x.supers(n) {
			parent.subclasses = append(parent.subclasses, n)
		}
	}
	return x, nil
}

// want says whether a name is to be a type, or something that holds further names.
type want bool

const (
	aType   want = true
	aHolder want = false
)

func (x *index) has(qualified string, w want) bool {
	if w == aHolder {
		return x.packages[qualified] || x.byName[qualified] != nil
	}
	return slices.ContainsFunc(x.byName[qualified], (*node).isType)
}

func (n *node) isType() bool { return n.form != objectForm }

func (n *node) isEnumeration() bool {
	return n.form == objectForm && n.parentPaths != nil && n.parentPaths[0].simpleName() == "Enumeration"
}

// pick returns the declaration of a name that a file would see, or nil. It prefers an object
// to its companion where a holder is wanted.
func (x *index) pick(qualified string, w want, from *sourceFile) *node {
	const reach = 50 // copies on either side; a folder's files come together
	copies := x.byName[qualified]
	middle, _ := slices.BinarySearchFunc(copies, from, func(n *node, f *sourceFile) int { return n.file.position - f.position })
	var best *node
	for _, n := range copies[max(middle-reach, 0):min(middle+reach, len(copies))] {
		if w == aType && !n.isType() {
			continue
		}
		if best == nil || cmp.Or(from.nearness(n.file)-from.nearness(best.file), merits(!n.local, !n.isType())-merits(!best.local, !best.isType())) > 0 {
			best = n
		}
	}
	return best
}

func (f *sourceFile) nearness(other *sourceFile) int {
	folders := 0
	for i := 0; i < min(len(f.Path), len(other.Path)) && f.Path[i] == other.Path[i]; i++ {
		if f.Path[i] == '/' {
			folders++
		}
	}
	return merits(f == other, f.test || !other.test)<<16 + folders
}

// find returns the declarations that a path in n's statements needs: the type that it names, or
// the object that it names a member of, as Color.Value does.
func (x *index) find(r reference, in *node, from *sourceFile) (found *node, isType bool) {
	qualified := x.resolve(r.path, aType, in, r.start)
	if n := x.pick(qualified, aType, from); n != nil {
		return n, true
	}
	for _, name := range []string{qualified, qualified[:max(strings.LastIndexByte(qualified, '.'), 0)]} {
		if n := x.pick(name, aHolder, from); n != nil {
			return n, false
		}
	}
	return nil, false
}

// resolve returns the full name of a path that is written at an offset, or the path itself if
// nothing binds its first name.
func (x *index) resolve(path []string, w want, in *node, offset int) string {
	wanted := func(i int) want { return w && i == len(path)-1 }
	qualified := ""
	if path[0] != rootPackage {
		qualified = cmp.Or(x.bind(path[0], wanted(0), in, offset), path[0])
	}
	for i := 1; i < len(path) && len(qualified) <= MaxName; i++ {
		qualified = cmp.Or(x.member(qualified, path[i], wanted(i), in.file), join(qualified, path[i]))
	}
	return qualified
}

// bind returns the full name of what a simple name means, or "".
func (x *index) bind(name string, w want, in *node, offset int) string {
	file, packaged := in.file, false
	for s := in; s != nil; s = s.owner {
		own := ""
		if s.qualified != "" || !packaged { // Only code in the default package sees what is declared there.
			own = x.member(s.qualified, name, w, file)
		}
		packaged = packaged || s.isPackage
		if own != "" && (!s.isPackage || x.isIn(file, own)) {
			return own
		}
		for _, i := range slices.Backward(s.named[name]) {
			// An object and a type may be imported by one name, as an Enumeration and its alias are.
			if i.offset < offset && (x.byName[x.target(i)] == nil || x.has(i.target, w)) {
				return x.use(i)
			}
		}
		if own != "" && file.language == Java {
			return own
		}
		if found := cmp.Or(x.throughWildcards(name, w, s, offset), own); found != "" {
			return found
		}
	}
	return ""
}

func (x *index) isIn(file *sourceFile, qualified string) bool {
	n := x.pick(qualified, aHolder, file)
	return n != nil && n.file == file
}

// throughWildcards uses every wildcard that has the name, so that the parser sees them compete.
func (x *index) throughWildcards(name string, w want, in *node, offset int) (found string) {
	for _, i := range in.wildcards {
		if i.offset >= offset || slices.Contains(i.hidden, name) {
			continue
		}
		prefix := x.target(i)
		qualified := x.member(prefix, name, w, in.file)
		if library := prefix + "." + name; qualified == "" && isLibraryName(library) {
			qualified = library
		}
		if qualified != "" {
			x.use(i)
			found = qualified
		}
	}
	return found
}

func (x *index) use(i *importation) string {
	if x.used != nil && !x.used[i] {
		if x.used[i] = true; i.in.file.language == Scala {
			x.bind(i.path[0], aHolder, i.in, i.offset) // It may start from an earlier import.
		}
	}
	return x.target(i)
}

func (x *index) target(i *importation) string {
	if i.target != "" {
		return i.target
	}
	used, path := x.used, i.path
	x.used, i.target = nil, strings.Join(path, ".")
	if i.in.file.language == Java {
		path = append([]string{rootPackage}, path...)
	}
	resolved := x.resolve(path, aHolder, i.in, i.offset)
	if resolved == i.target && i.in.file.language == Scala && !x.packages[path[0]] && impliedName(path[0], Scala) != "" {
		resolved = "scala." + resolved
	}
	x.used, i.target = used, resolved
	return resolved
}

// member returns the full name of what a package or a declaration has or inherits by a name, or "".
func (x *index) member(holder, name string, w want, from *sourceFile) string {
	if name == "Value" && slices.ContainsFunc(x.byName[holder], (*node).isEnumeration) {
		return holder + ".Value"
	}
	if w == aType && !x.simple[name] {
		return ""
	}
	if qualified := join(holder, name); x.has(qualified, w) {
		return qualified
	}
	n := x.pick(holder, aHolder, from)
	if n == nil || !x.nested[name] {
		return ""
	}
	line := []*node{n}
	if companion := x.pick(holder, aType, from); companion != nil {
		line = append(line, companion)
	}
	for i := 0; i < len(line); i++ {
		for _, parent := range x.supers(line[i]) {
			if qualified := parent.qualified + "." + name; x.has(qualified, w) {
				return qualified
			}
			if len(line) < MaxNesting && !slices.Contains(line, parent) {
				line = append(line, parent)
			}
		}
	}
	return ""
}

// supers returns n's parents that the files declare. An alias stands for its target.
func (x *index) supers(n *node) []*node {
	if n.supersKnown {
		return n.supers
	}
	n.supersKnown = true
	used := x.used
	x.used = nil
	for _, r := range n.parentPaths {
		parent, isType := x.find(r, n.owner, n.file)
		for depth := 0; isType && parent.form == aliasForm && depth < MaxNesting; depth++ {
			parent, isType = x.aliased(parent)
		}
		if isType && parent != n {
			n.supers = append(n.supers, parent)
		}
	}
	x.used = used
	return n.supers
}

func (x *index) aliased(alias *node) (*node, bool) {
	target := alias.types[0].extent
	target.start += strings.IndexByte(alias.file.Text[target.start:target.end], '=') + 1
	if names := references(alias.file.Text, target, Scala); names != nil {
		return x.find(names[0], alias.owner, alias.file)
	}
	return nil, false
}

// eachType visits the declarations that n's fields and type arguments name.
func (x *index) eachType(n *node, from *sourceFile, leftOut []string, visit func(other *node, isType bool)) {
	for _, in := range n.types {
		if slices.ContainsFunc(leftOut, func(id string) bool { return n.isField(id, in.field) }) {
			continue
		}
		for _, r := range references(n.file.Text, in.extent, n.file.language) {
			if other, isType := x.find(r, n, from); other != nil {
				visit(other, isType)
			}
		}
	}
}

// isField reports whether the user means a field of n by an ID or a name.
func (n *node) isField(id, field string) bool {
	class, _, _ := strings.Cut(strings.TrimSuffix(id, "."+field), "[")
	return id == field || strings.HasSuffix(id, "."+field) && strings.HasSuffix("."+n.qualified, "."+class)
}

// rank returns the declared classes, the likeliest root first, and where each is declared.
func (x *index) rank(keys []string) ([]*candidate, map[*candidate]*node) {
	all, nodes := make([]*candidate, len(x.nodes)), make(map[*candidate]*node, len(x.nodes))
	for i, n := range x.nodes {
		all[i], nodes[&n.candidate] = &n.candidate, n
		for _, parent := range n.supers {
			n.extend(&parent.candidate)
		}
		if n.form != objectForm {
			x.eachType(n, n.file, nil, func(other *node, isType bool) {
				if isType {
					n.hold(&other.candidate)
				}
			})
		}
	}
	for _, f := range x.files {
		for _, offset := range f.mentions {
			in := mentioned(f.Text, offset)
			names := references(f.Text, in, f.language)
			for i, name := range names {
				if n, isType := x.find(name, f.top.at(offset), f); isType {
					if n.noteMention(f.Text, in, names, i); n.applied != "" && n.appliedIn == nil {
						n.appliedIn = f.top.at(offset)
					}
				}
			}
		}
	}
	return rank(all, Choices{Keys: keys}), nodes
}
