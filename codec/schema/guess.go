package schema

import (
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/order"
)

// candidate is what the guess of the root knows of a declaration.
type candidate struct {
	// name is the binary name. A generic class is a root only as applied, as in Stamped[Int].
	name, applied string
	form          form
	fields        []string
	// holds has the classes in its fields' types, and its parents.
	holds, parents []*candidate
	// mentions counts the places where it is the element of an RDD or a Dataset.
	mentions int
	// data marks a class that looks like data, and test one that is part of a project's tests.
	data, test                                bool
	abstract, sealed, local, generic, refused bool
	// computes marks a class with a val in its body, as a job has more often than a record.
	computes bool

	// held marks a class that another class of data holds.
	// inField marks one that it holds in a field, and not as its parent.
	held, inField, extended, weighed bool
	// weight counts the fields that it reaches.
	weight int
	fit    fit
	// walk stands for the last call of lineage that found it.
	walk *byte
}

// fit says how well a class and the records' keys agree.
type fit struct {
	// shared counts the keys that are fields, and all the names that are a key or a field.
	shared, all int
}

func (f fit) compare(other fit) int {
	return cmp.Compare(f.shared*max(other.all, 1), other.shared*max(f.all, 1))
}

func (c *candidate) root() string { return cmp.Or(c.applied, c.name) }

func (c *candidate) hold(other *candidate) {
	if other != nil && other != c {
		c.holds = append(c.holds, other)
	}
}

func (c *candidate) extend(parent *candidate) {
	if c.hold(parent); parent != nil && parent != c {
		c.parents, parent.extended = append(c.parents, parent), true
	}
}

func (c *candidate) isConcrete() bool { return c.form == classForm && !c.abstract }

func (c *candidate) isUsable() bool { return !c.refused && (!c.generic || c.applied != "") }

func (c *candidate) hasValues() bool { return c.isConcrete() || c.extended && c.form != enumForm }

func (c *candidate) isMentioned() bool { return c.mentions > 0 && c.hasValues() }

// rank returns the classes, the likeliest root first: one whose fields are the keys, that the job
// has an RDD of, that looks like data, that no other holds, and that reaches the most fields.
func rank(all []*candidate, by Choices) []*candidate {
	var found []*candidate
	for _, c := range slices.Backward(all) {
		if c.form != objectForm && c.form != aliasForm {
			found = append(found, c)
		}
		for _, other := range c.holds {
			other.held = other.held || c.data || c.form == aliasForm
			other.inField = other.inField || c.data && !slices.Contains(c.parents, other)
		}
	}
	for _, c := range found {
		c.weigh()
		// A field of a trait holds its subclasses.
		c.held = c.held || !by.ByTypes && c.parents != nil && slices.ContainsFunc(c.lineage()[1:], func(parent *candidate) bool { return parent.inField && !parent.isConcrete() })
	}
	fitKeys(all, by.Keys)
	order.Sort(found, func(x, y *candidate) int {
		return cmp.Or(compareEvidence(y, x), y.tier()-x.tier(), y.mentions-x.mentions, y.weight-x.weight)
	})
	return found
}

func compareEvidence(x, y *candidate) int {
	return cmp.Or(x.fit.compare(y.fit), merits(!x.test, x.isMentioned())-merits(!y.test, y.isMentioned()))
}

func (c *candidate) tier() int {
	return merits(c.isConcrete(), c.sealed && c.fit.shared > 0, c.weight > 0 || c.local, c.data, !c.held, c.isUsable() && !c.computes)
}

// merits makes a number of them in which each outweighs all the later ones.
func merits(all ...bool) (n int) {
	for _, merit := range all {
		if n *= 2; merit {
			n++
		}
	}
	return n
}

func (c *candidate) weigh() int {
	if !c.weighed {
		c.weighed, c.weight = true, len(c.fields)
		for _, other := range c.holds {
			c.weight = min(c.weight+other.weigh(), MaxFields)
		}
	}
	return c.weight
}

// lineage returns c and its ancestors, or as many as a class may have.
func (c *candidate) lineage() []*candidate {
	line := []*candidate{c}
	walk := new(byte)
	c.walk = walk
	for i := 0; i < len(line); i++ {
		for _, parent := range line[i].parents {
			if len(line) < MaxNesting && parent.walk != walk {
				line, parent.walk = append(line, parent), walk
			}
		}
	}
	return line
}

// typeKey tells a record's class among the subclasses of the root.
const typeKey = "@type"

// fitKeys compares each class's fields with the keys. A parent has the keys of those subclasses
// that the records may well hold, so it fits better than any of them if the records mix them.
func fitKeys(all []*candidate, keys []string) {
	wanted := map[string]bool{}
	for _, key := range keys {
		wanted[LooseName(key)] = true
	}
	if len(wanted) == 0 {
		return
	}
	type family struct {
		shared  map[string]bool
		lacking int // the fewest fields that are no key, in any one subclass
	}
	families := map[*candidate]*family{}
	for _, c := range all {
		if !c.isConcrete() {
			continue
		}
		line := c.lineage()
		shared, lacking := matchFields(line, wanted)
		c.fit = fit{len(shared), len(wanted) + lacking}
		if len(shared) <= lacking {
			continue
		}
		for _, parent := range line {
			if !parent.extended {
				continue
			}
			if families[parent] == nil {
				families[parent] = &family{map[string]bool{}, lacking}
			}
			f := families[parent]
			f.lacking = min(f.lacking, lacking)
			for _, key := range shared {
				f.shared[key] = true
			}
		}
	}
	for parent, f := range families {
		if wanted[typeKey] {
			f.shared[typeKey] = true
		}
		parent.fit = fit{len(f.shared), len(wanted) + f.lacking}
	}
}

// matchFields returns the fields of a class and its ancestors that are keys, and counts the others.
func matchFields(line []*candidate, keys map[string]bool) (shared []string, lacking int) {
	seen := map[string]bool{}
	for _, c := range line {
		for _, field := range c.fields {
			switch name := LooseName(field); {
			case seen[name]:
			case keys[name]:
				shared, seen[name] = append(shared, name), true
			default:
				lacking, seen[name] = lacking+1, true
			}
		}
	}
	return shared, lacking
}

// rootNames lists the ranked classes that could be the root, each once.
func rootNames(ranked []*candidate) []string {
	var names []string
	seen := make(map[string]bool, len(ranked))
	for _, c := range ranked {
		if c.hasValues() && c.isUsable() && !seen[c.name] {
			names, seen[c.name] = append(names, c.root()), true
		}
	}
	return names
}

// isUnclear reports whether the first of the ranked classes has a rival that only its size puts
// behind, or has any rival and little in common with the keys.
func isUnclear(ranked []*candidate) bool {
	best := ranked[0]
	for _, rival := range ranked[1:] {
		if rival.name == best.name || !rival.hasValues() {
			continue
		}
		if best.fit.shared > 0 && best.fit.shared*3 < best.fit.all {
			return true
		}
		return compareEvidence(best, rival) == 0 && best.tier() == rival.tier()
	}
	return false
}
