package shuffle

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

func TestKeysAreFoundAndSpelled(t *testing.T) {
	d := formattest.Load(t, vectors.Case{
		Types:   "case class At(city: String, zip: Option[Int])\ncase class R(id: Int, `a.b`: String, at: At, maybe: Option[At])",
		Root:    "R",
		Records: `{"id": 0, "a.b": "null", "at": {"city": "Oslo", "zip": 7}, "maybe": null}`,
	}, conf.Spark41)
	b := d.Batches[0]
	for _, c := range []struct {
		names      []string
		sql        bool
		name, text string
		hasNull    bool
	}{
		{[]string{"id"}, false, "id", "0", false},
		{[]string{"a.b"}, false, "a.b", `"null"`, false},
		{[]string{"at"}, false, "at", `At("Oslo", Some(7))`, false},
		{[]string{"maybe", "at.city"}, false, "(maybe, at.city)", `(None, "Oslo")`, false},
		{[]string{"AT.Zip"}, true, "at.zip", "7", false},
		{[]string{"maybe"}, true, "maybe", "null", true},
		{[]string{"id", "maybe.zip"}, true, "(id, maybe.zip)", "(0, null)", true},
	} {
		key, err := findKey(d.Schema.Root, c.names, c.sql)
		if err != nil {
			t.Fatal(err)
		}
		_, hasNull := key.AppendID(nil, b, b.Records[0])
		if text := key.Text(b, b.Records[0]); key.String() != c.name || text != c.text || hasNull != c.hasNull {
			t.Errorf("%+v: got %s = %s, with a null: %v", c, key, text, hasNull)
		}
	}
	for _, name := range []string{"", "ID", "maybe.zip", "at.", "value"} {
		if key, err := findKey(d.Schema.Root, []string{name}, false); err == nil {
			t.Errorf("an RDD took %q for %s", name, key)
		}
	}
}
