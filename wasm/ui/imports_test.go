package ui

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The page and the engine are linked into one file, so nothing else would notice a view that
// encoded records itself, and stalled the user's typing.
func TestPageLeavesTheWorkToTheEngine(t *testing.T) {
	const module = "github.com/kryoscope/kryoscope/"
	allowed := []string{"codec/conf", "codec/experiment", "codec/job/api", "codec/job/cache", "codec/order", "codec/report", "codec/source/plain", "codec/userinfo", "codec/words"}
	imports, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(imports)) {
		name, ours := strings.CutPrefix(path, module)
		if ours && strings.HasPrefix(name, "codec/") && !slices.Contains(allowed, name) {
			t.Errorf("the page imports %s", name)
		}
	}
}
