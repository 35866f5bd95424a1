// Package check holds a job to what a project expects of it: that its registrations are complete,
// that Spark does not throw, and that its records do not grow.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// The errors of a check that could not fail, or could not mean anything.
var (
	ErrNothing      = errors.New("there is nothing to check")
	ErrNeedsRecords = errors.New("a budget or a baseline needs real records")
)

// Limits is what the size is held to. The zero value checks no size.
type Limits struct {
	// MaxPerRecord is a budget in bytes.
	MaxPerRecord float64
	Baseline     *report.Baseline
	// Tolerance is the fraction by which the size may pass the baseline.
	Tolerance float64
	// Saving says that the size is to become a baseline.
	Saving bool
	// OwnSerializers says that the job has Kryo serializers that are not modelled.
	OwnSerializers bool
}

// Measures reports whether the limits need a size.
func (l Limits) Measures() bool { return l.MaxPerRecord > 0 || l.Baseline != nil || l.Saving }

// Run makes every check that the job and the limits allow. Where there are only types, makeUp gives
// records on which to see whether Spark throws.
func Run(ctx context.Context, w job.Work, limits Limits, makeUp func() (job.Work, error)) (c report.Check, err error) {
	isReal := w.Data.Records > 0 && !w.Caveats().MadeUp
	if limits.Measures() && !isReal {
		return c, ErrNeedsRecords
	}
	tried := w
	if w.Data.Records == 0 {
		if tried, err = makeUp(); err != nil {
			return c, err
		}
	}
	throws, err := tryWriting(ctx, tried, limits)
	if err != nil {
		return c, err
	}
	if isReal && throws.Status != report.Failed && !limits.OwnSerializers {
		if c.Measured, err = measured(ctx, w); err != nil {
			return c, err
		}
	}
	c.Job, c.Notes = w.Report(), w.Caveats().Notes()
	c.Findings = []report.Finding{registrations(w), throws, budget(c.Measured, limits), growth(c.Measured, limits)}
	if !limits.Saving && !slices.ContainsFunc(c.Findings, func(f report.Finding) bool { return f.Status != report.Skipped }) {
		return c, ErrNothing
	}
	c.Passed = !slices.ContainsFunc(c.Findings, func(f report.Finding) bool { return f.Status == report.Failed })
	return c, nil
}

func finding(id string, status report.Status, format string, args ...any) report.Finding {
	return report.Finding{ID: id, Status: status, Message: fmt.Sprintf(format, args...)}
}

func registrations(w job.Work) report.Finding {
	const id = "registrations"
	if w.Experiment.Register == nil {
		return finding(id, report.Skipped, "None were given.")
	}
	lacks, origins, carrier := w.Lacks(), w.Origins(), w.Carrier()
	if len(lacks) == 0 {
		return finding(id, report.Passed, "Every class that the job can meet is registered.")
	}
	f := finding(id, report.Failed, "The list lacks %s that the job can meet.", words.Count(len(lacks), "class"))
	for _, name := range lacks {
		switch field, declared := origins[name]; {
		case declared:
			name += ", in " + cmp.Or(field, "the root")
		case name == carrier:
			name += ", the array in which collect, take and parallelize carry records"
		}
		f.Details = append(f.Details, name)
	}
	f.Classes = lacks
	return f
}

// tryWriting puts the records into each form that the job's level gives them.
func tryWriting(ctx context.Context, w job.Work, limits Limits) (report.Finding, error) {
	const id = "throws"
	var forms []measure.Form
	if held := w.Held(); !held.IsObjects() {
		forms = append(forms, held)
	}
	if w.Level.Disk || w.Level.Copies > 1 {
		forms = append(forms, w.Serialized())
	}
	if forms == nil {
		return finding(id, report.Skipped, "At %s the job serializes nothing.", w.Level.Name), nil
	}
	if limits.OwnSerializers && w.Serializer.Registration != wire.NoRegistry {
		return finding(id, report.Skipped, "The job has serializers or IDs of its own."), nil
	}
	weights, err := measure.Weigh(w.Data.All(ctx, "Encoding"), forms...)
	if err != nil {
		return report.Finding{}, err
	}
	records := words.Count(w.Data.Records, "record")
	if w.Caveats().MadeUp {
		records = words.Count(w.Data.Records, "made-up record")
	}
	if i := slices.IndexFunc(weights, func(weight measure.Weight) bool { return weight.Err != nil }); i >= 0 {
		return finding(id, report.Failed, "Spark would throw on %s: %v.", records, weights[i].Err), nil
	}
	if w.Types == job.Inferred && !w.Settings.RegistrationRequired {
		return finding(id, report.Skipped, "The types are inferred, and so are not the job's."), nil
	}
	w.Level.Serialized = w.Level.Serialized || !w.API.SQL
	return finding(id, report.Passed, "Spark writes %s %s.", records, w.Holding()), nil
}
