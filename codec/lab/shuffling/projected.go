package shuffling

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostKeyed bounds the records whose keys are counted.
const mostKeyed = 32_000

// The records that are encoded for each specimen: of all the classes together, and of the least.
const (
	specimenRecords, specimenFootprint = 2400, 384 << 10
	leastSpecimen                      = 16
)

// extent is the size of the data set, in the numbers that a projection works with.
type extent struct {
	forecast.Extent
	total, tasks float64
	// perSampled is the number of the source's records that each of the sample stands for.
	perSampled float64
}

// projection is a route's data set, of which only a sample is there. Nothing in it takes longer for more rows.
type projection struct {
	*keyedSample
	extent
	spread
	classes []class
	classOf []int
	// reached marks the reducers that the sample has a key of. Of the others, at least the share surelyReached have one.
	reached       []bool
	surelyReached float64
}

func (m *Memo) project(ctx context.Context, e forecast.Extent, plans []*shuffle.Plan) ([]*outcome, error) {
	d, keyed := plans[0].Work.Data, e.Sample.Take(mostKeyed)
	size := extent{e, float64(e.Rows), float64(min(int64(e.Tasks), e.Rows)), float64(d.Span) / float64(keyed.Records)}
	outcomes, projections := make([]*outcome, len(plans)), map[shuffle.RouteID]*projection{}
	for i, plan := range plans {
		d.Progress("Shuffling the sample", int64(i), int64(len(plans)))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		id := plan.ID().Route
		if outcomes[i] = (&outcome{err: plan.Form.Err}); plan.Form.Err != nil {
			continue
		}
		if m.samples[id] == nil {
			m.samples[id] = newKeyedSample(keyed, plan.Route)
		}
		if outcomes[i].err = m.samples[id].err; outcomes[i].err != nil {
			continue
		}
		if projections[id] == nil {
			projections[id] = newProjection(m.samples[id], size)
		}
		if outcomes[i] = projections[id].outcome(plan); outcomes[i] == nil {
			return nil, experiment.Problemf(experiment.InCache, "%s would take over %s, which is the limit", words.Count(e.Rows, "row"), conf.FormatSize(job.MaxBytes))
		}
	}
	return outcomes, nil
}

func newProjection(s *keyedSample, size extent) *projection {
	p := &projection{keyedSample: s, extent: size, spread: s.spread(size.total/size.tasks, size.tasks)}
	p.reached = make([]bool, s.route.Reducers)
	for _, k := range s.keys {
		p.reached[k.reducer] = true
	}
	p.surelyReached = -math.Expm1(-max(s.keysIn(size.total).low-float64(len(s.keys)), 0) / float64(s.route.Reducers))
	var count int
	p.classOf, count = p.spread.classes()
	p.classes = make([]class, count)
	for r, pairs := range p.written {
		c := &p.classes[p.classOf[r]]
		c.pairs, c.length = c.pairs+pairs.likely, c.length+pairs.likely*pairs.likely/max(p.presence(r).likely, 1e-9)
	}
	byReducer := make([]uint64, 0, s.Records)
	for i, row := range s.rows {
		if row.previous < 0 || !s.route.Combine {
			byReducer = append(byReducer, uint64(s.keys[row.key].reducer)<<32|uint64(i))
		}
	}
	slices.Sort(byReducer)
	for _, place := range byReducer {
		c := &p.classes[p.classOf[place>>32]]
		c.rows = append(c.rows, int32(place))
	}
	for i := range p.classes {
		p.makeSpecimens(&p.classes[i], len(p.classes))
	}
	return p
}

// presence returns the share of the tasks that have a block for a reducer.
func (p *projection) presence(reducer int) span {
	rows := p.read[reducer]
	if p.route.RoundRobin() {
		return sure(min(rows, 1))
	}
	likely := -math.Expm1(-rows / p.burst)
	if !p.reached[reducer] {
		return span{likely * p.surelyReached, likely, min(rows, 1)}
	}
	return span{likely, likely, min(rows, 1)}
}

