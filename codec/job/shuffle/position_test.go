package shuffle

import "testing"

// The positions are the JVM's own new Random(byteswap32(task)).nextInt(100).
func TestAnEarlierRDDStartsItsRoundRobinByJavasRandom(t *testing.T) {
	route := Route{Reducers: 100, javaRandom: true}
	for task, want := range map[int]int32{0: 60, 1: 12, 2: 91, 77: 0} {
		if got := route.firstPosition(task); got != want {
			t.Errorf("task %d: got %d, want %d", task, got, want)
		}
	}
}
