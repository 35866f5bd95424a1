package browsertest

import (
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/kryoscope/kryoscope/site"
	"github.com/kryoscope/kryoscope/site/builder"
)

var root = sync.OnceValues(builder.Root)

// Root returns the folder of the clone under test.
func Root(t testing.TB) string {
	t.Helper()
	return must(t, root)
}

var built = sync.OnceValues(func() (builder.Files, error) {
	dir, err := root()
	if err != nil {
		return nil, err
	}
	if err := touchSources(dir); err != nil {
		return nil, err
	}
	return builder.Site(dir)
})

// touchSources makes go test's cache depend on the sources that only the compiler reads.
func touchSources(dir string) error {
	for _, folder := range []string{"cmd", "codec", "wasm"} {
		err := filepath.WalkDir(filepath.Join(dir, folder), func(name string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(name)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Site returns the files of dist/site, built once a test run from the present sources.
func Site(t testing.TB) builder.Files {
	t.Helper()
	return must(t, built)
}

// FS returns files as a file system.
func FS(files builder.Files) fs.FS {
	tree := fstest.MapFS{}
	for name, data := range files {
		tree[name] = &fstest.MapFile{Data: data}
	}
	return tree
}

var handler = sync.OnceValues(func() (http.Handler, error) {
	files, err := built()
	if err != nil {
		return nil, err
	}
	return site.NewHandler(FS(files.Gzip(gzip.NoCompression)))
})

// Handler returns the handler that kryoscope serve has for the site's files.
func Handler(t testing.TB) http.Handler {
	t.Helper()
	return must(t, handler)
}

// Serve runs h on loopback until the test ends, and returns its address with a final slash.
func Serve(t testing.TB, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL + "/"
}

var nodeModules = sync.OnceValues(func() (string, error) {
	dir, err := root()
	if err != nil {
		return "", err
	}
	modules := filepath.Join(dir, "node_modules")
	if _, err := os.Stat(filepath.Join(modules, ".package-lock.json")); err == nil {
		return modules, nil
	}
	install := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	install.Dir = dir
	if out, err := install.CombinedOutput(); err != nil {
		return "", fmt.Errorf("this test needs Node.js 20 or later, with npm: npm ci: %w\n%s", err, out)
	}
	return modules, nil
})

// NodeModules returns the folder of the packages in package.json, which it installs if need be.
func NodeModules(t testing.TB) string {
	t.Helper()
	return must(t, nodeModules)
}

func must[T any](t testing.TB, get func() (T, error)) T {
	t.Helper()
	value, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return value
}
