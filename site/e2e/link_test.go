package e2e

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

// fiveRecords opens address, and makes an experiment there whose sizes real Spark has given.
func fiveRecords(t *testing.T, address string) (*browsertest.Page, map[string]int64) {
	t.Helper()
	p, want := browsertest.NewProfile(t), sparkSizes(t, "userinfo-five", "3.5")
	p.Go(address)
	p.Fill("#records", vector(t, "userinfo-five/records.tsv"))
	p.Fill("#types", userinfo.Types)
	p.Set("#spark", "3.5")
	p.WaitSizes(want)
	return p, want
}

func wantSizesInFreshProfile(t *testing.T, link string, want map[string]int64) *browsertest.Page {
	t.Helper()
	p := browsertest.NewProfile(t)
	p.Go(link)
	p.WaitSizes(want)
	return p
}

func fragmentOf(t *testing.T, e experiment.Experiment) string {
	t.Helper()
	fragment, err := e.Link()
	if err != nil {
		t.Fatal(err)
	}
	return "#" + fragment
}

func wantText(t *testing.T, p interface{ Text(string) string }, selector, want string) {
	t.Helper()
	if got := p.Text(selector); got != want {
		t.Errorf("%s reads %.200q, want %.200q", selector, got, want)
	}
}

func TestLinkOpensInAFreshProfileAndSendsNothing(t *testing.T) {
	const title = `<img src=x onerror="console.error('ran')"> 订单`
	var uploads atomic.Int32
	address := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.RawQuery != "" {
			uploads.Add(1)
		}
		browsertest.Handler(t).ServeHTTP(w, r)
	}))
	p, want := fiveRecords(t, address)
	p.Click("#share")
	p.WaitText("#share-dialog", "The link contains your records")
	untitled := p.WaitText("#link", "#v1.")
	p.Fill("#share-title", title)
	p.Wait(`![` + browsertest.Quote(untitled) + `, ""].includes(document.querySelector("#link").value)`)
	if text := p.Text("#share-dialog"); strings.Contains(text, "short link") || strings.Contains(text, "first records") {
		t.Errorf("a static host's dialog for a small experiment reads %q", text)
	}

	reader := wantSizesInFreshProfile(t, p.Text("#link"), want)
	reader.WaitText("#news", title)
	wantText(t, reader, "#records", vector(t, "userinfo-five/records.tsv"))
	wantText(t, reader, "#spark", "3.5")
	if uploads.Load() > 0 {
		t.Errorf("%d requests carried data", uploads.Load())
	}
	if !browsertest.Eval[bool](reader, "crossOriginIsolated") {
		t.Error("the page is not isolated, so its clock is coarse")
	}
}

func TestBadLinksSayWhyAndShowNoExperiment(t *testing.T) {
	address := browsertest.Serve(t, browsertest.Handler(t))
	good := fragmentOf(t, experiment.Experiment{Records: "1,a\n2,b\n"})
	p := browsertest.NewProfile(t)
	for _, test := range [][2]string{
		{good[:len(good)/2], "cut short"},
		{good[:99] + good[100:], "altered"},
		{"#v2" + good[3:], "newer version"},
		{"#nothing", "not a Kryoscope link"},
		{"#short-0123456789abcdef0123456789abcdef", "keeps no short links"},
	} {
		p.Go(address + test[0])
		p.WaitText("#news", test[1])
		wantText(t, p, "#records", "")
		p.Wait(`!document.querySelector("[data-codec]")`)
	}
	p.Screenshots("bad-link", 1440, 380)
	p.ClickText("Go to the playground")
	p.WaitText("#types", "UserInfo")

	p.Go(address + good[:40] + "%20%3E%20" + good[40:] + ").")
	p.WaitText("#records", "2,b")
}

func TestLinkToAnEncodedFileOpens(t *testing.T) {
	const male = "\xc4\xd0" // In GBK.
	e := experiment.Experiment{Records: gzipped(strings.Replace(myRecords, "男", male, 1)), Types: vector(t, "userinfo/types.scala")}
	e.Reading.Encoding = "gbk"
	p := browsertest.Open(t, fragmentOf(t, e))
	p.WaitSizes(nativeSizes(t, myRecords))
	wantText(t, p, "#records", myRecords)
}

func manyRows(n int) string {
	var rows strings.Builder
	for i := range n {
		fmt.Fprintf(&rows, "%d\t%x\t男\t\\N\n", i, uint32(i)*2654435761)
	}
	return rows.String()
}

