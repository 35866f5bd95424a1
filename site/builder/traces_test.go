package builder

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAModuleWithoutLinesStillReportsPanics(t *testing.T) {
	root, err := Root()
	if err != nil {
		t.Fatal(err)
	}
	module, err := compile(root, "./site/builder/testdata/panics", browser, "")
	if err == nil {
		module, err = joinSegments(module, dropTraces)
	}
	if err != nil {
		t.Fatal(err)
	}
	goroot, err := runGo(root, nil, "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := (Files{"panics.wasm": module}).Write(dir); err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "--stack-size=8192", filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js"), filepath.Join(dir, "panics.wasm"))
	node.Env = []string{} // Go's glue has room for only a few variables.
	out, err := node.CombinedOutput()
	for _, want := range []string{
		"sum: 50005000\n",
		"recovered: runtime error: index out of range [0] with length 0\n",
		"<nil> passed on\n",
		"panic: runtime error: index out of range [1] with length 1\n",
		"main.overrun(", "main.main()\n\t?:0",
	} {
		if !strings.Contains(string(out), want) {
			t.Errorf("want %q, got %v:\n%s", want, err, out)
		}
	}
}

func TestAnUnknownTableOfFunctionsIsRefused(t *testing.T) {
	if dropTraces([]byte("\xf2"+symbolsMagic[1:])) == nil {
		t.Error("it was edited")
	}
}
