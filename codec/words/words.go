// Package words writes numbers and lists as they stand in a sentence.
package words

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Number groups a whole number's digits: 42,903,237.
func Number[N ~int | ~int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count puts a number before a regular noun: 1 row, 2,000 rows, 3 classes.
func Count[N ~int | ~int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent writes a fraction with no decimals, unless it would then read as 0% or 100%.
func Percent(fraction float64) string {
	percent := 100 * fraction
	if whole := math.Round(percent); whole != percent && (whole == 0 || whole == 100) {
		return fmt.Sprintf("%.1f%%", percent)
	}
	return fmt.Sprintf("%.0f%%", percent)
}

// List joins items: a, b and c.
func List(items []string) string { return join(items, " and ") }

// Few is List for the first so many, and counts the rest: a, b and 7 more.
func Few(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], Number(len(items)-most)+" more")
	}
	return List(items)
}

// Or joins choices: a, b or c.
func Or(items []string) string { return join(items, " or ") }

func join(items []string, beforeLast string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + beforeLast + items[last]
}

// lowerCaseNames are written so even at the start of a sentence.
var lowerCaseNames = []string{"gzip", "pandas", "psql", "zstd"}

// Capital makes text fit to start a sentence. A first word that is a name from code, such as a
// key, a call or a file, keeps its case.
func Capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	word = strings.TrimRight(word, ".,:;")
	isName := strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) && !strings.ContainsRune("-'’", r) })
	if isName || slices.Contains(lowerCaseNames, word) {
		return text
	}
	return UpperFirst(text)
}

// UpperFirst puts the first letter in upper case, whatever follows.
func UpperFirst(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
