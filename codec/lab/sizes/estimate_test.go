package sizes

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func TestNoWinnerIsCalledInsideTheError(t *testing.T) {
	for want, times := range map[string][][2]float64{
		"": {{100, 100}},
		"In Spark, none is clearly the fastest to encode and decode.":                  {{100, 100}, {81, 71}},
		"In Spark, b is the fastest to encode and decode.":                             {{100, 100}, {79, 69}},
		"In Spark, b is the fastest to encode; none is clearly the fastest to decode.": {{100, 100}, {75, 75}},
		"In Spark, b and c tie for the fastest to encode; a is the fastest to decode.": {{100, 10}, {50, 100}, {45, 100}},
	} {
		var rows []report.Size
		for i, time := range times {
			rows = append(rows, report.Size{Codec: report.Codec{Title: "abc"[i : i+1]}, JVMTime: report.JVMTime{JVMEncode: time[0], JVMDecode: time[1]}})
		}
		if got := jvmVerdict(rows, 0.2, 0.3); got != want {
			t.Errorf("%v: got %q, want %q", times, got, want)
		}
	}
}
