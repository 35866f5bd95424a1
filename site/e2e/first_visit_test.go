package e2e

import (
	"compress/gzip"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

// holdBack serves the site, but the files with this suffix only once release is called.
func holdBack(t *testing.T, suffix string) (address string, release func()) {
	files, released := browsertest.Handler(t), make(chan struct{})
	release = sync.OnceFunc(func() { close(released) })
	address = browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, suffix) {
			<-released
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(release)
	return address, release
}

func openFirstScreen(t *testing.T, heldBack string) (p *browsertest.Page, release func()) {
	address, release := holdBack(t, heldBack)
	p = browsertest.NewProfile(t)
	p.Start(address)
	p.WaitSizes(sparkSizes(t, "userinfo", "4.1"))
	return p, release
}

func runAtStart(p *browsertest.Page, script string) {
	browsertest.Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// firstLook lists the place and the text, value or tick of all that is shown.
const firstLook = `[...document.querySelectorAll("#app *")].filter(e => e.checkVisibility()).map(e =>
	JSON.stringify([e.tagName, e.getBoundingClientRect(), e.value, e.checked, e.children.length || e.matches("textarea") || e.textContent]))`

func TestFirstScreenIsTakenOverWithoutAChange(t *testing.T) {
	p, release := openFirstScreen(t, ".wasm")
	p.WaitText("#early", "Loading")
	p.WaitText("#registration", "UserInfo")
	p.Screenshots("first-screen", 1440, 380)
	p.CheckAccessibility()
	if working := browsertest.Eval[[]string](p, `[...document.querySelectorAll(":enabled:not(.term *, fieldset, option)")].map(e => e.id)`); !slices.Equal(working, []string{"records", "types"}) {
		t.Errorf("the controls %q seem to work", working)
	}
	const showsTimes = `/\d\s[nµm]s/.test(document.querySelector("#app").innerText)`
	if browsertest.Eval[bool](p, showsTimes) {
		t.Error("it shows times that this browser has not measured")
	}

	before := browsertest.Eval[[]string](p, firstLook)
	p.Run(`new MutationObserver(() => window.firstRender ??= ` + firstLook + `).observe(document.querySelector("#app"), {attributeFilter: ["data-early"]})`)
	release()
	p.WaitLive()
	after := browsertest.Eval[[]string](p, "firstRender")
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			t.Fatalf("the live page turned\n%s into\n%s", before[i], after[i])
		}
	}
	if len(before) != len(after) {
		t.Errorf("%d elements became %d", len(before), len(after))
	}
	p.Wait(showsTimes + ` && !document.querySelector("[data-waits]") && !document.querySelector("#early").innerText`)
	waitAnswered(p)
	p.Screenshots("first-screen-live", 1440, 380)
}

func TestEarlyTypingIsKept(t *testing.T) {
	// With the module there and the worker not, the page is running but has not yet rendered.
	for _, heldBack := range []string{".wasm", "/worker.js"} {
		t.Run(heldBack, func(t *testing.T) {
			p, release := openFirstScreen(t, heldBack)
			if heldBack != ".wasm" {
				p.Wait(`document.querySelector("#records")["kryoscope:box"]`)
			}
			types := userinfo.Types + "// mine"
			p.Fill(typesBox, types)
			p.Fill(recordsBox, "7\t1\t男\t2\n")
			p.Press("8")
			p.Press(kb.ArrowUp + kb.Home)
			p.WaitText("#early", "is kept")
			if text := p.Text("main"); strings.Contains(text, "smaller") || strings.Contains(text, "rows") {
				t.Errorf("the example's answer stands beside other records:\n%s", text)
			}
			p.Screenshots("first-screen-typed", 1440, 380)

			release()
			p.WaitLive()
			p.Press("4")
			wantText(t, p, recordsBox, "47\t1\t男\t2\n8")
			wantText(t, p, typesBox, types)
			p.Press(kb.ArrowDown + kb.End + kb.Backspace)
			want := nativeSizes(t, "47\t1\t男\t2\n")
			p.WaitSizes(want)
			p.Reload()
			p.WaitSizes(want)
		})
	}
}

