package forecast

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Dealer shares a projected data set out among a route's reducers. Its error says why Spark would throw.
type Dealer func(Extent, *shuffle.Route) (Dealt, error)

// Dealt is the records that the reducers end with.
type Dealt struct {
	All      Share
	Reducers []Share
	// Doubts say why the sample cannot tell.
	Doubts report.Notes
}

// Share is a number of records, with its range.
type Share struct{ Low, Likely, High float64 }

// dealtSample is a sample in the order of its reducers, since a block's records are more alike than
// the source's. The first part stands for all the reducers but those that have one of their own:
// a frequent key's records may differ from the rest.
type dealtSample struct {
	route  *shuffle.Route
	err    error
	parts  []*sample
	partOf map[int]int
}

func newDealtSample(s *sample, p *shuffle.Plan) *dealtSample {
	const mostParts, leastRecords, batchRecords = 8, 100, 256
	var all record.Batch
	var places []uint64
	counts := map[int]int{}
	dealer := p.NewDealer(func(reducer int, b *record.Batch, v record.Value) {
		places, all.Records = append(places, uint64(reducer)<<32|uint64(len(places))), append(all.Records, all.Copy(b, p.Root, v))
		counts[reducer]++
	})
	dealer.Start(0)
	for _, b := range s.Batches {
		dealer.Add(b, b.Records)
	}
	dealer.Finish()
	slices.Sort(places)
	newPart := func() *sample { return &sample{Sample: measure.Sample{Footprint: s.Footprint}, trends: s.trends} }
	d := &dealtSample{route: p.Route, err: dealer.Err, parts: []*sample{newPart()}, partOf: map[int]int{}}
	for _, place := range places {
		if r := int(place >> 32); counts[r] >= max(len(places)/mostParts, leastRecords) && d.partOf[r] == 0 {
			d.partOf[r], d.parts = len(d.parts), append(d.parts, newPart())
		}
		part := d.parts[d.partOf[int(place>>32)]]
		if part.Records++; part.Records%batchRecords == 1 {
			part.Batches = append(part.Batches, new(record.Batch))
		}
		b := part.Batches[len(part.Batches)-1]
		b.Records = append(b.Records, b.Copy(&all, p.Root, all.Records[uint32(place)]))
	}
	if d.parts[0].Records == 0 {
		d.parts[0].Sample = s.Sample
	}
	return d
}

// dealtProjection is the reducers of a data set of which only a sample is there.
type dealtProjection struct {
	*dealtSample
	Dealt
	before *projection
	// shares has a projection for each part, and records what each reducer gets.
	shares  []*projection
	records []int64
	rows    int64
	err     error
}

func (d *dealtSample) project(before *projection, e Extent, deal Dealer) *dealtProjection {
	p := &dealtProjection{dealtSample: d, before: before, err: d.err}
	if p.err == nil {
		p.Dealt, p.err = deal(e, d.route)
	}
	for _, part := range d.parts {
		part.data = before.sample.data
		p.shares = append(p.shares, &projection{
			sample: part, scale: before.scale, among: before.rows, rowMargin: before.rowMargin, doubts: p.Doubts, forms: map[measure.Key]*sizes{},
		})
	}
	var sum float64
	for r, share := range p.Reducers {
		sum += share.Likely
		records := int64(math.Round(sum)) - p.rows
		p.records, p.rows = append(p.records, records), p.rows+records
		p.shares[d.partOf[r]].addPartitions(1, coarse(records))
	}
	return p
}

// coarse rounds a count by up to 0.2%, so that thousands of reducers have few lengths.
func coarse(records int64) int64 {
	unit := int64(1) << max(bits.Len64(uint64(records))-9, 0)
	return (records + unit/2) / unit * unit
}

func (p *dealtProjection) measure(ctx context.Context, d *measure.Data, forms []measure.Form) ([]*sizes, error) {
	if p.err != nil {
		return slices.Repeat([]*sizes{{err: p.err}}, len(forms)), nil //nolint:nilerr // that Spark would throw is an answer
	}
	byPart := make([][]*sizes, len(p.shares))
	for i, share := range p.shares {
		var err error
		if len(share.groups) == 0 { // Every reducer has a part of its own.
			byPart[i] = make([]*sizes, len(forms))
		} else if byPart[i], err = share.measure(ctx, d, forms); err != nil {
			return nil, err
		}
	}
	all := make([]*sizes, len(forms))
	for i, f := range forms {
		var parts []*sizes
		for _, measured := range byPart {
			parts = append(parts, measured[i])
		}
		all[i] = p.join(f, parts)
	}
	return all, nil
}

