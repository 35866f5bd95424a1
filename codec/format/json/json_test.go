package json

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral/neutraltest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// TestAgainstEncodingJSON compares the bytes with those of encoding/json, and reads them back
// once it has indented them.
func TestAgainstEncodingJSON(t *testing.T) {
	neutraltest.Run(t, Format, func(t *testing.T, c neutraltest.Case) {
		lines := bytes.SplitAfter(c.Block, []byte("\n"))
		if len(lines) != len(c.Records)+1 {
			t.Fatalf("%d lines for %d records", len(lines)-1, len(c.Records))
		}
		var indented bytes.Buffer
		for i, v := range c.Records {
			formattest.SameBytes(t, []byte(respell(t, lines[i])), []byte(marshal(t, v)+"\n"))
			if err := stdjson.Indent(&indented, lines[i], " ", "\t"); err != nil {
				t.Fatal(err)
			}
		}
		c.ReadsBack(t, indented.Bytes())
	})
}

// respell allows for the two ways in which encoding/json differs: it escapes U+2028 and U+2029,
// and reads an unpaired surrogate as U+FFFD.
func respell(t *testing.T, line []byte) string {
	var out strings.Builder
	for rest := string(line); rest != ""; {
		size := 1
		if rest[0] == '\\' {
			size = 2
		}
		if strings.HasPrefix(rest, `\ud`) {
			var text string
			if err := stdjson.Unmarshal([]byte(`"`+rest[:6]+`"`), &text); err != nil {
				t.Fatal(err)
			}
			rest = text + rest[6:]
			continue
		}
		out.WriteString(rest[:size])
		rest = rest[size:]
	}
	return strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`).Replace(out.String())
}

func marshal(t *testing.T, v neutraltest.Value) string {
	if v.Null {
		return "null"
	}
	inUnion := v.Kind == schema.Union
	v, tag, symbol := v.Schemaless()
	if symbol != "" {
		return marshalPlain(t, symbol)
	}
	if plain := v.Plain('\ufffd'); plain != nil {
		text := marshalScalar(t, v, plain)
		if inUnion && v.Kind == schema.Double && strings.Trim(text, "-0123456789") == "" {
			text += ".0"
		}
		return text
	}
	var parts []string
	if tag != "" {
		parts = append(parts, `"@type":`+marshalPlain(t, tag))
	}
	items := v.Items()
	isObject := v.Kind == schema.Object || v.Kind.IsMap() && v.HasPlainKeys()
	for i := 0; i < len(items); i++ {
		part := marshal(t, items[i])
		switch {
		case v.Kind == schema.Object:
			part = marshalPlain(t, v.Key(items[i])) + ":" + part
		case isObject && part[0] == '"':
			part, i = part+":"+marshal(t, items[i+1]), i+1
		case isObject:
			part, i = `"`+part+`":`+marshal(t, items[i+1]), i+1
		case v.Kind.IsMap():
			part, i = "["+part+","+marshal(t, items[i+1])+"]", i+1
		}
		parts = append(parts, part)
	}
	if isObject {
		return "{" + strings.Join(parts, ",") + "}"
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func marshalScalar(t *testing.T, v neutraltest.Value, plain any) string {
	f := 0.0
	switch v.Kind {
	case schema.JavaBigDecimal, schema.ScalaBigDecimal, schema.JavaBigInteger, schema.ScalaBigInt:
		plain = stdjson.Number(plain.(string))
	case schema.UtilDate, schema.Timestamp, schema.Instant:
		plain = v.Time().Format("2006-01-02T15:04:05.999999999Z")
	case schema.Float:
		f = float64(plain.(float32))
	case schema.Double:
		f = plain.(float64)
	}
	switch {
	case math.IsNaN(f):
		plain = "NaN"
	case math.IsInf(f, 1):
		plain = "Infinity"
	case math.IsInf(f, -1):
		plain = "-Infinity"
	}
	return marshalPlain(t, plain)
}

func marshalPlain(t *testing.T, plain any) string {
	var out strings.Builder
	encoder := stdjson.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(plain); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// TestRecordsAreWrittenAsTheyAreRead holds that the output is good input.
func TestRecordsAreWrittenAsTheyAreRead(t *testing.T) {
	for _, c := range []vectors.Case{neutraltest.Hierarchy, neutraltest.Library} {
		d := formattest.Load(t, c, conf.Spark41)
		formattest.SameBytes(t, d.Block(t, d.Compile(t, Format)), []byte(c.Records))
	}
	for _, c := range neutraltest.Extras(sample.Byte) { // records have no Base64
		t.Run(c.Name, func(t *testing.T) {
			write := func() []byte {
				d := formattest.Load(t, c, conf.Spark41)
				return d.Block(t, d.Compile(t, Format))
			}
			c.Records = string(write())
			formattest.SameBytes(t, write(), []byte(c.Records))
		})
	}
}

func TestUnionsAreExplained(t *testing.T) {
	example := func(name, text, spans, fault string) neutraltest.Example {
		return neutraltest.Example{Name: name, Types: neutraltest.Hierarchy.Types, Root: "Event", Records: `"Leave"`, Text: text, Spans: spans, Fault: fault}
	}
	neutraltest.CheckExamples(t, Format, []neutraltest.Example{
		example("a tag", `{"@type":"Click"}`, `begin-object={ | name=@type | name-separator=: | quotation-mark=" | class name=Click | quotation-mark=" | end-object=}`, ""),
		example("a late tag", `{"url":"a","@type":"Click"}`, "", `an object of Event must start with "@type"`),
		example("another class", `{"@type":"Buy"}`, "", `Event has no class "Buy"`),
		example("another object", `"Stay"`, "", `"Stay" is no Event`),
		example("a number", `1`, "", "this value is no Event"),
	})
}

func TestExamples(t *testing.T) {
	example := func(name, text, spans, fault string) neutraltest.Example {
		return neutraltest.Example{Name: name, Types: "case class P(id: Int, tags: Seq[String])", Records: `{"id": 1, "tags": []}`,
			Text: text, Spans: spans, Fault: fault}
	}
	neutraltest.CheckExamples(t, Format, []neutraltest.Example{
		example("another order, with escapes", `{"t\u0061gs":["\ud83d\ude00\/"], "id":-7}`+"\r\n",
			`begin-object={ | tags name=tags | tags name-separator=: | tags begin-array=[ | tags[0] quotation-mark=" | tags[0] string=😀/ | `+
				`tags[0] quotation-mark=" | tags end-array=] | value-separator=, | ws= | id name=id | id name-separator=: | id number=-7 | `+
				`end-object=} | line separator=`, ""),
		example("unknown field", `{"ID":1}`, "", `byte 1: P has no field "ID"`),
		example("out of range", `{"id":2147483648}`, "", "byte 6: field P.id: 2147483648 is out of range for Int"),
		example("null primitive", `{"id":null}`, "", "field P.id cannot be null"),
		example("no comma", `{"id":1 "tags":[]}`, "", `byte 8: '"' stands where ','`),
		example("open string", `{"tags":["a`, "", "byte 10: the string has no closing quotation mark"),
	})
}

func TestEmptyObjectsCannotFillMemory(t *testing.T) {
	var fields strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&fields, "int f%d;", i)
	}
	neutraltest.CheckExamples(t, Format, []neutraltest.Example{{
		Types: "public class A { " + fields.String() + " }", Root: "Seq[A]", Records: "[]\n[]",
		Text: "[" + strings.Repeat("{},", 100_000), Fault: "takes more than 256 MiB",
	}})
}

func TestNoAllocation(t *testing.T) { neutraltest.CheckNoAllocation(t, Format) }

func FuzzDecode(f *testing.F) { formattest.Fuzz(f, Format) }
