package text_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/source/text"
)

// inSegments gives each run of lines a segment of its own, which a hundred long lines fill.
func inSegments(runs ...string) string {
	var written strings.Builder
	for i, run := range runs {
		written.WriteString(run)
		filler := ""
		if strings.HasPrefix(run, "Note(") { // Its reader would look past all the blank lines at once.
			filler, _, _ = strings.Cut(run, "\n")
		}
		for left := 100; left > 0 && i < len(runs)-1; left-- {
			fmt.Fprintf(&written, "%-*s\n", ((i+1)*segment-written.Len())/left, filler)
		}
	}
	return written.String()
}

// inferBothWays returns the types, notes and fault, which help must not change, and how many
// segments were left to the helpers.
func inferBothWays(t *testing.T, written string, maxRecords int64) (inferred string, spared int) {
	t.Helper()
	var results [2]string
	var read [2]int
	for i, help := range []text.Help{{}, helpFrom(t, written, nil, neverFails)} {
		metered := &meteredText{Reader: strings.NewReader(written)}
		f, err := text.Open(io.NewSectionReader(metered, 0, metered.Size()), text.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		got, err := f.Infer(t.Context(), maxRecords, help, unwatched)
		results[i], read[i] = fmt.Sprint(got, err), metered.read
	}
	if results[0] != results[1] {
		t.Fatalf("alone:\n%s\nwith help:\n%s\nof %.3000q", results[0], results[1], strings.Join(strings.Fields(written), " "))
	}
	return results[0], (read[0] - read[1] + segment/2) / segment
}

func TestInferenceLeavesToHelpersWhatNeedsNoOrder(t *testing.T) {
	rows, ids := strings.Repeat("1,2\n", 12), func(from, to int) (object string) {
		for i := from; i < to; i++ {
			object += fmt.Sprintf(`,"id%d":{"n":%[1]d}`, i)
		}
		return `{"by":{` + object[1:] + "}}\n"
	}
	for name, c := range map[string]struct {
		first, second, want string
		spared              bool
	}{
		"a wider number and a null": {"a,b\n" + rows, "9876543210,\n", "a: Long, b: Option[Int]", true},
		"text in a column of text":  {"a,b\n" + strings.Repeat("x,2\n", 10), "y,2\n" + rows, "a: String, b: Int)\n Record []", true},
		"numbers that make a note":  {"a,b\nx,2\n1,2\n", rows, `because of "x" on line 2`, true},
		"a last column in use":      {"1,2,\n3,4,\n", "5,6,7\n", "field3: Option[Int]", true},
		"the first text":            {"a,b\n" + rows, "x,2\n", `because of "x" on line 114`, false},
		"an unclear number":         {"a\tb\n1\t2\n", "1\t1,234\n", "line 103, field b", false},
		"a fault":                   {"a,b\n" + rows, "1,2,3\n", "line 114: the row has 3 cells", false},
		"a key that is missing":     {`{"a":1,"b":[1,"x"]}` + "\n", `{"b":[2,null]}` + "\n", "a: Option[Int], b: (Int, Option[String])", true},
		"more keys of a map":        {ids(0, 300), ids(300, 302), "Map[String, By]", true},
		"a map that is new":         {ids(0, 2), ids(0, 300), "Map[String, By]", false},
		"a new key":                 {`{"a":{"b":1}}` + "\n", `{"a":{"c":1,"b":1}}` + "\n", "(b: Int, c: Option[Int])", false},
		"a record of another sort":  {`{"a":1}` + "\n", "7\n", `line 102: "7" is of another sort`, false},
		"a printed null":            {"Note(1,a)\n", "Note(null,b)\n", "field1: Option[Int]", true},
		"another printed class":     {"Note(1,A(1))\n", "Note(1,B(x))\n", "field2: String", false},
		"a shell's answer":          {"Note(1,a)\n", "scala> n\nthree\nNote(2,b)\n", "field1: Int", false},
	} {
		t.Run(name, func(t *testing.T) {
			got, spared := inferBothWays(t, inSegments(c.first, c.second, ""), 0)
			if !strings.Contains(got, c.want) || (spared > 0) != c.spared {
				t.Errorf("helpers spared it %d segments, and it inferred %s", spared, got)
			}
		})
	}
}

func TestHelpKeepsToTheRecordsThatAreAskedFor(t *testing.T) {
	if got, _ := inferBothWays(t, inSegments("a\n1\n", "2\n2.5\n", ""), 2); !strings.Contains(got, "a: Int") {
		t.Error(got)
	}
}

func TestACancelledHelperEndsTheInference(t *testing.T) {
	written := inSegments("a\n1\n", "2\n")
	f, err := text.Open(section(written), text.Options{}, nil)
	if err == nil {
		_, err = f.Infer(t.Context(), 0, helpFrom(t, written, nil, func(text.Segment) error { return context.Canceled }), unwatched)
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it ended with %v", err)
	}
}

// grammar makes up a record by replacing each $ with one of the values, which may hold more.
type grammar struct {
	header, record string
	values         []string
}

func (g grammar) expand(r *rand.Rand, form string, among []string, depth int) string {
	for strings.Contains(form, "$") {
		value := "1"
		if depth < 3 {
			value = g.expand(r, among[r.IntN(len(among))], among, depth+1)
		}
		form = strings.Replace(form, "$", value, 1)
	}
	return form
}

func TestHelpChangesNoInferredType(t *testing.T) {
	for name, g := range map[string]grammar{
		"a table": {"a\tb\tc\n", "$\t$\t$", []string{"1", "9876543210", "2.5", "1,234", "x", "", "true", "2024-01-31", "01/02/2024", "\"a\nb\""}},
		"JSON":    {"", `{"a":$,"b":$}`, []string{"1", "2.5", `"x"`, "null", "[]", "[$]", "[$,$]", "{}", `{"c":$}`, `{"d":$,"c":$}`}},
		"printed": {"", "Note($,$)", []string{"1", "x", "null", "None", "Some($)", "List($)", "Set($, $)", "($,$)", "A($)", "A($,$)", "Map(k -> $)", "Map(1 -> $)"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, allSpared := rand.New(rand.NewPCG(17, 0)), 0
			const texts = 20
			for range texts {
				r.Shuffle(len(g.values), func(i, j int) { g.values[i], g.values[j] = g.values[j], g.values[i] })
				runs := []string{g.header, "", "", ""}
				for i := range 3 {
					for range 1 + r.IntN(12) {
						runs[i] += g.expand(r, g.record, g.values[:1+r.IntN(2+i)], 0) + "\n"
					}
				}
				_, spared := inferBothWays(t, inSegments(runs...), 0)
				allSpared += spared
			}
			if allSpared < texts/2 {
				t.Errorf("helpers were left only %d segments", allSpared)
			}
		})
	}
}