func (p *projection) makeSpecimens(c *class, classes int) {
	c.length = max(c.length/max(c.pairs, 1e-9), 1)
	c.stride = max(p.total/p.tasks/c.length, 1)
	if c.length < 2 {
		c.stride = float64(p.route.Reducers)
	}
	part := (c.pairs/p.pairs.likely + 1/float64(classes)) / 2
	rows := p.pick(c, max(int(part*min(specimenRecords, specimenFootprint/p.Footprint)), leastSpecimen))
	var must []*trend.Counter
	for _, counter := range p.Trends.Counters {
		if counter.MustGoOn(p.Rows) || p.perSampled*float64(p.Records) >= p.total {
			must = append(must, counter)
		}
	}
	likely, fewest := likeness{counters: must}, likeness{}
	if !p.route.Combine && !p.route.RoundRobin() {
		likely.keys = func(rows float64) float64 { return p.keysIn(rows).likely }
		fewest.keys = func(rows float64) float64 { return p.keysIn(rows).low }
	}
	for i, how := range []likeness{likely, {scattered: true, counters: p.Trends.Counters}, fewest} {
		c.specimens[i] = p.specimen(c, rows, how, p.extent)
	}
}

// cost is what the blocks of a class take under one plan.
type cost struct {
	header load
	// each is the bytes of a pair beside the header, and raw the likeliest before compression.
	each span
	raw  float64
	// short says that the blocks are longer than any specimen, which is too short to stand for them.
	short bool
}

func (p *projection) cost(plan *shuffle.Plan, s *scale, c *class) (k cost) {
	const modelError, skew, tooShort = 0.01, 2.5, 16 << 10
	k.header = s.header(c.specimens[0][0])
	for i, blocks := range c.specimens {
		all, count := s.inBlocks(blocks), int64(len(blocks))
		each := sure(float64(all.Bytes-count*k.header.Bytes) / float64(max(all.Records, 1)))
		if length := blocks[0].Records; c.length > 1.5*float64(length) && length > 1 && plan.Form.Compression != "" {
			// The later records of a block find more to refer to, until the window is full.
			half := s.weigh(blocks[0].Slice(0, length/2).Batches)
			late := min(float64(all.Bytes-half.Bytes)/float64(length-length/2), each.likely)
			each.low = late
			if window := compress.Window(plan.Form.Compression, plan.Work.Settings); all.raw < window {
				each.low, each.likely = max(late-(each.likely-late)*math.Log2(float64(window)/float64(all.raw)), late/2), late
			}
			k.short = k.short || all.raw < tooShort && c.pairs > p.pairs.likely/10
		}
		if i == 0 {
			k.each, k.raw = each, float64(all.raw-count*k.header.raw)/float64(max(all.Records, 1))
		}
		k.each = k.each.including(each)
	}
	used := float64(min(len(c.specimens[0])*c.specimens[0][0].Records, max(len(c.rows), leastSpecimen)))
	doubt := modelError + max(p.Trends.Sizes.Doubt*math.Sqrt(float64(p.Extent.Sample.Records)/used), 3/(used+3))
	if plan.Form.Compression != "" {
		doubt += compress.ErrorBound
	}
	k.each = k.each.widened(min(doubt, 0.9), doubt*(1+skew*p.Trends.Dominance))
	return k
}

