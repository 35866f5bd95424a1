package lab

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab/registrator"
	"github.com/kryoscope/kryoscope/codec/report"
)

// ReadRegistrator reads a job's own registrations, from texts of the sorts that package registrator
// takes. It changes nothing: the caller puts the result's Register into the experiment.
func (l *Lab) ReadRegistrator(texts ...string) (report.Registrator, error) {
	met, known := l.work.Met(), map[string]bool{}
	for _, name := range slices.Concat(met, l.schema.Roots) {
		known[name] = true
	}
	for _, c := range l.schema.Classes {
		known[c.Name] = true
	}
	knows := func(name string) bool {
		if _, asked := known[name]; !asked {
			known[name] = l.work.RegistersItself(name)
		}
		return known[name]
	}
	r, err := registrator.Read(texts, registrator.Classes{Declared: l.schema.Classes, Knows: knows}, l.work.Registered())
	if err != nil {
		return r, experiment.Problemf(experiment.InSettings, "%v", err)
	}
	w := l.work
	w.Experiment.Register = r.Register
	r.Lacks = w.Lacks()
	for i, u := range r.Unmodelled {
		r.Unmodelled[i].Matters = u.Class == "" || slices.Contains(met, u.Class) || w.RegistersItself(u.Class)
	}
	return r, nil
}
