package text

import (
	"io"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/schema"
)

func TestFirstKeepsTwoWholeRecords(t *testing.T) {
	s, err := schema.Parse("case class Row(id: Int, name: String)", "")
	if err != nil {
		t.Fatal(err)
	}
	const one, two, three = `{"id":1,"name":"a"}`, "{\n \"id\": 2,\n \"name\": \"]\"\n}", `{"id":3,"name":"c"}`
	const table = "+--+----+\n|id|name|\n+--+----+\n| 1|   a|\n| 2|   b|\n"
	for _, test := range []struct{ kept, rest, added string }{
		{"1\ta\n2\tb\n", "3\tc", ""},
		{"\ufeffid,name\r\n1,a\r\n2,\"b\r\nb\"\r\n", "3,c\r\n", ""},
		{table, "| 3|   c|\n+--+----+\n", ""},
		{one + "\n" + two, "\n" + three, "\n"},
		{"[" + one + "," + two, "," + three + "]", "\n]\n"},
		{`{"a":{"b":[` + one + "," + two, "," + three + "]}}", "\n]}}\n"},
		{"(1,a)\n(2,b)", "\n(3,c)", "\n"},
		{"res0: Array[Row] = Array([1,a], [2,b]", ", [3,c])", ")\n"},
		{"[" + one + "]\n[" + two, "]\n[" + three + "]", "\n]\n"},
	} {
		text := test.kept + test.rest
		f, err := Open(io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))), Options{}, s)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := f.First(s, 2, 1000); got != test.kept+test.added || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
