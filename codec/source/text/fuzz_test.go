package text_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

var seeds = []string{
	"1\t\\N\t男\n2\ta\t\n", "Title\n\nid;name;score\r\n1;\"a\n\"\"b\";2,5\r\n", `1,"a\"b",1e3`, "1   a b   31/01/2024 1:05 PM\n",
	"+---+------+\n| id|  name|\n+---+------+\n|  1|[a, b]|\n+---+------+\nonly showing top 1 row",
	`{"id":1,"name":"\ud800","score":NaN,"next":{"id":2,"tags":[1.0,1.00]},"by":{"2024-01-31":["a",1]}}`,
	`[[1,"a",2],[2,null,3]]`, "\xff\xfe1\x00", gzipped("1,a,2"), "```\n[1,2]\n```", "A(1,a,2)\nA(2,,3)",
	psqlUsers, pandasUsers, `{"n":1,"data":[{"id":1,"name":"a","score":2},{"id":2,"x":[1]}]}`,
	">>> df.take(2)\n[Row(id=1, name='a\\n', score=Decimal('2.5'), next=Row(id=2, x={1: b'a'})),\n Row(id=2, at=datetime.date(2024, 1, 31), name=None), ...]",
	"res0: Array[A] = Array(A(1,Some(List((1,a), (2,))),Map(k -> [1,null])), A(2,None,Map()), A(3,So...",
	"A(super=B(id=1), name=a, b, tags=[x, y], by={k=Optional[1]})\nA{id=2, name='O'B'}", "{'id': 1, 'name': ('a',), 'tags': {1, 2}}",
	`{"first":{"url":"a","@type":"Click"},"rest":["Leave",{"Buy":{"cents":1,"sku":"b"}},{"kind":"click","x":1}],"outcome":{"Left":"x"}}`,
	"Visit(Leave,List(Click(a), Buy(1,b)),Right(3))", "Leave\nClick(a)\nBuy(1,b)", "type,url,cents,sku\nClick,a,,\n,,1,b\nLeave,,,", "Buy,1,b\nLeave\na",
	`{"id":{"value":1},"name":1.0,"v":{"size":3,"indices":[0],"values":[1]},"at":"2024-01-31T10:00+01:00[Europe/Paris]","tags":[1,1.0,"1"],"late":2}`,
	"A(Id(1),a,(3,[0,2],[1.0,2.0]),2024-01-31T10:00Z,Set(1, a))", "id,name,v,late\n1,007,\"[1.0,2.0]\",\n",
}

// unusualTypes have what plain case classes lack.
var unusualTypes = []string{
	visit, event, animal, "org.apache.spark.ml.linalg.Vector",
	`case class Id(value: Int) extends AnyVal
	case class A(id: Id, name: Any, v: org.apache.spark.ml.linalg.Vector, at: java.time.ZonedDateTime, tags: Set[Any]) {
		val unit: String = "g"
		lazy val late: Int = 1
	}` + "\nroot A",
}

func isFault(err error) bool { return errors.As(err, new(*text.Error)) }

// FuzzDeclared holds that any text gives records or an Error, and the same in splits as whole.
func FuzzDeclared(f *testing.F) {
	var schemas []*schema.Schema
	for i, types := range append([]string{
		user, "String", "Array[Option[Int]]", "(BigInt, java.util.UUID, java.time.Instant)", "case class A(id: Char, name: Seq[String])",
		"case class A(id: Int, next: Option[A], tags: Set[BigDecimal], by: Map[java.sql.Date, (String, Float)], raw: Array[Byte])",
	}, unusualTypes...) {
		schemas = append(schemas, parse(f, types))
		for _, seed := range seeds {
			f.Add(seed, uint8(i), uint8(7))
		}
	}
	f.Fuzz(func(t *testing.T, written string, types, cut uint8) {
		s := schemas[int(types)%len(schemas)]
		whole, err := load(written, text.Options{}, s)
		if err != nil {
			if !isFault(err) {
				t.Fatal(err)
			}
			return
		}
		file, err := text.Open(section(written), text.Options{}, s)
		if err != nil || !file.Splittable() {
			return
		}
		first, _, err := readSplit(file, s, 0, int64(cut)+1)
		second, _, err2 := readSplit(file, s, int64(cut)+1, int64(len(written)))
		if err = errors.Join(err, err2); !errors.Is(err, text.ErrSpansLines) && !slices.Equal(append(first, second...), whole.records) {
			t.Fatalf("%q and %q in splits, but %q whole: %v", first, second, whole.records, err)
		}
	})
}

// FuzzInferred holds that inferred types parse, and hold all the records and all their keys.
func FuzzInferred(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		got, err := load(written, text.Options{}, nil)
		notes := strings.Join(got.notes, "")
		if err != nil && (got.root != "" || !isFault(err)) || strings.Contains(notes, " has no field") || strings.Contains(notes, "Left null") {
			t.Fatalf("%v, %q with the root %s of\n%s", err, got.notes, got.root, got.types)
		}
	})
}

// FuzzJSON holds that valid JSON is read, and that its strings are what encoding/json finds.
func FuzzJSON(f *testing.F) {
	f.Add(`"a\u00e9\ud83d\ude00\n"`)
	f.Add(`{"a":[1.5e-3,true,null,{}]}`)
	s := parse(f, "String")
	f.Fuzz(func(t *testing.T, written string) {
		if !json.Valid([]byte(written)) || !utf8.ValidString(written) || len(written) > text.MaxDepth {
			return
		}
		got, err := load("["+written+"]", text.Options{Format: "json"}, s)
		if err != nil || len(got.records) != 1 {
			t.Fatalf("%q, %v", got.records, err)
		}
		var want *string
		if json.Unmarshal([]byte(written), &want) == nil && want != nil && utf8.ValidString(got.records[0]) && got.records[0] != "'"+*want+"'" {
			t.Fatalf("got %q, want %q", got.records[0], *want)
		}
	})
}

// FuzzOptions holds that no choice of options fails in any way but with an Error.
func FuzzOptions(f *testing.F) {
	schemas := []*schema.Schema{nil, parse(f, user), parse(f, "String"), parse(f, "Array[Double]"), parse(f, event)}
	for i, seed := range seeds {
		f.Add(seed, "", uint16(i*1237))
	}
	f.Fuzz(func(t *testing.T, written, separator string, choices uint16) {
		pick := func(among ...string) string {
			choice := among[int(choices)%len(among)]
			choices /= uint16(len(among))
			return choice
		}
		o := text.Options{
			Format: pick("", "delimited", "json", "show", "lines"), Separator: pick("", "spaces", separator),
			Header: pick("", "yes", "no"), Quotes: pick("", "yes", "no"), SkipLines: pick("", "0", "2"),
			Decimal: pick("", ".", ","), DateOrder: pick("", "mdy"), Encoding: pick("", "gbk"),
		}
		if _, err := load(written, o, schemas[int(choices)%len(schemas)]); err != nil && !isFault(err) {
			t.Fatalf("%+v: %v", o, err)
		}
	})
}
