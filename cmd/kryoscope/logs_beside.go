package main

import (
	"context"
	"slices"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

// matchRun takes what depends on the records, unless a flag overrides it: the run's key if they have
// its columns, and no projection if they are as many as its rows.
func (r *request) matchRun(ctx context.Context, l *lab.Lab) (_ *lab.Lab, err error) {
	if r.lead == nil {
		return l, nil
	}
	summary, e := l.Summary(), &r.experiment
	fields, _ := l.KeyFields() // There are none without records.
	keyed := r.lead.Key != nil && !r.given("key") && !slices.ContainsFunc(r.lead.Key, func(name string) bool { return !slices.Contains(fields, name) })
	if keyed {
		e.Shuffle.Key, e.Shuffle.Salt = r.lead.Key, nil
	}
	whole := !r.given("rows") && !summary.Partial && !e.MadeUp && summary.Records > 0 && summary.Records == e.Cache.Rows
	if whole {
		e.Cache.Rows = 0
	}
	if whole && !r.given("partitions") {
		// A reader's own cut is less even than one that is asked for, and likelier if it has as many partitions.
		uncut := *e
		uncut.Cache.Partitions = 0
		own, err := l.Reopen(ctx, uncut, r.options)
		if err != nil {
			return nil, err
		}
		if n, _ := own.Partitions(); n == e.Cache.Partitions {
			*e = uncut
			return own, nil
		}
	}
	if !keyed && !whole {
		return l, nil
	}
	return l.Reopen(ctx, *e, r.options)
}

// besideRun returns nil without an event log, and where the job fails.
func (r *request) besideRun(ctx context.Context, l *lab.Lab) (*report.Comparison, error) {
	switch {
	case r.lead == nil:
		return nil, nil
	case r.lead.Kind == report.CacheLead:
		answer, err := l.Cache(ctx)
		if err != nil {
			return nil, err
		}
		return r.lead.BesideCache(answer), nil
	}
	answer, err := l.Shuffle(ctx)
	if err != nil {
		return nil, err
	}
	return r.lead.BesideShuffle(answer), nil
}

func printComparison(c *console, comparison *report.Comparison) {
	if comparison == nil {
		return
	}
	c.printf("\n%s, beside the run:\n\n", comparison.Title)
	c.printTable(comparison.Table())
	c.printNotes(comparison.Notes)
}
