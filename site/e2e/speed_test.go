package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

// whenShown defines a function that gives the time of the first frame in which a test holds.
const whenShown = `window.whenShown = holds => new Promise(done => {
	const observer = new MutationObserver(() => {
		if (!holds()) return;
		observer.disconnect();
		requestAnimationFrame(() => done(performance.now()));
	});
	observer.observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true});
})`

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkEditToSizes times from a keystroke in 1,000 rows to the frame that shows their new
// sizes. Every other key lands while the last edit's timings run. The target is 100 ms.
func BenchmarkEditToSizes(b *testing.B) {
	p := openWithUserInfo(b)
	p.Fill(recordsBox, strings.TrimSpace(userinfo.Rows(1000)))
	p.WaitText("#read", "1,000 rows")
	waitAnswered(p)
	p.Run(whenShown)
	var times []float64
	for b.Loop() {
		for range 10 {
			times = append(times, browsertest.Eval[float64](p, fmt.Sprintf(`(async () => {
				await new Promise(done => setTimeout(done, %d));
				const bytes = () => document.querySelector("[data-codec=java]").dataset.bytes, before = bytes();
				const shown = whenShown(() => bytes() !== before), start = performance.now();
				document.execCommand("insertText", false, "x");
				return await shown - start;
			})()`, 150+len(times)%2*400)))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times), "median-ms")
	b.ReportMetric(slices.Max(times), "worst-ms")
}

// BenchmarkLargeFile drops 50 MB on the page. The target for the first sizes is 1 s. The stall
// is the longest that a keystroke could have waited for the page meanwhile.
func BenchmarkLargeFile(b *testing.B) {
	path := writeTemp(b, "users.tsv", userinfo.Rows(2_450_000))
	var first, exact, stall []float64
	for b.Loop() {
		p := openWithUserInfo(b)
		waitAnswered(p)
		p.Run(whenShown)
		p.Run(`addEventListener("drop", () => {
			const start = performance.now(), read = () => document.querySelector("#read").textContent;
			let last = start;
			window.result = {stall: 0};
			setInterval(() => { result.stall = Math.max(result.stall, performance.now() - last); last = performance.now() }, 5);
			whenShown(() => read().includes("the first")).then(now => result.first = now - start);
			whenShown(() => read().includes("2,450,000")).then(now => result.exact = now - start);
		}, true)`)
		dropFile(p, path)
		p.Wait("result.exact")
		result := browsertest.Eval[map[string]float64](p, "result")
		first, exact, stall = append(first, result["first"]), append(exact, result["exact"]), append(stall, result["stall"])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(first), "first-sizes-ms")
	b.ReportMetric(median(exact), "exact-ms")
	b.ReportMetric(slices.Max(stall), "stall-ms")
}
