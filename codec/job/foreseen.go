package job

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// foreseenClasses is the list of Classes where there are only types: the registered, then the lacking.
func (w Work) foreseenClasses(lacks []string) (classes []report.Class) {
	register, origins := w.Registered(), w.Origins()
	met, lacking := setOf(w.Met()), setOf(lacks)
	for _, class := range w.Census.kryo.Classes(slices.Concat(register, lacks)) {
		field, declared := origins[class.Name]
		c := report.Class{
			Name: class.Name, Short: class.Short, Field: field, Hidden: !declared || class.Name[0] == '[',
			BySpark: class.BySpark, Registered: class.Registered, ID: class.ID, Unused: class.Registered && !met[class.Name],
		}
		if lacking[c.Name] {
			c.Registered, c.ID = false, -1
		}
		classes = append(classes, c)
	}
	return classes
}

// Met lists the classes that the job can meet, but for those that Spark registers.
func (w Work) Met() []string {
	w.Experiment.Register = nil
	return w.completed(nil)
}

// Origins has, for the classes that the declarations name and for arrays of them, the ID of the
// first field that brings each in. That is "" for the root's.
func (w Work) Origins() map[string]string {
	origins, seen := map[string]string{}, map[*schema.Class]bool{}
	var visit func(t *schema.Type, field string)
	visit = func(t *schema.Type, field string) {
		names := []string{t.Runtime}
		if t.Class != nil {
			names = append(names, t.Class.Name)
		}
		if t.Kind == schema.Array && t.Args[0].Class != nil {
			names = append(names, "[L"+t.Args[0].Class.Name+";")
		}
		for _, name := range names {
			if _, known := origins[name]; !known {
				origins[name] = field
			}
		}
		for _, arg := range t.Args {
			visit(arg, field)
		}
		if t.Kind == schema.Object && !seen[t.Class] {
			seen[t.Class] = true
			for _, f := range t.Class.Fields {
				visit(f.Type, f.ID())
			}
		}
	}
	visit(w.Data.Schema().Root, "")
	return origins
}

// Carrier names the array in which collect, take and parallelize carry the records.
func (w Work) Carrier() string {
	model := jvm.New(w.Data.Schema(), w.Settings.Spark)
	return model.ArrayOf(model.Root.Declared).Name
}

// elementOf returns the class in an array of objects, and any other name as it is.
func elementOf(name string) string {
	if element, isArray := strings.CutSuffix(strings.TrimLeft(name, "["), ";"); isArray {
		return strings.TrimPrefix(element, "L")
	}
	return name
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[strings.TrimSpace(name)] = true
	}
	return set
}
