package forecast

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/words"
)

// projection is a data set of which only a sample is there. Its partitions come in at most two
// lengths, so nothing here takes longer for more rows.
type projection struct {
	data   *Data
	job    *job
	sample *sample

	rows int64
	// rowMargin bounds a row count that was taken from a file's size.
	rowMargin margin
	groups    [2]group
	notes     []string
	forms     map[form]*sizes
}

// group is consecutive partitions of one length.
type group struct{ partitions, records int64 }

func project(ctx context.Context, d *Data, j *job) (p *projection, err error) {
	if d.Memo.sample == nil {
		if d.Memo.sample, err = readSample(ctx, d); err != nil {
			return nil, err
		}
	}
	p = &projection{data: d, job: j, sample: d.Memo.sample, rowMargin: margin{low: 1, high: 1}, forms: map[form]*sizes{}}
	if j.inputs.Rows > 0 {
		return p, p.dealRows(j.inputs.Rows)
	}
	return p, p.cutFile(j.inputs.FileBytes)
}

// dealRows spreads rows evenly. The file's size is only a guess here, so a count of partitions
// that was given is taken as it is.
func (p *projection) dealRows(rows int64) error {
	count, fileBytes := int64(p.job.inputs.Partitions), int64(min(float64(rows)*p.sample.fileBytes, maxBytes))
	if count == 0 {
		splits, err := p.job.cut(fileBytes)
		if err != nil {
			return err
		}
		count = splits.Count
	} else if each := fileBytes / count; each > p.job.blockSize {
		p.notes = append(p.notes, fmt.Sprintf("Each partition is about %s of text. On blocks of %s, textFile would make more "+
			"partitions than %s; give the file's size to have it cut that way.", conf.FormatSize(each), p.job.inputs.BlockSize, words.Number(count)))
	}
	p.spread(rows, count)
	return nil
}

func (p *projection) spread(rows, count int64) {
	p.rows, p.groups = rows, [2]group{{rows % count, rows/count + 1}, {count - rows%count, rows / count}}
}

func (p *projection) cutFile(fileBytes int64) error {
	splits, err := p.job.cut(fileBytes)
	if err != nil {
		return err
	}
	s := p.sample
	rows := max(int64(math.Round(float64(fileBytes)/s.fileBytes)), 1)
	if rows > experiment.MaxRows {
		return problemf("a file of %s would hold over %s rows, which is the limit", conf.FormatSize(fileBytes), words.Number(int64(experiment.MaxRows)))
	}
	p.spread(rows, splits.Count)
	if full := int64(float64(splits.Size) / s.fileBytes); splits.Size == p.job.blockSize && full > splits.Count {
		p.groups = [2]group{{splits.Count - 1, full}, {1, rows - full*(splits.Count-1)}}
	}
	_, digits := s.rising.longer(rows)
	longer := s.text.growth
	if digits > 0 {
		longer = float64(digits) / s.fileBytes
	}
	p.rowMargin = margin{low: 1 / (1 + s.text.doubt + longer), high: 1 / (1 - s.text.doubt)}
	p.notes = append(cutNotes(splits, p.job), fmt.Sprintf("At %.1f bytes a row, the file holds about %s: from %s to %s.", s.fileBytes,
		words.Count(rows, "row"), words.Number(int64(float64(rows)*p.rowMargin.low)), words.Number(int64(float64(rows)*p.rowMargin.high))))
	return nil
}

func (p *projection) measure(ctx context.Context, forms []form) ([]*sizes, error) {
	all := make([]*sizes, len(forms))
	for i, f := range forms {
		if p.forms[f] == nil {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			c := p.costOf(f, int64(i), int64(len(forms)))
			if c.err == nil && c.bytes(p.rows) > maxBytes {
				return nil, problemf("%s would take over %s, which is the limit", words.Count(p.rows, "row"), conf.FormatSize(maxBytes))
			}
			p.forms[f] = p.scaleUp(f, c)
		}
		all[i] = p.forms[f]
	}
	return all, nil
}

func (p *projection) costOf(f form, done, total int64) sampledCost {
	memo, key := p.data.Memo, f.key(p.data.Settings)
	c, ok := memo.costs[key]
	if !ok {
		if memo.costs == nil || len(memo.costs) > mostForms {
			memo.costs = map[formKey]sampledCost{}
		}
		p.data.Progress("Sizing the sample", done, total)
		c = measureCost(p.data, f)
		memo.costs[key] = c
	}
	return c
}

