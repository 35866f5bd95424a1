// Command tighten rewrites the files that vugugen made, so that they call package markup in place
// of the blocks that it repeats. What no rule matches stays as it is, and works as before.
package main

import (
	"go/format"
	"log"
	"os"
	"regexp"
)

const (
	quoted   = `("(?:[^"\\]|\\.)*")`
	appended = `\s+vgparent\.AppendChild\(vgn\)`
	element  = `vgn = &vugu\.VGNode\{Type: vugu\.VGNodeType\(3\), Namespace: ` + quoted + `, Data: ` + quoted + `, Attr: \[\]vugu\.VGAttribute`
	text     = `vgn = &vugu\.VGNode\{Type: vugu\.VGNodeType\(1\), Data: `
)

var rules = []struct {
	pattern, replacement string
	// repeats is set for a rule that takes one item of a list at a time.
	repeats bool
}{
	{text + `"(?: |\\t)*\\n(?: |\\[nt])*"\}` + appended + `\n`, "", false}, // The markup's indentation.
	{text + quoted + `\}` + appended, "markup.Text(vgparent, $1)", false},
	{element + `\(nil\)\}` + appended, "vgn = markup.Element(vgparent, $1, $2)", false},
	{element + `\{(.*)\}\}` + appended, "vgn = markup.Element(vgparent, $1, $2, $3)", false},
	{`(markup\.Element\(.*?)(?:vugu\.VGAttribute)?\{Namespace: "", Key: ` + quoted + `, Val: ` + quoted + `\}`, "$1$2, $3", true},
	{`\{\s+b, err := vjson\.Marshal\((.*)\)\s+if err != nil \{\s+panic\(err\)\s+\}\s+vgn\.Prop = append\(vgn\.Prop, vugu\.VGProperty\{Key: ` +
		quoted + `.*\s+\}`, "markup.Property(vgn, $2, $1)", false},
	{`vgn\.DOMEventHandlerSpecList = append\(.*\s+EventType: ` + quoted + `,\s+Func: +(.*),\s+// TODO.*\s+\}\)`, "markup.On(vgn, $1, $2)", false},
	{`vgout\.Components = append\(vgout\.Components, vgcomp\)\s+vgn = &vugu\.VGNode\{Component: vgcomp\}` + appended,
		"markup.Component(vgout, vgparent, vgcomp)", false},
	{`import "log"`, `import "github.com/kryoscope/kryoscope/wasm/ui/markup"`, false},
	{`var _ log\.Logger`, "var _ = markup.Text", false},
}

func tighten(source []byte) ([]byte, error) {
	source, err := format.Source(source)
	if err != nil {
		return nil, err
	}
	for _, rule := range rules {
		pattern := regexp.MustCompile(rule.pattern)
		for again := true; again; again = rule.repeats && pattern.Match(source) {
			source = pattern.ReplaceAll(source, []byte(rule.replacement))
		}
	}
	return format.Source(source)
}

func main() {
	for _, path := range os.Args[1:] {
		source, err := os.ReadFile(path)
		if err == nil {
			source, err = tighten(source)
		}
		if err == nil {
			err = os.WriteFile(path, source, 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}
