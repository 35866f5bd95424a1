package forecast

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// projection is a data set of which only a sample is there. Its partitions come in few
// lengths, so nothing here takes longer for more rows.
type projection struct {
	sample *sample
	scale  *job.Scale

	// among is set where the rows are only some of a data set, and counts all of that.
	rows, among int64
	// rowMargin bounds a row count that was taken from a file's size, as factors of it.
	rowMargin estimate
	groups    []group
	notes     report.Notes
	// doubts say why the sample cannot tell the size in any form.
	doubts report.Notes
	forms  map[measure.Key]*sizes
}

// group is consecutive partitions of one length.
type group struct{ partitions, records int64 }

// meanOfFirst returns the records in each of the first n partitions, were they even.
func meanOfFirst(groups []group, n int64) int64 {
	var records int64
	for left := n; left > 0; groups = groups[1:] {
		taken := min(left, groups[0].partitions)
		records, left = records+taken*groups[0].records, left-taken
	}
	return (records + n - 1) / n
}

// margin bounds a data set's true size, as factors of the projected one.
type margin struct {
	low, high float64
	// chance is the part of high that is the same for blocks of any length.
	chance float64
	// crowding is how many times its even share of the rows an early partition may hold.
	crowding float64
	groups   []group
	// ends is set for uneven partitions, and gives them at one end of the range.
	ends func(high bool) *sizes
	// doubts say why the true size may well lie outside.
	doubts report.Notes
}

func project(s *sample, scale *job.Scale) (p *projection, err error) {
	p = &projection{sample: s, scale: scale, rowMargin: sure(1), forms: map[measure.Key]*sizes{}}
	switch index := s.data.Source.Index(); {
	case index != nil:
		err = p.cutTable(index)
	case scale.Inputs.Rows > 0:
		err = p.dealRows(scale.Inputs.Rows)
	default:
		err = p.cutFile(scale.Inputs.FileBytes)
	}
	p.doubts = s.doubts(p.rows)
	return p, err
}

// dealRows spreads rows evenly. The file's size is only a guess here, so a count of partitions
// that was given is taken as it is.
func (p *projection) dealRows(rows int64) error {
	cut := p.scale.Cut
	count, fileBytes := int64(cut.Requested), int64(min(float64(rows)*p.storedBytes(rows).likely, job.MaxBytes))
	if count == 0 {
		splits, err := cut.Splits(fileBytes)
		if err != nil {
			return err
		}
		count = splits.Count
	} else if each := fileBytes / count; each > cut.Largest && cut.Cores == 0 {
		p.notes.Add(report.OfJob, fmt.Sprintf("Each partition is about %s of text. On blocks of %s, textFile would make more "+
			"partitions than %s; give the file's size to have it cut that way.", conf.FormatSize(each), p.scale.Inputs.BlockSize, words.Number(count)))
	}
	p.spread(rows, count)
	return nil
}

// storedBytes returns the mean size of a record in a file of so many.
func (p *projection) storedBytes(rows int64) estimate {
	s := p.sample
	if s.data.IsTable() {
		return sure(s.data.StoredBytes)
	}
	return sure(s.data.StoredBytes).plus(s.extraDigits(rows)).widened(s.storedChance())
}

func (p *projection) spread(rows, count int64) {
	p.rows, p.groups = rows, []group{{rows % count, rows/count + 1}, {count - rows%count, rows / count}}
}

func (p *projection) cutFile(fileBytes int64) error {
	splits, err := p.scale.Cut.Splits(fileBytes)
	if err != nil {
		return err
	}
	each := p.storedBytes(int64(min(float64(fileBytes)/p.sample.data.StoredBytes, experiment.MaxRows)))
	rows := max(int64(math.Round(float64(fileBytes)/each.likely)), 1)
	if rows > experiment.MaxRows {
		return experiment.Problemf(experiment.InCache, "a file of %s would hold over %s rows, which is the limit",
			conf.FormatSize(fileBytes), words.Number(int64(experiment.MaxRows)))
	}
	p.spread(rows, splits.Count)
	if full := int64(float64(splits.Size) / each.likely); full > splits.Count && (splits.Size == p.scale.Cut.Largest || p.scale.Cut.Cores > 0) {
		p.groups = []group{{splits.Count - 1, full}, {1, rows - full*(splits.Count-1)}}
	}
	p.rowMargin = estimate{each.likely / each.high, 1, each.likely / max(each.low, each.likely/10)}
	p.notes.Add(report.OfJob, p.scale.Cut.Notes(splits)...)
	p.notes.Add(report.Approximate, fmt.Sprintf("At %.1f bytes a row, the file holds about %s: from %s to %s.", each.likely,
		words.Count(rows, "row"), words.Number(int64(float64(rows)*p.rowMargin.low)), words.Number(int64(float64(rows)*p.rowMargin.high))))
	return nil
}

