//go:build conformance

package conformance

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

const (
	chosenSeeds = "KRYOSCOPE_SEEDS"
	shrinkRuns  = "KRYOSCOPE_SHRINK_RUNS"
)

// count returns how many random cases to try on each version of Spark.
func count(t *testing.T, usual int) int { return int(numberIn(t, "KRYOSCOPE_CASES", uint64(usual))) }

// firstSeed returns the seed of the first case. The others follow it.
func firstSeed(t *testing.T) uint64 { return numberIn(t, "KRYOSCOPE_SEED", 1) }

// seeds returns those that were chosen, or else a run from the first.
func seeds(t *testing.T, usual int) (all []uint64) {
	for text := range strings.FieldsFuncSeq(os.Getenv(chosenSeeds), func(r rune) bool { return r == ',' || r == ' ' }) {
		all = append(all, number(t, chosenSeeds, text))
	}
	if all != nil {
		return all
	}
	for i := range count(t, usual) {
		all = append(all, firstSeed(t)+uint64(i))
	}
	return all
}

// checkFloor holds how much a test compares in full, so that its exemptions cannot grow unseen. The
// floors lie just under what the usual cases give. Those of another seed differ by chance, and must reach half.
func checkFloor(t *testing.T, what string, compared int, floor float64) {
	t.Helper()
	if firstSeed(t) != 1 {
		floor /= 2
	}
	if tooFew := os.Getenv(chosenSeeds) != "" || count(t, 200) < 200; !tooFew && float64(compared) < floor {
		t.Errorf("only %d %s were compared in full; the floor is %.0f", compared, what, floor)
	}
}

func numberIn(t *testing.T, variable string, usual uint64) uint64 {
	if text := os.Getenv(variable); text != "" {
		return number(t, variable, text)
	}
	return usual
}

func number(t *testing.T, variable, text string) uint64 {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		t.Fatalf("%s=%s is not a whole number", variable, text)
	}
	return n
}
