package route

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

const kryo = "org.apache.spark.serializer.KryoSerializer"

var (
	stageLead = report.Lead{Kind: report.ShuffleLead, ID: 3}
	stageJob  = report.RealJob{
		Spark: "3.5.5", Whole: true, Rows: userinfo.BenchmarkRows, Partitions: 122, Reducers: 7, Executors: 20,
		Settings: []conf.Setting{{Key: conf.Serializer, Value: kryo}, {Key: conf.ClassesToRegister, Value: "shop.Order"}, {Key: conf.CompressionCodec, Value: "zstd"}},
	}
)

func eventLog(name string) *state.File {
	f := state.NewText(name, `{"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{"spark.db.password":"secret"}}`, false)
	f.Private = true
	return f
}

func benchmark() experiment.Experiment {
	return examples.All[slices.IndexFunc(examples.All, func(x examples.Example) bool { return x.ID == "benchmark" })].Experiment()
}

// takenTab has taken a stage over the benchmark, whose rows and partitions are the same by chance.
func takenTab() *tab {
	page := newTab(newShelf(), "")
	page.app.OpenExample(benchmark(), nil)
	page.app.Attach(state.Log, eventLog("app-1"), state.Chosen)
	page.app.TakeRun(stageLead, stageJob, nil)
	page.settle()
	return page
}

func (t *tab) typeSettings(text string) experiment.Experiment {
	t.app.TypeSettings(state.Typing{Text: text, Inserted: true})
	t.settle()
	return t.app.Experiment()
}

func (t *tab) stored() (all string) {
	for _, d := range t.store.drafts {
		all += d.label + d.settings
		for _, f := range d.parts {
			if f != nil {
				all += f.Text
			}
		}
	}
	return all + fmt.Sprint(t.history)
}

func TestATakenJobOutlastsItsSampleItsClassAndAReload(t *testing.T) {
	page := takenTab()
	if w := page.app.Work(); w.HasSample() || w.Experiment.View.Tab != "shuffle" {
		t.Errorf("the example's records pass for a sample, or the view is %q", w.Experiment.View.Tab)
	}
	for _, step := range []func(){
		func() { page.paste(priced) }, func() { page.paste("7,a\n8,b\n") }, func() { page.typeTypes("package shop\ncase class Order(n: Int, s: String)") }, page.reload,
	} {
		step()
		w, want := page.app.Work(), experiment.CacheInputs{Rows: userinfo.BenchmarkRows, Partitions: 122, Executors: 20}
		if e := w.Experiment; e.Cache != want || e.Shuffle.Reducers != 7 || !slices.Equal(e.Register, []string{"shop.Order"}) || e.Spark != conf.Spark35 {
			t.Fatalf("the job is %+v", e)
		}
		if asked := page.questions(); w.Run == nil || page.app.Strayed() || !w.HasSample() || asked != nil {
			t.Fatalf("the run is %+v, and the page asks %q", w.Run, asked)
		}
	}
	if !page.app.Work().Log.Gone() || strings.Contains(page.stored(), "secret") {
		t.Error("the event log was stored")
	}
	if page.app.Attach(state.Log, eventLog("app-1"), state.Chosen); page.app.Work().Run == nil {
		t.Error("the run went when its own log was opened again")
	}
}

func TestARunStandsOnlyBesideItsOwnWork(t *testing.T) {
	link, _ := experiment.Experiment{Records: "1,sent\n"}.Link()
	for name, leave := range map[string]func(*tab){
		"an example":  func(page *tab) { page.app.OpenExample(examples.All[1].Experiment(), nil) },
		"a lesson":    func(page *tab) { page.follow("lesson=one") },
		"a link":      func(page *tab) { page.follow(link) },
		"another log": func(page *tab) { page.app.Attach(state.Log, eventLog("app-2"), state.Chosen) },
		"no log":      func(page *tab) { page.app.Attach(state.Log, nil, state.Chosen) },
	} {
		page := takenTab()
		page.typeSettings("spark-submit --executor-memory 3g")
		if leave(page); page.app.Work().Run != nil || page.app.Work().Logged != nil || (page.app.SettingsText() != "") != strings.HasSuffix(name, "log") {
			t.Errorf("%s has the run, or the wrong settings: %q", name, page.app.SettingsText())
		}
		page.Back()
		if page.settle(); page.app.Work().Run == nil || page.app.SettingsText() == "" {
			t.Errorf("there is no way back from %s", name)
		}
	}
}

