package export

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// hostile would end a string, comment, shell word, cell or element in one notation or another.
const hostile = "=1+1\"'\"\"\"`*/\\u0022\\\n$(echo ran) | <b>[x](http://a.example) www.a.example ``` 男😀"

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from\n%.3000s", part, got)
		}
	}
}

func TestSettings(t *testing.T) {
	settings := []conf.Setting{
		{Key: conf.Serializer, Value: "org.apache.spark.serializer.KryoSerializer"},
		{Key: conf.ClassesToRegister, Value: "a.B$C,[La.B;"}, {Key: conf.KryoUnsafe, Value: "false"},
	}
	for got, want := range map[string]string{
		SparkConf(settings): `new SparkConf()
  .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
  .set("spark.kryo.classesToRegister", "a.B$C,[La.B;")
  .set("spark.kryo.unsafe", "false")
`,
		Flags(settings): `--conf spark.serializer=org.apache.spark.serializer.KryoSerializer \
--conf 'spark.kryo.classesToRegister=a.B$C,[La.B;' \
--conf spark.kryo.unsafe=false
`,
		Defaults(settings): `spark.serializer              org.apache.spark.serializer.KryoSerializer
spark.kryo.classesToRegister  a.B$C,[La.B;
spark.kryo.unsafe             false
`,
	} {
		if got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	for _, write := range []func([]conf.Setting) string{SparkConf, PythonConf, Flags, Defaults} {
		wantText(t, write(nil), "Nothing to set")
	}
}

func TestSettingsStayText(t *testing.T) {
	settings := []conf.Setting{{Key: "k", Value: hostile}}
	wantText(t, SparkConf(settings), `"=1+1\"'\"\"\"`+"`"+`*/\\u0022\\\n$(echo`, `\u7537\ud83d\ude00")`)
	wantText(t, Defaults(settings), `*/\\u0022\\\u000a$(echo`)

	printed, err := exec.CommandContext(t.Context(), "sh", "-c", "printf '<%s>' "+Flags(settings)).Output()
	if want := "<--conf><k=" + hostile + ">"; err != nil || string(printed) != want {
		t.Errorf("a shell reads %q (%v), want %q", printed, err, want)
	}
}

func results() Results {
	return Results{Spark: "4.1", Types: hostile, Changed: []conf.Setting{{Key: "k", Value: hostile}},
		Sizes: report.Sizes{Records: 100, Verdict: report.Say(hostile), Notes: report.Notes{{Text: hostile}}, Codecs: []report.Size{
			{Codec: report.Codec{ID: "java", Caches: true}, Bytes: 4000, Basis: report.Exact, PerRecord: 40, RatioToJava: 1,
				Kinds:  report.Breakdown{Values: 2000, Names: 1500, Markers: 500},
				Fields: []report.FieldBytes{{Kinds: report.Breakdown{Names: 1500}}, {ID: hostile, Kinds: report.Breakdown{Values: 2000, Markers: 500}}}},
			{Codec: report.Codec{ID: "kryo", Caches: true}, Error: hostile},
			{Codec: report.Codec{ID: "avro"}, Bytes: 1000, Basis: report.Exact, PerRecord: 10, RatioToJava: 0.25,
				Kinds: report.Breakdown{Values: 1000}, Notes: report.Notes{{Text: hostile}}},
		}},
		Timings: report.Timings{Codecs: []report.Timing{{ID: "java", Encode: report.Duration{Median: 81.4}, Decode: report.Duration{Median: 120}}}},
	}
}

func TestCSV(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(results().CSV())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(rows[1], ","), "java,true,,4000,exact,40.00,,1.000,2000,1500,500,81,120,,,2500"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	wantText(t, rows[0][len(rows[0])-1], hostile)
	wantText(t, rows[2][2], hostile)
	for _, cell := range slices.Concat(rows...) {
		if strings.IndexAny(cell, "=+-@\t\r") == 0 {
			t.Errorf("a spreadsheet would run %q", cell)
		}
	}
}

func TestMarkdown(t *testing.T) {
	source := results().Markdown()
	wantText(t, source, "| java | yes | 4,000 | exact | 40.0 B | 1.00× | – | – | 81.4 ns | 120 ns |", "| kryo | yes | fails |", "not a JVM's")

	counts := map[string]int{}
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader([]byte(source)))
	err := ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			counts[n.Kind().String()]++
		}
		return ast.WalkContinue, nil
	})
	want := map[string]int{"Link": 0, "AutoLink": 0, "RawHTML": 0, "CodeSpan": 0, "Emphasis": 1, "TableRow": 3, "ListItem": 4, "FencedCodeBlock": 2}
	for kind, count := range want {
		if err != nil || counts[kind] != count {
			t.Errorf("%d of %s (%v), want %d, in\n%s", counts[kind], kind, err, count, source)
		}
	}
}

func TestJSON(t *testing.T) {
	var got Results
	if err := json.Unmarshal([]byte(results().JSON()), &got); err != nil {
		t.Fatal(err)
	}
	if got.Types != hostile || got.Codecs[0].Bytes != 4000 || got.Timings.Codecs[0].Decode.Median != 120 {
		t.Errorf("got %+v", got)
	}
}

func TestChart(t *testing.T) {
	var chart struct {
		Boxes []struct {
			Width string `xml:"width,attr"`
			Title string `xml:"title"`
		} `xml:"rect"`
		Labels []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(results().SVG()), &chart); err != nil {
		t.Fatal(err)
	}
	var bars []string
	for _, box := range chart.Boxes[1:5] {
		bars = append(bars, box.Title+" "+box.Width)
	}
	want := []string{"Values: 20.0 B 200.0", "Class and field names: 15.0 B 150.0", "Markers and lengths: 5.0 B 50.0", "Values: 10.0 B 100.0"}
	if !slices.Equal(bars, want) {
		t.Errorf("got the bars %q, want %q", bars, want)
	}
	wantText(t, strings.Join(chart.Labels, "|"), "java|40.0 B|kryo|cannot write these records|avro|10.0 B, for comparison")
}
