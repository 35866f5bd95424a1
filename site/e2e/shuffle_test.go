package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

// visits has "US" in four rows of five. Its hash code is 2,718, which among 8 reducers is the 6th.
func visits(n int) string {
	var rows strings.Builder
	rows.WriteString("visit,country,seconds\n")
	for i := range n {
		country := "US"
		if i%5 == 0 {
			country = fmt.Sprintf("%c%c", 'A'+i/5%7, 'A'+i/5%9)
		}
		fmt.Fprintf(&rows, "%d,%s,%d\n", i, country, i*i%977)
	}
	return rows.String()
}

func openSkewed(t *testing.T) *browsertest.Page {
	p := openFirstExample(t)
	dropFile(p, writeTemp(t, "visits.csv", visits(1000)))
	p.WaitText("#read", "1,000 rows")
	p.Click("#tab-shuffle")
	p.Fill("#cache-reducers", "8")
	p.WaitText("#shuffle-job", "to 8 reducers")
	p.WaitText("#verdict", "no reducer gets too much")
	p.Set("#key-0", "country")
	p.WaitText("#verdict", "reducer 6 gets too much")
	waitAnswered(p)
	return p
}

func TestASkewedKeyIsNamed(t *testing.T) {
	p := openSkewed(t)
	p.WaitText("#verdict", `for the key "US"`)
	p.WaitText("#shuffle-keys .hot", "800")
	p.WaitText("#shuffled .why", "Reducer 6, the largest, reads")
	look(p, "shuffle-skewed")
	p.Run(`document.querySelector("#reducers").focus()`)
	p.Press(kb.ArrowLeft)
	p.WaitText("#shuffled .why", "Reducer 5 reads")

	p.Fill("#cache-reducers", "100000")
	p.WaitText("#shuffled .why", "Reducer 2718, the largest")
	waitAnswered(p)
	look(p, "shuffle-many")
	p.Click("#sensible")
	p.WaitText("#shuffle-job", "to 1 reducer")
	p.Fill("#cache-reducers", "2")
	p.Click("#combine")
	p.WaitText("#verdict", "The combine leaves")
	waitAnswered(p)
	p.Screenshots("shuffle-two", 1440, 380)

	p.Fill("#cache-reducers", "0")
	p.WaitText("#cache-problem", "from 1 to 200,000")
	p.Text("#shuffled.stale")
	p.Click("#tab-cache")
	p.Text("#prediction:not(.stale)")
}

func TestAClickOnAReducerOpensItsBlock(t *testing.T) {
	p := openSkewed(t)
	p.Click("#reducers .hot")
	p.WaitText("#view", "from map task 0 to reducer 6")
	p.WaitText("#bytes-values", `"US"`)
	waitAnswered(p)
	look(p, "shuffle-block")
	p.Reload()
	p.WaitText("#view", "from map task 0 to reducer 6")
	p.Fill("#bytes-reducer", "8")
	p.WaitText("#view .problem", "choose from 0 to 7")
	p.ClickText("Back to the records' own bytes")
	p.WaitText("#view", "0 to 999")
}

func TestAdviceOnAShuffleIsApplied(t *testing.T) {
	p := openSkewed(t)
	p.WaitText("#advice h3", `Salt the key "US"`)
	promised, before := p.Text("#advice .outcome"), p.Text("#verdict")
	p.Click("#advice [data-change] > button")
	p.WaitText("#salt", "1 hot key")
	waitAnswered(p)
	if moved := p.Text("#shuffle-codecs td"); !strings.Contains(promised, moved) {
		t.Errorf("it moves %s, after the promise %q", moved, promised)
	}
	look(p, "shuffle-salted")
	p.ClickText("Remove the salt")
	p.WaitText("#verdict", before)
}

func TestABroadcastIsSetAgainstItsLimits(t *testing.T) {
	p := openSkewed(t)
	fits := p.Text("#broadcast .gist")
	p.Fill("#cache-rows", "1 billion")
	p.WaitText("#broadcast-sizes", "projected")
	if text := p.WaitText("#broadcast .gist", "spark.driver.maxResultSize"); text == fits {
		t.Errorf("a thousand rows and a billion both get %q", text)
	}
	waitAnswered(p)
	look(p, "shuffle-billion")
}

func TestTheCacheTakesTheShufflesKey(t *testing.T) {
	p := openSkewed(t)
	p.Click("#tab-cache")
	p.WaitText("#cache-job", "1,000 rows")
	p.Click("#after-shuffle .fold")
	p.Click("#after-shuffle input")
	p.WaitText("#after-shuffle .fold", "by country")
	p.WaitText("#cache-job", "8 partitions")
	p.Fill("#cache-reducers", "5")
	p.WaitText("#cache-job", "5 partitions")
	waitAnswered(p)
	look(p, "cache-after-shuffle")
}