func TestAChangedJobIsNoLongerTheRuns(t *testing.T) {
	for name, change := range map[string]func(*experiment.Experiment){
		"a setting":   func(e *experiment.Experiment) { e.Conf[conf.ShuffleCompress] = "false" },
		"a file size": func(e *experiment.Experiment) { e.Cache.Rows, e.Cache.FileBytes = 0, 1<<30 },
		"the version": func(e *experiment.Experiment) { e.Spark = conf.Spark41 },
	} {
		page := takenTab()
		page.paste(priced)
		if page.app.ChooseKey("name"); page.app.Strayed() {
			t.Fatal("the key, which the log does not know, counts as a change")
		}
		before := page.app.Work()
		if page.app.Change(change); !page.app.Strayed() {
			t.Errorf("%s goes unnoticed", name)
		}
		if page.app.BackToRun(); len(page.app.Work().Differences(before)) > 0 {
			t.Errorf("%s leaves %q", name, page.app.Work().Differences(before))
		}
	}
}

func TestUndoingATakeoverLeavesWhatCameAfter(t *testing.T) {
	page := takenTab()
	page.app.Untake(page.app.Work().Logged)
	if got := page.app.Work().Differences(state.Work{Experiment: benchmark()}); !slices.Equal(got, []state.Input{state.Log}) {
		t.Errorf("the example differs in %q", got)
	}
	if page.paste(priced); page.app.Experiment().Cache != (experiment.CacheInputs{}) {
		t.Errorf("the example has kept %+v", page.app.Experiment().Cache)
	}

	page = takenTab()
	page.paste(priced)
	page.app.Change(func(e *experiment.Experiment) { e.Cache.Executors, e.Conf[conf.ShuffleCompress] = 5, "false" })
	page.app.Untake(page.app.Work().Logged)
	e := page.app.Experiment()
	if e.Records != priced || e.Cache != (experiment.CacheInputs{Executors: 5}) || !maps.Equal(e.Conf, map[string]string{conf.ShuffleCompress: "false"}) || page.app.Work().Run != nil {
		t.Errorf("it leaves %+v", e)
	}
}

func TestTheJobFollowsTheBoxOfSettings(t *testing.T) {
	const line = "spark-submit --conf spark.db.password=secret --executor-memory 8g"
	page := newTab(newShelf(), "")
	page.app.Change(func(e *experiment.Experiment) { e.Cache.Executors = 20 })
	if e := page.typeSettings(line + " --num-executors 3"); e.Cache.Heap != "8g" || e.Cache.Executors != 3 {
		t.Fatalf("the job is %+v", e.Cache)
	}
	if e := page.typeSettings(line); e.Cache.Heap != "8g" || e.Cache.Executors != 20 {
		t.Errorf("without its flag, the job is %+v", e.Cache)
	}
	if e := page.typeSettings(line + "x"); e.Cache.Heap != "8g" || page.app.Taking(false).Problem == nil || page.app.SettingsText() != line+"x" {
		t.Errorf("a bad value leaves %+v, and %q", e.Cache, page.app.SettingsText())
	}
	if stored := page.stored(); strings.Contains(stored, "secret") || strings.Contains(stored, "spark-submit") {
		t.Errorf("the text is stored: %s", stored)
	}
	if e := page.typeSettings(""); e.Cache.Heap != "8g" || page.app.Work().Settings != nil {
		t.Errorf("an empty box leaves %+v", e.Cache)
	}
}

func TestCodeRegistersItsClassesOnceTheyAreDeclared(t *testing.T) {
	page := newTab(newShelf(), "")
	page.typeSettings(`new SparkConf().set("spark.serializer", "` + kryo + `").set("spark.db.password", "secret").registerKryoClasses(Array(classOf[Order]))`)
	page.paste("7,a\n8,b\n")
	page.typeTypes("package shop\ncase class Order(n: Int, s: String)")
	if got := page.app.Experiment().Register; !slices.Equal(got, []string{"shop.Order"}) || strings.Contains(page.stored(), "secret") {
		t.Errorf("it registers %q, or is stored", got)
	}
}
