package report

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/words"
)

func TestFigures(t *testing.T) {
	for _, c := range [][2]string{
		{Bytes(34.46), "34.5 B"},
		{Bytes(999.96), "1,000 B"},
		{Bytes(0), None},
		{AgainstJava.Cell(Size{RatioToJava: 1.526}, Timings{}).Text, "1.53×"},
		{words.Nanoseconds(7.123), "7.12 ns"},
		{words.Nanoseconds(999.7), "1.00 µs"},
		{words.Nanoseconds(25_400_000), "25.4 ms"},
		{Duration{Low: 190, High: 214}.Spread(), "190–214 ns"},
		{Duration{Low: 980, High: 1100}.Spread(), "980 ns–1.10 µs"},
		{Estimated.Mark("6"), "≈ 6"},
		{Exact.Mark("6"), "6"},
		{TotalBytes.Cell(Size{Error: "no"}, Timings{}).Text, "fails"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
