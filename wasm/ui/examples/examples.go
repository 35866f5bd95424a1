// Package examples has the experiments of the Examples menu. Their records are made up.
package examples

import (
	_ "embed" // For the files in data.

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/later"
)

// Example is one entry of the menu.
type Example struct {
	ID, Title, About string
	// Make returns the experiment, but for its title.
	Make func() experiment.Experiment
	// File names the asset that has the records, unless the experiment does.
	File string
}

// All lists the examples. The page opens on the first.
var All = []Example{
	{"userinfo", "UserInfo", "A flat Scala class, on which unregistered Kryo loses to Java.", from(userInfoRecords, userInfoTypes), ""},
	{"qualify", "Qualify", "A Java class of three fields.", from(qualifyRecords, qualifyTypes), ""},
	{"order", "Nested order", "An array, an Option and a Map bring in hidden classes.", from(orderRecords, orderTypes), ""},
	{"events", "Sealed trait", "A hierarchy of events, inside a generic class.", from(eventRecords, eventTypes), ""},
	{"dataframe", "DataFrame", "Starts from printSchema(), and caches in columns.", from(tripRecords, tripTypes), ""},
	{"parquet", "Parquet table", "Why a small table is large once cached, column by column.", onCache, later.Table},
	Benchmark,
}

var (
	//go:embed data/userinfo.tsv
	userInfoRecords string
	//go:embed data/userinfo.scala
	userInfoTypes string
	//go:embed data/qualify.csv
	qualifyRecords string
	//go:embed data/Qualify.java
	qualifyTypes string
	//go:embed data/order.jsonl
	orderRecords string
	//go:embed data/order.scala
	orderTypes string
	//go:embed data/events.jsonl
	eventRecords string
	//go:embed data/events.scala
	eventTypes string
	//go:embed data/trips.csv
	tripRecords string
	//go:embed data/trips.txt
	tripTypes string
)

func from(records, types string) func() experiment.Experiment {
	return func() experiment.Experiment { return experiment.Experiment{Records: records, Types: types} }
}

func onCache() experiment.Experiment {
	return experiment.Experiment{View: experiment.View{Tab: "cache"}}
}

// Experiment returns the example's experiment.
func (x Example) Experiment() experiment.Experiment {
	e := x.Make()
	e.Title = x.Title
	return e
}

// Experiments returns that of each example.
func Experiments() (all []experiment.Experiment) {
	for _, x := range All {
		all = append(all, x.Experiment())
	}
	return all
}
