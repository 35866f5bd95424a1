// Package order sorts short lists. Package slices would add a few kB to the page's weight for
// each type of item, so it is kept for the sorts whose speed matters.
package order

import "sort"

// Sort is slices.SortStableFunc.
func Sort[T any](items []T, compare func(a, b T) int) {
	sort.SliceStable(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
}
