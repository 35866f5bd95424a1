//go:build unix

package e2e

import (
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/browsertest"
	"github.com/kryoscope/kryoscope/site/builder"
	"github.com/kryoscope/kryoscope/site/share"
	"github.com/kryoscope/kryoscope/site/share/api"
)

// Cloudflare's limits on a gzipped Worker (the smallest that its free plan has lately had), and
// on one static asset.
const (
	maxWorkerBytes = 3_000_000
	maxAssetBytes  = 25 << 20
)

// startWorker lays out the Worker and its configuration as in a clone, and runs them in miniflare.
func startWorker(t *testing.T) (address string) {
	root, dir := browsertest.Root(t), t.TempDir()
	edge, err := builder.Edge(root, browsertest.Site(t))
	if err != nil {
		t.Fatal(err)
	}
	if packed := (builder.Files{"": edge["worker/app.wasm"]}).Gzip(gzip.BestSpeed); packed.Size() > maxWorkerBytes {
		t.Errorf("the Worker gzips to %d bytes", packed.Size())
	}
	const config = "wasm/edge/wrangler.json"
	clone := builder.Files{}
	for name, data := range edge {
		if clone["dist/edge/"+name] = data; len(data) > maxAssetBytes {
			t.Errorf("%s has %d bytes", name, len(data))
		}
	}
	if clone[config], err = os.ReadFile(filepath.Join(root, config)); err == nil {
		err = clone.Write(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	browsertest.NodeModules(t)
	address, _ = startServer(t, "node", filepath.Join(root, "site", "e2e", "miniflare.js"), filepath.Join(dir, config))
	return address
}

func exchange(t *testing.T, method, address, body string) (status int, text string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(answer)
}

func TestCloudflareWorker(t *testing.T) {
	address := startWorker(t)
	link, want := makeShortLink(t, address)
	reader := wantSizesInFreshProfile(t, link, want)
	if !browsertest.Eval[bool](reader, "crossOriginIsolated") {
		t.Error("the assets lack their headers")
	}
	reader.AllowError("404")
	reader.Go(address + "#" + experiment.ShortFragment(api.ID("never stored")))
	reader.WaitText("#news", "no such short link")

	links, large := address+api.Links, fragmentOf(t, experiment.Experiment{Records: manyRows(130_000)})[1:]
	for _, test := range []struct {
		method, path, body string
		status             int
		answer             string
	}{
		{http.MethodPost, "", large, http.StatusCreated, api.ID(large)},
		{http.MethodPost, "", large, http.StatusCreated, api.ID(large)},
		{http.MethodGet, "/" + api.ID(large), "", http.StatusOK, large},
		{http.MethodGet, "/", "", http.StatusNotFound, ""},
		{http.MethodPost, "", large[:900], http.StatusBadRequest, "cut short"},
		{http.MethodPost, "", strings.Repeat("v", api.MaxLinkBytes+1), http.StatusRequestEntityTooLarge, "2 MiB"},
	} {
		if status, text := exchange(t, test.method, links+test.path, test.body); status != test.status || !strings.Contains(text, test.answer) {
			t.Errorf("%s of %d bytes to %q: got %d %.100q", test.method, len(test.body), test.path, status, text)
		}
	}

	// The count may start again once on the way, when a minute ends.
	for range 2*share.LinksPerMinute + 1 {
		if status, _ := exchange(t, http.MethodPost, links, "x"); status == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("the rate limit never held")
}