// outcome is nil where the shuffle is past the limit.
func (p *projection) outcome(plan *shuffle.Plan) *outcome {
	o := &outcome{rows: p.Rows, reducers: make([]load, len(p.read)), doubts: p.doubts()}
	s, costs := newScale(plan.OneBlock()), make([]cost, len(p.classes))
	for i := range p.classes {
		if costs[i] = p.cost(plan, s, &p.classes[i]); costs[i].short {
			o.doubts.Add(report.SmallSample, compress.TooSmallNote)
		}
	}
	if o.err = s.err; o.err != nil {
		return o
	}
	var all, largest span
	var pairs, blocks float64
	tasks, growth := sure(p.tasks), span{p.Low, 1, p.High}
	for r, written := range p.written {
		k, present := costs[p.classOf[r]], p.presence(r).times(tasks)
		headers := present.times(sure(float64(k.header.Bytes)))
		bytes := written.times(tasks).times(k.each).plus(headers)
		if bytes.likely > job.MaxBytes || all.likely > job.MaxBytes {
			return nil
		}
		records := math.Round(pairs+written.likely*p.tasks) - math.Round(pairs)
		pairs, blocks = pairs+written.likely*p.tasks, blocks+present.likely
		if records > 0 {
			whole := records / (written.likely * p.tasks) // a reducer gets whole records
			o.reducers[r] = load{report.Load{Records: int64(records), Bytes: int64(whole * bytes.likely)}, int64(records*k.raw + whole*present.likely*float64(k.header.raw))}
			o.largestBlock = max(o.largestBlock, int64(bytes.likely/present.likely))
		}
		all = all.plus(sure(written.likely * p.tasks).times(k.each).plus(headers))
		largest = span{max(largest.low, bytes.low), 0, max(largest.high, bytes.high)}
	}
	records := p.pairs.times(tasks)
	all = all.times(span{records.low / records.likely, 1, records.high / records.likely}).times(growth)
	largest, records = largest.times(growth), records.times(growth)
	total, most := sum(o.reducers), o.reducers[largestOf(o.reducers)]
	o.blocks, o.tasks = max(int64(math.Round(blocks)), 1), []load{{report.Load{Records: total.Records / int64(p.tasks)}, total.raw / int64(p.tasks)}}
	o.projection = &report.ShuffleProjection{
		LowBytes: min(int64(all.low), total.Bytes), HighBytes: max(bounded(all.high), total.Bytes), LowRecords: int64(math.Round(records.low)), HighRecords: int64(math.Round(records.high)),
		LowLargest: min(int64(max(largest.low, all.low/float64(len(p.read)))), most.Bytes), HighLargest: max(bounded(min(largest.high, all.high)), most.Bytes), CannotTell: o.doubts != nil,
	}
	o.keys, o.nullKeys = p.frequentKeys(o.reducers)
	return o
}

func bounded(bytes float64) int64 { return int64(math.Ceil(min(bytes, job.MaxBytes))) }

func (p *projection) doubts() report.Notes {
	doubts := slices.Clone(p.Doubts)
	if !p.route.RoundRobin() && p.isGrouped() && p.Rows > int64(p.Records) {
		doubts.Add(report.Untypical, fmt.Sprintf("The sample is grouped by %s, so it cannot tell whether a key outside it is frequent. "+
			"Sample single rows from all through the data, or use the whole file.", p.route.Key))
	}
	return doubts
}

func (p *projection) frequentKeys(reducers []load) (keys []report.FrequentKey, nulls int64) {
	const deviations = 3
	if p.route.RoundRobin() || p.route.Combine {
		return nil, 0
	}
	n, nullRows := float64(p.Records), 0.0
	scaled := func(count float64) int64 { return int64(math.Round(min(max(count/n, 0), 1) * p.total)) }
	for i := range p.keys {
		k := &p.keys[i]
		if k.hasNull {
			nullRows += k.count
		}
		if doubt := deviations * math.Sqrt(k.variance(n)+1); k.visits >= sureVisits {
			b, v := p.at(k.first)
			keys = append(keys, report.FrequentKey{
				Text: p.route.KeyText(b, v, k.hash, k.salt), Hash: k.hash, HasNull: k.hasNull, Reducer: int(k.reducer), Basis: report.Projected,
				Records: min(scaled(k.count), reducers[k.reducer].Records), Low: scaled((k.count - doubt) * p.Low), High: int64(float64(scaled(k.count+doubt)) * p.High),
			})
		}
	}
	return shown(keys, reducers), scaled(nullRows)
}
