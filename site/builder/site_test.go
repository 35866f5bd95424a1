package builder

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/site/later"
)

func sources() Files {
	return Files{
		indexPage:      []byte(`<script src="ASSETS/a.js">`),
		serviceWorker:  []byte(`"ASSETS/" [/* FILES */]`),
		"a.js":         []byte("1"),
		"lessons/1.js": []byte("2"),
		"globals.d.ts": []byte("3"),
	}
}

func folderOf(site Files) string { return path.Dir(site.Names()[0]) + "/" }

func TestArrange(t *testing.T) {
	site := Arrange(sources())
	folder := folderOf(site)
	want := []string{folder + "a.js", folder + "lessons/1.js", "host.json", indexPage, serviceWorker}
	if !slices.Equal(site.Names(), want) || !strings.HasPrefix(folder, "assets/") {
		t.Errorf("got %q, want %q", site.Names(), want)
	}
	for name, want := range map[string]string{
		indexPage:     `<script src="` + folder + `a.js">`,
		serviceWorker: `"` + folder + `" ["a.js", "lessons/1.js"]`,
	} {
		if got := string(site[name]); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAnyChangeIsANewRelease(t *testing.T) {
	old := folderOf(Arrange(sources()))
	for name := range sources() {
		changed := sources()
		changed[name] = append(changed[name], ' ')
		if folderOf(Arrange(changed)) == old {
			t.Errorf("a change to %s keeps the folder %s", name, old)
		}
	}
}

func TestStylesAreJoinedInNameOrder(t *testing.T) {
	files := Files{"css/b.css": []byte("b"), "css/a.css": []byte("a")}
	if err := joinStyles("", files); err != nil || len(files) != 1 || string(files["style.css"]) != "a\nb\n" {
		t.Errorf("got %q, %v", files, err)
	}
}

func TestWriteLeavesNothingOfTheLastBuild(t *testing.T) {
	dir := t.TempDir()
	if err := (Files{"assets/old/a.js": nil, "kept.txt": nil}).Write(dir); err != nil {
		t.Fatal(err)
	}
	if err := (Files{"assets/new/a.js": nil}).Write(dir, "kept.txt"); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadFiles(dir); err != nil || !slices.Equal(got.Names(), []string{"assets/new/a.js", "kept.txt"}) {
		t.Errorf("got %q, %v", got.Names(), err)
	}
}

func TestOnlyWhatHasChangedIsPackedAgain(t *testing.T) {
	const stored = "\x0b\x01\x80old\x03" // "old", as this packer would not write it.
	cut := Files{"c": []byte(strings.Repeat("cut", 9))}.Brotli()["c.br"]
	site := Files{"new/a": []byte("old"), "new/b": []byte("new"), "new/c": []byte(strings.Repeat("cut", 9))}
	got := site.BrotliAfter(Files{"old/a.br": []byte(stored), "old/b.br": []byte(stored), "old/c.br": cut[:len(cut)-1]})
	want := site.Brotli()
	if string(want["new/a.br"]) == stored {
		t.Fatal("a reused file cannot be told from a new one")
	}
	if want["new/a.br"] = []byte(stored); !maps.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyTheSecondModuleLinksTheParquetReader(t *testing.T) {
	root, err := Root()
	if err != nil {
		t.Fatal(err)
	}
	for name, program := range modules {
		imports, err := runGo(root, []string{"GOOS=js", "GOARCH=wasm"}, "list", "-deps", program)
		if err != nil {
			t.Fatal(err)
		}
		reads, draws := strings.Contains(imports, "parquet-go"), strings.Contains(imports, "vugu")
		if isReader := name == later.Reader; reads != isReader || draws == isReader {
			t.Errorf("%s links parquet-go: %v, and Vugu: %v", name, reads, draws)
		}
	}
}
