package lab

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

const parcelColumns = "id BIGINT, `a.b` STRING, `to``x` STRUCT<city: STRING, `z\"p`: BIGINT>, size STRUCT<w: BIGINT, h: BIGINT>, code STRING, wait STRING"

func parcels(rng *rand.Rand, rows int) string {
	var records strings.Builder
	for i := range rows {
		to := fmt.Sprintf(`{"city":"c%d","z\"p":%d}`, rng.IntN(3), rng.IntN(50))
		if rng.IntN(10) == 0 {
			to = "null"
		}
		fmt.Fprintf(&records, `{"id":%d,"a.b":"%032x","to`+"`"+`x":%s,"size":{"w":%d,"h":%d},"code":"%d","wait":"%024x"}`+"\n", i*977%1000*1000, rng.Uint64(), to, rng.IntN(9), rng.IntN(9), 1+rng.IntN(1e5), rng.Uint64())
	}
	return records.String()
}

func TestEachPromiseOfASelectionIsThePredictionForIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 1))
	offered, outcomes := map[string]int{}, map[bool]int{}
	for _, a := range []*api.API{api.Dataset, api.PySpark} {
		for range 5 {
			level := a.Levels[rng.IntN(len(a.Levels))]
			storage := 30_000 + rng.Int64N(90_000)
			e := experiment.Experiment{
				Records: parcels(rng, 400+rng.IntN(400)), API: a.ID, Spark: conf.Versions[rng.IntN(2)], Types: []string{parcelColumns, ""}[rng.IntN(2)],
				Dropped: []string{"a.b"}[:rng.IntN(2)], Flattened: []string{"size"}[:rng.IntN(2)],
				Conf:  map[string]string{conf.UnrollThreshold: "1024", conf.OffHeapSize: fmt.Sprint(storage)},
				Cache: experiment.CacheInputs{Level: level.Name, StorageBytes: storage, Rows: rng.Int64N(2) * 1500, Partitions: rng.IntN(4), Executors: 2},
			}
			t.Run(a.ID+" "+level.Name, func(t *testing.T) {
				for id, change := range advise(t, e) {
					offered[id]++
					outcomes[*change.Fits]++
					if len(e.Dropped)+len(e.Flattened) > 0 && change.Code != "" && !strings.Contains(change.Code, "selected = ") {
						t.Errorf("%s leaves out the job's own selection:\n%s", id, change.Code)
					}
				}
			})
		}
	}
	if min(offered["drop"], offered["drop-2"], offered["flatten"], offered["narrow"], outcomes[true], outcomes[false]) < 2 {
		t.Errorf("too few of some kind for this to be a test: %v, %v", offered, outcomes)
	}
}

func TestSelectionsAreWrittenWithTheNamesInTheFiles(t *testing.T) {
	for _, types := range []string{parcelColumns, ""} {
		e := experiment.Experiment{Records: parcels(rand.New(rand.NewPCG(1, 1)), 2000), Types: types, API: api.Dataset.ID}
		wantText(t, advise(t, e)["flatten"].Code, "val selected = df.select(\n  df(\"`id`\"),\n  df(\"`a.b`\"),\n",
			"df(\"`to``x`\").getField(\"z\\\"p\").alias(\"to`x_z\\\"p\")", "df(\"`wait`\"))\n", "selected.persist(")
		e.API, e.Dropped = api.PySpark.ID, []string{"a.b"}
		wantText(t, advise(t, e)["drop"].Code, "selected = (df.drop(\"a.b\", \"to`x\"))\n")
	}
}

func TestAChangeThatSavesNextToNothingIsNotAdvised(t *testing.T) {
	// Small steps take a byte each in either type, so only a batch's first value narrows.
	for step, advised := range map[int]bool{1: false, 1000: true} {
		var records strings.Builder
		for i := range 2000 {
			fmt.Fprintf(&records, "%d,note %d\n", i%1000*step, i)
		}
		e := experiment.Experiment{Records: records.String(), Types: "id BIGINT, note STRING", API: api.Dataset.ID}
		if change, found := advise(t, e)["narrow"]; found != advised {
			t.Errorf("steps of %d: advised is %v, at %.2f%%", step, found, change.Percent)
		}
	}
}

func TestDroppingIsNeverTheBestChange(t *testing.T) {
	e := experiment.Experiment{Records: parcels(rand.New(rand.NewPCG(1, 1)), 2000), Types: parcelColumns, Flattened: []string{"to`x", "size"}, Dropped: []string{"code", "wait"}}
	advice := mustAdvise(t, e)
	best, drop := advice.Changes[0], advice.Changes[len(advice.Changes)-1]
	if drop.Saves <= best.Saves {
		t.Fatalf("dropping saves only %d bytes, against %d", drop.Saves, best.Saves)
	}
	wantText(t, advice.Lead+drop.Cost, fmt.Sprintf("saves %.0f%%", best.Percent), "loses the values of a.b")
	e.Cache, e.Conf = experiment.CacheInputs{Rows: 1e6, StorageBytes: 10e6, Partitions: 100}, map[string]string{conf.UnrollThreshold: "1024"}
	wantText(t, mustAdvise(t, e).Text, "No change that keeps every column makes", "If the job does not use a.b, dropping would also make it fit.")
}

func TestExportsAreOfTheSelectedColumns(t *testing.T) {
	l := mustOpen(t, experiment.Experiment{Records: parcels(rand.New(rand.NewPCG(1, 1)), 3), Types: parcelColumns, Flattened: []string{"size"}, Dropped: []string{"wait"}})
	for id, want := range map[string]string{"program": "size_w", "markdown": "Dropped: wait\n\nFlattened: size\n", "json": `"flattened": [`} {
		file, err := l.Export(t.Context(), id)
		if wantText(t, string(file.Content), want); err != nil || id == "program" && strings.Contains(string(file.Content), "`wait`") {
			t.Errorf("%s (%v): %s", id, err, file.Content)
		}
	}
}