func (p *projection) scaleUp(f form, c sampledCost) *sizes {
	if c.err != nil {
		return &sizes{err: c.err}
	}
	s := &sizes{records: p.rows, cost: c.cost, margin: p.marginOf(f, c)}
	s.profiles = make([]*cache.Profile, 0, p.groups[0].partitions+p.groups[1].partitions)
	for _, g := range p.groups {
		profile := c.profile(g.records)
		s.bytes += g.partitions * profile.Bytes
		for range g.partitions {
			s.profiles = append(s.profiles, profile)
		}
	}
	return s
}

// marginOf adds up what may put a cost per record off: chance, growth, and the form's own error.
func (p *projection) marginOf(f form, c sampledCost) *margin {
	const columnarError, mostEstimatorBias = 0.01, 0.25
	// A few records that are alike do not show that all are.
	doubt := max(c.doubt, 1/float64(p.sample.records+1))
	below, above := doubt, doubt+c.growth
	switch {
	case f.isCompressed(p.data.Settings):
		below, above = below+compress.ErrorBound, above+compress.ErrorBound
	case f.isDataset():
		below, above = below+columnarError, above+columnarError
	case f.isObjects():
		// SizeEstimator scales up the smaller of two draws of 100, so records that vary count low.
		below += min(c.doubt/2*math.Sqrt(float64(p.sample.records)/100), mostEstimatorBias)
	case len(p.sample.rising.counters) > 0:
		s, rising := newScale(p.data, f), &p.sample.rising
		late := s.weigh(rising.probeAt(p.rows))
		above += max(late-s.weigh(rising.probeAt(int64(p.sample.records/2))), 0) / c.perRecord
	}
	// Splits are even in bytes, and near the file's start each rising number is a digit shorter.
	names, digits := p.sample.rising.longer(p.rows)
	crowding := 1 + float64(len(names))/(p.sample.fileBytes+float64(digits))
	return &margin{low: (1 - below) * p.rowMargin.low, high: (1 + above) * p.rowMargin.high, crowding: crowding}
}

func (p *projection) describe(report *experiment.Cache) {
	report.Basis, report.Records = experiment.Projected, p.rows
	report.Partitions = int(p.groups[0].partitions + p.groups[1].partitions)
	from := "a sample of " + words.Count(p.sample.records, "row")
	if p.sample.partial {
		from = "the first " + words.Count(p.sample.records, "row")
	}
	report.Notes = append([]string{"Projected from " + from + ", taken to be typical, in partitions of even size."}, p.notes...)
	report.Warnings = slices.DeleteFunc([]string{p.growthWarning(), p.smallSampleWarning()}, func(w string) bool { return w == "" })
}

func (p *projection) growthWarning() string {
	const remedy = " Sample from all through the data, or use the whole file."
	effect := "varints will be longer than in the sample"
	if p.job.inputs.FileBytes > 0 {
		effect = "the file holds fewer rows than its size suggests, and " + effect
	}
	if names, _ := p.sample.rising.longer(p.rows); len(names) > 0 {
		const mostNames = 3
		return fmt.Sprintf("Values grow along the sample, in %s. If they keep rising, %s; the ranges allow for that.%s",
			words.List(names[:min(len(names), mostNames)]), effect, remedy)
	}
	if growth := p.sample.text.growth; growth > 0 && p.rows > int64(p.sample.records) {
		return fmt.Sprintf("Records grow along the sample, by %s from its start to its end. If they keep growing, "+
			"the real sizes lie above these ranges.%s", words.Percent(growth), remedy)
	}
	return ""
}

func (p *projection) smallSampleWarning() string {
	const fewRecords, compressionWindows = 100, 128 << 10
	n, settings := p.sample.records, p.data.Settings
	if perBlock := p.groups[1].records; perBlock > int64(n) {
		for f := range p.forms {
			if f.isCompressed(settings) && float64(n)*p.sample.fileBytes < compressionWindows ||
				f.isDataset() && settings.ColumnarCompressed && n < settings.ColumnarBatchSize/4 {
				return "The sample is too small to say how the data compresses: larger blocks usually do better than " +
					"these ranges show. Give a few thousand rows or more."
			}
		}
	}
	if n < fewRecords && p.rows > int64(n) {
		return "A sample of " + words.Count(n, "row") + " is too small to say how records vary. Give a few thousand."
	}
	return ""
}
