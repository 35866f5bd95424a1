package builder

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)

// outline returns the anchors that GitHub gives a page's headings, and where its links and images point.
func outline(page []byte) (anchors, links []string) {
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(page))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			title := notInAnchors.ReplaceAllString(string(node.Lines().Value(page)), "")
			anchors = append(anchors, strings.ReplaceAll(strings.ToLower(title), " ", "-"))
		case *ast.Link:
			links = append(links, string(node.Destination))
		case *ast.Image:
			links = append(links, string(node.Destination))
		}
		return ast.WalkContinue, nil
	})
	return anchors, links
}

// The pages are those that a release packs, so one that it leaves out breaks a link too.
func TestTheManualsLinksResolve(t *testing.T) {
	t.Chdir("../..")
	files, err := manual(".")
	if err != nil {
		t.Fatal(err)
	}
	anchors, links := map[string][]string{}, map[string][]string{}
	for name, page := range files {
		if path.Ext(name) == ".md" {
			anchors[name], links[name] = outline(page)
		}
	}
	listed := links["README.md"]
	for name := range links {
		if name != "README.md" && !slices.Contains(listed, name) {
			t.Errorf("README.md does not list %s", name)
		}
		for _, link := range links[name] {
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			switch {
			case strings.Contains(link, "://"):
			case path.Ext(target) == ".go":
				if _, err := os.Stat(target); err != nil {
					t.Errorf("%s links to %s: %v", name, link, err)
				}
			case files[target] == nil:
				t.Errorf("%s links to %s, which is no file of the manual", name, link)
			case anchor != "" && !slices.Contains(anchors[target], anchor):
				t.Errorf("%s links to %s, which is no heading", name, link)
			}
		}
	}
}
