package kryo

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// foresight collects the classes that some types can bring.
type foresight struct {
	model   *jvm.Model
	known   registry
	byUser  []string // the list, with the additions
	visited map[any]bool
}

// Foreseen lists the classes that a job on these types can meet, and that neither Spark nor the
// list registers: those of any value that the types allow, and the array in which take, collect
// and parallelize carry records. It leaves out a collection that would lose its entries once registered.
func Foreseen(s *schema.Schema, version conf.Version, register []string) []string {
	register = cleaned(register)
	model := jvm.New(s, version)
	f := foresight{model, sparkRegistries[version]().with(register), slices.Clip(register), map[any]bool{}}
	f.node(model.Root)
	f.add(model.ArrayOf(model.Root.Declared).Name)
	// parallelize wraps that array. Scala 2.12's wrapper names the declared class, and Spark lacks 2.13's for primitives.
	switch {
	case model.Scala212 && !model.Root.Raw && model.Root.Declared.Name != "java.lang.Object":
		f.add(model.Root.Declared.Name)
	case !model.Scala212 && model.Root.Raw:
		f.add(jvm.Immutable + "ArraySeq$of" + model.Root.Type.String())
	}
	return append([]string(nil), f.byUser[len(register):]...)
}

func (f *foresight) add(name string) {
	if f.known.id(name) == unregistered {
		f.known.ids[name], f.byUser = len(f.known.ids), append(f.byUser, name)
	}
}

func (f *foresight) class(c *jvm.Class) {
	if !wouldLoseEntries(c) {
		f.add(c.Name)
	}
	if c.Component != nil && c.Element().Final {
		f.class(c.Component)
	}
}

func (f *foresight) node(n *jvm.Node) {
	if f.visited[n] || n.Field != nil && n.Field.Transient {
		return
	}
	f.visited[n] = true
	for _, c := range n.Classes {
		if (&class{Class: c}).isRecord() { // Kryo refuses even to register it
			return
		}
		if f.class(c); c.Form == jvm.Collision {
			f.add(collisionList(c))
		}
		if c.Form == jvm.Vector && c.Arity > 1 {
			f.add(strings.Repeat("[", c.Arity) + "Ljava.lang.Object;")
		}
	}
	if n.Composed {
		f.part(f.model.NewInspector().Specimen(n, jvm.AllFields))
	}
	if n.Inner != nil && n.Kind != schema.JavaBigDecimal { // whose BigInteger is written in place
		f.node(n.Inner)
	}
	for _, item := range n.Items {
		f.node(item)
	}
}

func (f *foresight) slot(s jvm.Slot) {
	if s.Part != nil {
		f.part(s.Part)
	} else if s.Node != nil && s.Node.Fixed {
		f.node(s.Node)
	}
}

func (f *foresight) part(p *jvm.Part) {
	if p == nil || f.visited[p] {
		return
	}
	f.visited[p] = true
	c := p.Class
	if f.class(c); p.Names != nil {
		f.add(p.Names.Name)
	}
	if c.Kryo != nil && (!c.Kryo.ByDefault || !slices.Contains(f.byUser, c.Name)) {
		for i := range c.Kryo.Steps {
			if s := &c.Kryo.Steps[i]; s.Op == jvm.Object {
				f.slot(p.Operand(s))
			}
		}
		f.part(p.Extra)
		return
	}
	for i, s := range p.Slots {
		if c.Component != nil || !c.Fields[i].Transient {
			f.slot(s)
		}
	}
}
