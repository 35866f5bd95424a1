package builder

import (
	"regexp"
	"testing"
)

func TestAReleaseHasAllThatItsReadmeLinksTo(t *testing.T) {
	files, err := manual("../..")
	if err != nil {
		t.Fatal(err)
	}
	links := regexp.MustCompile(`\]\(([^:#)]+)[#)]`).FindAllSubmatch(files["README.md"], -1)
	if links == nil {
		t.Fatal("the README has no link")
	}
	for _, link := range links {
		if files[string(link[1])] == nil {
			t.Errorf("it lacks %s", link[1])
		}
	}
}
