// Package sample makes seeded random schemas with records, as text that a user could paste, and
// shrinks those that fail a test. It imports none of the code that it is used to judge.
//
// In the records a class is a JSON object and a tuple is an array. A map is an object if all its
// keys are scalars, and otherwise an array of [key, value] pairs. Floats that JSON cannot spell
// are strings, such as "NaN". A class of a hierarchy is told by "@type", an object and a constant
// by their names, and an Either by the key Left or Right. A value class is what it wraps.
package sample

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Options restricts a case. The zero value allows every Feature, even what Spark throws on, and no Extra.
type Options struct {
	// Without is what must not appear. String stands in where no type is left.
	Without Feature
	// With is what may appear besides. Each case takes about a third of these, or the only one.
	With Extra
	// Records is the number of records. At 0 it is random: mostly a few, at times over 200.
	Records int
	// MaxItems caps each collection. At 0 a few have over a thousand items.
	MaxItems int
}

// Case is a schema and its records.
type Case struct {
	Seed uint64
	// Java reports whether Types is Java source rather than Scala.
	Java bool
	// Types is one source file, and is empty if the root needs no class. Its package is named
	// after its content, so that any cases can be compiled together.
	Types string
	// Root is a full class name as source spells it, or a type in Scala's notation.
	Root string
	// Records is JSON Lines.
	Records string
	// Shared names the fields whose equal values are one object, as in Model.Item.sku.
	Shared []string
	// Classes names the declared classes that Root reaches or mentions, as Class.getName does.
	Classes []string
	// WithoutUID names those of Classes, and of their specialised subclasses, whose
	// serialVersionUID only the compiled class gives.
	WithoutUID []string
	// Has holds the types, the language and the traits of declarations that the case uses.
	Has Feature
	// Extras holds those that the case uses.
	Extras Extra
	// Unordered says that some set or map gives its keys in the order of their addresses.
	Unordered bool

	model model
}

// New returns the same case for the same seed and options.
func New(seed uint64, o Options) Case {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0x6b72796f)), Options: o, allowed: ^o.Without}
	m := g.schema()
	m.records = g.records(m.root)
	return m.render(seed)
}

// String spells the case for a failure message.
func (c Case) String() string {
	var s strings.Builder
	fmt.Fprintf(&s, "seed %d, root %s", c.Seed, c.Root)
	if len(c.Shared) > 0 {
		fmt.Fprintf(&s, ", shared %q", c.Shared)
	}
	const mostShown = 4000
	fmt.Fprintf(&s, "\n%s\n%.*s", c.Types, mostShown, c.Records)
	return s.String()
}

// generator holds the state of one call of New.
type generator struct {
	*rand.Rand
	Options
	allowed Feature
	extras  Extra
	model
	finished []*class // those that can be used again without closing a cycle

	budget  int               // how many more values the record may take
	earlier map[*typ][]*value // for values to repeat
	scalars map[Feature][]*value
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// sometimes is true once in n times, if the feature is allowed.
func (g *generator) sometimes(f Feature, n int) bool { return g.allowed.Any(f) && g.oneIn(n) }

func mapped[From, To any](items []From, change func(From) To) (changed []To) {
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }
