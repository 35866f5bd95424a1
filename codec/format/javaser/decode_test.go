package javaser_test

import (
	"encoding/hex"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v; want one with %q", err, part)
	}
}

// describe lists the spans that hold data or refer back.
func describe(spans []wire.Span) (lines []string) {
	for _, s := range spans {
		if s.Target >= 0 {
			lines = append(lines, fmt.Sprintf("%s -> %d %s", s.Path, s.Target, s.Text))
		} else if !s.Group && s.Term.Kind == wire.Value {
			lines = append(lines, s.Path+" "+s.Term.Name+" "+s.Text)
		}
	}
	return lines
}

func TestSpansAreTheSameWithAndWithoutTypes(t *testing.T) {
	d := formattest.Load(t, vectors.Case{Types: "case class R(s: String, n: Array[Int])", Records: `{"s":"é","n":[7]}` + "\n" + `{"s":"é","n":null}`, Shared: []string{"R.s"}}, conf.Spark41)
	codec := d.Compile(t, javaser.Format)
	want := []string{"n[0] int 7", "s utf é", " -> 5 0x7E0000: R", "s -> 83 0x7E0006: é"}
	for _, decoder := range []wire.Decoder{codec.NewDecoder(), javaser.Untyped()} {
		spans, err := formattest.Explain(decoder, d.Block(t, codec))
		if got := describe(spans); err != nil || !slices.Equal(got, want) {
			t.Errorf("%v, after %q", err, got)
		}
	}
}

func stream(t *testing.T, afterHeader string) []byte {
	block, err := hex.DecodeString("aced0005" + strings.ReplaceAll(afterHeader, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return block
}

func TestUntypedReadsWhatNoRecordHas(t *testing.T) {
	block := stream(t, "77 02 0102  7a 00000001 ff  79  7c 0000000000000001 41"+
		"73 7d 00000001 0001 49 78 72 0001 50 0000000000000000 02 0001 5a 0001 7a 78 70 01"+ // a proxy, whose superclass has a field
		"76 71 007e0002")
	decoder, notes, units := javaser.Untyped(), wire.Notes{KeepSpans: true}, 0
	for c := wire.NewCursor(block, 0, &notes); c.More(); units++ {
		if _, err := decoder.Decode(c); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{" block data 0102", " block data ff", " utf A", "z boolean true", " -> 35 0x7E0002: P"}
	if got := describe(notes.Spans); units != 5 || !slices.Equal(got, want) {
		t.Errorf("%d units: %q", units, got)
	}
}

func TestUntypedTellsWhetherWriteObjectWroteTheFields(t *testing.T) {
	const (
		class     = "73 72 0001 41 0000000000000001 03"
		anInt     = class + "0001 49 0001 6e 78 70"
		twoThings = class + "0002 4c 0001 61 74 0001 4c 4c 0001 62 71 007e0001 78 70"
		again     = "73 71 007e0000"
	)
	for afterHeader, want := range map[string]string{
		anInt + "77 04 00000007 78" + again + "77 04 00007800 78": " block data 00000007| block data 00007800",
		anInt + "77 05 0003 787878 78":                            " block data 0003787878",
		anInt + "74 0002 6869 78":                                 " utf hi",
		anInt + "78":                                              "",
		anInt + "77000001 78" + again + "78000000 77 01 ff 78":    "n int 1996488705|n int 2013265920| block data ff",
		twoThings + "77 01 03 74 0001 61 78":                      " block data 03| utf a",
		twoThings + "74 0001 61 78":                               " utf a",
		twoThings + "74 0001 61 74 0001 62 77 01 03 78":           "a utf a|b utf b| block data 03",
		twoThings + again + "74 0001 61 78 78":                    " utf a",
	} {
		spans, err := formattest.Explain(javaser.Untyped(), stream(t, afterHeader))
		got := slices.DeleteFunc(describe(spans), func(line string) bool { return strings.Contains(line, " -> ") })
		if err != nil || strings.Join(got, "|") != want {
			t.Errorf("%s: %v, after %q", afterHeader, err, got)
		}
	}
	_, err := formattest.Explain(javaser.Untyped(), stream(t, anInt+"77 04 00000007"))
	wantError(t, err, "cut short")
}

func TestFaultsHaveAnOffsetAndACause(t *testing.T) {
	const intArray = "75 72 0002 5b49 0000000000000000 02 0000 78 70"
	for afterHeader, want := range map[string]string{
		"71 007e0000":         "byte 4: nothing has the handle 0x7E0000",
		"74 0005 4142":        "byte 5: a length of 5 cannot be right",
		"74 0001 ff":          "byte 7: the text of 1 byte is not",
		intArray + "7fffffff": "byte 23: a length of 2147483647 cannot be right",
		"73 70":               "the class after TC_OBJECT is null",
		"7b":                  "the writer failed here",
		"72 0000 0000000000000000 02 0000 78 71 007e0000":                                                  "not that of a finished class description",
		"75 72 0002 5b4c 0000000000000000 02 0000 78 70" + strings.Repeat("00000001 75 71 007e0000", 3000): "nested more than",
	} {
		_, err := formattest.Explain(javaser.Untyped(), stream(t, afterHeader))
		wantError(t, err, want)
	}
	_, err := formattest.Explain(javaser.Untyped(), []byte("\x2e\x01"))
	wantError(t, err, "byte 0: a Java serialization stream starts with AC ED")
}

func TestAStreamOfOtherTypesIsRefused(t *testing.T) {
	block := vectors.Load(t, "qualify").Spark(t, conf.Spark41, "java.bin")
	for types, want := range map[string]string{
		"case class Other(a: Int)":   "the record is declared as Other, and the stream has a Qualify;",
		"case class Qualify(a: Int)": "a Qualify with other fields",
	} {
		d := formattest.Load(t, vectors.Case{Types: types, Records: `{"a":1}`}, conf.Spark41)
		_, err := formattest.Explain(d.Compile(t, javaser.Format).NewDecoder(), block)
		wantError(t, err, want)
	}
}

func TestAStreamWithoutResetsIsReadInBoundedMemory(t *testing.T) {
	const records, passes = 2000, 40
	var text strings.Builder
	for i := range records {
		fmt.Fprintf(&text, `{"fresh":"s%d","tags":["t%d"],"n":%d,"d":"%d"}`+"\n", i, i%7, i%300, i%20)
	}
	d := formattest.Load(t, vectors.Case{
		Types: "case class R(fresh: String, tags: List[String], n: Option[Int], d: BigDecimal)", Records: text.String(),
		Shared: []string{"R.tags"}, Conf: map[string]string{"spark.serializer.objectStreamReset": "-1"},
	}, conf.Spark41)
	codec := d.Compile(t, javaser.Format)
	encoder, trip := codec.NewEncoder(), wire.NewRoundTrip(codec, d.Schema.Root)
	var out wire.Output
	before := liveHeap()
	for range passes {
		for _, b := range d.Batches {
			for _, v := range b.Records {
				if err := encoder.Encode(&out, b, v); err != nil {
					t.Fatal(err)
				}
			}
			if err := trip.Check(b, wire.NewCursor(out.Bytes, out.Start, nil)); err != nil {
				t.Fatal(err)
			}
			out.Drain()
		}
	}
	// Keeping every handle would take over 25 MB.
	if grown := liveHeap() - before; grown > 8<<20 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	runtime.KeepAlive(trip)
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
