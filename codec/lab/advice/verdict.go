package advice

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// verdict is of the changes that keep all the data. It tells of dropping columns where they do not do.
func (a *adviser) verdict(cards [][]*trial) report.Verdict {
	now, best := a.now, a.now
	saving := "None of the changes that were tried makes these records noticeably smaller."
	noneFits, dropping := "No change that was tried makes the job fit in this memory.", ""
	if last := len(cards) - 1; last >= 0 && cards[last][0].drops != "" {
		saving = "Short of dropping columns, none of the changes that were tried makes these records noticeably smaller."
		if drop := cards[last][0]; drop.fits() {
			noneFits = "No change that keeps every column makes the job fit in this memory."
			dropping = "If the job does not use " + drop.drops + ", dropping would also make it fit."
		}
		cards = cards[:last]
	}
	if len(cards) > 0 {
		best = cards[0][0]
		saving = fmt.Sprintf("The best change saves %s.", words.Percent(1-float64(best.promise.Bytes)/float64(now.promise.Bytes)))
	}
	sizes := fmt.Sprintf("They take %.1f bytes each %s", now.promise.PerRecord, now.promise.Form)
	if len(cards) > 0 {
		sizes = fmt.Sprintf("These records take %.1f bytes each %s, and would take %.1f", now.promise.PerRecord, now.promise.Form, best.promise.PerRecord)
	}
	sizes += "."
	fitting := len(slices.DeleteFunc(slices.Clone(cards), func(card []*trial) bool { return !card[0].fits() }))
	switch {
	case best.row == nil || !a.Level.Memory:
		return report.Say(saving, sizes)
	case now.fits() && a.isSized():
		return report.Say(saving, sizes, "The job fits in memory as it is.")
	case now.fits():
		return report.Say(saving, sizes)
	case now.row != nil && now.row.MayFit && fitting > 0:
		return report.Say("The job may fit in memory as it is, and "+words.Count(fitting, "change")+" would make sure of it.", saving, sizes)
	case now.row != nil && now.row.MayFit:
		return report.Say("The job may fit in memory as it is, and no change that was tried makes sure of it.", remedy(best, best != now), dropping, sizes)
	case fitting == 0 && best.row.MayFit:
		return report.Say("The job does not fit in memory as it is, and may after a change.", remedy(best, true), dropping, sizes)
	case fitting > 0:
		return report.Say(words.Count(fitting, "change")+" would make the job fit in memory.", saving, sizes)
	}
	return report.Say(noneFits, remedy(best, best != now), dropping, sizes)
}

// remedy says what would make the best trial fit.
func remedy(best *trial, changed bool) string {
	var ways []string
	if memory := best.row.Remedy(); memory != "" {
		ways = append(ways, memory)
	}
	if best.row.MostRows > 0 {
		ways = append(ways, "no more than "+best.row.AboutMostRows()+" rows")
	}
	ways = append(ways, "more executors")
	start := "It would fit with "
	if changed {
		start = "After the first change below, it would fit with "
	}
	return best.row.WithContainer(start + words.Or(ways) + ".")
}

// isSized reports whether the user has said more of the job than its level.
func (a *adviser) isSized() bool {
	in := a.Experiment.Cache
	in.Level = ""
	return in.IsSet()
}

func (a *adviser) closingNotes(advised []*trial) report.Notes {
	notes := a.notes
	if a.Data.Partial {
		notes.Add(report.Extent, a.Data.Extent(int(a.Data.Records)))
	}
	if slices.ContainsFunc(advised, func(t *trial) bool { return t.promise.Basis == report.Estimated }) {
		notes.Add(report.Approximate, compress.TieNote)
	}
	if a.Data.StoredBytes*float64(a.Data.Records) < compress.LeastBytes &&
		slices.ContainsFunc(advised, func(t *trial) bool { return t.work.Held().Compression != "" }) {
		notes.Add(report.SmallSample, compress.TooSmallNote)
	}
	if !a.isSized() {
		notes.Add(report.OfJob, "Give the job's rows, partitions and heap to learn whether the data then fits.")
	}
	return notes
}
