package cache

import (
	"math"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// knob is one number of the job, which can be typed or slid.
type knob struct {
	id, label string
	// input is the one that it sets. For one of Spark's settings, that is its key.
	input state.Input
	// term is its entry in the glossary.
	term string
	// pool is set for a number that matters only on the heap, or only off it.
	pool string
	// stops are the slider's values. A first one that is blank leaves the number unset.
	stops []string
	// size orders the values. It is 0 for text that is none.
	size func(text string) float64
	// get returns blank for a number that is unset, and usual what then stands in for it.
	get   func(e experiment.Experiment) string
	usual func(Found) string
	set   func(e *experiment.Experiment, text string) error
}

const onHeap, offHeap = "on", "off"

const reducers state.Input = "reducers"

// Found has what the engine made of the numbers that are unset.
type Found struct {
	Rows            int64
	Tasks, Reducers int
	// OfLog is set where a log's storage memory stands in for the heap.
	OfLog bool
}

var knobs = []knob{
	{
		id: "reducers", input: reducers, label: "Reducers", term: "reducer", stops: append([]string{""}, countStops(1, 100_000)...), size: countSize,
		get:   func(e experiment.Experiment) string { return countText(e.Shuffle.Reducers) },
		usual: func(f Found) string { return countText(f.Reducers) },
		set:   setReducers,
	},
	{
		id: "rows", input: state.Rows, label: "Rows", term: "rows", stops: append([]string{""}, countStops(1000, 1e12)...), size: countSize,
		get:   func(e experiment.Experiment) string { return countText(e.Cache.Rows) },
		usual: func(f Found) string { return countText(f.Rows) },
		set: setCount("rows", experiment.MaxRows, func(in *experiment.CacheInputs, n int64) {
			in.Rows, in.FileBytes = n, 0
		}),
	},
	{
		id: "file-size", input: state.FileSize, label: "or file size", term: "file size", stops: append([]string{""}, sizeStops(1<<20, 4<<40, 2)...), size: byteSize(1),
		get:   func(e experiment.Experiment) string { return sizeText(e.Cache.FileBytes) },
		usual: func(Found) string { return "" },
		set:   setFileSize,
	},
	{
		id: "partitions", input: "partitions", label: "Partitions", term: "partition", stops: append([]string{""}, countStops(1, 100_000)...), size: countSize,
		get:   func(e experiment.Experiment) string { return countText(e.Cache.Partitions) },
		usual: func(f Found) string { return countText(f.Tasks) },
		set:   setCount("partitions", experiment.MaxPartitions, func(in *experiment.CacheInputs, n int64) { in.Partitions = int(n) }),
	},
	{
		id: "heap", input: "heap", label: "Heap", term: "heap", pool: onHeap, stops: sizeStops(512<<20, 256<<30, 8), size: byteSize(1 << 20),
		get: func(e experiment.Experiment) string { return e.Cache.Heap },
		usual: func(f Found) string {
			if f.OfLog {
				return ""
			}
			return experiment.DefaultCacheInputs.Heap
		},
		set: func(e *experiment.Experiment, text string) error {
			e.Cache.Heap, e.Cache.StorageBytes = text, 0
			return nil
		},
	},
	{
		id: "off-heap", input: conf.OffHeapSize, label: "Off-heap size", term: conf.OffHeapSize, pool: offHeap, stops: append([]string{""}, sizeStops(64<<20, 256<<30, 4)...), size: byteSize(1),
		get:   func(e experiment.Experiment) string { return e.Conf[conf.OffHeapSize] },
		usual: func(Found) string { return "" },
		set: func(e *experiment.Experiment, text string) error {
			if e.Conf[conf.OffHeapEnabled], e.Conf[conf.OffHeapSize] = "true", text; text == "" {
				delete(e.Conf, conf.OffHeapEnabled)
				delete(e.Conf, conf.OffHeapSize)
			}
			return nil
		},
	},
	{
		id: "executors", input: "executors", label: "Executors", term: "executor", stops: countStops(1, 1000), size: countSize,
		get:   func(e experiment.Experiment) string { return countText(e.Cache.Executors) },
		usual: func(Found) string { return countText(experiment.DefaultCacheInputs.Executors) },
		set:   setCount("executors", experiment.MaxExecutors, func(in *experiment.CacheInputs, n int64) { in.Executors = int(n) }),
	},
	{
		id: "cores", input: "cores", label: "Cores each", term: "cores", stops: []string{"1", "2", "3", "4", "5", "6", "8", "12", "16", "24", "32", "48", "64"}, size: countSize,
		get:   func(e experiment.Experiment) string { return countText(e.Cache.Cores) },
		usual: func(Found) string { return countText(experiment.DefaultCacheInputs.Cores) },
		set:   setCount("cores", experiment.MaxCores, func(in *experiment.CacheInputs, n int64) { in.Cores = int(n) }),
	},
	{
		id: "fraction", input: conf.MemoryFraction, label: "Memory fraction", term: conf.MemoryFraction, pool: onHeap, stops: fractionStops(), size: fractionSize,
		get:   func(e experiment.Experiment) string { return e.Conf[conf.MemoryFraction] },
		usual: func(Found) string { return conf.Defaults()[conf.MemoryFraction] },
		set: func(e *experiment.Experiment, text string) error {
			if e.Conf[conf.MemoryFraction] = text; text == "" {
				delete(e.Conf, conf.MemoryFraction)
			}
			return nil
		},
	},
}

// ofTable has the label and the term of each knob that means something else for a table.
var ofTable = map[string][2]string{
	"rows":       {"Table’s rows", "table rows"},
	"file-size":  {"or table’s size", "table size"},
	"partitions": {"Least partitions", "least partitions"},
}

// nearest returns the stop that is closest to a value, by ratio.
func (k knob) nearest(text string) (stop int) {
	size, least := k.size(text), math.Inf(1)
	for i, candidate := range k.stops {
		if distance := math.Abs(math.Log(k.size(candidate) / size)); distance < least {
			stop, least = i, distance
		}
	}
	return stop
}

func setCount(name string, most int64, set func(*experiment.CacheInputs, int64)) func(*experiment.Experiment, string) error {
	return func(e *experiment.Experiment, text string) (err error) {
		var n int64
		if text != "" {
			n, err = experiment.ParseCount(name, text, most)
		}
		if err == nil {
			set(&e.Cache, n)
		}
		return err
	}
}

func setReducers(e *experiment.Experiment, text string) error {
	set := setCount("reducers", experiment.MaxReducers, func(_ *experiment.CacheInputs, n int64) { e.Shuffle.Reducers = int(n) })
	if err := set(e, text); err != nil {
		return experiment.Problemf(experiment.InShuffle, "%v", err)
	}
	return nil
}

func setFileSize(e *experiment.Experiment, text string) (err error) {
	var n int64
	if text != "" {
		n, err = experiment.ParseFileSize(text)
	}
	if err == nil {
		e.Cache.Rows, e.Cache.FileBytes = 0, n
	}
	return err
}

func countText[N int | int64](n N) string {
	if n == 0 {
		return ""
	}
	return words.Number(n)
}

func sizeText(n int64) string {
	if n == 0 {
		return ""
	}
	return conf.SizeText(n)
}

func countSize(text string) float64 {
	if text == "" {
		return 0
	}
	n, _ := experiment.ParseCount("", text, math.MaxInt64)
	return float64(n)
}

func byteSize(bareUnit int64) func(string) float64 {
	return func(text string) float64 {
		n, _ := conf.ParseSize(text, bareUnit)
		return float64(n)
	}
}

func fractionSize(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64)
	return x
}

// countStops returns round numbers, from one power of ten to another.
func countStops(from, to int64) (stops []string) {
	for decade := from; decade < to; decade *= 10 {
		for _, tenths := range []int64{10, 12, 15, 20, 30, 40, 50, 60, 80} {
			if decade*tenths%10 == 0 {
				stops = append(stops, countText(decade*tenths/10))
			}
		}
	}
	return append(stops, countText(to))
}

// sizeStops returns sizes from one power of two to another, in so many steps for each doubling.
func sizeStops(from, to, steps int64) (stops []string) {
	for power := from; power < to; power *= 2 {
		for step := range steps {
			stops = append(stops, sizeText(power+power*step/steps))
		}
	}
	return append(stops, sizeText(to))
}

func fractionStops() (stops []string) {
	for percent := 5; percent <= 100; percent += 5 {
		stops = append(stops, strconv.FormatFloat(float64(percent)/100, 'f', -1, 64))
	}
	return stops
}
