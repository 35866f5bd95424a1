package text_test

import (
	"strings"
	"testing"
)

func TestKeys(t *testing.T) {
	for written, want := range map[string]string{
		"Report\n\nid;name\n1;a\n": "id name",
		"who,where\nal,rome\n":     "who where",
		"1,a\n2,b\n":               "",
		`{"@type":"A","a":{"x":1}}` + "\n" + `{"b":1,"a":2}`: "a b",
		"// made today\n" + `[{"a":1},{"b":`:                 "a b",
		`{"page":1,"result":{"data":[{"a":1},{"b":2}]}}`:     "a b",
		`{"id":1,"items":[{"a":1}]}`:                         "id items",
		`{"data":[{"a":1}]}` + "\n" + `{"data":[]}`:          "data",
		">>> df.take(1)\n[Row(id=1, name='a')]":              "id name",
		"User(1,Al)":                                         "",
		gzipped(`{"a":1}`):                                   "a",
		"+--+--+\n|id| n|\n+--+--+\n| 1| 2|\n+--+--+":        "id n",
	} {
		if got := strings.Join(openFile(t, written, nil).Keys(), " "); got != want {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
}
