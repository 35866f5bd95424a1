// Package trend finds what in a sample says that the rest of its data set is different: counters
// that will grow longer, an order, or sizes that drift.
package trend

import (
	"bytes"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Groups is the number of runs of records whose means tell how a sample varies.
const Groups = 16

// Trends is what one sample shows.
type Trends struct {
	Counters []*Counter
	// Sorted names the fields by which the data may be sorted or grouped, so that the sample shows
	// only the first of their values.
	Sorted []string
	// Alike says that the records have text that is no code or hash, and yet all have one size.
	Alike bool
	// Sizes is how the records' contents vary, apart from the digits of their counters.
	Sizes Variation
	// Dominance is the share of that variation, up to 1, that the largest record makes alone.
	Dominance float64
}

// Of looks at a sample that spans so many records.
func Of(s measure.Sample, root *schema.Type, span int64) *Trends {
	columns, known := []*column{}, map[*schema.Type]*column{}
	eachRecord(s, func(b *record.Batch, v record.Value) {
		b.Rewrite(record.Place{Type: root}, v, func(at record.Place, v record.Value) record.Value {
			c := known[at.Type]
			if c == nil {
				c = &column{place: at}
				known[at.Type], columns = c, append(columns, c)
			}
			c.observe(b, v)
			return v
		})
	})
	t := new(Trends)
	for _, c := range columns {
		counters := c.counters(span)
		if t.Counters = append(t.Counters, counters...); c.isGrouped() || counters == nil && c.isSortedText() {
			t.Sorted = append(t.Sorted, c.place.String())
		}
	}
	t.Sorted = slices.Compact(t.Sorted)
	t.weigh(s, root)
	return t
}

func eachRecord(s measure.Sample, visit func(*record.Batch, record.Value)) {
	for _, b := range s.Batches {
		for _, v := range b.Records {
			visit(b, v)
		}
	}
}

// weigh takes a record's weight to be its text, and a word for each value.
func (t *Trends) weigh(s measure.Sample, root *schema.Type) {
	const word = 8
	counting := byType(t.Counters)
	var means []float64
	var sum, squares, largest float64
	variable := false
	for _, group := range s.Split(Groups) {
		before := sum
		eachRecord(group, func(b *record.Batch, v record.Value) {
			weight := 0
			b.Rewrite(record.Place{Type: root}, v, func(at record.Place, v record.Value) record.Value {
				if at.Type.IsRaw() || v != record.Null {
					weight += word
				}
				if at.Type.Kind == schema.String && v != record.Null {
					weight, variable = weight+v.Len(), variable || !bytes.ContainsAny(b.Bytes(v), "0123456789")
					for _, c := range counting[at.Type] {
						start, end := digitRun(b.Bytes(v), c.run)
						weight -= end - start
					}
				}
				return v
			})
			w := float64(weight)
			sum, squares, largest = sum+w, squares+w*w, max(largest, w)
		})
		means = append(means, (sum-before)/float64(group.Records))
	}
	mean := sum / float64(s.Records)
	t.Sizes, t.Alike = VariationOf(means), variable && largest == mean
	if spread := squares - sum*mean; largest > mean && spread > 0 {
		t.Dominance = min((largest-mean)/math.Sqrt(spread), 1)
	}
}

// Variation is how a mean per record varies along a sample. Both figures are fractions of it.
type Variation struct {
	// Doubt is the half-width of a confidence interval, for sizes that are not skewed.
	Doubt float64
	// Drift is the change from the sample's start to its end, or 0 if that may be chance.
	Drift float64
}

// VariationOf takes the means of consecutive groups of records.
func VariationOf(means []float64) Variation {
	const doubtOfOneRecord, significance, leastDrift = 0.5, 4, 0.01
	n := float64(len(means))
	if n < 2 {
		return Variation{Doubt: doubtOfOneRecord}
	}
	var mean, squares, covariance, spread float64
	for _, m := range means {
		mean += m / n
	}
	for i, m := range means {
		x := float64(i) - (n-1)/2
		squares, covariance, spread = squares+(m-mean)*(m-mean), covariance+x*(m-mean), spread+x*x
	}
	if mean <= 0 {
		return Variation{}
	}
	student := 2.2 + 4/(n-1) // close to Student's t at 97.5%, since other errors come on top
	v := Variation{Doubt: min(student*math.Sqrt(squares/(n-1)/n)/mean, doubtOfOneRecord)}
	if n < Groups/2 {
		return v
	}
	slope := covariance / spread
	slopeError := math.Sqrt(max(squares-slope*covariance, 0) / (n - 2) / spread)
	if drift := slope * n / mean; math.Abs(slope) > significance*slopeError && math.Abs(drift) > leastDrift {
		v.Drift = drift
	}
	return v
}
