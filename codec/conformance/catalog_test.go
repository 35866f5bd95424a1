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

const catalogPath = "../jvm/catalog.txt"

var updateCatalog = flag.Bool("update-catalog", false, "rewrite jvm/catalog.txt from live Spark")

func readCatalog(t *testing.T, path string) []byte {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// reflected returns what a version says of the catalog's classes, and what the catalog says for its major version.
func reflected(t *testing.T, version conf.Version) (theirs, ours []string) {
	arguments := []string{"kryoscope.Catalog"}
	for line := range strings.Lines(string(readCatalog(t, catalogPath))) {
		if words := strings.Fields(line); words[0] == "*" || words[0] == string(version.Last()) {
			arguments, ours = append(arguments, words[1]), append(ours, line[len(words[0])+1:])
		}
	}
	s := spark.Install(t, version)
	program := s.Compile(nil, spark.Source{Name: "Catalog.scala", Text: catalogSource})
	return slices.Sorted(strings.Lines(string(s.Run([]string{program}, slices.Concat(spark.QuickStart, arguments)...)))), ours
}

func checkCatalog(t *testing.T, path string, want []string) {
	var err error
	if *updateCatalog {
		err = os.WriteFile(path, []byte(strings.Join(want, "")), 0o644)
	} else {
		err = sameLists("line", slices.Collect(strings.Lines(string(readCatalog(t, path)))), want)
	}
	if err != nil {
		t.Error(err)
	}
}

// TestCatalog holds the fields and serialVersionUIDs of the libraries' classes to what reflection says.
func TestCatalog(t *testing.T) {
	if !slices.Equal(conf.Versions, []conf.Version{conf.Spark41, conf.Spark35}) {
		checkEarlierCatalog(t)
		return
	}
	versions := map[string]string{}
	for _, version := range conf.Versions {
		theirs, _ := reflected(t, version)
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
	checkCatalog(t, catalogPath, want)
}

// checkEarlierCatalog passes over the classes of a Row's schema, which only the last lines have modelled.
func checkEarlierCatalog(t *testing.T) {
	const path, ofSchemas = "../jvm/catalog_earlier.txt", "org.apache.spark.sql.types."
	want := slices.DeleteFunc(slices.Collect(strings.Lines(string(readCatalog(t, path)))), func(line string) bool {
		return slices.Contains(conf.Versions, conf.Version(strings.Fields(line)[0]))
	})
	for _, version := range conf.Versions {
		theirs, ours := reflected(t, version)
		for _, line := range theirs {
			if !slices.Contains(ours, line) && (!strings.HasPrefix(line, ofSchemas) || strings.HasPrefix(line, ofSchemas+"Decimal ")) {
				want = append(want, string(version)+" "+line)
			}
		}
	}
	slices.Sort(want)
	checkCatalog(t, path, want)
}
