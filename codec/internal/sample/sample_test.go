package sample

import (
	"encoding/json"
	"strings"
	"testing"
)

// declared is what Case.Has can report.
const declared = Nulls - 1 | OtherKeys | CompositeKeys | IdentityKeys

func TestCasesAreRepeatableJSONAndCoverEveryFeature(t *testing.T) {
	var seen Feature
	for seed := range uint64(300) {
		c := New(seed, Options{})
		if again := New(seed, Options{}); c.Types != again.Types || c.Records != again.Records {
			t.Fatalf("seed %d gave two cases", seed)
		}
		for line := range strings.Lines(c.Records) {
			if !json.Valid([]byte(line)) {
				t.Fatalf("%v\nis not JSON: %s", c, line)
			}
		}
		seen |= c.Has
	}
	if missing := declared &^ seen; missing != 0 {
		t.Errorf("no case has the features %b", missing)
	}
}

func TestWithoutKeepsAFeatureOut(t *testing.T) {
	for _, f := range each(declared &^ (String | Object)) {
		for seed := range uint64(60) {
			if c := New(seed, Options{Without: f, Records: 1, MaxItems: 2}); c.Has.Any(f) {
				t.Fatalf("feature %b appears in %v", f, c)
			}
		}
	}
}

func TestShrinkKeepsOnlyTheCause(t *testing.T) {
	fails := func(c Case) bool { return strings.Contains(c.Records, "Łódź") }
	shrunk := 0
	for seed := range uint64(40) {
		c := New(seed, Options{Without: CompositeKeys | Tuple | Recursion})
		if !fails(c) {
			continue
		}
		shrunk++
		if small := Shrink(c, fails); !fails(small) || len(small.Records) > 300 {
			t.Errorf("%d bytes of records shrank to %v", len(c.Records), small)
		}
	}
	if shrunk == 0 {
		t.Error("no case failed")
	}
}