// join puts the parts' blocks in the order of the reducers.
func (p *dealtProjection) join(f measure.Form, parts []*sizes) *sizes {
	// A sample has fewer of each key than a block does, which encodings and compression notice.
	const repeatsError = 0.15
	s := &sizes{records: p.rows, margin: &margin{crowding: 1, groups: []group{{int64(len(p.records)), p.rows / int64(len(p.records))}}}}
	var total estimate
	var most int64
	var ofLargest float64
	for _, part := range parts {
		switch {
		case part == nil:
			continue
		case part.err != nil:
			return part
		case part.records >= most:
			s.curve, most, ofLargest = part.curve, part.records, float64(part.bytes)/float64(max(part.records, 1))
		}
		total = total.plus(estimate{part.margin.low, 1, part.margin.high}.times(float64(part.bytes)))
		s.bytes += part.bytes
		s.margin.doubts.Merge(part.margin.doubts)
	}
	perRecord := float64(s.bytes) / float64(max(p.rows, 1))
	for r, i := range p.partOf { // Its share is in doubt, and its records are unlike the others.
		if rest := p.rows - p.records[r]; rest > 0 && p.records[r] > 0 && !p.route.Combine {
			each := float64(parts[i].bytes) / float64(p.records[r])
			doubt := (p.Reducers[r].High - p.Reducers[r].Likely) * math.Abs(each-float64(s.bytes-parts[i].bytes)/float64(rest))
			total = total.plus(estimate{-doubt, 0, doubt})
		}
	}
	s.curve = s.curve.scaled(perRecord / max(ofLargest, math.SmallestNonzeroFloat32))
	if !p.route.RoundRobin() && (f.Batches || f.Compression != "") {
		total = total.widened(repeatsError, repeatsError)
	}
	total = total.times(1 / max(total.likely, 1))
	s.margin.low, s.margin.high = total.low*p.All.Low/p.All.Likely, total.high*p.All.High/p.All.Likely
	s.profiles = p.profiles(parts, func(int) float64 { return 1 })
	end := func(high bool) *sizes {
		return &sizes{profiles: p.profiles(parts, func(r int) float64 {
			factor, share := s.margin.low, p.Reducers[r].Low
			if high {
				factor, share = s.margin.high, p.Reducers[r].High
			}
			if p.partOf[r] > 0 && !p.route.Combine {
				factor *= share / max(p.Reducers[r].Likely, 1)
			}
			return factor
		})}
	}
	ends := map[bool]*sizes{}
	s.margin.ends = func(high bool) *sizes {
		if ends[high] == nil {
			ends[high] = end(high)
		}
		return ends[high]
	}
	return s
}

// profiles gives each reducer's, grown by a factor that is the same throughout a part.
func (p *dealtProjection) profiles(parts []*sizes, factor func(reducer int) float64) []*cache.Profile {
	all, profiles, known := make([]cache.Profile, len(p.records)), make([]*cache.Profile, len(p.records)), map[[2]int64]*cache.Profile{}
	for r, records := range p.records {
		key := [2]int64{int64(p.partOf[r]), coarse(records)}
		if known[key] == nil {
			known[key] = parts[key[0]].curve.scaled(factor(r)).profile(key[1])
		}
		all[r], profiles[r] = *known[key], &all[r]
		all[r].Records = records
	}
	return profiles
}

func (p *dealtProjection) describe(answer *report.Cache) {
	if p.before.describe(answer); p.err == nil {
		answer.Records = p.rows
	}
}

// divide takes the columns' shares from the part that has the most rows.
func (p *dealtProjection) divide(ctx context.Context, d *measure.Data, row plan, wide bool) (bytes int64, tally *columnar.Tally, _ error) {
	var most int64
	for _, share := range p.shares {
		if len(share.groups) == 0 {
			continue
		}
		size, t, err := share.divide(ctx, d, row, wide)
		if err != nil {
			return 0, nil, err
		}
		if bytes += size; share.rows >= most {
			tally, most = t, share.rows
		}
	}
	return bytes, tally, nil
}

func (*dealtProjection) scanned() (inRuns, hasCached bool) { return false, false }
