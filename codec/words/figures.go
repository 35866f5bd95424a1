package words

import (
	"fmt"
	"math"
	"strconv"
)

// Tenths writes a number with one decimal, or grouped and with none from 1,000.
func Tenths(x float64) string {
	if math.Abs(x) >= 999.95 {
		return Number(int64(math.Round(x)))
	}
	return strconv.FormatFloat(x, 'f', 1, 64)
}

// Nanoseconds writes a time to three figures.
func Nanoseconds(ns float64) string {
	time, unit := inUnit(ns)
	decimals := 0
	for _, below := range []float64{99.95, 9.995} {
		if time < below {
			decimals++
		}
	}
	return fmt.Sprintf("%.*f %s", decimals, time, unit)
}

// RoundTime writes a time that is a round number, as on an axis.
func RoundTime(ns float64) string {
	time, unit := inUnit(ns)
	return fmt.Sprintf("%.3g %s", time, unit)
}

func inUnit(ns float64) (time float64, unit string) {
	time, unit = ns, "ns"
	for _, larger := range []string{"µs", "ms", "s"} {
		if time >= 999.5 {
			time, unit = time/1000, larger
		}
	}
	return time, unit
}
