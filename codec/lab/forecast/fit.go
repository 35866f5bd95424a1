package forecast

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/words"
)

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

// fitStream separates what a stream writes once from what each record adds. Java writes its
// descriptors anew every hundred records, so a small sample is written until they have recurred.
func (r *fit) fitStream(s measure.Sample) {
	const enoughRecords, enoughBytes = 5000, 1 << 20
	first := s.Slice(0, 1).Batches
	perBlock := max(2*r.scale.weigh(first)-r.scale.weigh(slices.Repeat(first, 2)), 0)
	rounds := 1 + min(enoughRecords/s.Records, int(enoughBytes/(s.Footprint*float64(s.Records))))
	total := r.scale.weigh(slices.Repeat(s.Batches, rounds))
	r.block = line(perBlock, (total-perBlock)/float64(rounds*s.Records))
}

// fitObjects does as SizeEstimator does with a long array: it draws two sets of 100, and scales up
// the smaller. Records that vary therefore count for less than they take.
func (r *fit) fitObjects(s measure.Sample) {
	const drawn, mostDraws, budget = 100, 128, 8 << 20
	mean := (r.scale.inBlocksOf(s, sampling.Whole) - r.empty*math.Ceil(float64(s.Records)/sampling.Whole)) / float64(s.Records)
	each := int(max(min(drawn, budget/s.Footprint/4), 1))
	draws := int(max(min(mostDraws, budget/s.Footprint/float64(2*each)), 2))
	rng, model := rand.New(rand.NewPCG(1, 1)), r.scale.form.Heap()
	var larger, smaller, squares float64
	var scratch record.Batch
	for range draws {
		objects := model.NewPartition()
		var sets [2]float64
		for i := range sets {
			before := objects.Estimate(2 * drawn)
			for range each {
				b, v := s.At(rng.IntN(s.Records))
				if scratch.Reset(); r.scale.form.Make != nil {
					b, v = &scratch, r.scale.form.Make(&scratch, b, v)
				}
				objects.Add(b, v)
			}
			sets[i] = float64(objects.Estimate(2*drawn)-before) * drawn / float64(each)
		}
		least := min(sets[0], sets[1])
		larger, smaller, squares = larger+max(sets[0], sets[1])/float64(draws), smaller+least/float64(draws), squares+least*least/float64(draws)
	}
	r.noise = math.Sqrt(max(squares-smaller*smaller, 0)) / (smaller + drawn*r.perSlot)
	drawError := 2 * r.noise / math.Sqrt(float64(draws))
	r.block = func(records int64) estimate {
		n := float64(records)
		if records <= sampling.Whole {
			return sure(r.empty + mean*n)
		}
		// It counts whole hundreds, and real partitions end anywhere between two.
		size := r.empty + r.perSlot*n + larger + smaller*(n/drawn-1.5)
		return sure(size).widened(drawError+drawn/2/n, drawError+drawn/2/n)
	}
}

// fitCompressed compresses the same records in blocks of this length, of half and of a quarter of
// it. That shows what a later record costs, and how fast that falls while the window fills.
func (r *fit) fitCompressed(s measure.Sample, length int) {
	const mostFall, untold, modelError = 0.75, 0.5, 0.02
	s = s.Slice(0, s.Records/length*length)
	var mean [3]float64
	for i := range mean {
		mean[i] = r.scale.inBlocksOf(s, (length+1<<i-1)>>i) / float64(s.Records)
	}
	late := min(max(2*mean[0]-mean[1], mean[0]/4), mean[0])
	fall := max(2*mean[1]-mean[2]-late, 0)

	plain := r.scale.form
	plain.Compression = ""
	bytes := newScale(plain).weigh(s.Slice(0, length).Batches)
	// The fall may end here, or double with each doubling of the block, as where values recur at random.
	doublings := max(math.Log2(float64(compress.Window(r.scale.form.Compression, r.settings))/bytes), 0)
	further := estimate{
		low:    late - min(fall*(math.Exp2(doublings+1)-1), mostFall*late),
		likely: late - min(fall*min(doublings, 1)/2, late/4),
		high:   (late + mean[0]) / 2,
	}
	if bytes < compress.LeastBytes || further.low < untold*further.likely {
		r.tooSmall = compress.TooSmallNote
	}
	bound := max(modelError, r.scale.form.ErrorBound())
	r.block = func(records int64) estimate {
		size := sure(mean[0] * float64(min(records, int64(length)))).plus(further.times(float64(max(records-int64(length), 0))))
		return size.widened(bound, bound)
	}
}

// fitBatches weighs the sample's batches, and asks their columns how a batch of another length
// compares.
func (r *fit) fitBatches(s measure.Sample) {
	const modelError, untold = 0.01, 0.1
	f := r.scale.form
	outlook, err := columnar.NewOutlook(f.Spec, s.Batches)
	if r.scale.err = err; err != nil {
		return
	}
	seen := max(s.Records/outlook.Rows, 1)
	weighed := (r.scale.weigh(s.Slice(0, seen*outlook.Rows).Batches) - r.empty) / float64(seen)
	// What a batch takes beside its columns hardly depends on its length.
	around := max(r.scale.weigh(s.Slice(0, 1).Batches)-r.empty-outlook.Buffers(1, 0), 0)
	if f.Compression == "" && seen == 1 {
		around = max(weighed-outlook.Buffers(outlook.Rows, 0), 0)
	}
	around = min(around, weighed)
	perByte := (weighed - around) / max(outlook.Buffers(outlook.Rows, 0), 1)
	batch := func(rows int) estimate {
		buffers := estimate{outlook.Buffers(rows, -1), outlook.Buffers(rows, 0), outlook.Buffers(rows, 1)}
		return sure(around).plus(buffers.times(perByte))
	}
	full, below, above := batch(outlook.Full), modelError, modelError
	if f.Compression != "" {
		// A dictionary takes away the very repeats that a compressor would have found.
		growth := float64(outlook.Full) / float64(outlook.Rows)
		steady := growth * outlook.Buffers(outlook.Rows, 0)
		if outlook.Buffers(outlook.Full, -1) < (1-untold)*steady || growth > 1 && steady/growth < compress.LeastBytes {
			r.tooSmall = fmt.Sprintf("This sample is too small to tell how whole batches of columns compress. Give %s or more.", words.Count(outlook.Full, "row"))
		}
		bound := max(modelError, f.ErrorBound())
		below, above = bound+untold*(1-1/growth), bound
	}
	r.perElement = int64(outlook.Full)
	r.block = func(records int64) estimate {
		size := sure(r.empty).plus(full.times(float64(records / r.perElement)))
		if rest := int(records % r.perElement); rest > 0 {
			size = size.plus(batch(rest))
		}
		return size.widened(below, above)
	}
}