func TestLargeEarlyPasteIsKept(t *testing.T) {
	p, release := openFirstScreen(t, ".wasm")
	records := userinfo.Rows(20_000)
	p.Fill(typesBox, userinfo.Types+"\n")
	p.Run(`(box => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + browsertest.Quote(records) + `);
		box.select();
		box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	})(document.querySelector("#records"))`)
	if preview := p.Text(recordsBox); len(preview) > 8<<10 || !strings.HasPrefix(records, preview) {
		t.Errorf("the box holds %d bytes", len(preview))
	}
	release()
	p.WaitSizes(nativeSizes(t, records))
}

func TestOnlyANewVisitorSeesTheFirstScreen(t *testing.T) {
	link := fragmentOf(t, experiment.Experiment{Records: otherRecords, Types: userinfo.Types})
	want := nativeSizes(t, otherRecords)
	address, release := holdBack(t, ".wasm")
	p := browsertest.NewProfile(t)
	const watch = `new MutationObserver(() => window.sawExample ||= !!document.querySelector("[data-early=example]")).observe(document, {subtree: true, childList: true})`
	wantOwn := func(p *browsertest.Page, what string) {
		t.Helper()
		if p.WaitSizes(want); browsertest.Eval[bool](p, "!!window.sawExample") {
			t.Errorf("%s showed the example first", what)
		}
	}

	runAtStart(p, watch)
	p.Start(address + link)
	p.WaitText("main", "Loading")
	p.Screenshots("loading", 1440, 380)

	late := browsertest.NewProfile(t)
	runAtStart(late, watch)
	late.Start(address)
	late.Wait("window.sawExample")
	late.Start(address + link)
	late.Wait(`!document.querySelector("#verdict")`)

	release()
	wantOwn(p, "a link")
	late.WaitSizes(want)

	p.Fill(typesBox, userinfo.Types+"\n")
	p.Wait(`(await kryoscopeDrafts.list()).length`)
	tab := p.NewTab()
	runAtStart(tab, watch)
	tab.Go(address)
	wantOwn(tab, "saved work")
}

// throttled lets all responses share one line, and gives each the delay of a round trip. The browser's
// own throttling would spare its workers.
type throttled struct {
	http.ResponseWriter
	line *sync.Mutex
	free *time.Time
}

const bitsPerSecond, roundTrip = 10e6, 40 * time.Millisecond

func (w throttled) Write(data []byte) (int, error) {
	for packets := range slices.Chunk(data, 8<<10) {
		w.line.Lock()
		if idle := time.Since(*w.free) > roundTrip/4; idle {
			*w.free = time.Now()
		}
		*w.free = w.free.Add(time.Duration(float64(8*len(packets)) / bitsPerSecond * float64(time.Second)))
		sent := *w.free
		w.line.Unlock()
		time.Sleep(time.Until(sent))
		if _, err := w.ResponseWriter.Write(packets); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// BenchmarkFirstVisit times from the navigation of a fresh profile, at 10 Mbit/s and 40 ms a round
// trip, to the frames with the example's answer and with the live page. The target for the former is 1 s.
func BenchmarkFirstVisit(b *testing.B) {
	first := browsertest.Site(b).FirstLoad()
	packed := first.Brotli()
	maps.Copy(packed, first.Gzip(gzip.DefaultCompression))
	files, err := site.NewHandler(browsertest.FS(packed))
	if err != nil {
		b.Fatal(err)
	}
	line, free := new(sync.Mutex), new(time.Time)
	address := browsertest.Serve(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(roundTrip)
		files.ServeHTTP(throttled{w, line, free}, r)
	}))
	var answer, live []float64
	for b.Loop() {
		p := browsertest.NewProfile(b)
		runAtStart(p, whenShown+`;
			window.times = Promise.all([whenShown(() => document.querySelector("[data-bytes]")),
				whenShown(() => document.querySelector("#app:not([data-early])"))])`)
		p.Start(address)
		times := browsertest.Eval[[]float64](p, "times")
		answer, live = append(answer, times[0]), append(live, times[1])
		p.Wait("navigator.serviceWorker.controller")
		waitAnswered(p) // Or it would slow the next visit.
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(answer), "answer-ms")
	b.ReportMetric(median(live), "live-ms")
}
