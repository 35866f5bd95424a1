package examples

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

// Benchmark is a job of 2016, which gave neither its heap nor its data. The heap is the one at
// which Java serialization first runs short at the published task.
var Benchmark = Example{
	"benchmark", "2016 benchmark", "42.9 million rows meet a cache that is too small.",
	func() experiment.Experiment {
		return experiment.Experiment{
			Records: userinfo.Rows(5000), Types: userinfo.Types,
			Cache: benchmarkJob, View: experiment.View{Tab: "cache"},
		}
	},
	"",
}

var benchmarkJob = experiment.CacheInputs{Rows: userinfo.BenchmarkRows, Partitions: 122, Heap: "1236m", Level: "MEMORY_AND_DISK_SER"}

// Reference is what was reported elsewhere of an example's job, to set beside its first shortages.
type Reference struct {
	Title, Caption string
	Columns        []string
	// Rows has a codec's ID, and then a figure for each column.
	Rows [][]string
}

// The last column is the first shortage of Spark 4.1.2 on one thread, as in testdata/cache/full-size.
var published = Reference{
	Title: "Beside the 2016 benchmark",
	Caption: "The task of the first shortage. The benchmark ran on all cores, and gave neither its heap nor its data. These rows are " +
		"made up, and the heap of 1236m is chosen to give Java's 47. The order holds; the other two figures do not.",
	Columns: []string{"Published run time", "Published", "Spark 4.1.2 at 1236m"},
	Rows:    [][]string{{api.Java, "151 s", "47", "47"}, {api.Kryo, "166 s", "15", "30"}, {api.KryoRegistered, "134 s", "never", "67"}},
}

// ReferenceFor returns that of the example whose data e caches, in whatever memory, or nil.
func ReferenceFor(e experiment.Experiment) *Reference {
	if e.Types == userinfo.Types && e.Cache.Rows == benchmarkJob.Rows && e.Cache.Partitions == benchmarkJob.Partitions {
		return &published
	}
	return nil
}
