package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/parquet/parquettest"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/site/browsertest"
	"github.com/kryoscope/kryoscope/site/builder"
	"github.com/kryoscope/kryoscope/site/later"
)

func tableFolder(t testing.TB, name string) string {
	return filepath.Join(browsertest.Root(t), "testdata", "tables", name)
}

// sparkCached returns what Spark cached of such a table on two cores, as the page writes it.
func sparkCached(t testing.TB, name string) string {
	t.Helper()
	var run struct{ Cache []struct{ Bytes int64 } }
	text, err := os.ReadFile(tableFolder(t, name) + ".json")
	if err = errors.Join(err, json.Unmarshal(text, &run)); err != nil {
		t.Fatal(err)
	}
	var bytes int64
	for _, block := range run.Cache {
		bytes += block.Bytes
	}
	return report.Amount(bytes)
}

func column(name string) string { return `[data-column="` + name + `"]` }

func waitExact(p *browsertest.Page) {
	p.Wait(`document.querySelector("#by-column") && !document.querySelector("#extent").checkVisibility() && !document.querySelector(".pending, .loading")`)
}

func look(p *browsertest.Page, name string) {
	p.Screenshots(name, 1440, 380)
	p.CheckAccessibility()
}

func writeFolder(t testing.TB, name string, files builder.Files) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	if err := files.Write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// readerHost counts the downloads of the reader, and leaves each to a gate if there is one.
type readerHost struct {
	address   string
	downloads atomic.Int32
}

func newReaderHost(t *testing.T, gate <-chan bool) *readerHost {
	h, site := new(readerHost), browsertest.Handler(t)
	h.address = browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, later.Reader) {
			if h.downloads.Add(1); gate != nil && !<-gate {
				http.Error(w, "not now", http.StatusServiceUnavailable)
				return
			}
		}
		site.ServeHTTP(w, r)
	}))
	return h
}

func (h *readerHost) open(t *testing.T, fragment string) *browsertest.Page {
	p := browsertest.NewProfile(t)
	p.Go(h.address + fragment)
	p.Wait("navigator.serviceWorker.controller")
	return p
}

func TestAPartitionedFolderIsCachedByColumnAndShared(t *testing.T) {
	host := newReaderHost(t, nil)
	p := host.open(t, "")
	if p.Sizes(); host.downloads.Load() != 0 {
		t.Error("the first visit has downloaded the reader")
	}
	dropFile(p, tableFolder(t, "orders"))
	p.WaitText("#records", "orders")
	p.WaitText(typesBox, "country STRING")
	p.Fill("#cache-cores", "2")
	p.WaitText("#cache-job", "2 partitions")
	waitExact(p)
	p.WaitText(column("Total"), sparkCached(t, "orders"))
	p.Wait(`!document.querySelector("#reading, #cache-block-size") && document.querySelector("[data-column]").dataset.column === "items"`)
	look(p, "table")

	p.Click(column("items") + " input")
	p.WaitText("#selection", "drops 1 column")
	p.Wait(`!document.querySelector('` + column("Total") + `').innerText.includes("` + sparkCached(t, "orders") + `")`)
	waitExact(p)
	without := p.Text(column("Total"))
	look(p, "table-unticked")
	p.Reload()
	p.WaitText(column("items"), "not selected")
	waitExact(p)
	wantText(t, p, column("Total"), without)

	p.Click("#share")
	link, e := linkOf(t, p)
	p.WaitText("#share-warning", "rows of the chosen columns, the schema, the row count")
	look(p, "table-share")
	if e.Table == nil || e.Table.Rows != 6000 || !strings.Contains(e.Types, "country") || strings.Contains(e.Types+e.Records, "sku") {
		t.Errorf("the link has %+v, the types %q and the records %.200q", e.Table, e.Types, e.Records)
	}
	p.ClickText("Choose the sample’s size")
	p.Fill("#share-first", "20")
	p.WaitText("#share-dialog", "A sample of 20 records")

	downloads := host.downloads.Load()
	guest := host.open(t, strings.TrimPrefix(link, host.address))
	guest.WaitText("#cache-job", "6,000")
	guest.WaitText("#caveats", "sample")
	guest.Text(column("country"))
	waitAnswered(guest)
	look(guest, "table-link")
	if host.downloads.Load() != downloads || downloads != 1 {
		t.Errorf("the reader was downloaded %d times, and %d with the link", downloads, host.downloads.Load())
	}
}

func TestAFailedDownloadOfTheReaderCanBeTriedAgain(t *testing.T) {
	gate := make(chan bool)
	p := newReaderHost(t, gate).open(t, "")
	t.Cleanup(func() { close(gate) })
	p.AllowError("503")
	parts, _ := filepath.Glob(filepath.Join(tableFolder(t, "orders"), "country=DE", "*.parquet"))
	dropFile(p, parts...)
	p.WaitText("#verdict", "Loading the Parquet reader")
	look(p, "reader-loading")
	gate <- false
	p.WaitText("#verdict", "could not be downloaded")
	look(p, "reader-failed")
	p.ClickText("Try again")
	gate <- true
	p.WaitText("#read", "2 files")

	p.Fill(typesBox, userinfo.Types)
	p.Upload("#open", parts[0])
	p.ClickText("Use the table’s own schema")
	p.WaitText("#read", "1 file")
	p.Fill(typesBox, "case class Order(due: Option[java.sql.Date], id: Long)")
	p.WaitText("#types-origin", "Scala")
	p.Set("#api", "rdd")
	p.WaitText(card("kryo"), "Kryo")
	p.Wait(`!document.querySelector("#by-column, .problem")`)
}

