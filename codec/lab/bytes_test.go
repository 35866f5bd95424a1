package lab

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func mustExplain(t *testing.T, l *Lab, id string) *explain.Block {
	t.Helper()
	block, err := l.Explain(t.Context(), id)
	if err != nil || block.Report.Fault != nil {
		t.Fatalf("%s: %v", id, err)
	}
	return block
}

// meanings lists an excerpt's spans that touch a range, without its groups and term numbers.
func meanings(e report.Excerpt, start, end int64) (list []string) {
	for _, s := range e.Spans {
		if !s.Group && s.End > start && s.Start < end {
			list = append(list, strconv.FormatInt(s.Start, 10)+" "+strconv.FormatInt(s.Record, 10)+" "+e.Terms[s.Term].Name+" "+s.Path+" "+s.Text)
		}
	}
	return list
}

func TestAnyWindowReadsAsTheWholeBlockDoes(t *testing.T) {
	const rows, length = 12_000, 300
	l := mustOpen(t, userInfos(rows))
	random := rand.New(rand.NewPCG(1, 2))
	for _, codec := range Codecs() {
		block := mustExplain(t, l, codec.ID)
		offsets := []int64{0, block.Report.Bytes - 1}
		for range 6 {
			offsets = append(offsets, random.Int64N(block.Report.Bytes))
		}
		want := make([][]string, len(offsets))
		_ = block.Each(func(e report.Excerpt) error {
			for i, at := range offsets {
				want[i] = append(want[i], meanings(e, at, at+length)...)
			}
			return nil
		})
		for i, at := range offsets {
			if got := meanings(block.Window(at, length), at, at+length); len(got) == 0 || !slices.Equal(got, want[i]) {
				t.Fatalf("%s, at %d:\n got %q\nwant %q", codec.ID, at, got, want[i])
			}
		}
		for _, index := range []int64{rows - 1, 0, 10_500, 99, 100} {
			r := block.Record(index, 0)
			if id := r.Values[1]; r.Index != index || id.Path != "id" || id.Text != strconv.FormatInt(index+1, 10) {
				t.Errorf("%s: record %d is %d, with %+v", codec.ID, index, r.Index, id)
			}
			i := slices.IndexFunc(r.Spans, func(s report.Span) bool { return s.Path == "name" && !s.Group && s.Rows <= 1 && s.Record == index })
			if codec.ID != api.Columnar && (i < 0 || block.Window(r.Spans[i].Start, 1).Spans[0].Record != index) {
				t.Errorf("%s: the name of record %d does not lead back to it", codec.ID, index)
			}
		}
	}
}

func TestALongRecordIsExplainedAPieceAtATime(t *testing.T) {
	const items = wire.SiftEvery + 1000 // Each has two spans or more.
	l := mustOpen(t, experiment.Experiment{
		Types:   "case class A(a: Array[Int], z: String)",
		Records: `{"a": [` + strings.Repeat("7,", items-1) + `8], "z": "last"}`,
	})
	lastItem := wire.ItemPath("a", items-1)
	for _, id := range []string{"java", "kryo", api.Columnar} {
		block := mustExplain(t, l, id)
		var covered, lastAt int64
		var want []string
		middle := block.Report.Bytes / 2
		_ = block.Each(func(e report.Excerpt) error {
			if len(e.Spans) > wire.SiftEvery {
				t.Fatalf("%s: %d spans are held at once", id, len(e.Spans))
			}
			for _, s := range e.Spans {
				if !s.Group && s.Start == covered {
					covered = s.End
				}
				if s.Path == lastItem {
					lastAt = s.Start
				}
			}
			want = append(want, meanings(e, middle, middle+100)...)
			return nil
		})
		if covered != block.Report.Bytes || lastAt == 0 {
			t.Errorf("%s: the spans cover %d of %d bytes, with the last item at %d", id, covered, block.Report.Bytes, lastAt)
		}
		block.Window(0, 100)
		if got := meanings(block.Window(middle, 100), middle, middle+100); len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s, in the middle:\n got %q\nwant %q", id, got, want)
		}
		r, texts := block.Record(0, lastAt), map[string]string{}
		for i, s := range r.Spans {
			if !s.Group {
				texts[s.Path] += s.Text
			} else if i+1 == len(r.Spans) || r.Spans[i+1].Depth <= s.Depth {
				t.Errorf("%s: the group %s has no member", id, s.Path)
			}
		}
		if !r.Cut || texts["a[0]"] != "7" || texts[lastItem] != "8" || !strings.Contains(texts["z"], "last") || texts["a[5000]"] != "" {
			t.Errorf("%s: the record's view has %v", id, texts)
		}
	}
}

