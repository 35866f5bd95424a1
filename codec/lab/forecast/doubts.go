package forecast

import (
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

const sampleBetter = " Sample from all through the data, or use the whole file."

// chance returns how far below and above its mean in the sample a size may lie. A sample of skewed
// sizes usually lacks the largest records, and then understates both its mean and its doubt.
func (s *sample) chance(doubt float64) (below, above float64) {
	const skew = 2.5
	return doubt, doubt * (1 + skew*s.trends.Dominance)
}

// storedChance is chance for a record's size in its file. The digits of plain numbers vary too, which
// the records' weights do not show.
func (s *sample) storedChance() (below, above float64) {
	return s.chance(s.trends.Sizes.Doubt + 0.25/math.Sqrt(float64(s.Records)))
}

// doubts say why the sample cannot tell the size of so many rows.
func (s *sample) doubts(rows int64) (notes report.Notes) {
	const fewRecords, dominant, vague = 100, 0.6, 0.15
	t := s.trends
	switch {
	case rows <= s.data.Records:
	case s.Records < fewRecords:
		notes.Add(report.SmallSample, "A sample of "+words.Count(s.Records, "row")+" is too small to tell how records vary. Give a few thousand.")
	case t.Dominance > dominant && t.Sizes.Doubt > vague:
		notes.Add(report.Untypical, "A few very large records make much of the sample, so it cannot tell how many more there are. Give a larger one, or use the whole file.")
	case s.data.Span > s.data.Records && rows <= s.data.Span: // No order hides anything from a sample of all of it.
	case t.Sizes.Drift != 0:
		change := map[bool]string{true: "grow", false: "shrink"}[t.Sizes.Drift > 0]
		notes.Add(report.Untypical, fmt.Sprintf("Records %s along the sample, by %s from its start to its end, so it cannot tell how large the later ones are.%s",
			change, words.Percent(math.Abs(t.Sizes.Drift)), sampleBetter))
	case t.Sorted != nil:
		notes.Add(report.Untypical, "The sample has few values of "+someOf(t.Sorted)+", or has them in order. "+
			"If the data is sorted or grouped so, the sample cannot tell how large the other records are."+sampleBetter)
	case t.Alike:
		notes.Add(report.Untypical, "Every record in the sample has the same size, so it cannot tell whether others differ."+sampleBetter)
	}
	return notes
}

func (s *sample) risingWarning(rows int64) string {
	may, must := s.growing(rows)
	var names []string
	for _, c := range may {
		names = append(names, c.Place.String())
	}
	switch {
	case len(may) == 0:
		return ""
	case len(must) > 0:
		return "Values grow along the sample, in " + someOf(names) + ". The projection takes them to go on, and so to change in length."
	default:
		return "Values grow along the sample, in " + someOf(names) + ". If they go on, they will change in length; the ranges allow for that."
	}
}

func someOf(names []string) string {
	const most = 3
	names = slices.Compact(names)
	return words.List(names[:min(len(names), most)])
}
