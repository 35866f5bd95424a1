package conf

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var sizeSuffixes = map[string]int64{
	"b": 1,
	"k": 1 << 10, "kb": 1 << 10,
	"m": 1 << 20, "mb": 1 << 20,
	"g": 1 << 30, "gb": 1 << 30,
	"t": 1 << 40, "tb": 1 << 40,
	"p": 1 << 50, "pb": 1 << 50,
}

// ParseSize reads a size as Spark does: a whole number with an optional binary suffix, such as
// 512m or 4g. A bare number counts units of bareUnit bytes, which is 1 MiB for Spark's heaps.
func ParseSize(text string, bareUnit int64) (int64, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	suffix := strings.TrimLeft(lower, "0123456789")
	n, err := strconv.ParseInt(strings.TrimSuffix(lower, suffix), 10, 64)
	unit := bareUnit
	if suffix != "" {
		unit = sizeSuffixes[suffix]
	}
	if err != nil || unit == 0 || n > math.MaxInt64/unit {
		return 0, fmt.Errorf("%q is not a size; write a whole number with k, m, g or t, such as 512m or 4g", text)
	}
	return n * unit, nil
}

// ParseAnySize is ParseSize for a size that never reaches Spark, and so may be written as 907 MiB.
func ParseAnySize(text string) (int64, error) {
	n, err := ParseSize(strings.Replace(strings.ReplaceAll(strings.ToLower(text), " ", ""), "ib", "b", 1), 1)
	if err != nil {
		return ParseSize(text, 1) // which quotes it as it was written
	}
	return n, nil
}

// FormatSize writes a size as Spark's logs and Storage tab do: one decimal, and the next unit
// only from twice that unit.
func FormatSize(bytes int64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	i := 0
	for i+1 < len(units) && bytes>>(10*(i+1)) >= 2 {
		i++
	}
	// Java rounds halves up where Go rounds them to even.
	tenths := math.Floor(float64(bytes)/float64(int64(1)<<(10*i))*10 + 0.5)
	return fmt.Sprintf("%.1f %s", tenths/10, units[i])
}

// SizeText writes a size as Spark's settings take it, in the largest unit that keeps it whole.
func SizeText(bytes int64) string {
	unit := 0
	for ; unit < 4 && bytes > 0 && bytes%1024 == 0; unit++ {
		bytes /= 1024
	}
	return fmt.Sprintf("%d%c", bytes, "bkmgt"[unit])
}
