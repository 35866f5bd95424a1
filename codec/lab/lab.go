// Package lab runs an Experiment. Open reads it once, which fixes its types and registrations;
// the Lab then answers queries with the plain reports of package experiment.
package lab

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// Options says where an experiment's records come from, and how much of them to read.
type Options struct {
	// Source holds the records. Nil means Experiment.Records.
	Source *io.SectionReader
	// Decode reads an encoding other than UTF-8. The page and the command line each bring their own.
	Decode plain.Decoder
	// Limit, if set, reads only that many records, for a first answer on a large file.
	Limit int64
	// CacheOnly lets Open stop reading once further records cannot change the types or the
	// registrations. Cache reads the whole file itself; no other query may be asked.
	CacheOnly bool
	// Progress is called between small steps of work.
	Progress func(experiment.Progress)
}

// Lab is an open experiment. It is not safe for concurrent use.
type Lab struct {
	experiment experiment.Experiment
	options    Options
	settings   conf.Settings
	// codecs lists the chosen codec IDs.
	codecs []string

	source *io.SectionReader
	file   *text.File
	// types is the text of the declarations, whether the user's or inferred.
	types  string
	schema *schema.Schema
	survey *survey
	// forecasts outlives a change of settings, which are part of its keys.
	forecasts *forecast.Memo
}

// Open reads an experiment. A fault in the user's input is an *experiment.Problem.
func Open(ctx context.Context, e experiment.Experiment, o Options) (*Lab, error) {
	l := &Lab{experiment: e, options: o, source: o.Source}
	if l.source == nil {
		l.source = io.NewSectionReader(strings.NewReader(e.Records), 0, int64(len(e.Records)))
	}
	var err error
	if l.settings, err = parseSettings(e); err != nil {
		return nil, err
	}
	if err := l.openInput(ctx); err != nil {
		return nil, err
	}
	l.forecasts = forecast.NewMemo(l.schema)
	if l.codecs, err = chooseCodecs(e, l.schema); err != nil {
		return nil, err
	}
	if l.survey, err = l.takeSurvey(ctx); err != nil {
		return nil, err
	}
	return l, nil
}

// Reopen is Open for a later version of l's experiment. It reads again only what the change
// affects, and leaves l as it is.
func (l *Lab) Reopen(ctx context.Context, e experiment.Experiment, o Options) (*Lab, error) {
	was := l.experiment
	sameRecords := e.Records == was.Records && e.Reading == was.Reading &&
		o.Source == l.options.Source && o.Limit == l.options.Limit && !l.options.CacheOnly
	if !sameRecords || e.Types != was.Types || e.Root != was.Root || !slices.Equal(e.Shared, was.Shared) {
		return Open(ctx, e, o)
	}
	next := l.fork(e, o)
	var err error
	if next.settings, err = parseSettings(e); err != nil {
		return nil, err
	}
	if next.codecs, err = chooseCodecs(e, l.schema); err != nil {
		return nil, err
	}
	if kryoSettings(next.settings) != kryoSettings(l.settings) {
		if next.survey, err = next.retakeCensus(ctx); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// fork returns a lab on the same records and types, with no settings, codecs or answers yet.
func (l *Lab) fork(e experiment.Experiment, o Options) *Lab {
	return &Lab{experiment: e, options: o, source: l.source, file: l.file, types: l.types, schema: l.schema, survey: l.survey, forecasts: l.forecasts}
}

func parseSettings(e experiment.Experiment) (conf.Settings, error) {
	settings, err := conf.Parse(e.Spark, e.Conf)
	return settings, problem(experiment.InSettings, err)
}

func (l *Lab) progress(step string, done, total int64) {
	if l.options.Progress != nil {
		l.options.Progress(experiment.Progress{Step: step, Done: done, Total: total})
	}
}
