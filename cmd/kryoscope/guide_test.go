package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheGuideShowsRealOutput(t *testing.T) {
	t.Chdir("../..")
	guide, err := os.ReadFile("docs/guide.md")
	if err != nil {
		t.Fatal(err)
	}
	ran := 0
	for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(string(guide), -1) {
		for _, step := range strings.Split(block[1], "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			if dir, ok := strings.CutPrefix(command, "cd "); ok {
				t.Chdir(dir)
				continue
			}
			ran++
			output := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(shown+"\n"), "…\n", "(?:.*\n)*") + "$")
			if got := kryoscope(t, "", strings.Fields(command)[1:]...).ok(t); !output.MatchString(got) {
				t.Errorf("%s prints\n%s\nand the guide shows\n%s", command, got, shown)
			}
		}
	}
	if want := strings.Count(string(guide), "$ kryoscope "); ran != want || ran == 0 {
		t.Errorf("ran %d of the guide's %d commands", ran, want)
	}
}
