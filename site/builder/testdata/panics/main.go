// Command panics makes Go's runtime walk its stack in each way that it can.
package main

import (
	"fmt"
	"runtime"
)

// descend grows the stack, and collects garbage while only its frames hold the numbers.
func descend(depth int) int {
	if depth == 0 {
		runtime.GC()
		return 0
	}
	held := make([]int, depth%50+10)
	held[0] = depth
	return descend(depth-1) + held[0]
}

//go:noinline
func overrun(list []int) int { return list[len(list)] }

func recovered() (fault any) {
	defer func() { fault = recover() }()
	return overrun(nil)
}

func tooDeep(fault *any) { *fault = recover() }

// helper is inlined into the wrapper that defer makes for it.
func helper(fault *any) { tooDeep(fault) }

func unrecovered() (inner, outer any) {
	defer func() { outer = recover() }()
	defer helper(&inner)
	panic("passed on")
}

func main() {
	fmt.Println("sum:", descend(10_000))
	fmt.Println("recovered:", recovered())
	fmt.Println(unrecovered())
	overrun([]int{1})
}
