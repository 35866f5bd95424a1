//go:build conformance

package conformance

import (
	_ "embed"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
)

//go:embed Listings.scala
var listingsSource string

// listing has each part as its path and its values.
type listing struct {
	Error          string
	Columns, Parts []string
}

var folderValues = strings.Split(`1|-07|+3|2147483648|9223372036854775808|`+strings.Repeat("9", 39)+`|1.|1e5|1.0E7|0e3|1.50|-.5|1e-3|1e400|7d|2F|0x1p3|0x10|1_0|`+
	`NaN|-Infinity|inf|nan| 2|%31|1.0E-5|12345678.5|true|2024-02-29|2023-02-29|2024-2-9|0001-01-01|1582-10-10|2024-01-02 03%3A04%3A05|2024-01-02 03%3A04%3A05.6|`+
	`2024-01-02 03%3A04%3A05.678|2024-01-02 3%3A04%3A05|2024-01-02T03%3A04%3A05|03%3A04%3A05|a%2Fb|%C3%A9|%zz%4|a+b|a=b|null|__HIVE_DEFAULT_PARTITION__`, "|")

var layouts = []string{
	"a _SUCCESS .a.crc _b _c=1 d._COPYING_ empty _metadata _temporary/0/a", "a sub/b", "sub/a", "a k=1/b", "sub/a k=1/b", "sub/k=1/a sub/k=2/a", "x/k=1/a y/k=2/a",
	"k=1/sub/a k=2/a", "k=1/a k=1/j=2/a", "k=1/j=2/a j=2/k=1/a", "k=1/a j=2/a", "k=1/a k=x/empty", "k=1/a k=x/_SUCCESS", "k=1/a sub/_SUCCESS", "k=/a", "=1/a",
	"_k=1/a", ".k=1/a b", "k=1/k=2/a", "k%3Dj=1/a", "k=1/sub/j=2/a", "k=1/sub/j=2/a k=2/sub/j=3/a", "empty",
}

// takenAsString has the types that are not modelled; see docs/tables.md.
var takenAsString = []string{"k VOID", "k TIME(6)"}

// TestListings holds the files that are read, and their partition columns, to Spark's.
func TestListings(t *testing.T) {
	var cases [][]string
	for _, layout := range layouts {
		cases = append(cases, strings.Fields(layout))
	}
	for _, value := range folderValues {
		cases = append(cases, []string{"k=" + value + "/a"})
	}
	for _, seed := range seeds(t, 100) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var paths []string
		for _, i := range rng.Perm(len(folderValues))[:2+rng.IntN(2)] {
			paths = append(paths, "k="+folderValues[i]+"/a")
		}
		cases = append(cases, paths)
	}
	var questions []spark.Question
	for _, paths := range cases {
		questions = append(questions, spark.Question{Data: spark.Data{Root: "Int"}, Params: paths})
	}
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			program := spark.Program{Main: "org.apache.spark.sql.kryoscope.Listings", Source: listingsSource}
			for i, sparks := range spark.Ask[listing](spark.Install(t, version), program, questions) {
				ours := list(t, cases[i])
				if len(sparks.Columns) == 1 && slices.Contains(takenAsString, sparks.Columns[0]) {
					sparks.Columns[0] = "k STRING"
				}
				slices.Sort(sparks.Parts)
				slices.Sort(ours.Parts)
				if !slices.Equal(ours.Parts, sparks.Parts) || len(ours.Parts) > 0 && !slices.Equal(ours.Columns, sparks.Columns) {
					t.Errorf("%q\n   ours: %.200q\nSpark's: %.200q", cases[i], ours, sparks)
				}
			}
		})
	}
}

func list(t *testing.T, paths []string) (l listing) {
	given := source.Folder{Name: "table"}
	for _, path := range paths {
		size := int64(2)
		if strings.HasSuffix(path, "empty") {
			size = 0
		}
		given.Files = append(given.Files, source.FileOf(path, io.NewSectionReader(strings.NewReader("x\n"), 0, size)))
	}
	f, err := folder.Open(given)
	if err != nil {
		return listing{Error: err.Error()}
	}
	for _, c := range f.Columns {
		l.Columns = append(l.Columns, c.Name+" "+c.Type)
	}
	b, text := new(record.Batch), &schema.Type{Kind: schema.String}
	for _, p := range f.Parts {
		for _, value := range p.Values {
			v, err := value.Add(b, text)
			if err != nil {
				t.Errorf("%s: %v", p.Path, err)
			}
			p.Path += "|" + b.Text(text, v)
		}
		l.Parts = append(l.Parts, p.Path)
	}
	return l
}
