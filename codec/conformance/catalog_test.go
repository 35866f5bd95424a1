//go:build conformance

package conformance

import (
	_ "embed"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
)

//go:embed Catalog.scala
var catalogSource string

var updateCatalog = flag.Bool("update-catalog", false, "rewrite jvm/catalog.txt from live Spark")

// TestCatalog holds the fields and serialVersionUIDs of the libraries' classes to what reflection says.
func TestCatalog(t *testing.T) {
	const path = "../jvm/catalog.txt"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	versions := map[string]string{}
	for _, version := range conf.Versions {
		arguments := []string{"kryoscope.Catalog"}
		var ours []string
		for line := range strings.Lines(string(text)) {
			if words := strings.Fields(line); words[0] == "*" || words[0] == string(version.Last()) {
				arguments, ours = append(arguments, words[1]), append(ours, line[len(words[0])+1:])
			}
		}
		s := spark.Install(t, version)
		program := s.Compile(nil, spark.Source{Name: "Catalog.scala", Text: catalogSource})
		theirs := slices.Sorted(strings.Lines(string(s.Run([]string{program}, slices.Concat(spark.QuickStart, arguments)...))))
		if err := sameLists("line", ours, theirs); err != nil && !*updateCatalog {
			t.Errorf("Spark %s, %v", version, err)
		}
		for _, line := range theirs {
			if versions[line] == "" {
				versions[line] = string(version)
			} else {
				versions[line] = "*"
			}
		}
	}
	var want []string
	for _, line := range slices.Sorted(maps.Keys(versions)) {
		want = append(want, versions[line]+" "+line)
	}
	if *updateCatalog {
		err = os.WriteFile(path, []byte(strings.Join(want, "")), 0o644)
	}
	if err != nil {
		t.Error(err)
	}
}
