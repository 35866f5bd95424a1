package forecast

import "testing"

// GatherIn gives the reducers of a shuffle so little memory, for one test.
func GatherIn(t *testing.T, budget int) {
	was := gatherBudget
	gatherBudget = budget
	t.Cleanup(func() { gatherBudget = was })
}
