package e2e

import (
	"encoding/hex"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
	"github.com/kryoscope/kryoscope/site/share/api"
)

const priced = "id,name,price,date\n1001,François,56.92,2024-02-09\n"

func TestNewRecordsAreNotCapturedByWhatWasThere(t *testing.T) {
	p := openFirstExample(t)
	p.Fill(recordsBox, priced)
	p.WaitText(typesBox, "price: Double")
	p.WaitSizes(sizesOf(t, experiment.Experiment{Records: priced}))
	p.Press("z", chromedp.ModifierCtrl)
	p.WaitSizes(sparkSizes(t, "userinfo", "4.1"))

	p.Fill(typesBox, userinfo.Types)
	p.Fill(recordsBox, priced)
	p.WaitText("#questions", "given for earlier records")
	p.Screenshots("question", 1440, 380)
	p.CheckAccessibility()
	p.ClickText("Infer the types from these records")
	p.WaitText(typesBox, "price: Double")

	p.Click("#reading .fold")
	p.Set("#separator", ";")
	p.WaitText("#read", "1 field")
	p.ClickText("Clear")
	p.Fill(recordsBox, "a\tb\n1\t2\n")
	p.WaitText("#read", "2 fields")
	p.ClickText("Use those choices")
	p.WaitText("#read", "1 field")
}

func TestAnInferredClassCanBeEditedAndKeepsItsRegistrations(t *testing.T) {
	p := openFirstExample(t)
	p.ClickText("Back to inferred")
	p.WaitText(typesBox, "case class Record")
	p.Click("#roots .fold")
	p.Fill("#root", "Record")
	p.WaitText("#roots .fold", "Record")
	p.ClickText("None")
	p.Click(`[data-class="Record"] input`)
	p.Run(`(box => { box.focus(); box.setSelectionRange(0, 0) })(document.querySelector("#types"))`)
	p.Press("package a\r")
	p.WaitText(typesBox, "package a\n@Serial")
	p.Wait(`[...document.querySelectorAll("[data-class]")].map(e => e.dataset.class + e.querySelector("input").checked).join() == "a.Recordtrue"`)
}

func TestARefusedFieldKeepsItsTextAndMakesTheAnswerStale(t *testing.T) {
	p := openFirstExample(t)
	p.Click("#tab-cache")
	for _, rows := range []string{"500 million", "5e8"} {
		p.Fill("#cache-rows", rows)
		p.WaitText("#cache-job", "500,000,000")
		wantText(t, p, "#cache-rows", rows)
	}
	p.Fill("#cache-rows", "5 gazillion")
	p.Fill("#cache-heap", "2g")
	for range 2 {
		p.WaitText("#cache-problem", "5 gazillion")
		p.WaitText("#job", "Stale")
		wantText(t, p, "#cache-rows", "5 gazillion")
		p.Run(`scrollTo(0, 600)`)
		waitInSight(p, "#stale")
		p.Screenshots("refused", 1440, 380)
		p.Reload()
	}
	p.Fill("#cache-rows", "")
	p.Wait(`!document.querySelector(".problem, .stale")`)
}

func TestAWrongEncodingMakesTheAnswerStale(t *testing.T) {
	p := openFirstExample(t)
	p.Upload("#open", writeTemp(t, "names.csv", "id,name\n1,男\n"))
	p.WaitText("#read", "1 row")
	p.Set("#encoding", "shift_jis")
	p.Set("#encoding", "euc-kr")
	p.WaitText("#records-problem", "“names.csv” is not valid euc-kr")
	p.WaitText("#stale", "last good result")
	p.Set("#encoding", "")
	p.Wait(`!document.querySelector(".problem, .stale")`)
}

func TestMapEntriesArePairedByKey(t *testing.T) {
	p := browsertest.Open(t, fragmentOf(t, experiment.Experiment{
		Records: `{"stock":{"pear":1,"apple":2000}}`, Types: "class Shop implements java.io.Serializable { java.util.Map<String, Integer> stock; }",
		View: experiment.View{Tab: "bytes", Codecs: []string{"java", "avro"}, Path: "stock[0]"},
	}))
	waitKey := func(key string) {
		p.Wait(`["java", "avro"].every(side => [...document.querySelectorAll("[data-side=" + side + "] .chars .marked")]
			.map(run => run.textContent).join("").match(/apple|pear/g)?.join() == "` + key + `")`)
	}
	waitKey("apple") // The first under Java, as a link of the first release names it.
	p.Click(`#bytes-values [data-path='stock{"pear"}']`)
	waitKey("pear")
}

func linkOf(t *testing.T, p *browsertest.Page) (link string, e experiment.Experiment) {
	t.Helper()
	link = p.WaitText("#link", "#v1.")
	e, err := experiment.OpenLink(link)
	if err != nil {
		t.Fatal(err)
	}
	return link, e
}

