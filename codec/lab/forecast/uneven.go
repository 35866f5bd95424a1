package forecast

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mindShuffle corrects what a row says of partitions that are taken to be even.
func (p *predictor) mindShuffle(plan plan, held *sizes, row *report.CacheRow) {
	if why := plan.after.Inexact(p.after.sets[record.Bool(plan.API.SQL)].scanned()); why != "" {
		row.Basis = report.Estimated
		row.Notes.Add(report.Approximate, why)
	}
	if r := row.Projection; r != nil {
		low, high := held.margin.ends(false), held.margin.ends(true)
		r.Earliest, r.Latest = row.FirstShortage, nil
		atHigh, _ := plan.fill.Place(p.pair(high, high))
		atLow, _ := plan.fill.Place(p.pair(low, low))
		if first := atHigh.FirstShortage; first != nil {
			r.Earliest = new(min(*first, *cmp.Or(row.FirstShortage, first)))
		}
		if last := atLow.FirstShortage; last != nil && row.FirstShortage != nil {
			r.Latest = new(max(*last, *row.FirstShortage))
		}
	}
	if plan.Level.Memory {
		row.MostRows = mostUnevenRows(plan, held, row.Fits)
	}
}

// mostUnevenRows lets the largest partitions keep their shares, and takes the others to be even.
func mostUnevenRows(plan plan, s *sizes, fits bool) int64 {
	const mostLargest = 16
	shares := make([]float64, len(s.profiles))
	for i, profile := range s.profiles {
		shares[i] = float64(profile.Records) / float64(max(s.records, 1))
	}
	slices.Sort(shares)
	others, share := max(len(shares)-mostLargest, 0), 0.0
	for _, part := range shares[:others] {
		share += part / float64(others)
	}
	curve := plan.worstCurve(s)
	_, perRecord := curve.slope()
	ceiling := min(float64(plan.fill.Limit)*float64(plan.fill.Executors)/perRecord+1, experiment.MaxRows)
	rows := sort.Search(int(ceiling), func(n int) bool {
		block := func(share float64) cache.Partition {
			return cache.Partition{Profile: curve.profile(int64(math.Ceil(float64(n+1) * share)))}
		}
		load := cache.Load{}.Add(block(share), others)
		for _, share := range shares[others:] {
			load = load.Add(block(share), 1)
		}
		return !plan.holds(load)
	})
	return s.witnessed(int64(rows), fits)
}

// unevenness names a partition that is far larger than the rest, or is empty.
func unevenness(answer *report.Cache) string {
	const times, leastRecords, leastPart = 3, 20, 200
	blocks, largest := answer.Codecs[0].Blocks, report.Block{}
	for _, b := range blocks {
		if b.Records > largest.Records {
			largest = b
		}
	}
	if answer.Shuffle == nil || largest.Records < max(leastRecords, answer.Records/leastPart) ||
		largest.Records*int64(len(blocks)-1) <= times*(answer.Records-largest.Records) {
		return ""
	}
	return fmt.Sprintf("The shuffle leaves the partitions uneven: partition %d has %s of the rows.", largest.Index, words.Percent(float64(largest.Records)/float64(answer.Records)))
}
