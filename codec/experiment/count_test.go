package experiment

import "testing"

func TestParseCount(t *testing.T) {
	for text, want := range map[string]int64{
		"122": 122, " 42,903,237 ": 42_903_237, "1_000": 1000, "1 000": 1000,
		"50 million": 5e7, "50M": 5e7, "5e7": 5e7, "4.29E7": 429e5, "1.1 k rows": 1100, "0.1bn": 1e8, "1,200k": 12e5,
		"1,5 million": 0, "1.2345k": 0, "5e-1": 0, "1e400": 0, "5 mil": 0, "0x10": 0, "inf": 0, "k": 0, "50 MB": 0,
		"0": 0, "-1": 0, "": 0, "1,5": 0, "1.000": 0, "many": 0, "100000001": 0,
	} {
		if got, err := ParseCount("rows", text, 100_000_000); got != want || (err == nil) != (want > 0) {
			t.Errorf("ParseCount(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestParseFileSize(t *testing.T) {
	for text, want := range map[string]int64{
		"907m": 907 << 20, "1.5 GB": 3 << 29, "2 GiB": 2 << 30, "1,024": 1024, "0.1k": 102,
		"": 0, "0": 0, "g": 0, "1.5": 0, "1,5g": 0, "-1g": 0, "3 million": 0, "9e30t": 0,
	} {
		if got, err := ParseFileSize(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("ParseFileSize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}