func TestEachValueFindsItsBytesInEveryRowFormat(t *testing.T) {
	l := mustOpen(t, experimentOf(vectors.Load(t, "nested")))
	for _, codec := range Codecs() {
		if codec.ID == api.Columnar {
			continue
		}
		r := mustExplain(t, l, codec.ID).Record(2, 0)
		i := slices.IndexFunc(r.Values, func(v report.Value) bool { return v.Path == "items[1].sku" })
		var held []byte
		for _, s := range r.Spans {
			if !s.Group && s.Path == "items[1].sku" {
				held = append(held, r.Bytes(s)...)
			}
		}
		// Kryo marks the end of an ASCII string in its last byte.
		if i < 0 || r.Values[i].Text != `"haze"` || !bytes.Contains(held, []byte("haz")) {
			t.Errorf("%s: items[1].sku has the bytes %q", codec.ID, held)
		}
	}
}

func TestColumnsNameTheirEncodings(t *testing.T) {
	r := mustExplain(t, mustOpen(t, userInfos(5000)), api.Columnar).Record(0, 0)
	for path, encoding := range map[string]string{"id": "LongDelta", "gender": "Dictionary", "thirdParty": "RunLength"} {
		if !slices.ContainsFunc(r.Spans, func(s report.Span) bool { return s.Path == path && strings.Contains(s.Text, encoding) }) {
			t.Errorf("%s is not shown as %s", path, encoding)
		}
	}
}

func TestAJavaStreamExplainsItselfAsFarAsItGoes(t *testing.T) {
	stream := vectors.Load(t, "qualify").Spark(t, "4.1", "java.bin")
	whole, err := ExplainBytes(t.Context(), experiment.Experiment{}, "", stream)
	if err != nil || whole.Report.Fault != nil || whole.Report.Records != 250 {
		t.Fatalf("%v, %+v", err, whole.Report)
	}
	wantText(t, strings.Join(meanings(whole.Record(0, 0).Excerpt, 0, 200), "\n"), "STREAM_MAGIC", "Qualify", "11052", "2023-04-23")

	third := whole.Record(2, 0)
	cutAt := third.Start + third.Size - 4
	cut, _ := ExplainBytes(t.Context(), experiment.Experiment{}, "", stream[:cutAt])
	fault := cut.Report.Fault
	if fault == nil || fault.Offset <= third.Start || fault.Offset > cutAt || cut.Report.Records != 2 {
		t.Fatalf("cut at %d: %+v, %+v", cutAt, cut.Report, fault)
	}
	wantText(t, fault.Cause, "cut short")
	if got, want := meanings(cut.Record(2, 0).Excerpt, 0, fault.Offset), meanings(third.Excerpt, 0, fault.Offset); !reflect.DeepEqual(got, want) {
		t.Errorf("the cut record reads as %q, want %q", got, want)
	}
}

func TestAnotherRegistrationOrderMisreads(t *testing.T) {
	c := vectors.Load(t, "nested")
	e := experimentOf(c)
	e.Register = slices.Clone(c.Register)
	e.Register[0], e.Register[1] = e.Register[1], e.Register[0]
	block, err := ExplainBytes(t.Context(), e, api.KryoRegistered, c.Spark(t, "4.1", "kryo-registered.bin"))
	if err != nil || block.Report.Fault == nil {
		t.Fatalf("%v, %+v", err, block)
	}
	wantText(t, meanings(block.Window(0, 1), 0, 1)[0], "Address")
}

func TestAnEntryHasOnePathInEveryFormat(t *testing.T) {
	l := mustOpen(t, experiment.Experiment{
		Records: `{"stock":{"pear":["p1"],"apple":["a1","a2"],"fig":["f1"]},"tags":["zeta","alpha","mid"]}`,
		Types:   "case class Shop(stock: java.util.Map[String, Seq[String]], tags: java.util.Set[String])",
	})
	for _, id := range []string{"java", "kryo", "avro", "protobuf", "msgpack", "json"} {
		r := mustExplain(t, l, id).Record(0, 0)
		for text, path := range map[string]string{"a2": `stock{"apple"}[1]`, "pear": `stock{"pear"}`, "f1": `stock{"fig"}[0]`, "alpha": `tags{"alpha"}`} {
			if !slices.ContainsFunc(r.Spans, func(s report.Span) bool { return strings.Trim(s.Text, `"`) == text && s.Path == path }) ||
				!slices.ContainsFunc(r.Values, func(v report.Value) bool { return v.Path == path }) {
				t.Errorf("%s does not have %s at %s", id, text, path)
			}
		}
	}
}
