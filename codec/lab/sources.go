package lab

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// keys returns the names of the records' columns or keys. A fault in the records shows when they are read.
func (o Options) keys(e experiment.Experiment) []string {
	if !o.hasRecords(e) {
		return nil
	}
	file, err := text.OpenEncoded(o.records(e), text.Options(e.Reading), nil, o.Decode)
	if err != nil {
		return nil
	}
	return file.Keys()
}

// Gather returns what an experiment needs of a project's source files. It guesses the root by the
// records, if there are any. A fault is an *experiment.Problem.
func Gather(files []schema.File, e experiment.Experiment, o Options) (schema.Gathered, error) {
	g, err := schema.Gather(files, schema.Choices{Root: e.Root, Keys: o.keys(e), LeftOut: e.LeftOut})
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
	if !isBlank(e.Root) || isBlank(e.Types) || e.RootByTypes || len(e.Types) > schema.MaxSource {
		return nil
	}
	g, _ := Gather([]schema.File{{Text: e.Types}}, e, o) // Open reports a fault.
	return Rivals(g)
}
