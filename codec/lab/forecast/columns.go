package forecast

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// divide reads nothing again: a serialized form has tallied its batches on their way.
func (w *wholeSource) divide(_ context.Context, _ *measure.Data, row plan, wide bool) (int64, *columnar.Tally, error) {
	t := w.forms[row.held.Key()].tally
	bytes := t.Narrow
	if wide {
		bytes = t.Wide
	}
	if t.Sampled == 0 {
		t.Objects = bytes
		for i := range t.Columns {
			t.Objects -= t.Columns[i].Bytes()
		}
	}
	return bytes, &t, nil
}

func (p *projection) divide(ctx context.Context, d *measure.Data, row plan, wide bool) (int64, *columnar.Tally, error) {
	form, each := row.Block(job.Columnar).Widened(wide), p.rows/p.partitions()
	measured, err := p.measure(ctx, d, []measure.Form{form})
	if err != nil {
		return 0, nil, err
	}
	r, rows := p.sample.fitOf(form, each), wholeBatch(form.Spec, each)
	if r.tally == nil || r.tallyFor != rows {
		r.tally, err = columnar.Foresee(form.Spec, !wide, p.sample.Batches, rows)
		r.tallyFor = rows
	}
	return measured[0].bytes, r.tally, err
}

// byColumn follows the rows of a prediction.
func (p *predictor) byColumn(ctx context.Context, w job.Work, answer *report.Cache) (*report.ByColumn, error) {
	if !w.API.SQL || answer.Codecs[0].Error != "" {
		return nil, nil
	}
	bytes, tally, err := p.set.divide(ctx, p.data, p.plan(w), p.scale.WideReferences)
	if err != nil {
		return nil, err
	}
	accounts, err := tally.Accounts(w.Spec())
	if len(accounts) == 0 {
		return nil, err
	}
	b := &report.ByColumn{Basis: w.Caveats().Basis(answer.Basis), CacheBytes: bytes, OtherBytes: bytes}
	tallied, from := tally.Objects, map[string]string{}
	for _, a := range accounts {
		tallied += a.Bytes
	}
	for _, c := range report.Selection(w.Columns) {
		from[c.Name] = c.Path[0]
	}
	for _, a := range accounts {
		c := report.CachedColumn{Name: a.Name, Type: a.Type, From: cmp.Or(from[a.Name], a.Name), CacheBytes: portion(a.Bytes, bytes, tallied), Encodings: a.Encodings, Why: a.Why}
		b.Columns, b.OtherBytes = append(b.Columns, c), b.OtherBytes-c.CacheBytes
	}
	addFiles(b, w, answer.Records)
	b.Verdict = columnsVerdict(b, w, answer, tally.Sampled > 0)
	return b, nil
}

// portion returns n × part / whole, rounded down, for an n of at most whole.
func portion(n, part, whole int64) int64 {
	high, low := bits.Mul64(uint64(n), uint64(part))
	quotient, _ := bits.Div64(high, low, uint64(whole))
	return int64(quotient)
}

// addFiles sets what so many rows take in the files, where those tell.
func addFiles(b *report.ByColumn, w job.Work, rows int64) {
	if w.Stored == nil || w.StoredRows == 0 {
		return
	}
	folded := map[string]int64{} // A class's fields are filled whatever the case of the columns.
	for name, bytes := range w.Stored {
		folded[strings.ToLower(name)] += bytes
	}
	total, allKnown := int64(0), true
	for i := range b.Columns {
		c := &b.Columns[i]
		stored, known := w.Stored[c.From]
		if !known {
			stored, known = folded[strings.ToLower(c.From)]
		}
		bytes := int64(min(math.Round(float64(stored)*(float64(rows)/float64(w.StoredRows))), job.MaxBytes))
		if i == 0 || b.Columns[i-1].From != c.From {
			total += bytes
		}
		if allKnown = allKnown && known; !known || c.From != c.Name {
			continue
		}
		switch c.FileBytes = &bytes; {
		case stored == 0:
			c.Why += " As a partition column, it takes nothing in the files."
		case 2*c.CacheBytes >= 3*bytes:
			c.Why += fmt.Sprintf(" The files' encoding and compression leave %s a row.", perRow(float64(stored)/float64(w.StoredRows)))
		}
	}
	if allKnown {
		b.FileBytes = &total
	}
}

func perRow(bytes float64) string {
	if bytes < 0.1 {
		return "under 0.1 bytes"
	}
	return words.Tenths(bytes) + " bytes"
}

// againstFiles sets a cached size against that of the files, or is empty where they do not tell.
func againstFiles(b *report.ByColumn, w job.Work, bytes int64, form string) string {
	if b == nil || b.FileBytes == nil || *b.FileBytes == 0 {
		return ""
	}
	subject := "Its data takes "
	if len(b.Columns) < len(w.Stored) || slices.ContainsFunc(w.Columns, func(c report.Selectable) bool { return c.Dropped }) {
		subject = "The columns that it selects take "
	}
	return subject + report.Amount(*b.FileBytes) + " in the files, and " + report.Amount(bytes) + " cached " + form + ", " +
		report.Times(bytes, *b.FileBytes) + " times as much."
}

func columnsVerdict(b *report.ByColumn, w job.Work, answer *report.Cache, sampled bool) report.Verdict {
	share := func(bytes int64) string { return words.Percent(float64(bytes) / float64(b.CacheBytes)) }
	top := b.Costliest(1)[0]
	lead := fmt.Sprintf("The costliest column is %s, with %s of %s.", words.Clip(top.Name, 60), share(top.CacheBytes), report.Amount(b.CacheBytes))
	var around, level, sample string
	if b.OtherBytes > top.CacheBytes {
		around = "The objects around the columns take " + share(b.OtherBytes) + ", since the batches are small."
	}
	if own := answer.Codecs[0]; w.Level.Serialized || own.Bytes != b.CacheBytes {
		level = "These are the batches of cache(); at " + own.Level + " the job takes " + report.Amount(own.Bytes) + "."
	}
	if sampled {
		sample = "Spark measures only a sample of so many columns or batches, and each column is scaled to its total."
	}
	return report.Say(w.Caveats().Head(lead), around, level, sample)
}

// ColumnBytes returns what each column takes in cache(), in the whole batches that a sample stands for.
func ColumnBytes(spec wire.Spec, sample []*record.Batch, blockRows int64) ([]int64, error) {
	t, err := columnar.Foresee(spec, true, sample, wholeBatch(spec, blockRows))
	if err != nil {
		return nil, err
	}
	bytes := make([]int64, len(t.Columns))
	for i := range bytes {
		bytes[i] = t.Columns[i].Bytes()
	}
	return bytes, nil
}

func wholeBatch(spec wire.Spec, blockRows int64) int {
	return int(max(min(blockRows, int64(spec.Conf.ColumnarBatchSize)), 1))
}
