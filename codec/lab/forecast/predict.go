package forecast

import (
	"context"
	"slices"
	"sort"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// predictor runs a job on a data set, once for each row of the report.
type predictor struct {
	data *Data
	job  *job
	set  dataSet
	// partitions is scratch space.
	partitions []cache.Partition
}

// plan is one row: a level, and the forms that its blocks take.
type plan struct {
	id, title    string
	level        cache.Level
	memory, disk form
}

func (p *predictor) plan(c *Codec, level cache.Level) plan {
	serialized := form{codec: c}
	row := plan{id: c.ID, title: c.Title, level: level, memory: serialized}
	if !level.Serialized {
		row.memory = form{onHeap: true, compressedOops: p.job.compressedOops}
		if c.Dataset {
			row.memory.codec = c
		}
	}
	row.disk = row.memory
	if level.Disk {
		row.disk = serialized
	}
	return row
}

// objectsPlan is the job without serialization. What it spills is written by spiller, and is
// dropped if that is nil.
func (p *predictor) objectsPlan(spiller *Codec) plan {
	row := p.plan(&Codec{}, cache.MemoryOnly)
	if p.job.level.Disk && spiller != nil {
		row = p.plan(spiller, cache.MemoryAndDisk)
	}
	row.id, row.title = experiment.Objects, objectsTitle
	return row
}

func (p *predictor) rows(ctx context.Context) ([]experiment.CacheRow, error) {
	var plans []plan
	var forms []form
	for i := range p.data.Codecs {
		row := p.plan(&p.data.Codecs[i], p.job.level)
		plans, forms = append(plans, row), append(forms, row.memory, row.disk)
	}
	if p.job.level.Memory {
		forms = append(forms, p.objectsPlan(nil).memory)
	}
	// One pass measures all the forms; each row then finds its own in the memo.
	if _, err := p.set.measure(ctx, forms); err != nil {
		return nil, err
	}
	var rows []experiment.CacheRow
	var spiller *Codec
	for i, plan := range plans {
		row, err := p.row(ctx, plan)
		if err != nil {
			return nil, err
		}
		if c := &p.data.Codecs[i]; spiller == nil && row.Error == "" && !c.Dataset {
			spiller = c
		}
		rows = append(rows, row)
	}
	if !p.job.level.Memory {
		return rows, nil
	}
	objects, err := p.row(ctx, p.objectsPlan(spiller))
	return append(rows, objects), err
}

func (p *predictor) row(ctx context.Context, plan plan) (experiment.CacheRow, error) {
	row := experiment.CacheRow{ID: plan.id, Title: plan.title, Level: plan.level.Name, StorageLevel: plan.level.Description()}
	row.Blocks = []experiment.Block{}
	measured, err := p.set.measure(ctx, []form{plan.memory, plan.disk})
	if err != nil {
		return row, err
	}
	memory, disk := measured[0], measured[1]
	for _, s := range measured {
		if s.err != nil {
			row.Error = s.err.Error()
			return row, nil //nolint:nilerr // one codec's refusal belongs in its row
		}
	}
	cluster := cache.NewCluster(p.job.shape, p.data.Settings)
	cluster.Broadcast(cache.TextFileBroadcast)
	rdd := cluster.Persist(plan.level, p.pair(memory, disk))
	cluster.Run(rdd)

	row.Placement, row.Bytes = rdd.Placement(), memory.bytes
	row.Basis, row.Notes = p.basis(plan, memory), rowNotes(plan)
	if row.OnDisk > 0 && plan.memory.isObjects() && hasTransientObjects(p.data.Schema) {
		row.Basis = experiment.Estimated
		row.Notes = append(row.Notes, "Objects that are read back from disk lack their transient fields, so more blocks may return to memory than is shown.")
	}
	if memory.margin != nil {
		row.Projection = p.projection(plan.level, memory, row.FirstShortage)
	}
	if plan.level.Memory {
		row.MostRows = p.mostRows(plan.level, memory, row.Fits)
		row.SmallestHeap, err = p.smallestHeap(ctx, plan)
	}
	return row, err
}

func hasTransientObjects(s *schema.Schema) bool {
	return slices.ContainsFunc(s.Classes, func(c *schema.Class) bool {
		return slices.ContainsFunc(c.Fields, func(f *schema.Field) bool { return f.Transient && !f.Type.IsRaw() })
	})
}

func (p *predictor) pair(memory, disk *sizes) []cache.Partition {
	if p.partitions == nil {
		p.partitions = make([]cache.Partition, len(memory.profiles))
	}
	for i, profile := range memory.profiles {
		p.partitions[i] = cache.Partition{Profile: profile, DiskBytes: disk.profiles[i].Bytes}
	}
	return p.partitions
}

func (p *predictor) basis(plan plan, memory *sizes) experiment.Basis {
	switch {
	case !p.job.shape.Exact() || plan.disk.isDataset() || plan.disk.isCompressed(p.data.Settings):
		return experiment.Estimated
	case memory.margin != nil:
		return experiment.Projected
	default:
		return experiment.Exact
	}
}

// smallestHeap minds that objects grow from 32g up, where references take 8 bytes.
func (p *predictor) smallestHeap(ctx context.Context, plan plan) (string, error) {
	var heap int64
	for _, compressed := range []bool{true, false} {
		f := plan.memory
		f.compressedOops = compressed && f.onHeap
		measured, err := p.set.measure(ctx, []form{f})
		if err != nil {
			return "", err
		}
		need := p.job.shape.Need(plan.level, p.pair(measured[0], measured[0]))
		heap = max(heap, cache.HeapFor(min(need, maxBytes/1024), p.data.Settings))
		if !f.onHeap || cache.CompressedOops(heap) {
			break
		}
	}
	if heap > experiment.MaxHeap {
		return "", nil
	}
	return conf.SizeText(heap), nil
}

// mostRows finds the most rows that fit, spread evenly over as many partitions.
func (p *predictor) mostRows(level cache.Level, s *sizes, fits bool) int64 {
	count, shape := len(s.profiles), p.job.shape
	ceiling := min(float64(shape.Limit)/s.cost.perRecord+1, float64(experiment.MaxRows/int64(count)))
	perBlock := sort.Search(int(ceiling), func(n int) bool {
		return shape.NeedAlike(level, s.cost.profile(int64(n)+1), count) > shape.Limit
	})
	// Real partitions are not quite even, and the row's own outcome is the better witness.
	if fits {
		return max(int64(perBlock)*int64(count), s.records)
	}
	return min(int64(perBlock)*int64(count), s.records-1)
}

func (p *predictor) projection(level cache.Level, s *sizes, shortage *int) *experiment.Projection {
	count, shape := len(s.profiles), p.job.shape
	end := func(factor, crowding float64) (bytes int64, shortage int) {
		scaled := s.cost
		scaled.perRecord *= factor * crowding
		block := scaled.profile(s.profiles[0].Records)
		shortage = sort.Search(count, func(i int) bool { return !level.Memory || shape.NeedAlike(level, block, i+1) > shape.Limit })
		return s.bytes + int64(s.cost.perRecord*float64(s.records)*(factor-1)), shortage
	}
	r := &experiment.Projection{PerBlock: s.cost.perBlock, PerRecord: s.cost.perRecord}
	var earliest, latest int
	r.LowBytes, latest = end(s.margin.low, 1)
	if r.HighBytes, earliest = end(s.margin.high, 1); earliest < count {
		_, earliest = end(s.margin.high, s.margin.crowding)
	}
	expected := count
	if shortage != nil {
		expected = *shortage
	}
	if earliest = min(earliest, expected); earliest < count {
		r.Earliest = &earliest
	}
	if latest = max(latest, expected); latest < count {
		r.Latest = &latest
	}
	return r
}
