// Package choose has the parts of a job that are picked from a list, for the views that depend on them.
package choose

import (
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
	"github.com/vugu/vugu"
)

// Option is one entry of a list.
type Option struct{ Value, Text string }

// Choice is a part of the job.
type Choice struct {
	ID, Label string
	// Term is its entry in the glossary.
	Term    string
	options func(*state.App) []Option
	// inForce returns the value, whether it was chosen or is the default.
	inForce func(*state.App) string
	field   func(*experiment.Experiment) *string
}

// The choices.
var (
	Level = Choice{"cache-level", "Storage level", "storage level",
		func(app *state.App) []Option {
			return optionsOf(app.API().Levels, func(l api.Level) Option { return Option{l.Name, l.Name} })
		},
		func(app *state.App) string { return cmp.Or(app.Level().Name, app.Experiment().Cache.Level) },
		func(e *experiment.Experiment) *string { return &e.Cache.Level }}

	Serializer = Choice{"current", "Serializer", "serializer",
		func(app *state.App) []Option {
			serializers := slices.DeleteFunc(slices.Clone(app.Codecs()), func(c report.Codec) bool { return !c.Serializer })
			return optionsOf(serializers, func(c report.Codec) Option { return Option{c.ID, c.ID} })
		},
		func(app *state.App) string {
			if chosen := app.Codec(app.Experiment().Current); chosen.Serializer {
				return chosen.ID
			}
			return app.Measured().Get().Summary.Job.Serializer
		},
		func(e *experiment.Experiment) *string { return &e.Current }}

	Collector = Choice{"cache-collector", "Collector", "collector",
		func(*state.App) []Option {
			return optionsOf(cache.Collectors, func(c cache.Collector) Option { return Option{c.ID, c.Title} })
		},
		func(app *state.App) string {
			return cmp.Or(app.Experiment().Cache.Collector, experiment.DefaultCacheInputs.Collector)
		},
		func(e *experiment.Experiment) *string { return &e.Cache.Collector }}

	BlockSize = Choice{"cache-block-size", "Largest split", "split",
		func(*state.App) []Option {
			return optionsOf([]string{"32m", "64m", "128m", "256m"}, func(size string) Option { return Option{size, size} })
		},
		func(app *state.App) string {
			return cmp.Or(app.Experiment().Cache.BlockSize, experiment.DefaultCacheInputs.BlockSize)
		},
		func(e *experiment.Experiment) *string { return &e.Cache.BlockSize }}
)

func optionsOf[T any](items []T, option func(T) Option) []Option {
	options := make([]Option, len(items))
	for i, item := range items {
		options[i] = option(item)
	}
	return options
}

// List shows one Choice.
type List struct {
	state.Wired
	Choice Choice
}

// options adds a value that a link brought, so that the list shows what is in force.
func (l *List) options() []Option {
	options, value := l.Choice.options(l.App), l.Choice.inForce(l.App)
	if slices.ContainsFunc(options, func(o Option) bool { return o.Value == value }) {
		return options
	}
	return append(options, Option{value, value})
}

func (l *List) choose(event vugu.DOMEvent) {
	implied := l.App.API().ID
	l.App.Change(func(e *experiment.Experiment) {
		// A job that is a Dataset only because it caches in columns stays one under any serializer.
		if *l.Choice.field(e) = dom.Value(event); l.Choice.ID == Serializer.ID && implied != api.RDD.ID {
			e.API = implied
		}
	})
}