func TestWhatIsLeftOutDoesNotLeave(t *testing.T) {
	const records = "id,email\n1,al@example.com\n2,bo@example.com\n"
	p := openFirstExample(t)
	p.Fill(typesBox, "case class A(id: Int)")
	p.Fill(recordsBox, records)
	p.Click("#share")
	p.WaitText("#masking", "are masked")
	p.Screenshots("masked", 1440, 380)
	p.CheckAccessibility()
	_, linked := linkOf(t, p)
	file, _ := os.ReadFile(p.Download(func() { p.ClickText("Save a file") }))
	saved, _ := experiment.OpenLink(string(file))
	if want := "id,email\n1,xxxxxxxxxxxxxx\n2,xxxxxxxxxxxxxx\n"; linked.Records != want || saved.Records != want {
		t.Errorf("the link has %q, and the file %q", linked.Records, saved.Records)
	}

	p.ClickText("Close")
	p.Fill(recordsBox, records+"three,cy@example.com\n")
	p.Click("#share")
	p.WaitText("#masking", "cannot be masked")
	wantText(t, p, "#link", "")
	p.Click("#unmasked")
	if _, linked = linkOf(t, p); !strings.HasPrefix(linked.Records, records) {
		t.Errorf("unmasked, the link has %q", linked.Records)
	}
}

func TestBytesAndLogsOutlastAReloadAndBytesALink(t *testing.T) {
	const log = "24/01/31 10:00:00 INFO MemoryStore: Block rdd_1_0 stored as bytes in memory (estimated size 1.0 KiB, free 2.0 MiB)\n"
	stream := hex.EncodeToString([]byte(vector(t, "qualify/spark-4.1/java.bin")[:120]))
	p := openFirstExample(t)
	dropFile(p, writeTemp(t, "driver.txt", log))
	p.WaitText("#news", "driver.txt was opened as the log")
	p.WaitText("#log", "rdd_1_0")
	p.Click("#tab-bytes")
	p.Fill("#bytes-given", stream)
	p.WaitText("#bytes-first-tree", "Qualify")
	p.Click("#bytes-first-line-4 .label")
	chosen := p.WaitText("#bytes-detail", " at 0000")
	p.Reload()
	wantText(t, p, "#bytes-given", stream)
	p.WaitText("#bytes-detail", chosen)

	p.Click("#share")
	p.WaitText("#share-dialog", "It leaves out the log")
	link, _ := linkOf(t, p)
	reader := browsertest.NewProfile(t)
	reader.Go(link)
	wantText(t, reader, "#bytes-given", stream)
	reader.WaitText("#bytes-detail", chosen)

	p.ClickText("Close")
	p.Upload("#open", writeTemp(t, "Pair.scala", "case class Pair(a: Long, b: String, c: String, d: String)"))
	p.WaitText(typesBox, "Pair")
	p.Click("#tab-log")
	p.WaitText("#log", "rdd_1_0")
	wantText(t, p, recordsBox, "") // Neither the file nor the example's.
}

func TestOneSavedEntryCanBeDeleted(t *testing.T) {
	p := openFirstExample(t)
	p.Fill(recordsBox, priced)
	p.Fill(recordsBox, myRecords)
	for _, tab := range []string{"#tab-cache", "#tab-sizes"} {
		p.Reload()
		p.Click(tab)
	}
	entries := func(n int) { p.Wait(fmt.Sprint(`document.querySelectorAll("#drafts li").length == `, n)) }
	p.Click("#saved")
	entries(2)
	p.Click("#drafts .delete")
	entries(1)
	p.WaitText("#drafts", "François")
	p.Click("#saved-outcome button")
	entries(2)
}

func TestAHostsPageIsNoShortLink(t *testing.T) {
	p := browsertest.NewProfile(t)
	p.Go(browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch strings.TrimPrefix(r.URL.Path, "/") {
		case api.HostFile:
			fmt.Fprint(w, api.Host{MaxShortLinkBytes: api.MaxLinkBytes}.JSON())
		case api.Links: // An empty 200, as a proxy may give.
		default:
			browsertest.Handler(t).ServeHTTP(w, r)
		}
	})))
	p.Click("#share")
	p.ClickText("Upload for a short link")
	p.WaitText("#short-link-hint", "did not confirm")
}

func TestTheSettingsStayStillWhenTheClassesArrive(t *testing.T) {
	p := browsertest.NewProfile(t)
	p.RunFirst(`
		window.tops = new Set();
		new MutationObserver(() => {
			const settings = document.querySelector("#settings");
			if (settings?.checkVisibility()) tops.add(settings.offsetTop);
		}).observe(document, {subtree: true, childList: true, attributes: true});`)
	p.Go(browsertest.Serve(t, browsertest.Handler(t)) + fragmentOf(t, experiment.Experiment{Records: vector(t, "nested/records.jsonl"), Types: vector(t, "nested/types.scala")}))
	p.WaitText("#registration", "Item[]")
	waitAnswered(p)
	if tops := browsertest.Eval[[]int](p, "[...tops]"); len(tops) != 1 {
		t.Errorf("the settings stood at %v", tops)
	}
}
