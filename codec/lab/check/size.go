package check

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/sizes"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostFields is how many a finding names.
const mostFields = 5

// ReadBaseline reads a report.Baseline that was saved as JSON.
func ReadBaseline(text []byte) (*report.Baseline, error) {
	var b report.Baseline
	if json.Unmarshal(plain.TrimMark(text), &b) != nil || b.Records < 1 || b.Bytes < 1 || b.PerRecord <= 0 || b.Fields == nil {
		return nil, errors.New("this is not a saved baseline")
	}
	return &b, nil
}

func measured(ctx context.Context, w job.Work) (*report.Baseline, error) {
	if w.Codecs = []wire.Format{w.Writer()}; w.API.SQL {
		w.Codecs[0] = w.Own()
	}
	s, err := sizes.Measure(ctx, w)
	if err != nil {
		return nil, err
	}
	b := &report.Baseline{
		Form: s.Held.Form, Records: s.Records, Bytes: s.Held.Bytes, PerRecord: s.Held.PerRecord, Basis: s.Held.Basis,
		Fields: map[string]float64{}, LeftOut: s.Job.LeftOut,
	}
	for _, f := range s.Codecs[0].Fields {
		b.Fields[f.ID] += float64(f.Kinds.Total()) / float64(s.Records)
	}
	return b, nil
}

// figure keeps two decimals, so that a size just past its limit does not read as equal to it.
func figure(bytes float64) string { return fmt.Sprintf("%.2f", bytes) }

func takes(now *report.Baseline) string {
	return fmt.Sprintf("A record takes %s bytes %s", now.Basis.Mark(figure(now.PerRecord)), now.Form)
}

const unmeasured = "There is no size, since Spark would throw."

func budget(now *report.Baseline, limits Limits) report.Finding {
	const id = "budget"
	switch {
	case limits.MaxPerRecord == 0:
		return finding(id, report.Skipped, "None was given.")
	case now == nil:
		return finding(id, report.Failed, unmeasured)
	case now.PerRecord <= limits.MaxPerRecord:
		return finding(id, report.Passed, "%s, and the budget is %v.", takes(now), limits.MaxPerRecord)
	}
	f := finding(id, report.Failed, "%s, over the budget of %v. The largest parts:", takes(now), limits.MaxPerRecord)
	nameLargest(&f, now.Fields, func(id string) string { return figure(now.Fields[id]) + " bytes" })
	return f
}

func growth(now *report.Baseline, limits Limits) report.Finding {
	const id = "baseline"
	then := limits.Baseline
	switch {
	case then == nil:
		return finding(id, report.Skipped, "None was given.")
	case now == nil:
		return finding(id, report.Failed, unmeasured)
	}
	if hidden := slices.DeleteFunc(slices.Clone(now.LeftOut), func(id string) bool { return slices.Contains(then.LeftOut, id) }); len(hidden) > 0 {
		f := finding(id, report.Failed, "The sizes cannot be compared, since the baseline did not leave out %s.", words.List(hidden))
		f.Fields = hidden
		return f
	}
	was := figure(then.PerRecord)
	if then.Form != now.Form {
		was += " " + then.Form
	}
	if then.Records != now.Records {
		was += fmt.Sprintf(", on %s where there are now %s", words.Count(then.Records, "record"), words.Number(now.Records))
	}
	if now.PerRecord <= then.PerRecord*(1+limits.Tolerance) {
		return finding(id, report.Passed, "%s, and the baseline is %s.", takes(now), was)
	}
	f := finding(id, report.Failed, "%s, %s more than the baseline of %s.", takes(now), words.Percent(now.PerRecord/then.PerRecord-1), was)
	grown := map[string]float64{}
	for id, bytes := range now.Fields {
		grown[id] = bytes - then.Fields[id]
	}
	nameLargest(&f, grown, func(id string) string {
		if before, known := then.Fields[id]; known {
			return fmt.Sprintf("grew from %s to %s bytes", figure(before), figure(now.Fields[id]))
		}
		return "is new, with " + figure(now.Fields[id]) + " bytes"
	})
	return f
}

// nameLargest adds the fields with the most bytes to a finding.
func nameLargest(f *report.Finding, bytes map[string]float64, describe func(id string) string) {
	ids := slices.DeleteFunc(slices.Collect(maps.Keys(bytes)), func(id string) bool { return math.Round(100*bytes[id]) <= 0 })
	order.Sort(ids, func(a, b string) int { return cmp.Or(cmp.Compare(bytes[b], bytes[a]), cmp.Compare(a, b)) })
	for _, id := range ids[:min(len(ids), mostFields)] {
		if f.Details = append(f.Details, cmp.Or(id, "(outside any field)")+" "+describe(id)); id != "" {
			f.Fields = append(f.Fields, id)
		}
	}
}