func TestTheParquetExampleWorksOfflineInALaterRelease(t *testing.T) {
	host := newStaticHost(t)
	p := browsertest.NewProfile(t)
	p.Go(host.URL + staticPrefix)
	p.Wait("navigator.serviceWorker.controller")
	chooseExample(p, "parquet")
	waitExact(p)
	look(p, "table-example")
	p.ClickText("Flatten")
	p.Text(column("device_os"))
	waitExact(p)
	look(p, "table-flattened")
	p.ClickText("Unflatten")
	p.Wait(`!document.querySelector('` + column("device_os") + `')`)

	p.Click("#tab-sizes")
	p.Sizes()
	p.WaitText("#verdict", "column")
	p.Click("#tab-apply")
	p.WaitText("#advice", "Loses data")
	look(p, "table-advice")
	p.Click(`[data-change^="drop"] > button:not([aria-disabled=true])`)
	p.WaitText("#selection", "drops")

	host.publish(laterRelease(browsertest.Site(t), "later"))
	p.Run(`(await navigator.serviceWorker.ready).update()`)
	p.Wait(`(async r => !r.installing && !r.waiting && r.active.state === "activated")(await navigator.serviceWorker.ready)`)
	host.goOffline(p)
	p.Reload()
	p.WaitText("#selection", "drops")
	wantOnlyRelease(t, p, "later")
	chooseExample(p, "parquet")
	p.WaitText(column("context_json"), "×")
}

func TestFoldersOfTextAndOfOtherFormats(t *testing.T) {
	host := newReaderHost(t, nil)
	p, rows := host.open(t, ""), userinfo.Rows(300)
	p.Sizes()
	p.Fill(typesBox, userinfo.Types)
	half := strings.Index(rows[len(rows)/2:], "\n") + len(rows)/2 + 1
	p.Upload("#open-parts", writeFolder(t, "users", builder.Files{"_SUCCESS": nil, ".part-00000.crc": []byte("crc"), "part-00000": []byte(rows[:half]), "part-00001.gz": []byte(gzipped(rows[half:]))}))
	p.WaitSizes(nativeSizes(t, rows))
	look(p, "folder")

	files, err := builder.ReadFiles(tableFolder(t, "orders"))
	if err != nil {
		t.Fatal(err)
	}
	files["_delta_log/00000000000000000000.json"] = []byte("{}")
	dropFile(p, writeFolder(t, "lake", files))
	p.WaitText("#records-problem", "is a Delta table")
	look(p, "folder-refused")
	p.Back()
	p.WaitSizes(nativeSizes(t, rows))
	p.ClickText("Clear")
	p.Wait(`document.activeElement.matches("textarea#records")`)
	if host.downloads.Load() != 0 {
		t.Error("the reader was downloaded")
	}
}

func TestThousandsOfColumnsAreShownAFewAtATime(t *testing.T) {
	var names, cells []string
	for i := range 2000 {
		names, cells = append(names, fmt.Sprint("c", i)), append(cells, strings.Repeat("x", 1+i/1999*500))
	}
	p := openFirstExample(t)
	p.Set("#api", "pyspark")
	p.Click("#tab-cache")
	dropFile(p, writeTemp(t, "wide.csv", strings.Join(names, ",")+"\n"+strings.Join(cells, ",")+"\n"))
	p.Fill(typesBox, strings.Join(names, " STRING, ")+" STRING")
	p.WaitText("#columns-extent", "1 to 25 of 2,000")
	p.Wait(`document.querySelector("[data-column]").dataset.column === "c1999"`)
	p.ClickText("Smaller")
	p.WaitText("#columns-extent", "26 to 50")
	p.Fill("#find-column", "C123")
	p.WaitText("#columns-extent", "1 to 11 of 11")
	look(p, "columns-wide")

	p.Fill(typesBox, "a INT, b INT")
	p.Fill(recordsBox, "a,b\n1,2\n")
	p.Click(column("a") + " input")
	p.Wait(`document.querySelector('` + column("b") + ` input').disabled`)
}

func TestPartFilesInFirefox(t *testing.T) {
	f := browsertest.OpenFirefox(t, browsertest.Serve(t, browsertest.Handler(t)))
	f.Sizes()
	parts, _ := filepath.Glob(filepath.Join(tableFolder(t, "users"), "*"))
	f.Upload("#open", parts...)
	f.WaitText("#read", "3 files")
	f.Fill("#cache-cores", "2")
	f.WaitText(column("Total"), sparkCached(t, "users"))
	f.Wait(`(await kryoscopeDrafts.list()).length`)
	f.Reload()
	f.WaitText(column("Total"), sparkCached(t, "users"))
}

func TestALargeTableIsSampledFirstAndCanBeLeftAtThat(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "sales")
	rows, err := parquettest.Write(dir, 80<<20)
	if err != nil {
		t.Fatal(err)
	}
	p := openFirstExample(t)
	dropFile(p, dir)
	p.WaitText("#read", words.Count(rows, "row"))
	p.WaitText("#by-column .tag", "projected")
	p.WaitText("#unsaved", "too large for the browser to keep")
	p.Wait(`document.querySelector("#extent progress")?.position > 0`)
	p.ClickText("Cancel")
	p.WaitText("#extent", "from all through the table only")
	look(p, "table-sampled")
	p.Click("#share")
	if _, e := linkOf(t, p); e.Cache.Rows != rows {
		t.Errorf("the link has %d rows, of %d", e.Cache.Rows, rows)
	}
}
