package experiment

import "testing"

func TestParseCount(t *testing.T) {
	for text, want := range map[string]int64{
		"122": 122, " 42,903,237 ": 42_903_237, "1_000": 1000, "1 000": 1000,
		"0": 0, "-1": 0, "": 0, "1,5": 0, "1.000": 0, "many": 0, "100000001": 0,
	} {
		if got, err := ParseCount("rows", text, 100_000_000); got != want || (err == nil) != (want > 0) {
			t.Errorf("ParseCount(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}
