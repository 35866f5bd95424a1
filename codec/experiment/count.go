package experiment

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// countUnits has the words that may follow a count.
var countUnits = map[string]int64{
	"": 1, "k": 1e3, "thousand": 1e3, "m": 1e6, "mn": 1e6, "mio": 1e6, "million": 1e6, "millions": 1e6,
	"b": 1e9, "bn": 1e9, "g": 1e9, "billion": 1e9, "billions": 1e9, "t": 1e12, "tn": 1e12, "trillion": 1e12,
}

// ParseCount reads one of the counts of CacheInputs, such as 42,903,237, 1.5 million, 500M or 5e8.
func ParseCount(name, text string, most int64) (int64, error) {
	number, unit := cutUnit(strings.TrimSuffix(strings.TrimSpace(text), " "+name))
	n, whole := scaled(number, countUnits[unit])
	if !whole || n < 1 || n > most {
		return 0, CountProblem(name, strconv.Quote(text), most)
	}
	return n, nil
}

// CountProblem refuses a value for one of the counts of CacheInputs.
func CountProblem(name, value string, most int64) error {
	return &Problem{In: InCache, Message: fmt.Sprintf("the number of %s cannot be %s; give a whole number from 1 to %s",
		name, value, words.Number(most))}
}

// ParseFileSize reads the size of a data set's file, such as 907m or 1.5 GB. A bare number counts bytes.
func ParseFileSize(text string) (int64, error) {
	number, unit := cutUnit(text)
	bytes, _ := conf.ParseAnySize("1" + unit) // 0 for no unit of size
	n, _ := scaled(number, bytes)
	if n < 1 {
		return 0, &Problem{In: InCache, Message: fmt.Sprintf(
			"the file size cannot be %q; write a number above 0 with k, m, g or t, such as 907m or 1.5g", text)}
	}
	return n, nil
}

func cutUnit(text string) (number, unit string) {
	text = strings.ToLower(strings.TrimSpace(text))
	number = strings.TrimRightFunc(text, unicode.IsLetter)
	return number, text[len(number):]
}

// scaled multiplies a number, whose digits may be grouped, by a unit. It returns 0 for none.
func scaled(number string, unit int64) (n int64, whole bool) {
	groups := strings.FieldsFunc(number, func(r rune) bool { return strings.ContainsRune(",_' \u00a0\u202f", r) })
	for i, group := range groups {
		if digits, _, _ := strings.Cut(group, "."); i > 0 && len(digits) != 3 { // 1,5 is no 15
			return 0, false
		}
	}
	number = strings.Join(groups, "")
	if unit == 1 && strings.Contains(number, ".") && !strings.Contains(number, "e") {
		return 0, false // 1.000 is a thousand in half the world.
	}
	x, err := strconv.ParseFloat(number, 64)
	if x *= float64(unit); err != nil || strings.Trim(number, "0123456789.e+") != "" || x >= math.MaxInt64 {
		return 0, false
	}
	// The product of a decimal fraction may miss a whole number by its last bit.
	return int64(math.Round(x)), math.Abs(x-math.Round(x)) <= x*1e-15
}