func TestAKeyThatSparkRefusesIsNamed(t *testing.T) {
	p := browsertest.Open(t, "#"+fragmentOf(t, experiment.Experiment{
		Records: `{"id":1,"tags":["a"]}`, Types: "case class Post(id: Int, tags: Array[String])", View: experiment.View{Tab: "shuffle"},
	}))
	p.Set("#key-0", "tags")
	p.WaitText("#verdict", "HashPartitioner cannot partition array keys")
	waitAnswered(p)
	look(p, "shuffle-refused")
}

func TestAShuffleOutlastsAReloadAndALinkButNotItsRecords(t *testing.T) {
	p := openSkewed(t)
	verdict := p.Text("#verdict")
	p.Reload()
	p.WaitText("#verdict", verdict)
	p.Click("#share")
	link, _ := linkOf(t, p)
	other := browsertest.NewProfile(t)
	other.Go(link)
	other.WaitText("#verdict", verdict)

	other.Fill(recordsBox, priced)
	other.WaitText("#job", "round robin")
	other.Back()
	other.WaitText("#verdict", verdict)
}

func TestAKeyThatTheRecordsLackCanBeReplaced(t *testing.T) {
	p := browsertest.Open(t, "#"+fragmentOf(t, experiment.Experiment{
		Records: visits(50), Shuffle: experiment.ShuffleInputs{Key: []string{"city"}}, View: experiment.View{Tab: "shuffle"},
	}))
	p.WaitText("#view .problem", `no field "city"`)
	look(p, "shuffle-no-field")
	p.Set("#key-0", "visit")
	p.WaitText("#job", "by visit")
	p.Set("#key-1", "country")
	p.WaitText("#job", "by (visit, country)")
	p.Set("#key-0", "")
	p.WaitText("#job", "by country")
	if got := browsertest.Eval[[]string](p, `[...document.querySelectorAll(".key-fields select")].map(list => list.value)`); !slices.Equal(got, []string{"country", ""}) {
		t.Errorf("the lists show %q", got)
	}
}

func TestATableIsShuffledByANestedField(t *testing.T) {
	p := openFirstExample(t)
	chooseExample(p, "parquet")
	p.Text("#by-column")
	p.Click("#tab-shuffle")
	p.Wait(`document.querySelector("#key-0 [value^='device.']")`)
	field := browsertest.Eval[string](p, `document.querySelector("#key-0 [value^='device.']").value`)
	p.Set("#key-0", field)
	p.WaitText("#job", "by "+field)
	p.WaitText("#shuffle-codecs", "exact")
	p.Fill("#cache-rows", "1 billion")
	p.WaitText("#shuffle-codecs", "projected")
	waitAnswered(p)
	look(p, "shuffle-table")
}

// BenchmarkABillionRowsShuffled times from an edit to the frame that shows the new prediction of a
// billion rows to 2,000 reducers: of the number of reducers, and of the key. The target is 200 ms.
func BenchmarkABillionRowsShuffled(b *testing.B) {
	p := openBenchmark(b)
	p.Click("#tab-shuffle")
	p.Fill("#cache-rows", "1000000000")
	p.Fill("#cache-reducers", "2000")
	p.WaitText("#shuffle-job", "1,000,000,000 rows from")
	p.Run(whenShown)
	edit := func(control, value, changes string) float64 {
		waitAnswered(p)
		return browsertest.Eval[float64](p, fmt.Sprintf(`(async () => {
			await new Promise(done => setTimeout(done, 100));
			const text = () => document.querySelector(%q).textContent, before = text();
			const shown = whenShown(() => text() !== before), start = performance.now();
			const control = document.querySelector(%q);
			control.value = %q;
			for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
			return await shown - start;
		})()`, changes, control, value))
	}
	var keyed, resized []float64
	for b.Loop() {
		for _, key := range []string{"id", "name", "gender", "thirdParty", ""} {
			keyed = append(keyed, edit("#key-0", key, "#job"))
			for range 3 { // Each number is new, so that no answer is remembered.
				resized = append(resized, edit("#cache-reducers", fmt.Sprint(2001+len(resized)), "#shuffle-job"))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(resized), "reducers-median-ms")
	b.ReportMetric(median(keyed), "key-median-ms")
	b.ReportMetric(slices.Max(append(keyed, resized...)), "worst-ms")
}
