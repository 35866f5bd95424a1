package runlog

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/report"
)

// clusterLogs returns the driver's log of a real run, and its two executors'.
func clusterLogs(t *testing.T) []string {
	return []string{recorded(t, "cluster/driver"), recorded(t, "cluster/executor-0"), recorded(t, "cluster/executor-1")}
}

func checkAgainstSpark(t *testing.T, log *report.Log) runs.Tally {
	t.Helper()
	return runs.LoadLogged(t, runs.Path("logs", "cluster", "answer.json")).Check(t, log, runs.View{Executors: true, Rounding: runs.TextRounding})
}

// choices returns the logs that people may have of that run. Spark 4.1's driver names blocks only at DEBUG.
func choices(t *testing.T) map[string][]string {
	logs := clusterLogs(t)
	atInfo := linesOf(logs[0], func(line string) bool { return !strings.Contains(line, " DEBUG ") })
	return map[string][]string{
		"all": logs, "all at INFO": {atInfo, logs[1], logs[2]}, "the executors'": logs[1:],
		"the driver's at INFO and one executor's": {atInfo, logs[1]}, "the driver's at INFO and the other's": {atInfo, logs[2]},
	}
}

func readAll(t *testing.T, texts ...string) *report.Log {
	t.Helper()
	log, err := ReadAll(t.Context(), func(yield func(Source, error) bool) {
		_ = slices.ContainsFunc(texts, func(text string) bool { return !yield(source(text), nil) })
	})
	if err != nil {
		t.Fatal(err)
	}
	return log
}

// wantSame compares all but the counts of lines.
func wantSame(t *testing.T, how string, got, want *report.Log) {
	t.Helper()
	if got.Lines, got.CacheLines = want.Lines, want.CacheLines; !reflect.DeepEqual(got, want) {
		t.Errorf("%s: the report differs: %s\n%q\nwant %s\n%q", how, got.Text, got.Notes, want.Text, want.Notes)
		wantSummary(t, got, summary(want)...)
	}
}

func eachLineAs(text string, change func(line string) string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(change(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return out.String()
}

func prefixed(prefix, text string) string {
	return eachLineAs(text, func(line string) string { return prefix + line })
}

// interleaved keeps each text's lines in their order.
func interleaved(rng *rand.Rand, texts []string) string {
	var turns []int
	lines := make([][]string, len(texts))
	for i, text := range texts {
		lines[i] = slices.Collect(strings.Lines(text))
		turns = append(turns, slices.Repeat([]int{i}, len(lines[i]))...)
	}
	rng.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	var out strings.Builder
	for _, i := range turns {
		out.WriteString(lines[i][0])
		lines[i] = lines[i][1:]
	}
	return out.String()
}

func TestOrderAndRepeatsChangeNothing(t *testing.T) {
	for name, logs := range choices(t) {
		t.Run(name, func(t *testing.T) {
			want := readAll(t, logs...)
			if tally := checkAgainstSpark(t, want); tally.Proven+tally.Floors < 30 {
				t.Errorf("the logs prove only %+v", tally)
			}
			for seed := range uint64(8) {
				rng := rand.New(rand.NewPCG(seed, 0))
				texts := slices.Clone(logs)
				for range rng.IntN(3) {
					texts = append(texts, logs[rng.IntN(len(logs))])
				}
				rng.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
				wantSame(t, fmt.Sprint("as files, seed ", seed), readAll(t, texts...), want)
				wantSame(t, fmt.Sprint("in one file, seed ", seed), read(t, strings.Join(texts, "")), want)
				for i := range texts {
					texts[i] = prefixed(fmt.Sprintf("[pod/p%d/spark] ", i), texts[i])
				}
				wantSame(t, fmt.Sprint("interleaved, seed ", seed), read(t, interleaved(rng, texts)), want)
			}
		})
	}
}

// Nothing in such lines names their executor, so only the driver's words can place them.
func TestLinesMixedWithoutPrefixesClaimNothingFalse(t *testing.T) {
	for name, logs := range choices(t) {
		t.Run(name, func(t *testing.T) {
			byTime := slices.Collect(strings.Lines(strings.Join(logs, "")))
			slices.SortStableFunc(byTime, func(a, b string) int { return strings.Compare(a[:17], b[:17]) })
			mixed := []string{strings.Join(byTime, "")}
			for seed := range uint64(8) {
				mixed = append(mixed, interleaved(rand.New(rand.NewPCG(seed, 0)), logs))
			}
			for _, text := range mixed {
				log := read(t, text)
				if checkAgainstSpark(t, log); name == "all" {
					wantSummary(t, log, summary(readAll(t, logs...))...)
				}
			}
		})
	}
}

func TestRotatedPartsInAnyOrderClaimNothingFalse(t *testing.T) {
	for name, logs := range choices(t) {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(8) {
				rng := rand.New(rand.NewPCG(seed, 0))
				var parts []string
				for _, text := range logs {
					// Lines of one second keep their order only within a part.
					lines := slices.Collect(strings.Lines(text))
					at := 1 + rng.IntN(len(lines)-1)
					for at < len(lines) && lines[at][:17] == lines[at-1][:17] {
						at++
					}
					parts = append(parts, strings.Join(lines[:at], ""), strings.Join(lines[at:], ""))
				}
				want := readAll(t, parts...)
				checkAgainstSpark(t, want)
				rng.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
				wantSame(t, fmt.Sprint("seed ", seed), readAll(t, parts...), want)
			}
		})
	}
}

func TestARepeatedLogTakesNoMoreMemory(t *testing.T) {
	kept := func(times int) (counts, int) {
		r := &reader{streams: map[string]*stream{}}
		if _, err := eachLine(t.Context(), source(strings.Repeat(strings.Join(clusterLogs(t), ""), times)), r.line); err != nil {
			t.Fatal(err)
		}
		return r.counts, len(r.processes)
	}
	once, processes := kept(1)
	if often, more := kept(5); often != once || more != processes {
		t.Errorf("%+v of %d processes, and repeated %+v of %d", once, processes, often, more)
	}
}

func TestACutExecutorsLogProvesNoMoreThanItHas(t *testing.T) {
	logs := choices(t)["all at INFO"]
	for _, i := range []int{1, 2} {
		for _, rdd := range []string{"rdd_1_", "rdd_12_", "rdd_14_", "rdd_40_"} {
			cut := slices.Clone(logs)
			cut[i], _, _ = strings.Cut(logs[i], rdd)
			checkAgainstSpark(t, readAll(t, cut...))
		}
	}
}
