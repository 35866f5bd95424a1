package export

import (
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Timed is a serializer that a program times, with the estimate for a record.
type Timed struct {
	Title, Serializer string
	Register          []string
	Estimate          jvmtime.Time
}

// timed lists the chosen serializers that have an estimate. A Dataset's rows pass through none of
// them, and the Rows that a program builds lack the schema that those of df.rdd carry.
func timed(w job.Work, records measure.Sample) (all []Timed) {
	if w.API.SQL || hasRow(w.Data.Schema().Root) {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(w.Codecs), func(f wire.Format) bool { return f.ID == job.Baseline.ID })
	for _, f := range append([]wire.Format{job.Baseline}, others...) {
		if estimate, ok := jvmtime.OfSample(w, f, records).Under("", 0); ok {
			t := Timed{Title: words.Capital(f.Title), Serializer: f.Serializer, Estimate: estimate}
			if f.Registration == wire.Registered {
				t.Register = w.Registered()
			}
			all = append(all, t)
		}
	}
	return all
}

// timedTokens has how often to build the records, and then a serializer a line.
func (c Claim) timedTokens() *tokens {
	var t tokens
	t.add(strconv.Itoa(c.Copies))
	for _, s := range c.Timed {
		t.WriteString("\n")
		nanos := func(ns float64) string { return strconv.FormatFloat(ns, 'f', 1, 64) }
		for _, token := range append([]string{s.Title, s.Serializer, nanos(s.Estimate.Encode), nanos(s.Estimate.Decode), strconv.Itoa(len(s.Register))}, s.Register...) {
			t.add(token)
		}
	}
	return &t
}
