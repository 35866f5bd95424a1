package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

const (
	recordsBox = `textarea[aria-label="Records"]`
	typesBox   = `textarea[aria-label="Types"]`
)

// vector returns a file of testdata/vectors.
func vector(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(browsertest.Root(t), "testdata", "vectors", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// sparkSizes returns the sizes of the blocks that Spark wrote for a vector.
func sparkSizes(t testing.TB, name, version string) map[string]int64 {
	t.Helper()
	sizes := map[string]int64{}
	for _, id := range api.RDD.Codecs {
		sizes[id] = int64(len(vector(t, name+"/spark-"+version+"/"+id+".bin")))
	}
	return sizes
}

// openFirstExample waits until the page shows Spark's sizes for the example that it opens on.
func openFirstExample(t testing.TB) *browsertest.Page {
	t.Helper()
	p := browsertest.Open(t, "")
	p.WaitSizes(sparkSizes(t, "userinfo", "4.1"))
	return p
}

// openWithUserInfo is openFirstExample with the class pasted in, so that it outlasts the example's records.
func openWithUserInfo(t testing.TB) *browsertest.Page {
	t.Helper()
	p := openFirstExample(t)
	p.Fill(typesBox, userinfo.Types)
	return p
}

func chooseExample(p *browsertest.Page, id string) {
	p.ClickText("Examples")
	p.Click(`[data-example="` + id + `"]`)
}

// waitAnswered waits until every answer on the page is that of the last edit.
func waitAnswered(p *browsertest.Page) { p.Wait(`!document.querySelector(".pending, .loading")`) }

// waitInSight waits until an element's top is on the screen.
func waitInSight(p interface{ Wait(string) }, selector string) {
	p.Wait(`(box => box.height > 0 && box.top >= -1 && box.top < innerHeight - 10)(document.querySelector(` + browsertest.Quote(selector) + `).getBoundingClientRect())`)
}

func writeTemp(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
