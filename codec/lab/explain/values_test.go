package explain_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

// TestValuesReadAlikeAndFindTheirBytes holds that two codecs can stand side by side.
func TestValuesReadAlikeAndFindTheirBytes(t *testing.T) {
	for _, c := range []struct {
		types, record, want string
		codecs              int
	}{{
		types: "sealed trait E\ncase class Click(url: String) extends E\ncase object Leave extends E\n" +
			"case class R(es: List[E], by: Map[E, Int], out: Option[Either[String, Int]], any: Any, at: java.time.YearMonth) { lazy val late: Int = 1 }",
		record: `{"es": [{"@type": "Click", "url": "ab"}, "Leave"], "by": {"Leave": 4}, "out": {"Right": 5}, "any": 2.5, "at": "2024-03"}`,
		want: `es=2 items | es[0]=Click | es[0].url="ab" | es[1]=Leave | by=1 key | by{Leave}=4 | out=Right | out.value=5 | any=2.5 | at=2024-03 | ` +
			`late=not computed yet | bitmap$0=false`,
		codecs: 7,
	}, {
		types:  "case class Id(n: Int) extends AnyVal\ncase class R(ids: Seq[Id], v: org.apache.spark.ml.linalg.Vector, d: java.time.Duration)",
		record: `{"ids": [7], "v": [1.5], "d": "PT1M"}`,
		want:   "ids=1 item | ids[0]= | ids[0].n=7 | v=DenseVector | v.values=1 item | v.values[0]=1.5 | d=PT1M",
		codecs: 9,
	}} {
		l, err := lab.Open(t.Context(), experiment.Experiment{Types: c.types, Root: "R", Records: c.record}, lab.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, codec := range lab.Codecs() {
			block, err := l.Explain(t.Context(), codec.ID)
			if err != nil {
				continue
			}
			c.codecs--
			r := block.Record(0, 0)
			var lines []string
			for _, v := range r.Values[1:] {
				lines = append(lines, v.Path+"="+v.Text)
				hasBytes := slices.ContainsFunc(r.Spans, func(s report.Span) bool { return strings.HasPrefix(s.Path, v.Path) })
				if !hasBytes && v.Path != "late" && v.Path != "bitmap$0" {
					t.Errorf("%s: %s has no bytes", codec.ID, v.Path)
				}
			}
			if got := strings.Join(lines, " | "); got != c.want {
				t.Errorf("%s:\n got %s\nwant %s", codec.ID, got, c.want)
			}
			var sum int64
			for _, f := range block.Report.Fields {
				sum += f.Kinds.Values + f.Kinds.Names + f.Kinds.Markers
			}
			if sum != block.Report.Bytes {
				t.Errorf("%s: the fields have %d of %d bytes", codec.ID, sum, block.Report.Bytes)
			}
		}
		if c.codecs != 0 {
			t.Errorf("%s: %d more codecs should take it", c.types, c.codecs)
		}
	}
}