func (p *projection) partitions() (count int64) {
	for _, g := range p.groups {
		count += g.partitions
	}
	return count
}

func (p *projection) measure(ctx context.Context, d *measure.Data, forms []measure.Form) ([]*sizes, error) {
	all := make([]*sizes, len(forms))
	for i, f := range forms {
		if p.forms[f.Key()] == nil {
			d.Progress("Sizing the sample", int64(i), int64(len(forms)))
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			r := p.sample.fitOf(f, p.rows/p.partitions())
			if r.scale.err == nil && r.bytes(p.rows) > job.MaxBytes {
				return nil, experiment.Problemf(experiment.InCache, "%s would take over %s, which is the limit", words.Count(p.rows, "row"), conf.FormatSize(job.MaxBytes))
			}
			p.forms[f.Key()] = p.scaleUp(r)
		}
		all[i] = p.forms[f.Key()]
	}
	return all, nil
}

func (p *projection) scaleUp(r *fit) *sizes {
	if r.scale.err != nil {
		return &sizes{err: r.scale.err}
	}
	if rows := max(p.rows, p.among); r.extraFor != rows {
		r.extra, r.extraFor = p.sample.extraBytes(r, rows), rows
	}
	s, extra := &sizes{records: p.rows, curve: r.curve}, r.extra
	s.curve.block = func(records int64) estimate { return r.block(records).plus(extra.times(float64(records))) }
	s.profiles = make([]*cache.Profile, 0, p.partitions())
	var total estimate
	profiles := map[int64]*cache.Profile{}
	for _, g := range p.groups {
		if profiles[g.records] == nil {
			profiles[g.records] = s.curve.profile(g.records)
		}
		profile, size := profiles[g.records], sure(r.empty)
		if g.records > 0 {
			size = s.curve.block(g.records)
		}
		s.bytes, total = s.bytes+g.partitions*profile.Bytes, total.plus(size.times(float64(g.partitions)))
		for range g.partitions {
			s.profiles = append(s.profiles, profile)
		}
	}
	s.margin = p.marginOf(r, total)
	return s
}

// marginOf adds chance to what the fit and the counters leave open.
func (p *projection) marginOf(r *fit, total estimate) *margin {
	s := p.sample
	// A few records that are alike do not show that all are.
	below, above := s.chance(max(r.doubt, 3/float64(s.Records+3)))
	noise := 2.5 * r.noise / math.Sqrt(float64(p.partitions()))
	total = total.widened(below+noise, above+noise).times(1 / max(total.likely, 1))
	m := &margin{low: total.low * p.rowMargin.low, high: total.high * p.rowMargin.high, chance: above + noise, groups: p.groups, doubts: slices.Clone(p.doubts)}
	// Splits are even in bytes, and near the file's start each counter is a digit shorter.
	may, _ := s.growing(p.rows)
	m.crowding = 1 + float64(len(may))/p.storedBytes(p.rows).likely
	if p.rows/p.partitions() > int64(s.Records) {
		m.doubts.Add(report.SmallSample, r.tooSmall)
	}
	return m
}

func (p *projection) describe(answer *report.Cache) {
	answer.Basis, answer.Records, answer.Partitions = report.Projected, p.rows, int(p.partitions())
	s := p.sample
	from := "a sample of " + words.Count(s.Records, "row")
	switch {
	case s.data.IsStart():
		from += " from the start"
	case int64(s.Records) < s.data.Span:
		from += " from all through the " + words.Number(s.data.Span)
	}
	if s.data.Source.Index() == nil && !answer.Inputs.AfterShuffle {
		from += ", in partitions of even size"
	}
	answer.Notes.Add(report.Extent, "Projected from "+from+".")
	answer.Notes.Merge(p.notes)
	answer.Warnings.Add(report.Rising, s.risingWarning(p.rows))
}
