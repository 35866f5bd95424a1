package kryo

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Class is a class that Kryo meets, or one that the user registered.
type Class struct {
	// Name is as Class.getName gives it; Short is for people, such as Item[] or Map$Map3.
	Name  string
	Short string
	// Field is the ID of the field that first brings it in. It is empty for the root, and for a
	// class that is registered but Unused.
	Field  string
	Unused bool
	// Hidden marks a class that no declaration of the user's names.
	Hidden bool
	// BySpark marks a class that Spark registers itself, and Registered one in the user's list.
	BySpark    bool
	Registered bool
	// ID is Kryo's, or -1 for a class that is written by name.
	ID int
	// Saves is the size of the records without this class in the user's list, less their size with
	// it. A class that is not in the list is taken to go at its end.
	Saves int64
	// FailsFirst marks the missing class that spark.kryo.registrationRequired would stop at.
	FailsFirst bool
}

// Census finds every class that some records make Kryo look up, and what each costs.
type Census struct {
	model    *jvm.Model
	settings conf.Settings
	spark    *sparkRegistry
	// base counts under no registration. There is a switch for each replaceable one among the first
	// examined of its classes.
	base     *encoder
	switches []counterUnder
	examined int
	scratch  wire.Output
}

// counterUnder counts as if one class were registered.
type counterUnder struct {
	registered string
	*encoder
}

// NewCensus starts a census. It ignores Spec.Register, and fails if the root is a Java record.
func NewCensus(spec wire.Spec) (*Census, error) {
	c := &Census{model: jvm.New(spec.Schema, spec.Conf.Spark), settings: spec.Conf, spark: sparkRegistries[spec.Conf.Spark]()}
	p, err := newPlan(c.model, c.settings, nil)
	if err != nil {
		return nil, err
	}
	c.base = p.newCounter()
	if root := c.model.Root; len(root.Classes) == 1 { // it is needed even with no records
		c.base.meet(p.classes[root.Family.ID], root, false)
	}
	return c, nil
}

// Add counts some records.
func (c *Census) Add(b *record.Batch) {
	before := c.base.tally.clone()
	c.count(c.base, b)
	for uses := c.base.tally.uses; c.examined < len(uses); c.examined++ {
		if class := uses[c.examined].class; isReplaceable(class.Class) {
			p, _ := newPlan(c.model, c.settings, []string{class.name}) // Only the user's classes are refused.
			e := p.newCounter()
			e.tally = before.clone() // A registration changes nothing until its class is met.
			c.switches = append(c.switches, counterUnder{class.name, e})
		}
	}
	for _, s := range c.switches {
		c.count(s.encoder, b)
	}
}

func (c *Census) count(e *encoder, b *record.Batch) {
	for _, v := range b.Records {
		c.scratch.Reset()
		_ = e.Encode(&c.scratch, b, v) // a fault depends on the registrations
		e.tally.contents += c.scratch.Len()
	}
}

// Err returns why Kryo cannot write the records so far under any registrations, or nil.
func (c *Census) Err() error {
	for _, u := range c.base.tally.uses {
		if u.class.isRecord() {
			return recordError(u.class)
		}
	}
	return nil
}

// Needed lists the classes that Spark does not register: the root first, then by first use, and last
// those that only their being registered brings in.
func (c *Census) Needed() []string {
	needed := c.Missing(nil)
	return append(needed, c.Missing(needed)...)
}

// Missing lists the classes that the records need and these registrations leave out, but for a
// collection that would lose its entries once registered.
func (c *Census) Missing(register []string) (names []string) {
	register = cleaned(register)
	registry := c.spark.with(register)
	for _, u := range c.tallyUnder(register).uses {
		if registry.id(u.class.name) == unregistered && !wouldLoseEntries(u.class.Class) {
			names = append(names, u.class.name)
		}
	}
	return names
}

// Classes lists the user's registrations in order, then the other classes by first use.
func (c *Census) Classes(register []string) []Class {
	register = cleaned(register)
	registry, tally := c.spark.with(register), c.tallyUnder(register)
	declared, listed := c.declared(), map[string]bool{}
	size := tally.size(registry)

	var classes []Class
	failed := false
	add := func(name string, registered bool) {
		if listed[name] {
			return
		}
		listed[name] = true
		u := tally.byName[name]
		class := Class{
			Name: name, Short: jvm.ShortName(name), Unused: u == nil, Hidden: u != nil && !declared[name],
			BySpark: c.spark.has(name), Registered: registered, ID: registry.id(name),
		}
		if u != nil && u.field != nil {
			class.Field = u.field.ID()
		}
		switch {
		case !class.BySpark && (u == nil || !isReplaceable(u.class.Class)):
			class.Saves = tally.saving(name, registry)
		case registered:
			class.Saves = c.size(slices.DeleteFunc(slices.Clone(register), func(other string) bool { return other == name })) - size
		default:
			class.Saves = size - c.size(append(slices.Clip(register), name))
		}
		if class.ID == unregistered && !failed {
			class.FailsFirst, failed = true, true
		}
		classes = append(classes, class)
	}
	for _, name := range register {
		add(name, true)
	}
	for _, u := range tally.uses {
		add(u.class.name, false)
	}
	return classes
}

// declared returns the classes that the declarations name. An array's class has no name there.
func (c *Census) declared() map[string]bool {
	names := map[string]bool{}
	inner := map[*jvm.Node]bool{}
	for _, n := range c.model.Nodes {
		inner[n.Inner] = true
		if inner[n] || n.Fixed || strings.HasPrefix(n.Declared.Name, "[") {
			continue
		}
		if names[n.Declared.Name] = true; n.Raw {
			names[n.Family.Name] = true
		}
	}
	return names
}

// tallyUnder adds up what each switch among the registrations changes.
func (c *Census) tallyUnder(register []string) *tally {
	sum := c.base.tally
	for _, s := range c.switches {
		if slices.Contains(register, s.registered) {
			sum = sum.changed(c.base.tally, s.tally)
		}
	}
	return sum
}

func (c *Census) size(register []string) int64 {
	return c.tallyUnder(register).size(c.spark.with(register))
}
