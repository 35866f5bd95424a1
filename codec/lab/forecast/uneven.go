package forecast

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/kryoscope/kryoscope/codec/experiment"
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
		atHigh, _ := p.place(plan, high, high)
		atLow, _ := p.place(plan, low, low)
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

// mostUnevenRows lets every partition keep its share. The busiest executor must hold its blocks, and
// have room to unroll the largest.
func mostUnevenRows(plan plan, s *sizes, fits bool) int64 {
	shares, largest := make([]float64, plan.shape.Executors), 0.0
	for i, profile := range s.profiles {
		share := float64(profile.Records) / float64(max(s.records, 1))
		largest = max(largest, share)
		for replica := range int(plan.copies()) {
			shares[(i+replica)%len(shares)] += share
		}
	}
	_, perRecord := s.curve.slope()
	perRow := perRecord * slices.Max(shares)
	rows := int64(sort.Search(int(min(float64(plan.shape.Limit)/perRow+1, experiment.MaxRows)), func(n int) bool {
		block := s.curve.profile(int64(float64(n)*largest) + 1)
		return int64(float64(n)*perRow)+plan.shape.NeedAlike(plan.Level.Storage, block, 1)-plan.copies()*block.Bytes > plan.shape.Limit
	}))
	if fits {
		return max(rows, s.records)
	}
	return min(rows, s.records-1)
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
