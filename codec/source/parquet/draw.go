package parquet

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
	"github.com/kryoscope/kryoscope/codec/words"
)

const drawnRuns = 16

// cost is work in about a millisecond of the page's time.
type cost float32

const (
	// passingBudget is what a draw may spend on getting to its runs.
	passingBudget cost = 600
	// unpackedPerCost is the bytes that are unpacked and passed over at a cost of one, as is a read.
	unpackedPerCost = 64 << 10
	usualPageBytes  = 1 << 20
)

// passingCost is that of going through a row group without using its rows. A chunk with an offset
// index costs nothing. Any other is walked from header to header, and unpacked too if it repeats.
func passingCost(layout *footer.Layout, g footer.Group) (sum cost) {
	for i, c := range g.Chunks {
		switch {
		case c.Index.Len() > 0:
		case layout.Leaves[i].Rep > 0:
			sum += cost(max(c.Unpacked, 0)) / unpackedPerCost
		default:
			sum += cost(min(max(int64(c.Pages), c.Unpacked/usualPageBytes, 0), c.Len()/mostDrawnRead))
		}
	}
	return sum
}

// Draw takes equally long runs, one from the middle of each sixteenth of the rows.
func (t *typedTable) Draw(records int64) (source.Reader, error) {
	runs := min(drawnRuns, max(records, 1))
	length := (max(records, 1) + runs - 1) / runs
	if records >= t.rows || length*runs >= t.rows {
		return t.Records()
	}
	var drawn []stretch
	groups, before := t.everyGroup(), int64(0)
	for i := range runs {
		from := i*(t.rows/runs) + (t.rows/runs-length)/2 + i*(t.rows%runs)/runs
		for to, continues := from+length, false; from < to; continues = true {
			for from >= before+groups[0].to {
				groups, before = groups[1:], before+groups[0].to
			}
			s := stretch{groups[0].file, groups[0].group, from - before, min(to-before, groups[0].to), continues}
			drawn, from = append(drawn, s), before+s.to
		}
	}
	r := t.newReader()
	if share := t.reach(drawn); share < 1 {
		pullForward(drawn, share)
		r.note(fmt.Sprintf("The files have no page index, so the sample comes from the first %s of each row group.", words.Percent(share)))
	}
	return r.start(drawn, int64(float64(t.bytes)*float64(length*runs)/float64(t.rows))), nil
}

func (s stretch) sharesGroup(other stretch) bool {
	return s.file == other.file && s.group == other.group
}

// reach returns the share of the way to the stretches that the budget pays for.
func (t *table) reach(stretches []stretch) float64 {
	var sum float64
	for i, s := range stretches {
		if g := t.files[s.file].groups[s.group]; i+1 == len(stretches) || !s.sharesGroup(stretches[i+1]) {
			sum += float64(g.passing) * float64(s.from) / float64(g.rows)
		}
	}
	return float64(passingBudget) / max(sum, float64(passingBudget))
}

// pullForward moves stretches toward the start of their groups, and lets none overlap.
func pullForward(stretches []stretch, share float64) {
	for i, s := range stretches {
		from := int64(float64(s.from) * share)
		if i > 0 && s.sharesGroup(stretches[i-1]) {
			from = max(from, stretches[i-1].to)
		}
		stretches[i].from, stretches[i].to = from, from+s.to-s.from
	}
}
