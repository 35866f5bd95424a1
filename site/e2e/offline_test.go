package e2e

import (
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/browsertest"
	"github.com/kryoscope/kryoscope/site/builder"
)

func TestSiteIsWithinItsWeight(t *testing.T) {
	t.Parallel() // Brotli keeps one core busy for long.
	if size := browsertest.Site(t).FirstLoad().Brotli().Size(); size > builder.MaxServedBytes {
		t.Errorf("the site takes %d bytes under Brotli, over the budget of %d", size, builder.MaxServedBytes)
	}
}

// staticHost is a plain file server under a prefix, whose files can be replaced.
type staticHost struct {
	*httptest.Server
	files atomic.Pointer[builder.Files]
}

const staticPrefix = "/~teacher/week 1/"

func newStaticHost(t *testing.T) *staticHost {
	h := new(staticHost)
	h.publish(browsertest.Site(t))
	h.Server = httptest.NewServer(http.StripPrefix(staticPrefix, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.FileServerFS(browsertest.FS(*h.files.Load())).ServeHTTP(w, r)
	})))
	t.Cleanup(h.Close)
	return h
}

func (h *staticHost) publish(files builder.Files) { h.files.Store(&files) }

func (h *staticHost) goOffline(p *browsertest.Page) {
	h.Close()
	browsertest.Call(p, network.ClearBrowserCache, cdp.Empty{})
}

// releaseOf returns the name of a site's folder of assets.
func releaseOf(site builder.Files) string { return path.Base(path.Dir(site.Names()[0])) }

// laterRelease returns the site as if its content had another hash.
func laterRelease(site builder.Files, name string) builder.Files {
	rename, next := strings.NewReplacer(releaseOf(site), name).Replace, builder.Files{}
	for file, data := range site {
		if !strings.Contains(file, "/") {
			data = []byte(rename(string(data)))
		}
		next[rename(file)] = data
	}
	return next
}

func wantOnlyRelease(t *testing.T, p *browsertest.Page, release string) {
	t.Helper()
	loaded := browsertest.Eval[[]string](p, `performance.getEntriesByType("resource").map(e => e.name).filter(n => n.includes("/assets/"))`)
	if len(loaded) == 0 || slices.ContainsFunc(loaded, func(name string) bool { return !strings.Contains(name, release) }) {
		t.Errorf("want only the files of %s, got %q", release, loaded)
	}
}

func TestPageRunsUnderAPrefixAndThenOffline(t *testing.T) {
	host := newStaticHost(t)
	p, want := fiveRecords(t, host.URL+staticPrefix)
	p.Wait("navigator.serviceWorker.controller")
	host.goOffline(p)
	p.Reload()
	p.WaitSizes(want)

	tab := p.NewTab()
	tab.Go(host.URL + staticPrefix + "index.html" + fragmentOf(t, experiment.Experiment{Records: otherRecords, Types: vector(t, "userinfo/types.scala")}))
	tab.WaitSizes(nativeSizes(t, otherRecords))
}

func TestAReleaseReplacesTheOldOneWhole(t *testing.T) {
	host, site := newStaticHost(t), browsertest.Site(t)
	old, want := fiveRecords(t, host.URL+staticPrefix)
	old.Wait("navigator.serviceWorker.controller")

	// A release of which a file is missing must not become the one that is kept.
	broken := laterRelease(site, "broken")
	delete(broken, "assets/broken/worker.js")
	host.publish(broken)
	old.Run(`(async r => {
		await r.update();
		while (r.installing) await new Promise(again => setTimeout(again, 20));
	})(await navigator.serviceWorker.ready)`)
	old.Wait(`(await (await caches.match(location.href)).text()).includes("` + releaseOf(site) + `")`)

	host.publish(laterRelease(site, "later"))
	p := old.NewTab()
	p.Go(host.URL + staticPrefix)
	p.WaitSizes(want)
	wantOnlyRelease(t, p, "later")
	p.Wait(`(async r => { await r.update(); return !r.installing && !r.waiting && r.active.state === "activated"; })(await navigator.serviceWorker.ready)`)
	host.goOffline(p)

	old.Wait(`(await fetch("assets/` + releaseOf(site) + `/worker.js")).ok`)
	old.Reload()
	old.WaitSizes(want)
	wantOnlyRelease(t, old, "later")
	old.Reload()
	old.Wait(`(await caches.keys()).every(name => name.endsWith("/later/"))`)
}
