package forecast

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/record"
)

// sampleFootprint bounds the records that a projection works from: some 130,000 short ones.
const sampleFootprint = 8 << 20

// usualBatch is the rows in a Dataset's batch, unless the job sets another number.
const usualBatch = 10_000

// sample is the records that a projection works from, and what has been learned of them.
type sample struct {
	measure.Sample
	data       *measure.Data
	trends     *trend.Trends
	fits       map[fitKey]*fit
	unstitched map[conf.Settings]estimate
}

type fitKey struct {
	measure.Key
	length int
}

func (m *Memo) sampleOf(d *measure.Data) *sample {
	if m.sample == nil {
		drawn := d.Sample.Draw(sampleFootprint)
		// Only whole batches are weighed, and they must reach the end of a table.
		if d.Span > d.Records && drawn.Records > usualBatch {
			drawn = drawn.Take(drawn.Records - drawn.Records%usualBatch)
		}
		m.sample = &sample{Sample: drawn, trends: trend.Of(drawn, d.Schema().Root, d.Span)}
	}
	m.sample.data = d
	return m.sample
}

// fit is what the sample says of one form.
type fit struct {
	curve
	// doubt is what chance in the sample may do to the cost of a record, and noise how much one
	// block differs from the next. Both are fractions.
	doubt, noise float64
	// tooSmall says why the sample cannot tell the size of a longer block, if it cannot.
	tooSmall string
	scale    *scale
	// extra is what counters add to a record among extraFor rows. It spares a moving slider that work.
	extra    estimate
	extraFor int64
	// tally is of whole batches in blocks of tallyFor records, and kept for the same reason.
	tally    *columnar.Tally
	tallyFor int
}

// fitOf returns the fit of a form, for blocks of about so many records.
func (s *sample) fitOf(f measure.Form, records int64) *fit {
	key := fitKey{Key: f.Key()}
	if f.Compression != "" && !f.Batches {
		key.length = int(max(min(records, int64(s.Records)), 1))
	}
	if s.fits == nil || len(s.fits) > mostForms {
		s.fits, s.unstitched = map[fitKey]*fit{}, map[conf.Settings]estimate{}
	}
	if s.fits[key] == nil {
		s.fits[key] = s.newFit(f, key.length)
	}
	return s.fits[key]
}

func (s *sample) newFit(f measure.Form, length int) *fit {
	r := &fit{curve: newCurve(f), scale: newScale(f)}
	switch r.empty = r.scale.weigh(nil); {
	case r.scale.err != nil:
	case f.Batches:
		if r.fitBatches(s.Sample); r.scale.err == nil && s.data.Span > s.data.Records {
			s.unstitch(r)
		}
	case f.IsObjects():
		r.fitObjects(s.Sample)
	case f.Compression != "":
		r.fitCompressed(s.Sample, length)
	default:
		r.fitStream(s.Sample)
	}
	if r.scale.err == nil {
		r.doubt = r.chance(s.Sample)
	}
	return r
}

// chance weighs groups of the sample apart, and sets their differences against a long block's cost.
func (r *fit) chance(s measure.Sample) float64 {
	var means []float64
	var mean float64
	groups := s.Split(trend.Groups)
	for _, group := range groups {
		means = append(means, r.scale.inBlocksOf(group, r.scale.longestWhole(group))/float64(group.Records))
		mean += means[len(means)-1] / float64(len(groups))
	}
	// A short block's headers and cold start are no part of what varies.
	_, perRecord := r.slope()
	return min(trend.VariationOf(means).Doubt*max(mean/perRecord, 1), 1)
}

// scale sizes parts of the sample in one form, and keeps the first error.
type scale struct {
	form  measure.Form
	meter meter
	err   error
}

func newScale(f measure.Form) *scale {
	s := &scale{form: f}
	s.meter, s.err = newMeter(f)
	return s
}

// weigh returns the size of these batches as one block.
func (s *scale) weigh(batches []*record.Batch) float64 {
	if s.err != nil {
		return 0
	}
	if m, isObjects := s.meter.(*objectMeter); isObjects {
		return float64(m.weigh(batches))
	}
	s.meter.start()
	for i := 0; i < len(batches) && s.err == nil; i++ {
		s.err = s.meter.add(batches[i], batches[i].Records)
	}
	p, err := s.meter.finish()
	s.err = cmp.Or(s.err, err)
	return float64(p.Bytes)
}

// inBlocksOf returns the size of the records when they are cut into blocks of about this length.
func (s *scale) inBlocksOf(part measure.Sample, length int) (bytes float64) {
	for _, block := range part.Split((part.Records + length - 1) / length) {
		bytes += s.weigh(block.Batches)
	}
	return bytes
}

// longestWhole returns the most of these records that make a block whose size counts each of them.
func (s *scale) longestWhole(part measure.Sample) int {
	if s.form.IsObjects() {
		return sampling.Whole
	}
	return part.Records
}
