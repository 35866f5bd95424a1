package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/source/parquet/parquettest"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/site/browsertest"
	"github.com/kryoscope/kryoscope/site/builder"
)

// whenShown defines a function that gives the time of the first frame in which a test holds.
const whenShown = `window.whenShown = holds => new Promise(done => {
	const observer = new MutationObserver(() => {
		if (!holds()) return;
		observer.disconnect();
		requestAnimationFrame(() => done(performance.now()));
	});
	observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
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

// BenchmarkLargeFile drops 50 MB on the page. The targets are 1 s for the first sizes and 6 s for the
// exact ones. The stall is the longest that a keystroke could have waited for the page meanwhile.
func BenchmarkLargeFile(b *testing.B) {
	users, orders := userinfo.Rows(2_450_000), vector(b, "nested/records.jsonl")
	orders = strings.Repeat(orders, 50_000_000/len(orders))
	for _, file := range []struct{ name, records, types string }{
		{"given.tsv", users, userinfo.Types},
		{"inferred.tsv", users, ""},
		{"last-changes-the-types.tsv", users + "9876543210\ta\tb\tc\n", ""},
		{"given.jsonl", orders, vector(b, "nested/types.scala")},
		{"inferred.jsonl", orders, ""},
		{"last-changes-the-types.jsonl", orders + `{"id": 9876543210, "shipTo": {"city": "a", "zip": 1}, "items": [], "history": []}` + "\n", ""},
	} {
		b.Run(file.name, func(b *testing.B) {
			path, rows := writeTemp(b, file.name, file.records), words.Count(strings.Count(file.records, "\n"), "row")
			var first, exact, stall []float64
			for b.Loop() {
				p := openFirstExample(b)
				p.Fill(recordsBox, "")
				p.Fill(typesBox, file.types)
				waitAnswered(p)
				result := timeDrop(p, path, `{
					first: () => document.querySelector("#read")?.textContent.includes("the first"),
					exact: () => document.querySelector("#read")?.textContent.includes(", `+rows+`"),
				}`)
				first, exact, stall = append(first, result["first"]), append(exact, result["exact"]), append(stall, result["stall"])
				p.ClickText("Clear") // Or it would go on working through the next run.
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(first), "first-sizes-ms")
			b.ReportMetric(median(exact), "exact-ms")
			b.ReportMetric(slices.Max(stall), "stall-ms")
		})
	}
}

// BenchmarkTable drops 1 GB of Parquet on a page that has the reader, and then a small table of
// 2,000 files. The target for the first answer of the former is 2 s.
func BenchmarkTable(b *testing.B) {
	large, many := filepath.Join(b.TempDir(), "large"), builder.Files{}
	if _, err := parquettest.Write(large, 1e9); err != nil {
		b.Fatal(err)
	}
	parts, err := builder.ReadFiles(filepath.Join(tableFolder(b, "orders"), "country=DE"))
	if err != nil {
		b.Fatal(err)
	}
	for i := range 2000 {
		many[fmt.Sprintf("day=%d/part-%d.parquet", i/10, i)] = parts[parts.Names()[0]]
	}
	for name, path := range map[string]string{"gigabyte": large, "many-files": writeFolder(b, "many", many)} {
		b.Run(name, func(b *testing.B) {
			var first, stall []float64
			for b.Loop() {
				p := openFirstExample(b)
				dropFile(p, tableFolder(b, "orders"))
				waitExact(p)
				chooseExample(p, "userinfo")
				p.Sizes()
				waitAnswered(p)
				result := timeDrop(p, path, `{first: () => document.querySelector("#by-column")}`)
				first, stall = append(first, result["first"]), append(stall, result["stall"])
				p.ClickText("Clear") // Or it would go on reading through the next run.
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(first), "first-answer-ms")
			b.ReportMetric(slices.Max(stall), "stall-ms")
		})
	}
}

// timeDrop returns the milliseconds until each of some named tests holds, and the longest stall.
func timeDrop(p *browsertest.Page, path, tests string) map[string]float64 {
	p.Run(whenShown)
	p.Run(`addEventListener("drop", () => {
		const start = performance.now(), times = {stall: 0};
		let last = start;
		setInterval(() => { times.stall = Math.max(times.stall, performance.now() - last); last = performance.now() }, 5);
		const shown = Object.entries(` + tests + `).map(async ([name, holds]) => times[name] = await whenShown(holds) - start);
		Promise.all(shown).then(() => window.result = {...times});
	}, true)`)
	dropFile(p, path)
	p.Wait("window.result")
	return browsertest.Eval[map[string]float64](p, "result")
}
