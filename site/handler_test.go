package site

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func gzipped(text string) *fstest.MapFile {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return &fstest.MapFile{Data: b.Bytes()}
}

func ask(t *testing.T, method, path string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	h, err := NewHandler(fstest.MapFS{
		"index.html.gz":         gzipped("the page"),
		"service-worker.js.gz":  gzipped("the worker"),
		"assets/1f/ui.wasm.gz":  gzipped("the module"),
		"assets/1f/main.css.gz": gzipped("the style"),
		"assets/1f/main.css.br": {Data: []byte("smaller")},
		"placeholder.txt":       {},
	})
	if err != nil {
		t.Fatal(err)
	}
	r, w := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	h.ServeHTTP(w, r)
	return w
}

func TestTypesAndCaching(t *testing.T) {
	for path, want := range map[string][2]string{
		"/?embed":             {"text/html; charset=utf-8", "no-cache"},
		"/service-worker.js":  {"text/javascript; charset=utf-8", "no-cache"},
		"/assets/1f/ui.wasm":  {"application/wasm", "public, max-age=31536000, immutable"},
		"/assets/1f/main.css": {"text/css; charset=utf-8", "public, max-age=31536000, immutable"},
	} {
		h := ask(t, http.MethodGet, path).Header()
		if got := [2]string{h.Get("Content-Type"), h.Get("Cache-Control")}; got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestGzipGoesOnlyToThoseWhoTakeIt(t *testing.T) {
	for accepted, wantGzip := range map[string]bool{"br, GZIP": true, "gzip; q=0.5": true, "gzip;q=0": false, "br": false, "": false} {
		w := ask(t, http.MethodGet, "/assets/1f/ui.wasm", "Accept-Encoding", accepted)
		want := []byte("the module")
		if wantGzip {
			want = gzipped("the module").Data
		}
		if !bytes.Equal(w.Body.Bytes(), want) || (w.Header().Get("Content-Encoding") == "gzip") != wantGzip {
			t.Errorf("%q: got %q with %v", accepted, w.Body, w.Header())
		}
	}
}

func TestBrotliGoesBeforeGzip(t *testing.T) {
	for accepted, want := range map[string]string{"gzip, br": "br", "br": "br", "gzip, br;q=0": "gzip", "zstd": ""} {
		w := ask(t, http.MethodGet, "/assets/1f/main.css", "Accept-Encoding", accepted)
		if got := w.Header().Get("Content-Encoding"); got != want || (w.Body.String() == "smaller") != (want == "br") {
			t.Errorf("%q: got %q as %q, want %q", accepted, w.Body, got, want)
		}
	}
}

func TestAnUnchangedPageIsNotSentAgain(t *testing.T) {
	tag := ask(t, http.MethodGet, "/").Header().Get("ETag")
	if w := ask(t, http.MethodGet, "/", "If-None-Match", tag); w.Code != http.StatusNotModified {
		t.Errorf("got %d", w.Code)
	}
}

func TestNothingElseIsServed(t *testing.T) {
	for _, path := range []string{"/assets/", "/assets/00/ui.wasm", "/index.html.gz", "/placeholder.txt", "/../go.mod"} {
		if w := ask(t, http.MethodGet, path); w.Code != http.StatusNotFound || strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s: got %d with %v", path, w.Code, w.Header())
		}
	}
	if w := ask(t, http.MethodPut, "/"); w.Code != http.StatusMethodNotAllowed {
		t.Errorf("PUT: got %d", w.Code)
	}
}
