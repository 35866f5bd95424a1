package words

import (
	"math"
	"testing"
)

func TestWording(t *testing.T) {
	java := func(f float64) string { return string(AppendJavaFloat(nil, f, 64)) }
	for _, tc := range [][2]string{
		{Number(999), "999"}, {Number(42903237), "42,903,237"}, {Number(-123456), "-123,456"},
		{Count(1, "row"), "1 row"}, {Count(2000, "row"), "2,000 rows"}, {Count(0, "class"), "0 classes"},
		{Percent(0.287), "29%"}, {Percent(0.002), "0.2%"}, {Percent(0.997), "99.7%"}, {Percent(1), "100%"},
		{List(nil), ""}, {List([]string{"a"}), "a"}, {List([]string{"a", "b", "c"}), "a, b and c"},
		{Few([]string{"a", "b", "c", "d"}, 2), "a, b and 2 more"}, {Few([]string{"a", "b"}, 2), "a and b"},
		{java(100), "100.0"}, {java(0.001), "0.001"}, {java(0.00012), "1.2E-4"}, {java(-1e7), "-1.0E7"}, {java(math.Inf(-1)), "-Infinity"},
		{Capital("écrit"), "Écrit"}, {Capital(""), ""}, {Capital("tab-separated, no header"), "Tab-separated, no header"},
		{Capital("spark.kryo.unsafe is on"), "spark.kryo.unsafe is on"}, {Capital("df.show() table"), "df.show() table"},
		{Capital("users.csv: line 1"), "users.csv: line 1"}, {Capital("textFile cuts"), "textFile cuts"}, {Capital("pandas table"), "pandas table"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}
