package text_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// checkMasked returns the masked text, and holds that it reads as the text does.
func checkMasked(t *testing.T, written string, s *schema.Schema, afresh bool) (masked string, changed bool) {
	t.Helper()
	f := openFile(t, written, s)
	records, starts, err := drain(open(t, written, s), s)
	if err == nil {
		masked, changed, err = f.Masked(s, 1<<20)
	}
	if err != nil {
		t.Fatalf("%q: %v", written, err)
	}
	options := []text.Options{f.Options()}
	if options[0].Encoding = ""; afresh {
		options = append(options, text.Options{})
	}
	for _, o := range options {
		again, err := text.Open(section(masked), o, s)
		var r *text.Reader
		if err == nil {
			r, err = again.Records(s)
		}
		if err != nil {
			t.Fatalf("%q as %q with %+v: %v", written, masked, o, err)
		}
		size, _ := f.TextBytes()
		if got, at, err := drain(r, s); err != nil || !slices.Equal(got, records) || !slices.Equal(at, starts) || int64(len(masked)) != size {
			t.Fatalf("%q gives %q at %v, but %q with %+v gives %q at %v: %v", written, records, starts, masked, o, got, at, err)
		}
	}
	return masked, changed
}

// maskedLayouts write rows of an id, a secret and a name. "?" in above and below is a secret too.
var maskedLayouts = []struct {
	above, row, between, below string
	// spell returns false for a secret that the layout cannot hold.
	spell func(secret string) (string, bool)
}{
	{"id,mail,name\n", "%d,%s,%s", "\n", "", csvQuoted},
	{"\ufeffMade: for ? = ?\r\n\r\nid;mail;name\r\n", "%d;%s;%s", "\r\n", "\r\n", csvQuoted},
	{"```\n# ?\nid\tmail\tname\n", "%d\t%s\t%s", "\n", "\n```", without("\"\n")},
	{"id,mail,name\n", "%d,%s,%s", "\n", "", func(s string) (string, bool) { return strconv.Quote(s), !strings.Contains(s, "\n") }},
	{"scala> load(?)\n+--+--+--+\n|id|mail|name|\n+--+--+--+\n", "|%d|%s|%s|", "\n", "\n+--+--+--+\nonly showing top 2 rows\nby ?", without("|\n")},
	{"db=# select ?\n id | mail | name\n----+---+---\n", " %d | %s | %s", "\n", "\n(2 rows)\ndb=# ?", without("|\n")},
	{fmt.Sprintf("   id %40s  name\n", "mail"), "7  %2d %40s  %4s", "\n", "\n>>> ?", func(s string) (string, bool) { return s, !strings.ContainsAny(s, "\n ") }},
	{"// ?\n", `{"id":%d,"mail":%s,"name":"%s"}`, "\n", "", jsonQuoted},
	{`{"token":"?","data":[`, "{\"id\":%d,\n\"x\":[{\"?\":%s},true],\"name\":\"%s\"}", ",", `],"next":{"url":"?"}}`, jsonQuoted},
	{">>> load(?)\n[", "Row(id=%d, mail=%s, name='%s')", ", ", ", Row(id=0, mail='?...\n>>> x\n?", jsonQuoted},
	{"", "{'id': %d,\n 'x': [%s,\n  '?'],\n 'name': '%s'}", "\n", "", jsonQuoted},
	{"By ?:\n", "A(id=%d, mail=%s, name=%s)", "\n", "\n24/01/31 10:00:00 WARN ?", without("\n")},
}

func csvQuoted(s string) (string, bool)  { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`, true }
func jsonQuoted(s string) (string, bool) { return strconv.QuoteToASCII(s), true }

func without(banned string) func(string) (string, bool) {
	return func(s string) (string, bool) { return s, !strings.ContainsAny(s, banned) }
}

func TestMaskingKeepsTheRecordsAndNoSecret(t *testing.T) {
	s, random := parse(t, "case class A(id: Int, name: String)"), rand.New(rand.NewPCG(1, 2))
	// No layout has these of its own.
	marks := []string{"QJ", "Ж", "秘", "987", "@"}
	parts := append([]string{" ", ",", ";", "|", `"`, "'", "\n", "(", "]", ".", "-"}, marks...)
	for round := range 50 * len(maskedLayouts) {
		layout := maskedLayouts[round%len(maskedLayouts)]
		var rows []string
		for count := 2 + random.IntN(4); len(rows) < count; {
			secret := marks[random.IntN(len(marks))]
			for range random.IntN(5) {
				secret += parts[random.IntN(len(parts))]
			}
			if spelled, ok := layout.spell(secret); ok {
				rows = append(rows, fmt.Sprintf(layout.row, len(rows), spelled, []string{"Al", "男", "a b"}[random.IntN(3)]))
			}
		}
		written := strings.ReplaceAll(layout.above+strings.Join(rows, layout.between)+layout.below, "?", "QJ987")
		if got, err := load(written, text.Options{}, s); err != nil || len(got.records) != len(rows) {
			if strings.HasPrefix(layout.row, "A(") { // Brackets and commas in unquoted text can mislead.
				continue
			}
			t.Fatalf("%q gives %q, %v", written, got.records, err)
		}
		masked, changed := checkMasked(t, written, s, true)
		for _, mark := range append(marks, `\u0416`, `\u79d8`) {
			if strings.Contains(masked, mark) || !changed {
				t.Fatalf("%q is still in %q", mark, masked)
			}
		}
	}
}

