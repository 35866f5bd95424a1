//go:build conformance

package conformance

import (
	_ "embed"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
)

//go:embed Release.scala
var releaseSource string

// TestMain has every test run the lines in KRYOSCOPE_SPARK, in place of the usual two.
func TestMain(m *testing.M) {
	if names := os.Getenv("KRYOSCOPE_SPARK"); names != "" {
		conf.Versions = nil
		for name := range strings.SplitSeq(names, ",") {
			line, err := conf.ParseVersion(name)
			if err != nil {
				fmt.Fprintln(os.Stderr, "KRYOSCOPE_SPARK:", err)
				os.Exit(2)
			}
			if conf.Versions = append(conf.Versions, line); name != string(line) {
				spark.Releases[line] = name
			}
		}
	}
	os.Exit(m.Run())
}

// TestRelease holds Kryo's IDs and the settings' defaults to Spark's, and the rule for misspelt keys to all of Spark's keys.
func TestRelease(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			s := spark.Install(t, version)
			program := s.Compile(nil, spark.Source{Name: "Release.scala", Text: releaseSource})
			var classes []string
			defaults := map[string]string{}
			for line := range strings.Lines(string(s.Run([]string{program}, append(slices.Clone(spark.QuickStart), "org.apache.spark.kryoscope.Release")...))) {
				switch kind, rest, _ := strings.Cut(strings.TrimSpace(line), " "); kind {
				case "class":
					classes = append(classes, rest)
				case "key":
					key, value, _ := strings.Cut(rest, " ")
					defaults[key] = value
				}
			}
			if err := sameLists("class", kryo.SparksClasses(version), classes); err != nil {
				t.Error(err)
			}
			for key := range defaults {
				if meant := conf.Meant(key); meant != "" {
					t.Errorf("Spark's %s is taken for a misspelt %s", key, meant)
				}
			}
			for _, key := range conf.Keys {
				value, known := defaults[key.Name]
				if known != version.Has(key.Name) && key.Name != conf.Parallelism { // which earlier lines read without declaring it
					t.Errorf("Spark knows %s: %t", key.Name, known)
				}
				// Spark's tests have these two, whose defaults are worked out as it runs.
				if key.Default == "" || key.Name == conf.TestingMemory || key.Name == conf.ReservedMemory {
					continue
				}
				if theirs, err := conf.Parse(version, map[string]string{key.Name: value}); err != nil || theirs != conf.Default(version) {
					t.Errorf("Spark's default of %s is %s (%v)", key.Name, value, err)
				}
			}
		})
	}
}
