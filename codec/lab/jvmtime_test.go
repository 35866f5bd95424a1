package lab

import (
	"math"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func TestWhatASerializerDoesIsCounted(t *testing.T) {
	e := experiment.Experiment{
		Types:   "case class R(id: Int, name: String, town: String, tags: java.util.Set[String], @transient at: java.time.Instant)",
		Records: `{"id": 1, "name": "Ann", "town": "Köln", "tags": ["ab", "cde"], "at": "2020-01-01T00:00:00Z"}`,
	}
	w := mustOpen(t, e).work
	shape := map[wire.Operation]float64{wire.Records: 1, wire.Fields: 4, wire.HashedItems: 2, wire.Times: 0, wire.Strings: 4, wire.ASCIIBytes: 11, wire.WideBytes: 2}
	for id, want := range map[string]map[wire.Operation]float64{
		// Java describes both classes again after every hundredth record.
		api.Java:           {wire.Objects: 2, wire.Descriptors: 0.02, wire.DescribedFields: 0.04, wire.WriteObjectCalls: 1},
		api.Kryo:           {wire.ClassNames: 2, wire.ClassNameBytes: float64(len("R" + "java.util.HashSet")), wire.ClassLookups: 2, wire.TrackedObjects: 6},
		api.KryoRegistered: {wire.ClassNames: 0, wire.ClassLookups: 4, wire.TrackedObjects: 6},
	} {
		f, _ := job.Format(id)
		got, _ := jvmtime.Count(f, w.Block(f), w.Data.Sample)
		for _, counts := range []map[wire.Operation]float64{shape, want} {
			for op, count := range counts {
				if got[op] != count {
					t.Errorf("%s does operation %d %g times a record, want %g", id, op, got[op], count)
				}
			}
		}
	}
}

func TestOnlyFittedFormatsAndMethodsHaveSparksTime(t *testing.T) {
	e := userInfos(2000)
	e.Codecs, e.Conf = []string{api.KryoRegistered, api.Columnar, "avro"}, map[string]string{conf.ZstdLevel: "9"}
	l := mustOpen(t, e)
	sizes := mustSizes(t, l)
	if kryo := sizes.Codecs[0]; kryo.EncodeToJava <= 0 || kryo.EncodeToJava > 0.9 || kryo.DecodeToJava <= 0 || kryo.DecodeToJava > 0.9 {
		t.Errorf("registered Kryo, which Spark runs faster than Java, has %+v", kryo)
	}
	grid, err := l.Compression(t.Context(), false)
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range grid.Rows {
		if row.Cells[0].JVMTime != sizes.Codecs[i].JVMTime {
			t.Errorf("%s: the grid has %v, and Sizes %v", row.ID, row.Cells[0].JVMTime, sizes.Codecs[i].JVMTime)
		}
		for j, cell := range row.Cells {
			fitted := i == 0 && grid.Methods[j] != "zstd" && grid.Methods[j] != "gzip"
			if fitted != (cell.JVMEncode > 0) || fitted && j > 0 && cell.JVMEncode <= row.Cells[0].JVMEncode {
				t.Errorf("%s with %s has %v", row.ID, grid.Methods[j], cell.JVMTime)
			}
		}
	}
	e.Codecs = e.Codecs[1:]
	if timing := mustSizes(t, mustOpen(t, e)).JVMTiming; timing != nil {
		t.Errorf("without a serializer: %+v", timing)
	}
}

func TestAdviceCostsTheTimeThatSizesGiveForTheWholeDataSet(t *testing.T) {
	const rows = 5_000_000
	for _, level := range []string{"MEMORY_ONLY", "MEMORY_ONLY_SER"} {
		e := userInfos(2000)
		e.Cache = experiment.CacheInputs{Level: level, Rows: rows}
		own := func(e experiment.Experiment) (time report.JVMTime) {
			l := mustOpen(t, e)
			for _, row := range mustSizes(t, l).Codecs {
				if row.ID == l.work.Own().ID && l.work.Level.Serialized {
					time = row.JVMTime
				}
			}
			return time
		}
		was, priced := own(e), 0
		for _, change := range mustAdvise(t, e).Changes {
			change.Apply.Records = e.Records
			if isDataset := mustOpen(t, change.Apply).work.API.SQL; isDataset != (change.CPU == nil) {
				t.Errorf("%s from %s has the CPU cost %+v", change.ID, level, change.CPU)
			} else if !isDataset {
				then, cpu := own(change.Apply), change.CPU
				if priced++; math.Abs(cpu.WriteSeconds-(then.JVMEncode-was.JVMEncode)*rows/1e9)+math.Abs(cpu.ReadSeconds-(then.JVMDecode-was.JVMDecode)*rows/1e9) > 1e-6 {
					t.Errorf("%s from %s costs %+v, and a record goes from %v to %v", change.ID, level, cpu, was, then)
				}
				wantText(t, cpu.Text, "5,000,000 records", "each pass")
			}
		}
		if priced < 2 {
			t.Errorf("from %s, only %d changes have a CPU cost", level, priced)
		}
	}
}

func TestShuffleAdviceHasACPUCost(t *testing.T) {
	e := userInfos(2000)
	e.Shuffle.Key = []string{"id"}
	advice, err := mustOpen(t, e).AdviseShuffle(t.Context())
	if err != nil || len(advice.Changes) == 0 {
		t.Fatal(err, advice.Changes)
	}
	for _, change := range advice.Changes {
		if change.CPU == nil || change.ID == "register" && change.CPU.ReadSeconds >= 0 {
			t.Errorf("%s: %+v", change.ID, change.CPU)
		}
	}
}

func TestTheProgramTimesEachSerializerOfAnRDD(t *testing.T) {
	for id, want := range map[string]int{api.RDD.ID: 3, api.Dataset.ID: 0} {
		e := userInfos(10)
		e.API = id
		program, err := mustOpen(t, e).Export(t.Context(), "program")
		if got := strings.Count(string(program.Content), ",org.apache.spark.serializer."); err != nil || got != want {
			t.Errorf("%s: it times %d serializers, want %d; %v", id, got, want, err)
		}
	}
}
