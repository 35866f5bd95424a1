package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/words"
)

// Judge sets Fits and Outcome from the figures. seesCopies says that no executor whose log is
// missing could hold a copy.
func (r *LoggedRDD) Judge(seesCopies bool) {
	counted, unnamed := r.Known.Partitions == Proven, r.Partitions-len(r.Blocks)
	allInMemory := counted && r.InMemory == r.Partitions && r.Known.Cached == Proven
	r.Fits = allInMemory && r.Setbacks == 0 && seesCopies
	if unnamed > 0 && r.Known.Cached == Proven {
		r.noteFirstGap()
	}
	switch {
	case r.Fits:
		r.Outcome = "all fit"
	case allInMemory && r.Setbacks > 0:
		r.Outcome = "in memory in the end, but " + r.setbacks()
	case allInMemory:
		r.Outcome = "all in memory, but for any copies on executors whose logs are missing"
	case len(r.Blocks) == 0 && r.Known.Cached != Proven:
		r.Outcome = words.Count(r.Partitions, "partition") + "; what was cached is unknown"
	case counted && r.OnDisk == r.Partitions && r.FirstWarning == nil:
		r.Outcome = "all on disk"
	case r.Lost > 0 || r.OnDisk+r.Dropped == 0 || r.InMemory == 0 && r.FirstWarning == nil:
		r.Outcome = r.tally() + r.rest()
	default:
		r.Outcome = r.Shortage() + r.rest()
	}
}

// Judge sets Outcome from the figures. One executor's part does not say whether an RDD fits.
func (e *LoggedExecutor) Judge() { e.Fits, e.Outcome = false, e.tally() }

// noteFirstGap counts a block that was surely not stored as a shortage.
func (p *Placement) noteFirstGap() {
	gap := 0
	for gap < len(p.Blocks) && p.Blocks[gap].Index == gap {
		gap++
	}
	if p.FirstShortage == nil || gap < *p.FirstShortage {
		p.FirstShortage = &gap
	}
}

// tally counts the blocks in each place.
func (p *Placement) tally() string {
	parts := tallies([]tallied{{p.InMemory, "in memory"}, {p.OnDisk, "on disk"}, {p.Dropped, "dropped"}, {p.Lost, "lost"}})
	return cmp.Or(strings.Join(parts, ", "), "no block stored")
}

type tallied struct {
	blocks int
	what   string
}

// tallies words the counts that are not 0. The first says that they are blocks.
func tallies(counts []tallied) (parts []string) {
	for _, c := range counts {
		if c.blocks > 0 && parts == nil {
			parts = append(parts, words.Count(c.blocks, "block")+" "+c.what)
		} else if c.blocks > 0 {
			parts = append(parts, words.Number(c.blocks)+" "+c.what)
		}
	}
	return parts
}

// rest accounts for the partitions that the log does not name.
func (p *Placement) rest() string {
	switch unnamed := p.Partitions - len(p.Blocks); {
	case p.Known.Partitions != Proven:
		return "; the number of partitions is unknown"
	case unnamed == 0:
		return ""
	case p.Known.Cached == Proven:
		return ", " + words.Number(unnamed) + " not cached"
	default:
		return ", " + words.Number(unnamed) + " not in this log"
	}
}

// setbacks says what the blocks went through, where all are in memory.
func (r *LoggedRDD) setbacks() string {
	var readBack, recomputed, lostOne int
	for _, b := range r.Blocks {
		switch {
		case b.Recomputed:
			recomputed++
		case b.Reason != Stored:
			readBack++
		case b.Replicas != nil && b.Replicas.Lost > 0:
			lostOne++
		}
	}
	return words.List(tallies([]tallied{
		{readBack, "went to disk and came back"}, {recomputed, "had to be computed again"}, {lostOne, "lost a copy with an executor"},
		{r.Setbacks - readBack - recomputed - lostOne, "had a copy that was not kept in memory"},
	}))
}

// FellShort reports whether the log proves that some block was not always in memory.
func (r *LoggedRDD) FellShort() bool { return r.FirstShortage != nil || r.Setbacks > 0 }

// JudgeLog gives the verdict on the RDDs of a log.
func JudgeLog(rdds []LoggedRDD) Verdict {
	var short, open []*LoggedRDD
	blocks := 0
	for i := range rdds {
		r := &rdds[i]
		if blocks += len(r.Blocks); r.FellShort() {
			short = append(short, r)
		} else if !r.Fits {
			open = append(open, r)
		}
	}
	switch {
	case len(rdds) == 0:
		return Say("This log tells of no cached RDD.")
	case len(short) > 0:
		// One that ends outside memory matters more than one that came back.
		first := short[max(0, slices.IndexFunc(short, func(r *LoggedRDD) bool { return r.InMemory < r.Partitions && r.FirstShortage != nil }))]
		fraction, others := "", ""
		if first.Known.Fraction == Unknown {
			fraction = "What fraction of it is cached is unknown."
		}
		if len(short) > 1 {
			others = words.Count(len(short)-1, "other RDD") + " fell short too."
		}
		return Say(first.shortfall(), fraction, others)
	case blocks == 0:
		return Say(fmt.Sprintf("The run persisted %s, but this log does not show what was cached.", words.Count(len(rdds), "RDD")))
	case len(open) > 0:
		return Say(fmt.Sprintf("Whether %s fit in memory is unknown.", open[0].Subject()),
			fmt.Sprintf("This log names %s of %s and no shortage, but may not name them all.", words.Count(blocks, "block"), words.Count(len(rdds), "RDD")))
	default:
		return Say(fmt.Sprintf("Every partition stayed in memory: %s of %s.", words.Count(blocks, "block"), words.Count(len(rdds), "RDD")))
	}
}

func (r *LoggedRDD) shortfall() string {
	among := words.Count(r.Partitions, "partition")
	if r.Known.Partitions != Proven || r.Known.Cached != Proven && len(r.Blocks) < r.Partitions { // the others may well be in memory
		among = words.Count(len(r.Blocks), "logged partition")
	}
	has := fmt.Sprintf("%s has %s of its %s in memory", r.Subject(), words.Number(r.InMemory), among)
	switch outside := r.firstOutside(); {
	case r.Lost > 0:
		return fmt.Sprintf("%s; %s went with a lost executor.", has, words.Count(r.Lost, "block"))
	case outside >= 0:
		return fmt.Sprintf("%s; the first outside it is block %d.", has, outside)
	default:
		return has + " in the end, but " + r.setbacks() + "."
	}
}

// firstOutside returns the first block that is known to have no copy in memory, or -1.
func (p *Placement) firstOutside() int {
	for i, b := range p.Blocks {
		if b.Index > i && p.Known.Cached == Proven {
			return i
		} else if b.Where != Memory {
			return b.Index
		}
	}
	if len(p.Blocks) < p.Partitions && p.Known.Cached == Proven {
		return len(p.Blocks)
	}
	return -1
}
