package forecast

import (
	"cmp"
	"context"
	"math"
	"sort"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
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
	shape cache.Shape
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
	row := plan{Work: w, shape: p.scale.Shape(w.Level.Storage), held: w.Held().Widened(p.scale.WideReferences)}
	if row.sent = row.held; row.held.OnHeap && (w.Level.Disk || row.copies() > 1) {
		row.sent = w.Serialized()
	}
	return row
}

// hasLaterStage reports whether the action that fills the cache goes on, as even a Dataset's count
// does. That stage's code is broadcast, and pushes a block out of a store that is full to the brim.
func (p plan) hasLaterStage() bool { return p.API.SQL && !p.Level.OffHeap }

// holds reports whether so many blocks like this one surely end in memory.
func (p plan) holds(block *cache.Profile, count int) bool {
	need := p.shape.NeedAlike(p.Level.Storage, block, count)
	if each := int64((count + p.shape.Executors - 1) / p.shape.Executors); p.hasLaterStage() {
		need = max(need, each*p.copies()*block.Bytes+p.Settings.UnrollThreshold)
	}
	return need <= p.shape.Limit
}

func (p plan) copies() int64 { return int64(min(p.Level.Copies, p.shape.Executors)) }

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
	row.Placement, brimful = p.place(plan, held, sent)
	row.Bytes = held.bytes * plan.copies()
	if row.Basis, row.Notes = qualify(plan, held, &row.Placement); brimful {
		row.Basis = report.Estimated
		row.Notes.Add(report.Approximate, "Memory is so full that the code of the query's later stages pushes blocks out, so which ones stay is an estimate.")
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

func (p *predictor) place(plan plan, held, sent *sizes) (placement report.Placement, brimful bool) {
	cluster := cache.NewCluster(plan.shape, plan.Settings)
	if !plan.Level.OffHeap {
		cluster.Broadcast(cache.TextFileBroadcast)
	}
	rdd := cluster.Persist(plan.Level.Storage, p.pair(held, sent))
	if plan.hasLaterStage() {
		return cluster.RunQuery(rdd)
	}
	cluster.Run(rdd)
	return rdd.Placement(), false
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

// sizeMemory finds the least memory that holds every block, and the least that keeps them through
// a shuffle. It minds that objects grow in a heap so large that references take 8 bytes.
func (p *predictor) sizeMemory(ctx context.Context, plan plan, row *report.CacheRow) error {
	var pool cache.Pool = p.scale.Heap
	smallest, protected := &row.SmallestHeap, &row.ProtectedHeap
	if plan.Level.OffHeap {
		pool, smallest, protected = cache.OffHeap{}, &row.SmallestOffHeap, &row.ProtectedOffHeap
	}
	var least, safe int64
	for _, wide := range []bool{false, true} {
		measured, err := p.set.measure(ctx, p.data, []measure.Form{plan.held.Widened(wide)})
		if err != nil {
			return err
		}
		need := plan.shape.Need(plan.Level.Storage, p.pair(measured[0], measured[0]))
		if plan.hasLaterStage() {
			need.KeepRoomFor(cache.JobBroadcast, plan.Settings)
		}
		if p.scale.Heap.WideReferences(least) == wide {
			least = max(least, need.Least(pool))
		}
		if safe = max(safe, need.Protected(pool, plan.Settings)); !plan.held.OnHeap || !p.scale.Heap.WideReferences(max(least, safe)) {
			break
		}
	}
	*smallest, *protected = sizeText(least), sizeText(safe)
	return nil
}

func sizeText(size int64) string {
	if size == 0 || size >= cache.MaxStorage {
		return ""
	}
	return conf.SizeText(size)
}

// mostRows finds the most rows that fit, spread evenly over as many partitions.
func mostRows(plan plan, s *sizes, fits bool) int64 {
	count := len(s.profiles)
	_, perRecord := s.curve.slope()
	ceiling := min(2*float64(plan.shape.Limit)/perRecord+1, float64(experiment.MaxRows/int64(count)))
	perBlock := sort.Search(int(ceiling), func(n int) bool {
		return !plan.holds(s.curve.profile(int64(n)+1), count)
	})
	// Real partitions are not quite even, and the row's own outcome is the better witness.
	if fits {
		return max(int64(perBlock)*int64(count), s.records)
	}
	return min(int64(perBlock)*int64(count), s.records-1)
}

func projectionOf(plan plan, s *sizes, shortage *int) *report.Projection {
	count, m := len(s.profiles), s.margin
	shortageAt := func(factor float64) int {
		var block *cache.Profile
		return sort.Search(count, func(i int) bool {
			if mean := meanOfFirst(m.groups, int64(i)+1); block == nil || block.Records != mean {
				block = s.curve.scaled(factor).profile(mean)
			}
			return !plan.Level.Memory || !plan.holds(block, i+1)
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
