package lab

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Summary says how the experiment was understood.
func (l *Lab) Summary() report.Summary {
	data := l.work.Data
	s := report.Summary{
		Read:     "no records",
		Records:  data.Records,
		Partial:  data.Partial,
		Types:    l.types,
		Inferred: l.types != l.work.Experiment.Types,
		Columns:  l.work.Columns,
		Language: string(l.schema.Language),
		Root:     l.schema.RootName(),
		Roots:    l.schema.Roots,
		Rivals:   l.rivals,
		Job:      l.work.Report(),
	}
	if table := l.options.files.table; table != nil {
		read, notes := table.Describe()
		s.Table, s.Read, s.Notes = true, read+", "+words.Count(l.work.StoredRows, "row"), slices.Concat(notes, data.Notes)
	} else if l.file != nil {
		read, notes := l.file.Describe()
		rows := words.Count(data.Records, "row")
		if data.Partial {
			rows = "the first " + rows
		}
		s.Reading, s.Misfit = experiment.Reading(l.file.Options()), l.file.Misfit()
		s.Read, s.Notes = read+", "+rows, slices.Concat(notes, l.inferred.Notes, data.Notes)
	}
	for _, f := range l.schema.Fields() {
		s.Fields = append(s.Fields, report.Field{ID: f.ID(), Type: f.Type.String(), Shareable: !f.Type.IsRaw(), Shared: f.Shared, LeftOut: f.LeftOut})
	}
	for _, f := range l.work.Codecs {
		s.Codecs = append(s.Codecs, f.ID)
	}
	return s
}
