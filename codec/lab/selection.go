package lab

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/reshape"
)

// selection returns the columns that a job selects. A name that the schema lacks selects nothing,
// since the user may have edited the schema under it.
func selection(j job.Job, s *schema.Schema) (reshape.Selection, error) {
	if !j.DataFrame {
		return reshape.Selection{Read: s, Schema: s}, nil
	}
	all, _ := reshape.Select(s, nil, nil) // Only a name can be refused.
	byName := map[string]report.Selectable{}
	for _, c := range all.Columns {
		byName[c.Name] = c
	}
	dropped := slices.DeleteFunc(slices.Clone(j.Experiment.Dropped), func(name string) bool { return byName[name].Name == "" })
	flattened := slices.DeleteFunc(slices.Clone(j.Experiment.Flattened), func(name string) bool { return !byName[name].Struct })
	if len(dropped)+len(flattened) == 0 {
		return all, nil
	}
	selected, err := reshape.Select(s, dropped, flattened)
	return selected, problem(experiment.InTypes, err)
}