func TestLongLinkOffersAFileAndTheFirstRecords(t *testing.T) {
	p, rows := openFirstExample(t), manyRows(900)
	p.Upload("#open", writeTemp(t, "rows.tsv", rows))
	p.WaitText("#read", "900 rows")
	want := p.Sizes()
	p.Click("#share")
	p.WaitText("#too-long", "Chat and mail")
	if whole, err := experiment.OpenLink(p.Text("#link")); whole.Records != rows {
		t.Errorf("the link lost records unasked: %v", err)
	}

	p.ClickText("Link the first records")
	if fitted := p.WaitText("#sample-link", "#v1."); len(fitted) > experiment.MaxChatLink || len(fitted) < experiment.MaxChatLink-100 {
		t.Errorf("the link of as many records as fit has %d characters", len(fitted))
	}
	p.Fill("#share-first", "7")
	p.WaitText("#sample-link-hint", "The first 7 records")
	if sample, err := experiment.OpenLink(p.Text("#sample-link")); sample.Records != manyRows(7) || sample.Cache.Rows != 900 {
		t.Errorf("got %+v, %v", sample, err)
	}
	p.CheckAccessibility()
	p.Screenshots("share", 1440, 380)
	file := p.Download(func() { p.ClickText("Save a file") })
	p.Press("\x1b")
	p.Wait(`!document.querySelector("dialog[open]")`)
	wantText(t, p, "#records", rows)

	reader := openFirstExample(t)
	saved, _ := os.ReadFile(file)
	reader.Upload("#open", writeTemp(t, "cut.kryoscope", string(saved[:500])))
	reader.WaitText("#news", "cut short")
	if maps.Equal(reader.Sizes(), want) {
		t.Fatal("the example has the sizes of the saved experiment")
	}
	reader.Upload("#open", file)
	reader.WaitSizes(want)
}

func TestEmbeddedViewRunsInAnotherSitesFrame(t *testing.T) {
	address := browsertest.Serve(t, browsertest.Handler(t))
	e := experiment.Experiment{Title: "Five users", Records: vector(t, "userinfo-five/records.tsv"), Types: vector(t, "userinfo-five/types.scala")}
	link, want := address+"?embed"+fragmentOf(t, e), sparkSizes(t, "userinfo-five", "4.1")
	blog := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,"><iframe width="700" height="640" src="`+link+`"></iframe>`)
	}))
	p := browsertest.NewProfile(t)
	p.AllowOrigin(address)
	p.Go(blog)
	p.Frame().WaitSizes(want)

	p.Go(link)
	p.WaitSizes(want)
	p.Wait(`!document.querySelector("#records").checkVisibility()`)
	p.CheckAccessibility()
	p.Screenshots("embed", 700, 380)
	steps := browsertest.Eval[int](p, "history.length")
	p.ClickText("Records and settings")
	p.Fill("#records", manyRows(2))
	p.Wait(`!document.querySelector("#open-full").href.endsWith(location.hash)`)
	if full, err := experiment.OpenLink(browsertest.Eval[string](p, `document.querySelector("#open-full").href`)); full.Records != manyRows(2) {
		t.Errorf("the link to the full page holds %q, %v", full.Records, err)
	}
	if len(storedDrafts(p)) > 0 || browsertest.Eval[int](p, "history.length") != steps {
		t.Error("the embedded view wrote to the reader's storage or history")
	}
}

func TestOddValuesInALinkDoNotStopThePage(t *testing.T) {
	const markup = `<img src=x onerror="console.error('ran')">`
	p := openFirstExample(t)
	home, want := addressOf(p), nativeSizes(t, myRecords)
	e := experiment.Experiment{Records: myRecords, Types: vector(t, "userinfo/types.scala"), Current: markup}
	e.Cache = experiment.CacheInputs{Rows: -1, Partitions: 9_000_000, Executors: -1, Heap: markup, Level: markup}
	for _, view := range []experiment.View{
		{Tab: "bytes", Codecs: []string{markup}, Record: -1, Path: markup},
		{Tab: "bytes", Codecs: []string{"kryo", "kryo"}, Record: 1 << 62, Path: "[9].."},
		{Tab: "cache"}, {Tab: "apply"}, {Tab: markup},
	} {
		e.View, e.Title = view, fmt.Sprint(view.Tab, view.Codecs, view.Record, view.Path)
		p.Go(home + fragmentOf(t, e))
		p.WaitText("#news", e.Title)
		waitAnswered(p)
	}
	p.WaitText("#settings-problem", "There is no codec")
	p.Click("#tab-cache")
	p.Set("#current", "java")
	p.Set("#cache-level", "MEMORY_ONLY")
	p.Click("#tab-sizes")
	p.WaitSizes(want)
}
