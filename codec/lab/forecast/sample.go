package forecast

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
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
