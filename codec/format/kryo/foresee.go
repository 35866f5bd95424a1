package kryo

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Foreseen lists the classes that a job on these types can meet, and that neither Spark nor the
// list registers: those of any value that the types allow, and the array in which take, collect
// and parallelize carry records.
func Foreseen(s *schema.Schema, version conf.Version, register []string) (names []string) {
	model := jvm.New(s, version)
	known, visited := sparkRegistries[version]().with(cleaned(register)), make([]bool, len(model.Nodes))
	add := func(name string) {
		if known.id(name) == unregistered {
			known.ids[name], names = len(known.ids), append(names, name)
		}
	}
	var visit func(*jvm.Node)
	visit = func(n *jvm.Node) {
		if visited[n.ID] || n.Field != nil && n.Field.Transient {
			return
		}
		visited[n.ID] = true
		for _, c := range n.Classes {
			if (&class{Class: c}).isRecord() { // Kryo refuses even to register it
				return
			}
			if add(c.Name); c.Form == jvm.Collision {
				add(collisionList(c))
			}
			if n.Kind == schema.Vector && c.Arity > 1 {
				add(strings.Repeat("[", c.Arity) + "Ljava.lang.Object;")
			}
			if c.Component != nil && c.Element().Final {
				add(c.Component.Name)
			}
		}
		if n.Inner != nil && n.Kind != schema.JavaBigDecimal { // whose BigInteger is written in place
			visit(n.Inner)
		}
		for _, item := range n.Items {
			visit(item)
		}
	}
	visit(model.Root)
	add(model.ArrayOf(model.Root.Declared).Name)
	if model.Root.Raw && !model.Scala212 { // parallelize wraps that array, and Spark lacks this wrapper
		add(jvm.Immutable + "ArraySeq$of" + model.Root.Type.String())
	}
	return names
}
