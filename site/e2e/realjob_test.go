package e2e

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

// traces is all that the browser has stored for the page, and its address.
const traces = `(async () => {
	const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
	const texts = [location.href, JSON.stringify([history.state, localStorage, sessionStorage]), document.cookie];
	for (const {name} of await indexedDB.databases()) {
		const database = await done(indexedDB.open(name));
		for (const store of database.objectStoreNames) {
			for (const value of await done(database.transaction(store).objectStore(store).getAll())) texts.push(await new Blob([value]).text());
		}
	}
	return texts.join("\n");
})()`

func wantNoTrace(t *testing.T, p *browsertest.Page, secrets ...string) (stored string) {
	t.Helper()
	stored = browsertest.Eval[string](p, traces)
	if !strings.Contains(stored, `"experiment"`) {
		t.Error("the browser has stored nothing")
	}
	for line := range strings.Lines(stored) {
		for _, secret := range secrets {
			if strings.Contains(line, secret) {
				t.Errorf("the browser has stored %q in %s", secret, line)
			}
		}
	}
	return stored
}

// compared returns a line of the comparison: the run, the prediction and their ratio.
func compared(p *browsertest.Page, figure string) (run string, ratio float64) {
	p.Text("#comparison table")
	waitAnswered(p)
	cells := browsertest.Eval[[]string](p, `[...[...document.querySelectorAll("#comparison tr")]
		.find(line => line.cells[0].innerText === `+browsertest.Quote(figure)+`).cells].map(cell => cell.innerText)`)
	ratio, _ = strconv.ParseFloat(strings.TrimSuffix(cells[3], "×"), 64)
	return cells[1], ratio
}

func TestAStageBecomesTheJobAndStandsBesideItsPrediction(t *testing.T) {
	p := openFirstExample(t)
	dropFile(p, recordedPath(t, rddRun))
	p.WaitText("#leads", "RDD 2")
	waitAnswered(p)
	p.Screenshots("event-log", 1440, 380)
	p.CheckAccessibility()

	p.Click(`[data-stage="1"] button`)
	p.WaitText("#run-wanted", "still of the example’s records")
	p.WaitText("#run .changed", "kryo-registered")
	p.Wait(`!document.querySelector("#comparison table")`)
	p.Screenshots("taken", 1440, 380)

	p.Fill(recordsBox, recorded(t, "eventlogs/users.tsv"))
	p.Fill(typesBox, userinfo.Types)
	p.Set("#key-0", "name")
	p.WaitText("#job", "name")
	p.WaitText("#shuffle-job", "600 rows from 4 map tasks to 3 reducers")
	wantShuffle := func() {
		t.Helper()
		for figure, want := range map[string]string{"Shuffle Write": "8.0 KiB", "Records": "600", "Largest reducer": "4.5 KiB"} {
			if run, ratio := compared(p, figure); run != want || ratio < 0.98 || ratio > 1.02 {
				t.Errorf("%s: the run has %s, want %s; the prediction is %.2f times that", figure, run, want, ratio)
			}
		}
	}
	wantShuffle()
	p.Wait(`!document.querySelector("[data-question]") && document.querySelector("#run-strayed").hidden`)
	p.Screenshots("beside", 1440, 380)
	p.CheckAccessibility()

	p.ClickText("These are all its rows: measure them exactly")
	p.Wait(`!document.querySelector("#comparison").innerText.includes("≈ 600") && document.querySelector("#run-strayed").hidden`)
	wantShuffle()

	p.Click("[data-change] > button")
	p.ClickText("Back to the run’s job")
	p.Wait(`document.querySelector("#run-strayed").hidden`)
	p.Reload()
	wantShuffle()
	wantNoTrace(t, p, password)
	p.Click("#tab-log")
	p.WaitText("#log", "Open it again")

	dropFile(p, recordedPath(t, rddRun))
	p.Click("#take-rdd")
	p.WaitText("#run", "RDD 2")
	if run, ratio := compared(p, "Size in Memory"); run != "12.1 KiB" || ratio != 1 {
		t.Errorf("the run cached %s, and the prediction is %.2f times that", run, ratio)
	}
	chooseExample(p, "benchmark")
	p.WaitText("#cache-job", "42,903,237 rows")
	p.Wait(`!document.querySelector("#run")`)
}

func TestALogGivesOnlyWhatItKnowsAndThatCanBeUndone(t *testing.T) {
	p := openBenchmark(t)
	p.Fill("#cache-executors", "20")
	before := p.WaitText("#cache-job", "20 executors")
	dropFile(p, writeTemp(t, "stderr", `24/01/31 10:00:00 INFO Executor: Starting executor ID 7 on host worker-7
24/01/31 10:00:00 INFO MemoryStore: MemoryStore started with capacity 434.4 MiB
24/01/31 10:00:01 INFO MemoryStore: Block rdd_1_3 stored as bytes in memory (estimated size 1024.0 KiB, free 433.4 MiB)
`))
	p.WaitText(card("log"), "unknown")
	p.Click("#take-rdd")
	p.WaitText("#run .takeover", "1 input changed")
	if job := p.WaitText("#cache-job", "434.4 MiB"); !strings.Contains(job, "122 partitions") || !strings.Contains(job, "20 executors") {
		t.Errorf("the job is %q", job)
	}
	p.Fill("#cache-cores", "1") // It can be undone after other edits too.
	p.Click("#run .takeover .quiet")
	p.WaitText("#cache-job", before)
	p.Wait(`!document.querySelector("#run")`)
}

