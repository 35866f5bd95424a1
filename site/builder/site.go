// Package builder assembles the static site from the sources in a clone.
package builder

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/site/firstscreen"
	"github.com/kryoscope/kryoscope/site/header"
	"github.com/kryoscope/kryoscope/site/later"
	"github.com/kryoscope/kryoscope/site/later/pageviews"
	"github.com/kryoscope/kryoscope/site/share/api"
)

// MaxServedBytes is the most that the site's FirstLoad may weigh as a browser gets it, under Brotli.
const MaxServedBytes = 3_200_000

// The two files whose addresses must stay the same from release to release.
const (
	indexPage     = "index.html"
	serviceWorker = "service-worker.js"
)

// A step adds to, or changes, the files that were read from site/static.
type step func(root string, files Files) error

var steps = []step{joinStyles, addFirstScreen, addLessons, addModules, addGoRuntime, addTable}

// Site builds the static site from the clone at root.
func Site(root string) (Files, error) {
	files, err := Gather(root)
	return Arrange(files), err
}

// Gather returns the files of the site under their plain names.
func Gather(root string) (Files, error) {
	files, err := ReadFiles(filepath.Join(root, "site", "static"))
	if err != nil {
		return nil, fmt.Errorf("site/static: %w", err)
	}
	for _, step := range steps {
		if err := step(root, files); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Arrange moves all but the entry page and the service worker into one folder named by the hash
// of everything, so that a page can only ever load the files of its own release.
func Arrange(files Files) Files {
	folder := header.AssetFolder + files.hash() + "/"
	site := Files{api.HostFile: []byte(api.Host{}.JSON())}
	var quoted []string
	for _, name := range files.Names() {
		if name != indexPage && name != serviceWorker && !strings.HasSuffix(name, ".d.ts") {
			site[folder+name] = files[name]
			quoted = append(quoted, strconv.Quote(name))
		}
	}
	fill := strings.NewReplacer("ASSETS/", folder, "/* FILES */", strings.Join(quoted, ", "))
	for _, name := range []string{indexPage, serviceWorker} {
		site[name] = []byte(fill.Replace(string(files[name])))
	}
	return site
}

// FirstLoad returns the files of a site that every visitor downloads.
func (f Files) FirstLoad() Files {
	first := maps.Clone(f)
	maps.DeleteFunc(first, func(name string, _ []byte) bool { return isLater(name) })
	return first
}

func isLater(name string) bool { return strings.Contains(name, "/"+later.Folder) }

func joinStyles(_ string, files Files) error {
	var joined []byte
	for _, name := range files.Names() {
		if path.Dir(name) == "css" && path.Ext(name) == ".css" {
			joined = append(append(joined, files[name]...), '\n')
			delete(files, name)
		}
	}
	files["style.css"] = joined
	return nil
}

func addFirstScreen(_ string, files Files) error {
	markup, err := firstscreen.Markup()
	if err != nil {
		return fmt.Errorf("the first screen: %w", err)
	}
	files[indexPage] = bytes.Replace(files[indexPage], []byte("<!-- FIRST SCREEN -->"), []byte(markup), 1)
	return nil
}

// coldFlags turn off inlining, and the code that keeps a short slice on the stack. In coldPackages
// those cost more in weight than they gain in speed.
const coldFlags = "-l -d=variablemakethreshold=0"

var coldPackages = []string{
	"./wasm/...", "./codec/experiment", "./codec/report", "./codec/conf", "./codec/words", "./codec/schema", "./codec/runlog",
	"./codec/job", "./codec/job/api", "./codec/lab/...", "./codec/measure/trend", "./codec/source", "./codec/source/folder", "./codec/order", "./codec/userinfo", "./site/...",
	"github.com/vugu/...",
	"fmt", "log", "os", "reflect", "crypto/...", "math/big", "encoding/json", "encoding/csv",
	"html", "context", "embed", "path", "io/fs", "internal/poll", "syscall", "internal/fmtsort", "internal/reflectlite", "sort",
	"regexp/syntax", "archive/zip", "compress/gzip", "internal/bisect", "internal/godebug",
}

// modules has the program of each WebAssembly file.
var modules = map[string]string{"kryoscope.wasm": "./wasm", later.Reader: "./wasm/reader"}

func addModules(root string, files Files) (err error) {
	for name, program := range modules {
		if files[name], err = compileLight(root, program); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// compileLight makes a module that is to be downloaded.
func compileLight(root, program string) ([]byte, error) {
	var flags []string
	for _, pattern := range coldPackages {
		flags = append(flags, "-gcflags="+pattern+"="+coldFlags)
	}
	module, err := compile(root, program, browser, "", flags...)
	if err != nil {
		return nil, err
	}
	return joinSegments(module, dropTraces)
}

func addTable(_ string, files Files) (err error) {
	files[later.Table], err = pageviews.Table()
	return err
}

// addGoRuntime takes the glue from the compiler that built the module: the two must match.
func addGoRuntime(root string, files Files) error {
	goroot, err := runGo(root, nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	files["wasm_exec.js"], err = os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	return err
}
