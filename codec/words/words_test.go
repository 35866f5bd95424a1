package words

import "testing"

func TestWording(t *testing.T) {
	for _, tc := range [][2]string{
		{Number(999), "999"}, {Number(42903237), "42,903,237"}, {Number(-123456), "-123,456"},
		{Count(1, "row"), "1 row"}, {Count(2000, "row"), "2,000 rows"}, {Count(0, "class"), "0 classes"},
		{Percent(0.287), "29%"}, {Percent(0.002), "0.2%"}, {Percent(0.997), "99.7%"}, {Percent(1), "100%"},
		{List(nil), ""}, {List([]string{"a"}), "a"}, {List([]string{"a", "b", "c"}), "a, b and c"},
		{Capital("écrit"), "Écrit"}, {Capital(""), ""}, {Capital("tab-separated, no header"), "Tab-separated, no header"},
		{Capital("spark.kryo.unsafe is on"), "spark.kryo.unsafe is on"}, {Capital("df.show() table"), "df.show() table"},
		{Capital("users.csv: line 1"), "users.csv: line 1"}, {Capital("textFile cuts"), "textFile cuts"}, {Capital("pandas table"), "pandas table"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}
