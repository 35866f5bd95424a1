package forecast

import (
	"cmp"
	"context"
	"math"
	"sort"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
)

// predictor runs jobs on a data set, one for each row of the report.
type predictor struct {
	data  *measure.Data
	scale *job.Scale
	set   dataSet
	// after is that set, where the cache comes after a shuffle.
	after *shuffled
	// partitions is scratch space.
	partitions []cache.Partition
}

// plan is a job, and the forms that its blocks take.
type plan struct {
	job.Work
	fill cache.Job
	// sent is how a block goes to a disk or a peer. It is held where it does neither.
	held, sent measure.Form
	// after is the shuffle that comes first, if one does.
	after *shuffle.Plan
}

func (p *predictor) plan(w job.Work) plan {
	if p.after != nil {
		return p.after.receive(p, w)
	}
	return p.planOf(w)
}

func (p *predictor) planOf(w job.Work) plan {
	row := plan{Work: w, held: w.Held().Widened(p.scale.WideReferences)}
	row.fill = cache.Job{Shape: p.scale.Shape(w.Level.Storage), Level: w.Level.Storage, Settings: w.Settings, Query: w.API.SQL}
	if row.sent = row.held; row.held.OnHeap && (w.Level.Disk || row.copies() > 1) {
		row.sent = w.Serialized()
	}
	return row
}

func (p plan) copies() int64 { return int64(p.fill.Copies()) }

func (p *predictor) rows(ctx context.Context, works []job.Work) ([]report.CacheRow, error) {
	var plans []plan
	var forms []measure.Form
	for _, w := range works {
		row := p.plan(w)
		plans, forms = append(plans, row), append(forms, row.held, row.sent)
	}
	measured, err := p.set.measure(ctx, p.data, forms)
	rows := make([]report.CacheRow, len(plans))
	for i := 0; i < len(plans) && err == nil; i++ {
		rows[i], err = p.row(ctx, plans[i], measured[2*i], measured[2*i+1])
	}
	return rows, err
}

func (p *predictor) row(ctx context.Context, plan plan, held, sent *sizes) (report.CacheRow, error) {
	level := plan.Level
	row := report.CacheRow{ID: plan.Own().ID, Title: plan.Own().Title, Form: plan.Holding(), Level: level.Name, StorageLevel: level.Description()}
	row.Blocks = []report.Block{}
	if refusal := cmp.Or(held.err, sent.err); refusal != nil {
		row.Error = refusal.Error()
	}
	if row.Error != "" {
		return row, nil
	}

	var brimful bool
	row.Placement, brimful = plan.fill.Place(p.pair(held, sent))
	row.Bytes = held.bytes * plan.copies()
	if row.Basis, row.Notes = qualify(plan, held, &row.Placement); brimful {
		row.Basis = report.Estimated
		row.Notes.Add(report.Approximate, "Memory is so full that the code of the query's later stages pushes blocks out, so which ones stay is an estimate.")
	}
	if level.Memory && !plan.fill.Exact() {
		p.addRange(plan, held, sent, &row)
	}
	if held.margin != nil {
		row.Projection = projectionOf(plan, held, row.FirstShortage)
	}
	if plan.after != nil {
		p.mindShuffle(plan, held, &row)
	} else if level.Memory {
		row.MostRows = mostRows(plan, held, row.Fits)
	}
	if !level.Memory {
		return row, nil
	}
	return row, p.sizeMemory(ctx, plan, &row)
}

func (p *predictor) pair(held, sent *sizes) []cache.Partition {
	if p.partitions == nil {
		p.partitions = make([]cache.Partition, len(held.profiles))
	}
	for i, profile := range held.profiles {
		p.partitions[i] = cache.Partition{Profile: profile, DiskBytes: sent.profiles[i].Bytes}
	}
	return p.partitions
}

func projectionOf(plan plan, s *sizes, shortage *int) *report.Projection {
	count, m := len(s.profiles), s.margin
	shortageAt := func(factor float64) int {
		var block *cache.Profile
		return sort.Search(count, func(i int) bool {
			if mean := meanOfFirst(m.groups, int64(i)+1); block == nil || block.Records != mean {
				block = s.curve.scaled(factor).profile(mean)
			}
			return !plan.Level.Memory || !plan.holdsAlike(block, i+1)
		})
	}
	bytes := float64(s.bytes * plan.copies())
	r := &report.Projection{LowBytes: int64(bytes * m.low), HighBytes: int64(math.Ceil(bytes * m.high)), CannotTell: m.doubts != nil, Doubts: m.doubts}
	r.PerBlock, r.PerRecord = s.curve.slope()
	earliest, latest, expected := shortageAt(m.high), shortageAt(m.low), *cmp.Or(shortage, &count)
	if earliest < count {
		earliest = shortageAt(m.high * m.crowding)
	}
	if earliest = min(earliest, expected); earliest < count {
		r.Earliest = &earliest
	}
	if latest = max(latest, expected); latest < count {
		r.Latest = &latest
	}
	return r
}
