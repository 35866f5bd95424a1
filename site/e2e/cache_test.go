package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

func card(id string) string { return "[data-blocks=" + id + "]" }

// shortage returns a card's first shortage once the page is at rest, or -1 if all fit.
func shortage(p *browsertest.Page, id string) int {
	waitAnswered(p)
	p.Text(card(id))
	task, err := strconv.Atoi(browsertest.Eval[string](p, "document.querySelector("+browsertest.Quote(card(id))+").dataset.shortage"))
	if err != nil {
		return -1
	}
	return task
}

func openBenchmark(t testing.TB) *browsertest.Page {
	p := openFirstExample(t)
	chooseExample(p, "benchmark")
	p.WaitText("#cache-job", "42,903,237 rows in 122 partitions")
	return p
}

func TestRaisingTheHeapMovesTheShortageAndEndsIt(t *testing.T) {
	p := openBenchmark(t)
	for id, spark := range map[string]int{"java": 47, "kryo": 30, "kryo-registered": 67} {
		if got := shortage(p, id); got < spark-2 || got > spark+2 {
			t.Errorf("%s first runs short at task %d, and in Spark at %d", id, got, spark)
		}
	}
	p.WaitText("#published", "166 s")
	p.Screenshots("cache", 1440, 380)
	p.CheckAccessibility()

	before := shortage(p, "java")
	p.Run(`document.querySelector("#slide-heap").focus()`)
	p.Press(kb.ArrowRight + kb.ArrowRight)
	p.WaitText("#cache-job", "heap of 1536m")
	if after := shortage(p, "java"); after <= before {
		t.Errorf("the shortage went from task %d to %d", before, after)
	}
	p.Fill("#cache-heap", "4g")
	p.WaitText("#verdict", "This job fits in memory")
	if got := shortage(p, "java"); got != -1 {
		t.Errorf("there is still a shortage, at task %d", got)
	}
}

func TestSelectingABlockSaysWhy(t *testing.T) {
	p := openBenchmark(t)
	p.Click(card("java") + " .strip")
	p.WaitText(card("java")+" .why", "reads it from disk")
	p.WaitText(card("kryo-registered")+" .why", "so it stayed in memory")
	p.Press(kb.End + kb.ArrowLeft)
	p.Set("#cache-level", "MEMORY_ONLY_SER")
	p.WaitText(card("kryo-registered")+" .why", "Block 120, dropped")
}

func TestBadCacheInputsNameWhatIsAllowed(t *testing.T) {
	p := openBenchmark(t)
	p.Fill("#cache-partitions", "0")
	p.WaitText("#cache-problem", "from 1 to 200,000")
	p.Fill("#cache-partitions", "10000")
	p.WaitText("#cache-job", "10,000 partitions")
	p.Fill("#cache-heap", "100m")
	p.WaitText("#view .problem", "from 450m")
	p.Text("#prediction.stale")
	p.Fill("#cache-heap", "")
	p.WaitText("#cache-job", "heap of 1g")
}

// BenchmarkABillionRows times from a move of the heap's slider to the frame that shows the new
// prediction of a billion rows in 10,000 partitions. The target is 100 ms.
func BenchmarkABillionRows(b *testing.B) {
	p := openBenchmark(b)
	p.Fill("#cache-rows", "1000000000")
	p.Fill("#cache-partitions", "10000")
	p.WaitText("#cache-job", "1,000,000,000 rows in 10,000 partitions")
	p.Run(whenShown)
	var times []float64
	for b.Loop() {
		for range 20 {
			waitAnswered(p)
			times = append(times, browsertest.Eval[float64](p, fmt.Sprintf(`(async () => {
				await new Promise(done => setTimeout(done, 100));
				const job = () => document.querySelector("#cache-job").textContent, before = job();
				const shown = whenShown(() => job() !== before), start = performance.now();
				const slider = document.querySelector("#slide-heap");
				slider.value = %d;
				slider.dispatchEvent(new Event("input", {bubbles: true}));
				return await shown - start;
			})()`, 44+len(times)%20)))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times), "median-ms")
	b.ReportMetric(slices.Max(times), "worst-ms")
}

func TestAClusterIsAnsweredWithARange(t *testing.T) {
	p := openBenchmark(t)
	p.Fill("#cache-executors", "2")
	p.Fill("#cache-cores", "4")
	p.Fill("#cache-heap", "1700m")
	p.WaitText("#cache-job", "a container of 2084m with 384m of overhead")
	p.WaitText("#verdict", "This job may fit in memory.")
	p.WaitText(card("java")+" .blocks-outcome:not(.fits)", "to 122 of 122 partitions in memory")
	p.WaitText(card("java"), "May fit from")
	p.WaitText(card("kryo-registered")+" .blocks-outcome.fits", "All fit")
	p.Screenshots("cache-cluster", 1440, 380)
	p.CheckAccessibility()
}
