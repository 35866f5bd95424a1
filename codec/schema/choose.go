package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
)

// chosenRoot is a root with the declarations that it names.
type chosenRoot struct {
	Gathered
	nodes []*node
}

// chooseRoot guesses the root, or finds the user's, and spells it so that it needs no imports.
func (x *index) chooseRoot(c Choices) (chosenRoot, *Error) {
	ranked, nodes := x.rank(c.Keys)
	if c.Root == "" && len(x.files) == 1 {
		x.files[0].preferParsed(ranked, c)
	}
	var root chosenRoot
	named := slices.IndexFunc(ranked, func(other *candidate) bool { return other.name == c.Root && strings.ContainsAny(c.Root, ".$") })
	switch {
	case named >= 0:
		root.Root, root.nodes = c.Root, []*node{x.named(strings.Split(nodes[ranked[named]].qualified, "."), true, &root)}
	case c.Root != "":
		x.spellRoot(c.Root, nil, &root)
	case len(ranked) == 0:
		return root, noClass()
	case ranked[0].applied != "":
		x.spellRoot(ranked[0].applied, nodes[ranked[0]].appliedIn, &root)
		root.Unclear = isUnclear(ranked)
	default:
		root.Root, root.nodes, root.Unclear = ranked[0].name, []*node{nodes[ranked[0]]}, isUnclear(ranked)
	}
	offered := map[string]bool{root.Root: true}
	rivals := root.Roots
	root.Roots = nil
	for _, name := range append(rivals, rootNames(ranked)...) {
		if !offered[name] && len(root.Roots) < maxRoots {
			root.Roots, offered[name] = append(root.Roots, name), true
		}
	}
	return root, nil
}

// preferParsed puts first the class that is guessed when the file is pasted, so that the two agree.
func (f *sourceFile) preferParsed(ranked []*candidate, c Choices) {
	if len(f.Text) > MaxSource {
		return
	}
	parts := []part{{extent: extent{0, len(f.Text)}, line: 1, language: f.language}}
	u := readParts(f.Text, parts)
	if u.err != nil {
		return
	}
	parsed := u.rank(f.Text, parts, c)
	if i := slices.IndexFunc(ranked, func(other *candidate) bool { return parsed != nil && other.name == parsed[0].name }); i > 0 {
		best := ranked[i]
		copy(ranked[1:], ranked[:i])
		ranked[0] = best
	}
}

// spellRoot finds the classes in a root, which is written in a node, or else by the user.
func (x *index) spellRoot(text string, in *node, root *chosenRoot) {
	_, language := rootExpr(text)
	names := references(text, extent{0, len(text)}, language)
	spelled := make([]string, len(names))
	for i, r := range names {
		n, isType := (*node)(nil), true
		if in != nil {
			n, isType = x.find(reference{extent{in.end, in.end}, r.path}, in, in.file)
		} else if n = x.named(r.path, false, root); n == nil && r.simpleName() == "Value" && len(r.path) > 1 {
			n, isType = x.named(r.path[:len(r.path)-1], false, root), false
		}
		if n == nil {
			continue
		}
		if root.nodes, spelled[i] = append(root.nodes, n), (&sourceFile{}).spell(strings.Split(n.qualified, ".")); !isType {
			spelled[i] += "." + r.simpleName()
		} else if r.extent == (extent{0, len(text)}) && n.isType() && n.form != aliasForm {
			spelled[i] = n.name
		}
	}
	switch {
	case in != nil:
	case root.nodes != nil:
		in = root.nodes[0].file.last
	case len(x.files) == 1:
		in = x.files[0].last
	}
	done := 0
	for i, r := range names {
		if spelled[i] == "" && in != nil && (in.file.language == language || impliedName(r.path[0], language) == "") {
			spelled[i] = x.imported(r.path, in, root)
		}
		if spelled[i] != "" {
			root.Root, done = root.Root+text[done:r.start]+spelled[i], r.end
		}
	}
	root.Root += text[done:]
}

// imported returns the full name that an import gives to a name in the root, or "".
func (x *index) imported(path []string, in *node, root *chosenRoot) string {
	qualified := x.resolve(path, aType, in, in.end)
	if n := x.pick(qualified, aType, in.file); n != nil {
		root.nodes = append(root.nodes, n)
	}
	if qualified == strings.Join(path, ".") {
		return ""
	}
	return qualified
}

// named returns the declaration whose name is or ends with a path, or nil. Of several, it takes
// that of the first group, else the one that fits the keys best, else the earliest outside the tests.
func (x *index) named(path []string, exact bool, root *chosenRoot) *node {
	name := strings.Join(path, ".")
	var found []*node
	for _, n := range x.nodes {
		if n.simple == path[len(path)-1] && (n.qualified == name || !exact && strings.HasSuffix(n.qualified, "."+name)) {
			found = append(found, n)
		}
	}
	compare := func(a, b *node) int {
		return cmp.Or(merits(b.isType())-merits(a.isType()), a.file.Group-b.file.Group, b.fit.compare(a.fit),
			merits(!b.test, !b.local, b.qualified == name)-merits(!a.test, !a.local, a.qualified == name))
	}
	order.Sort(found, compare)
	// A project's own Map or Long is not what its user means by that, but for one in the first file.
	if found == nil || impliedName(name, Scala) != "" && (found[0].file.position > 0 || !found[0].isType()) {
		return nil
	}
	for _, rival := range found[1:] {
		if rival.qualified != found[0].qualified && rival.isType() {
			root.Roots, root.Unclear = append(root.Roots, rival.name), root.Unclear || compare(found[0], rival) == 0
		}
	}
	return found[0]
}
