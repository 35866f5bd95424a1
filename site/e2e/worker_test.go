package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/page"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

func TestWorkerThatDiesIsReplaced(t *testing.T) {
	p := browsertest.NewProfile(t)
	browsertest.Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `window.workers = []; Worker = class extends Worker { constructor(url) { super(url); workers.push(this) } }`,
	})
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