const submitLine = `spark-submit --master yarn --executor-memory 1g --num-executors 2 \
  --conf spark.memory.fraction=0.7 --conf spark.dynamicAllocation.enabled=true \
  --conf spark.hadoop.fs.s3a.secret.key=` + password + ` \
  --class shop.Nightly shop.jar`

func TestPastedSettingsAreTakenAndAdviceComesBackInThem(t *testing.T) {
	p := openBenchmark(t)
	before := p.Text("#cache-job")
	p.Wait(`!document.querySelector("#job-settings").checkVisibility()`)
	p.Click("#own-settings .fold")
	p.Fill("#job-settings", "spark-submit --executor-memory much")
	p.WaitText("#job-settings-problem", "spark.executor.memory")
	p.Fill("#job-settings", submitLine)
	p.WaitText("[data-list=taken]", "spark.memory.fraction=0.7")
	p.WaitText("[data-list=no-effect]", "spark.hadoop.fs.s3a.secret.key")
	p.WaitText("[data-list=not-modelled]", "spark.dynamicAllocation.enabled")
	p.WaitText("#own-settings .changed", "1236m → 1g")
	p.WaitText("#cache-job", "2 executors")

	p.Click("#tab-apply")
	p.WaitText("#own-changed", "a container of 1408m")
	if shown := p.WaitText("#own-changed pre", "--conf spark.rdd.compress=true"); !strings.Contains(shown, "--class shop.Nightly") || strings.Contains(shown, password) {
		t.Errorf("the line reads %q", shown)
	}
	p.Screenshots("settings", 1440, 380)
	p.CheckAccessibility()
	p.Run(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	p.Click("#own-changed button")
	p.Wait(`copied.includes("spark.rdd.compress=true") && copied.includes("` + password + `")`)

	p.Click("#own-settings .takeover .quiet")
	p.Wait(`!document.querySelector("#own-changed")`)
	wantText(t, p, "#job-settings", "")
	p.Click("#tab-cache")
	p.WaitText("#cache-job", before)
}

func dropText(p *browsertest.Page, text string) {
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		browsertest.Call(p, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: step, X: 900, Y: 100, Data: &input.DragData{Items: []*input.DragDataItem{{MimeType: "text/plain", Data: text}}, DragOperationsMask: 1},
		})
	}
}

func TestSettingsLeaveNoSecretWhereverTheyAreGiven(t *testing.T) {
	p := openFirstExample(t)
	p.Fill(recordsBox, myRecords)
	line := func(heap string) string { return strings.Replace(submitLine, "1g", heap, 1) }
	for i, give := range []func(heap string){
		func(heap string) { p.Fill(recordsBox, line(heap)) },
		func(heap string) { p.Fill(typesBox, line(heap)) },
		func(heap string) { dropText(p, line(heap)) },
		func(heap string) {
			dropFile(p, writeTemp(t, "spark-defaults.conf", "spark.executor.memory "+heap+"\r\nspark.db.password "+password+"\r\n"))
		},
		func(heap string) {
			dropFile(p, writeTemp(t, "job.py", `spark = SparkSession.builder.config("spark.executor.memory", "`+heap+`").config("spark.db.password", "`+password+`").getOrCreate()`))
		},
		func(heap string) { p.Fill("#job-settings", line(heap)) },
	} {
		heap := strconv.Itoa(2+i) + "g"
		give(heap)
		p.WaitText("#own-settings .changed", "→ "+heap)
		wantText(t, p, recordsBox, myRecords)
	}

	// None is so short that a draft's random ID could spell it.
	secrets := []string{password, "Nightly", ".s3a", "db.password", "--master yarn"}
	left := map[string]string{}
	p.Click("#tab-apply")
	p.Text("#export")
	p.Run(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	for _, id := range browsertest.Eval[[]string](p, `[...document.querySelectorAll("[name=export]")].map(e => e.value).filter(id => id !== "block")`) {
		p.Run(`(window.copied = "", document.querySelector("[name=export][value=` + id + `]").click())`)
		p.Click(".exports .file-head button")
		p.Wait(`copied`)
		left["the export "+id] = browsertest.Eval[string](p, "copied")
	}
	p.Click("#share")
	link, shared := linkOf(t, p)
	text, err := json.Marshal(shared)
	if left["the link"] = string(text); err != nil || shared.Cache != (experiment.CacheInputs{Heap: "7g", Executors: 2}) {
		t.Errorf("the link %.60s has %+v (%v)", link, shared.Cache, err)
	}
	for where, text := range left {
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				t.Errorf("%s has %q", where, secret)
			}
		}
	}
	if stored := wantNoTrace(t, p, secrets...); !strings.Contains(stored, `"7g"`) {
		t.Error("the heap was not saved")
	}
	p.Reload()
	p.Click("#tab-cache")
	p.WaitText("#cache-heap", "7g")
	wantText(t, p, "#job-settings", "")
}
