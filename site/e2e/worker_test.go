package e2e

import (
	"bytes"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

func TestWorkerThatDiesIsReplaced(t *testing.T) {
	p := browsertest.NewProfile(t)
	p.RunFirst(`window.workers = []; Worker = class extends Worker { constructor(url) { super(url); workers.push(this) } }`)
	p.Go(browsertest.Serve(t, browsertest.Handler(t)))
	five := vector(t, "userinfo-five/records.tsv")
	p.Sizes()
	p.Fill(recordsBox, "")
	p.Press("1\n2\n3")
	p.Fill(recordsBox, five)
	p.WaitText("#read", "5 rows")
	if started := browsertest.Eval[int](p, "workers.length"); started != 1 {
		t.Errorf("ordinary edits took %d workers", started)
	}

	p.Run("workers.at(-1).terminate()")
	p.WaitText("#notice", "The engine stopped")
	if got := p.Text(recordsBox); got != five {
		t.Errorf("the box holds %q", got)
	}
	chooseExample(p, "qualify")
	p.WaitSizes(sparkSizes(t, "qualify", "4.1"))
}

func TestPageSurvivesAMissingWorker(t *testing.T) {
	site := browsertest.Handler(t)
	var mended atomic.Bool
	address := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/worker.js") && !mended.Load() {
			http.NotFound(w, r)
			return
		}
		site.ServeHTTP(w, r)
	}))
	p := browsertest.NewProfile(t)
	p.AllowError("404")
	p.Go(address)
	p.WaitText("#verdict", "could not start")
	mended.Store(true)
	p.ClickText("Try again")
	p.WaitSizes(sparkSizes(t, "userinfo", "4.1"))
}

// engines counts the workers that are running, each of which holds a lock.
const engines = `(await navigator.locks.query()).held.filter(lock => lock.name.startsWith("engine ")).length`

// wantHelpedSizes opens a file whose last row changes its types, and waits for its helpers to come and go.
func wantHelpedSizes(t *testing.T, p *browsertest.Tab, open func(path string)) {
	t.Helper()
	records := userinfo.Rows(250_000) + "9876543210\t张\t男\t\\N\n"
	p.Run(`window.most = 0, void setInterval(async () => most = Math.max(most, ` + engines + `), 10)`)
	open(writeTemp(t, "users.tsv", records))
	p.WaitSizes(sizesOf(t, experiment.Experiment{Records: records}))
	p.Wait(`(most > 1) === (navigator.hardwareConcurrency > 1) && ` + engines + ` === 1`)
}

func TestHelpersReadALargeFileOffline(t *testing.T) {
	host, p := newStaticHost(t), browsertest.NewProfile(t)
	p.Go(host.URL + staticPrefix)
	p.Wait("navigator.serviceWorker.controller")
	host.goOffline(p)
	p.AllowError("ERR_")
	p.Reload()
	p.Sizes()
	wantHelpedSizes(t, &p.Tab, func(path string) { dropFile(p, path) })
}

func TestALargeFileIsReadWhereNoHelperStarts(t *testing.T) {
	host, site := newStaticHost(t), maps.Clone(browsertest.Site(t))
	name, start := "assets/"+releaseOf(site)+"/worker.js", []byte(`spawnEngine("worker.js"`)
	if !bytes.Contains(site[name], start) {
		t.Fatalf("%s lacks %s", name, start)
	}
	site[name] = bytes.Replace(site[name], start, []byte(`spawnEngine("missing.js"`), 1)
	host.publish(site)
	p, records := browsertest.NewProfile(t), userinfo.Rows(250_000)
	p.AllowError("404")
	p.Go(host.URL + staticPrefix)
	p.Sizes()
	dropFile(p, writeTemp(t, "users.tsv", records))
	p.WaitSizes(sizesOf(t, experiment.Experiment{Records: records}))
	if notice := p.Text("body"); strings.Contains(notice, "engine stopped") {
		t.Error("a helper's end was taken for the engine's")
	}
}
