package runlog

import "slices"

// stage is the attempt at a stage that had the most tasks.
type stage struct {
	stageSubmitted
	action   string
	hasEnded bool
}

func (s stage) absorb(other stage) stage {
	if other.tasks > s.tasks {
		s.stageSubmitted = other.stageSubmitted
	}
	s.action, s.hasEnded = max(s.action, other.action), s.hasEnded || other.hasEnded
	return s
}

var (
	// partialActions stop once they have enough, or read only the partitions that they need.
	partialActions = []string{"take", "takeAsList", "takeAsync", "first", "head", "tail", "show", "showString", "isEmpty", "lookup", "toLocalIterator"}
	// wholeActions run every partition. Not so collect, which on a Dataset with a limit is a take.
	wholeActions = []string{"count", "reduce", "fold", "aggregate", "sum", "foreach", "foreachPartition"}
)

// isWhole reports whether it ran all its RDD's partitions. Whatever stops early starts with one task.
func (s stage) isWhole() bool {
	return s.shuffles || slices.Contains(wholeActions, s.action) && s.tasks > 0 || s.tasks > 1 && !slices.Contains(partialActions, s.action)
}

// partitionsOf finds how many partitions an RDD has, or returns 0. It has as many as named, at least.
// A text log gives only each stage's tasks and last RDD.
func (a *application) partitionsOf(rdd, named int) (partitions int) {
	for _, id := range slices.Concat(a.stagesOn[rdd], a.stagesOf[rdd]) {
		s := a.stages[id]
		// An RDD's ID is above its parent's, so with the next ID it is the cached RDD's own child.
		// Further down, a union or a coalesce may lie between: the blocks must bear the count out.
		follows := s.oneToOne && (s.rdd == rdd+1 || s.rdd > rdd && s.tasks == named && named > 1)
		if s.isWhole() && s.tasks >= named && (s.rdd == rdd || follows) {
			partitions = max(partitions, s.tasks)
		}
	}
	return partitions
}
