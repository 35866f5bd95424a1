package sizes

import (
	"cmp"
	"context"
	"math"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// decodedFootprint is how much is decoded of records that outgrow memory.
const decodedFootprint = 2 << 20

// Early lists the forms of Measure that a first pass can weigh. The others wait for its end: their
// bytes depend on the classes or the nulls of all the records.
func Early(w job.Work) []measure.Form {
	forms := []measure.Form{w.Objects(), w.Block(job.Baseline)}
	if w.API.SQL && (!w.Level.Serialized || w.Serializer.Registration == wire.NoRegistry) {
		forms = append(forms, w.Held())
	}
	for _, f := range w.Codecs {
		if f.Role == wire.DatasetCache {
			forms = append(forms, w.Block(f))
		}
	}
	return forms
}

// weigh sizes all the records. Decoding takes most of the time, so of a large source the notes and
// the losses are those of a sample, whose number of records it returns.
func weigh(ctx context.Context, d *measure.Data, forms []measure.Form) (weights []measure.Weight, decoded int, err error) {
	if d.InMemory() {
		weights, err = measure.Weigh(d.All(ctx, "Encoding"), forms...)
		return weights, d.Sample.Records, err
	}
	totals, err := d.Totals(ctx, forms...)
	if err != nil {
		return nil, 0, err
	}
	sample := d.Sample.Draw(decodedFootprint)
	weights, err = measure.Weigh(d.Over(ctx, "Decoding a sample", sample), forms...)
	for i := range weights {
		w := &weights[i]
		if w.Err = cmp.Or(totals[i].Err, w.Err); w.Err == nil {
			w.Bytes, w.Plain = totals[i].Bytes, totals[i].Plain
		} else {
			*w = measure.Weight{Err: w.Err}
		}
	}
	return weights, sample.Records, err
}

// stretch makes the breakdown of a sample that of so many bytes. Its sums still hold.
func stretch(r *report.Size, bytes int64) {
	if bytes == r.Kinds.Total() {
		return
	}
	kinds := func(b *report.Breakdown) []*int64 { return []*int64{&b.Values, &b.Names, &b.Markers} }
	share(bytes, kinds(&r.Kinds))
	for kind, total := range kinds(&r.Kinds) {
		var fields []*int64
		for i := range r.Fields {
			fields = append(fields, kinds(&r.Fields[i].Kinds)[kind])
		}
		share(*total, fields)
	}
}

// share divides a total in the proportions of the parts. It rounds their running sum, so they add up.
func share(total int64, parts []*int64) {
	var all, sum, given int64
	for _, part := range parts {
		all += *part
	}
	for _, part := range parts {
		sum += *part
		*part = int64(math.Round(float64(sum)/float64(max(all, 1))*float64(total))) - given
		given += *part
	}
}