func TestMasked(t *testing.T) {
	const id = "case class A(id: Int)"
	const unknownTag = "sealed trait T\ncase class A(`type`: Kind, n: Int) extends T\ncase class B(`type`: Kind, n: Int) extends T\nroot T\nwithout A.type B.type"
	for _, c := range []struct{ types, written, want string }{
		{id, "id,email\n1,al@example.com\n2,\n", "id,email\n1,xxxxxxxxxxxxxx\n2,\n"},
		{id, gzipped(littleEndian("\ufeffid,é\n1,é")), "\ufeffid,é\n1,xx"},
		{"case class A(id: Int, b: Int)", "id\tb\n0\t5\t1\n1\t6\t2\n2\t7\t3\n34\t8\t4", "id\tb\n0\t5\t1\n1\t6\t2\n2\t7\t3\n11\t8\t4"},
		{id, "id,x\n1,a", "id,x\n1,z"},
		{"Long", "1\tal\t-2.5\n2\tbo\t30", "1\txx\t11.1\n2\txx\t11"},
		{"(Int, String)", "1\tal\tRome\n2\tbo\tOslo", "1\tal\txxxx\n2\tbo\txxxx"},
		{"case class A(d: java.sql.Date)", "d,e\n01/02/2024,01/30/2024", "d,e\n01/02/2024,11/21/1111"},
		{"case class B(n: Int)\ncase class A(b: Seq[B], id: Int)", `"[{""n"":1,""m"":""a\""b""}]",2`, `"[{""n"":1,""m"":""x\""x""}]",2`},
		{"case class A(b: String)", "+---+---+\n|  a|  b|\n+---+---+\n| 男|x|y|", "+---+---+\n|  a|  b|\n+---+---+\n| ｘ|x|y|"},
		{event, `{"url":"a","by":"Al","kind":"click","sku":null}`, `{"url":"a","by":"xx","kind":"click","sku":null}`},
		{event, `{"@type":"Leave","url":"a"}` + "\n" + `{"Click":{"url":"a","n":2}}`, `{"@type":"Leave","url":"x"}` + "\n" + `{"Click":{"url":"a","n":1}}`},
		{event, "type,url,cents,sku,by\nClick,a,NA,b,Al\n,,2,c,", "type,url,cents,sku,by\nClick,a,NA,x,xx\n,,2,c,"},
		{event, "{'type': 'Click', 'url': 'a', 'by': 'Al'}", "{'type': 'Click', 'url': 'a', 'by': 'xx'}"},
		{unknownTag, `{"type":"B","n":1}` + "\n" + `{"type":"A","n":1,"x":2}`, `{"type":"B","n":1}` + "\n" + `{"type":"A","n":1,"x":1}`},
		{unknownTag, "type,n,x\nB,1,2", "type,n,x\nB,1,1"},
		{"object S extends Enumeration { val On = Value }\nroot Seq[S.Value]", `[{"@type":"On","name":"Al"}]`, `[{"@type":"On","name":"xx"}]`},
		{withSocket, `{"id":1,"s":{"host":"a"},"n":2}`, `{"id":1,"s":{"xxxx":"x"},"n":2}`}, {withSocket, `[[1,"a",2]]`, `[[1,"x",2]]`},
		{withSocket, "id,s,n\n1,a,2", "id,s,n\n1,x,2"}, {withSocket, "1,a,2", "1,x,2"}, {withSocket, "A(1,a,2)", "A(1,x,2)"},
		{user, psqlUsers, strings.NewReplacer("shop", "xxxx", " select * from users;", strings.Repeat("x", 21), " select 'a' || 'b';", strings.Repeat("x", 19)).Replace(psqlUsers)},
		{user, "id,name,score\n1,a,2\n", ""}, {user, `{"id":1,"name":"a","score":2}`, ""}, {"String", "# a\nb", ""}, {user, "User(1,a,2)", ""},
	} {
		masked, changed := checkMasked(t, c.written, parse(t, c.types), true)
		if changed != (c.want != "") || changed && masked != c.want || !changed && masked != c.written {
			t.Errorf("%q: got %q, %v", c.written, masked, changed)
		}
	}
	for _, written := range printedUsers {
		checkMasked(t, written, parse(t, user), true)
	}
	s := parse(t, id)
	for _, written := range []string{"id\n12345", gzipped("id\n12345")} {
		if _, _, err := openFile(t, written, s).Masked(s, 7); !errors.Is(err, text.ErrTooLongToMask) {
			t.Errorf("past the limit: %v", err)
		}
	}
}

// FuzzMasked holds that whatever can be read reads the same once it is masked.
func FuzzMasked(f *testing.F) {
	schemas := []*schema.Schema{parse(f, user), parse(f, "case class A(name: String)"), parse(f, "case class A(id: Int, next: Option[A])"), parse(f, "Long")}
	for _, types := range unusualTypes {
		schemas = append(schemas, parse(f, types))
	}
	for i := range schemas {
		for _, seed := range seeds {
			f.Add(seed, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, written string, types uint8) {
		s := schemas[int(types)%len(schemas)]
		f, err := text.Open(section(written), text.Options{}, s)
		if err != nil {
			return
		}
		detected, err := load(written, text.Options{}, s)
		if chosen, err2 := load(written, f.Options(), s); err == nil && err2 == nil && len(chosen.records) > 0 && slices.Equal(chosen.records, detected.records) {
			checkMasked(t, written, s, false)
		}
	})
}
