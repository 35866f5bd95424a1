package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/site/header"
)

// contentTypes is our own since package mime asks the system, and Windows can call .js text/plain.
var contentTypes = map[string]string{
	".css":     "text/css; charset=utf-8",
	".html":    "text/html; charset=utf-8",
	".js":      "text/javascript; charset=utf-8",
	".json":    "application/json",
	".parquet": "application/vnd.apache.parquet",
	".png":     "image/png",
	".svg":     "image/svg+xml",
	".wasm":    "application/wasm",
}

type file struct {
	// brotli is nil where only gzipped is stored.
	gzipped, brotli []byte
	contentType     string
	cacheControl    string
	hash            [sha256.Size]byte
}

type handler map[string]file

// NewHandler serves files laid out as Embedded gives them.
func NewHandler(packed fs.FS) (http.Handler, error) {
	h := handler{}
	err := fs.WalkDir(packed, ".", func(stored string, _ fs.DirEntry, err error) error {
		name, ok := strings.CutSuffix(stored, ".gz")
		if err != nil || !ok {
			return err
		}
		data, err := fs.ReadFile(packed, stored)
		f := newFile(name, data)
		f.brotli, _ = fs.ReadFile(packed, name+".br")
		h["/"+name] = f
		return err
	})
	h["/"] = h["/index.html"]
	return h, err
}

func newFile(name string, gzipped []byte) file {
	f := file{gzipped, nil, "text/plain; charset=utf-8", header.CacheChecked, sha256.Sum256(gzipped)}
	if contentType, ok := contentTypes[path.Ext(name)]; ok {
		f.contentType = contentType
	}
	if strings.HasPrefix(name, header.AssetFolder) {
		f.cacheControl = header.CacheForever
	}
	return f
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range header.Page {
		w.Header().Set(name, value)
	}
	f, ok := h[r.URL.Path]
	switch {
	case !ok:
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "only GET and HEAD are allowed here", http.StatusMethodNotAllowed)
	default:
		f.serve(w, r)
	}
}

func (f file) serve(w http.ResponseWriter, r *http.Request) {
	body, coding := f.gzipped, "gzip"
	switch accepted := r.Header.Get("Accept-Encoding"); {
	case f.brotli != nil && accepts(accepted, "br"):
		body, coding = f.brotli, "br"
		fallthrough
	case accepts(accepted, "gzip"):
		w.Header().Set("Content-Encoding", coding)
	default:
		var err error
		if body, err = gunzip(body); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		coding = "identity"
	}
	w.Header().Set("Content-Type", f.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body))) // ServeContent leaves it out for a compressed body.
	w.Header().Set("Cache-Control", f.cacheControl)
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("ETag", fmt.Sprintf(`"%x-%s"`, f.hash[:12], coding))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func accepts(acceptEncoding, wanted string) bool {
	for choice := range strings.SplitSeq(strings.ToLower(acceptEncoding), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(choice, " ", ""), ";q=")
		if coding == wanted {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}

func gunzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
