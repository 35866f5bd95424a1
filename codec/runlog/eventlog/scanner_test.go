package eventlog

import (
	"bufio"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

// With the least buffer, every string and number lies across pieces somewhere.
func TestScannerAgreesWithEncodingJSON(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	letters := []string{`"`, `\`, `\`, "{", "]", ",", "a", "女", "\n", " "}
	word := func() (text string) {
		for range rng.IntN(24) {
			text += letters[rng.IntN(len(letters))]
		}
		return text
	}
	for range 2000 {
		text, count := word(), rng.Int64N(1<<50)
		line, err := json.Marshal(map[string]any{
			"a" + word(): []any{word(), map[string]any{word(): -1.5e30}, nil}, "count": count, "m" + word(): word(), "text": text, "z": true,
		})
		must(t, err)
		for _, cut := range []int{len(line), 1 + rng.IntN(len(line)-1)} {
			s := &scanner{ctx: t.Context(), r: bufio.NewReaderSize(strings.NewReader(string(line[:cut])+"\n7"), 16)}
			s.nextLine()
			var gotText string
			var gotCount int64
			s.object(func(key []byte) {
				switch string(key) {
				case "text":
					gotText = s.text()
				case "count":
					gotCount = s.count()
				default:
					s.skip()
				}
			})
			if whole := cut == len(line); s.broken == whole || whole && (gotText != text || gotCount != count) {
				t.Fatalf("%s: broken is %v, with %q and %d", line[:cut], s.broken, gotText, gotCount)
			}
			if !s.nextLine() || s.count() != 7 || s.nextLine() {
				t.Fatalf("%s: the next line is lost", line[:cut])
			}
		}
	}
}
