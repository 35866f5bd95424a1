package shuffling

import "testing"

// LimitBlocks gives the open blocks so much memory, until the test ends.
func LimitBlocks(t *testing.T, bytes int) {
	all, least := blockBudget, leastBlockBudget
	blockBudget, leastBlockBudget = bytes, bytes
	t.Cleanup(func() { blockBudget, leastBlockBudget = all, least })
}
