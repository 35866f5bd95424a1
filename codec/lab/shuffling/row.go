package shuffling

import (
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/report"
)

// sensibleBytes is a partition's size before compression, as Spark SQL's reader aims for too.
const sensibleBytes = 128 << 20

// judge makes a row of a plan's outcome.
type judge struct {
	plan *shuffle.Plan
	*outcome
	answer *report.Shuffle
	cores  int
}

func (j judge) row() report.ShuffleRow {
	own := shuffle.Own(j.plan.Work.Job)
	row := report.ShuffleRow{ID: own.ID, Title: own.Title, Form: formOf(j.plan), Keys: []report.FrequentKey{}, Reducers: []report.Load{}}
	if j.err != nil {
		row.Error = j.err.Error()
		return row
	}
	all := sum(j.reducers)
	for _, reducer := range j.reducers {
		row.Reducers = append(row.Reducers, reducer.Load)
	}
	row.Writer, row.Load, row.RawBytes = string(j.plan.Writer), all.Load, all.raw
	row.Blocks, row.LargestBlock, row.Keys, row.NullKeys = j.blocks, j.largestBlock, append(row.Keys, j.keys...), j.nullKeys
	row.Largest, row.Median = largestOf(j.reducers), medianOf(row.Reducers)
	row.Skewed, row.SensibleReducers = isSkewed(&row), j.sensibleReducers(all.raw)
	row.HeaderBytes, row.LostCompression = j.smallBlocks(all)
	if row.Projection = j.projection; j.projection == nil {
		for _, task := range j.tasks {
			row.TaskBytes = append(row.TaskBytes, task.Bytes)
		}
	}
	j.qualify(&row)
	j.warn(&row)
	return row
}

func largestOf(loads []load) (largest int) {
	for i, l := range loads {
		if l.Bytes > loads[largest].Bytes {
			largest = i
		}
	}
	return largest
}

// medianOf takes the lower of two, so that one reducer of two can stand out.
func medianOf(loads []report.Load) report.Load {
	records, bytes := make([]uint64, len(loads)), make([]uint64, len(loads))
	for i, l := range loads {
		records[i], bytes[i] = uint64(l.Records), uint64(l.Bytes)
	}
	slices.Sort(records)
	slices.Sort(bytes)
	middle := (len(loads) - 1) / 2
	return report.Load{Records: int64(records[middle]), Bytes: int64(bytes[middle])}
}

// isSkewed reports whether the largest reducer gets some times the median's load, and more than
// chance gives one among few records.
func isSkewed(r *report.ShuffleRow) bool {
	const times, deviations, largeRecords = 3, 6, 1 << 20
	largest, mean := r.Reducers[r.Largest], float64(r.Records)/float64(len(r.Reducers))
	return (largest.Bytes >= times*r.Median.Bytes || largest.Records >= times*r.Median.Records) &&
		(float64(largest.Records) > mean+deviations*(math.Sqrt(mean)+1) || largest.Bytes > largeRecords)
}

// sensibleReducers gives each core the same number of partitions.
func (j judge) sensibleReducers(raw int64) int {
	cores := int64(j.cores)
	waves := max((raw+cores*sensibleBytes-1)/(cores*sensibleBytes), 1)
	return int(min(waves*cores, experiment.MaxReducers))
}

// smallBlocks estimates what one block for each task would save. It writes some records so, and
// scales their compression up.
func (j judge) smallBlocks(all load) (headers, lost int64) {
	const footprint = 64 << 10
	tasks := min(int64(j.answer.Tasks), j.blocks)
	if j.blocks == tasks {
		return 0, 0
	}
	some := j.plan.Work.Data.Sample.Draw(footprint).Slice(0, int((j.rows+tasks-1)/tasks))
	split, unsplit := newScale(j.plan.OneBlock()), newScale(j.plan.Unsplit()).weigh(some.Batches)
	header := split.header(some)
	ratio := float64(unsplit.Bytes-header.Bytes) / float64(max(unsplit.raw-header.raw, 1))
	// A cut adds less than a header where the stream repeats its own now and then, as Java's does.
	if parts := some.Split(int(int64(some.Records) * j.blocks / all.Records)); len(parts) > 1 {
		header.raw = (split.inBlocks(parts).raw - split.weigh(some.Batches).raw) / int64(len(parts)-1)
	}
	saved := max(all.Bytes-tasks*header.Bytes-int64(ratio*float64(all.raw-j.blocks*header.raw)), 0)
	if headers = min((j.blocks-tasks)*header.Bytes, all.Bytes); j.plan.Form.Compression == "" {
		return min(headers, saved), 0
	}
	// Equal keys in one block may compress so much better that nothing is lost.
	return headers, max(saved-headers, 0)
}
