package runlog

import (
	"math"
	"strconv"
	"strings"
)

func digitsOf(text string) string { return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))] }

// cutNumber reads the digits at the start of text as a JVM's int.
func cutNumber(text string) (n int, rest string, ok bool) {
	digits := digitsOf(text)
	parsed, err := strconv.ParseInt(digits, 10, 32)
	return int(parsed), text[len(digits):], err == nil
}

// wordOf returns text up to a space, a comma or a quote.
func wordOf(text string) string {
	if end := strings.IndexAny(text, " ,\"\t"); end >= 0 {
		return text[:end]
	}
	return text
}

// largestSize keeps the sum of MaxBlocks sizes within an int64.
const largestSize = 1 << 42

// sizeAfter reads a size such as "1764.3 KiB" after the first label in text.
// Before Spark 3 the units are spelled KB, MB and GB, and are powers of 1,024 all the same.
func sizeAfter(text, label string) (bytes int64, ok bool) {
	_, text, _ = strings.Cut(text, label)
	digits, unit, _ := strings.Cut(strings.TrimLeft(text, ": "), " ")
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || unit == "" {
		return 0, false
	}
	power := strings.IndexByte("BKMGT", unit[0])
	if size := math.Ldexp(n, 10*power); power >= 0 && size >= 0 && size <= largestSize {
		return int64(math.Round(size)), true
	}
	return 0, false
}

// blockManagerIn reads "BlockManagerId(1, host, 40673, None)".
func blockManagerIn(text string) (id, address string, ok bool) {
	_, text, _ = strings.Cut(text, "BlockManagerId(")
	text, _, closed := strings.Cut(text, ")")
	parts := strings.SplitN(text, ", ", 4)
	if !closed || len(parts) < 3 {
		return "", "", false
	}
	return strings.Trim(parts[0], "<>"), parts[1] + ":" + parts[2], true
}

// stageIn reads the number of "ResultStage 3 (", which a progress bar's "[Stage 3:" is not.
func stageIn(text string) (id int, rest string, ok bool) {
	for found := true; found; {
		_, text, found = strings.Cut(text, "Stage ")
		if id, rest, ok = cutNumber(text); ok && strings.HasPrefix(strings.TrimPrefix(rest, " "), "(") {
			return id, rest, true
		}
	}
	return 0, "", false
}

// taskIn reads "3.0 in stage 2.0 (TID 35)".
func taskIn(text string) (index, stage int, rest string, ok bool) {
	index, text, isTask := cutNumber(text)
	_, text, _ = strings.Cut(text, " in stage ")
	stage, rest, isStage := cutNumber(text)
	return index, stage, rest, isTask && isStage && strings.Contains(rest, "(TID")
}
