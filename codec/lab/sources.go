package lab

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// keys returns the names of the records' columns or keys. A fault in the records shows when they are read.
func (o Options) keys(e experiment.Experiment) []string {
	o, err := o.opened()
	if err != nil || !o.hasRecords(e) {
		return nil
	}
	if table := o.files.table; table != nil {
		var names []string
		for _, c := range table.Columns() {
			names = append(names, c.Name)
		}
		return names
	}
	file, err := o.openText(e, text.Options(e.Reading), nil)
	if err != nil {
		return nil
	}
	return file.Keys()
}

func (o Options) gatherChoices(e experiment.Experiment) schema.Choices {
	return schema.Choices{Root: e.Root, Keys: o.keys(e), LeftOut: e.LeftOut}
}

// Gather returns what an experiment needs of a project's source files. It guesses the root by the
// records, if there are any. A fault is an *experiment.Problem.
func Gather(files []schema.File, e experiment.Experiment, o Options) (schema.Gathered, error) {
	g, err := schema.Gather(files, o.gatherChoices(e))
	return g, problem(experiment.InTypes, err)
}

// Rivals lists the few roots to choose from where the guess is unclear, the guess first, or is nil.
func Rivals(g schema.Gathered) []string {
	const most = 8
	if !g.Unclear {
		return nil
	}
	return append([]string{g.Root}, g.Roots[:min(len(g.Roots), most-1)]...)
}

// UnclearRoot is Rivals for an experiment's own types. It needs no lab, since a wrong guess may
// keep one from opening.
func UnclearRoot(e experiment.Experiment, o Options) []string {
	if !isBlank(e.Root) {
		return nil
	}
	declared, _, _ := declaredTypes(e, o) // Open reports a fault.
	return o.rivals(e, declared)
}

// rivals takes what the experiment's types were parsed to, which is nil after a fault.
func (o Options) rivals(e experiment.Experiment, declared *schema.Schema) []string {
	if declared != nil && declared.ByKeys || !isBlank(e.Root) || isBlank(e.Types) || e.RootByTypes || len(e.Types) > schema.MaxSource {
		return nil
	}
	g, _ := Gather([]schema.File{{Text: e.Types}}, e, o) // Open reports a fault.
	rivals := Rivals(g)
	// Records without names still tell, where only some of the classes can take them.
	fitting := slices.DeleteFunc(slices.Clone(rivals), func(root string) bool { return !o.readsAs(e, root) })
	switch {
	case len(fitting) == 1 && fitting[0] == g.Root:
		return nil
	case len(fitting) > 0:
		return fitting
	}
	return rivals
}

// readsAs reports whether the first records fill a root with nothing left over.
func (o Options) readsAs(e experiment.Experiment, root string) bool {
	e.Root = root
	s, err := parseTypes(e, nil)
	if err == nil {
		o, err = o.opened()
	}
	if err != nil || !o.hasRecords(e) {
		return false
	}
	if table := o.files.table; table != nil {
		_, err = table.Source(s)
		return err == nil
	}
	file, err := o.openText(e, text.Options(e.Reading), s)
	if err != nil {
		return false
	}
	reader, err := file.Source(s, text.Help{}).Records()
	if err != nil {
		return false
	}
	defer reader.Close()
	return reader.Next(new(record.Batch)) == nil && !file.Misfit()
}
