package lab

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Project is source files that are gathered from after every edit, of which few change the result.
type Project struct {
	Files []schema.File

	last     *schema.Choices
	gathered schema.Gathered
	err      error
}

// Gather is the package's, but repeats its last answer while the root and the records' keys are the same.
func (p *Project) Gather(e experiment.Experiment, o Options) (schema.Gathered, error) {
	c := o.gatherChoices(e)
	if p.last == nil || c.Root != p.last.Root || !slices.Equal(c.Keys, p.last.Keys) || !slices.Equal(c.LeftOut, p.last.LeftOut) {
		p.gathered, p.err = schema.Gather(p.Files, c)
		p.last = &c
	}
	return p.gathered, problem(experiment.InTypes, p.err)
}
