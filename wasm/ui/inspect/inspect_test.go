package inspect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

// recordOf makes a record of one span for each piece, whose text is the piece.
func recordOf(start int64, pieces ...string) *report.RecordBytes {
	e := report.Excerpt{Start: start, Terms: []report.Term{{Name: "piece"}}}
	for _, piece := range pieces {
		at := start + int64(len(e.Data))
		e.Data, e.Spans = append(e.Data, piece...), append(e.Spans, report.Span{Start: at, End: at + int64(len(piece)), Text: piece})
	}
	return &report.RecordBytes{Excerpt: e}
}

func TestHexRowsCutSpansAtRowsAndShowTheirText(t *testing.T) {
	window := recordOf(5, "skip", "\x00\x01", "ab男女", "z").Excerpt
	window.Data = append(window.Data, "é"...) // past a fault
	var got []string
	for _, row := range hexRows(&window) {
		for _, run := range row.runs {
			got = append(got, fmt.Sprintf("%d: %d [%s] %s", row.offset, run.span, run.hex, run.chars))
		}
	}
	want := []string{"8: 0 [70] p", "8: 1 [00 01] ··", "8: 2 [61 62 e7 94 b7] ab男", "16: 2 [e5 a5 b3] 女", "16: 3 [7a] z", "16: -1 [c3 a9] ··"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAVarintOpensIntoItsBits(t *testing.T) {
	for _, tc := range []struct {
		layout        report.Bits
		data          string
		bits, reading string
	}{
		{report.Varint, "\xac\x02", "1|0101100 0|0000010", "make 300."},
		{report.ZigzagVarint, "\x03", "0|0000011", "so that is -2."},
		{report.StringLength, "\xc1\x01", "11|000001 0|0000001", "make 65."},
		{report.ZigzagVarint, strings.Repeat("\xff", 9), strings.Repeat("1|1111111 ", 8) + "|11111111", "so that is -9223372036854775808."},
	} {
		opened := openBits(tc.layout, []byte(tc.data))
		var bits []string
		for _, b := range opened.bytes {
			bits = append(bits, b.flags+"|"+b.payload)
		}
		if got := strings.Join(bits, " "); got != tc.bits || !strings.HasSuffix(opened.reading, tc.reading) {
			t.Errorf("% x: got %s; %s", tc.data, got, opened.reading)
		}
	}
}

func TestCompareListsOnlyWhatCameAndWent(t *testing.T) {
	d := compare(recordOf(0, "1", "Name", "a", "wide", "z"), recordOf(90, "7", "a", "w", "z"))
	var got []string
	for _, e := range d.edits {
		got = append(got, fmt.Sprint(e.came, " ", e.text))
	}
	if want := []string{"false 1", "false Name", "true 7", "false wide", "true w"}; !slices.Equal(got, want) || d.sentence() != "9 bytes went and 2 came." {
		t.Errorf("got %q: %s", got, d.sentence())
	}
}

func TestCompareCountsNoUnchangedByteAsGoneAndCome(t *testing.T) {
	before, after := recordOf(0, "pear", "1", "apple"), recordOf(0, "apple", "fig", "pear", "1")
	for i := range after.Spans {
		after.Spans[i].Path = fmt.Sprintf("stock[%d]", i)
	}
	if got := compare(before, after).sentence(); got != "0 bytes went and 3 came; 5 bytes moved." {
		t.Errorf("got %s", got)
	}
}

func TestAValueMarksItsOwnBytesOnly(t *testing.T) {
	m := valueMark(3, "items[1]")
	for want, spans := range map[bool][]report.Span{
		true:  {{Record: 3, Path: "items[1]"}, {Record: 3, Path: "items[1].sku"}, {Record: 0, Rows: 4, Path: "items[1][0]"}},
		false: {{Record: 3, Path: "items"}, {Record: 3, Path: "items[10]"}, {Record: 2, Path: "items[1]"}, {Record: 0, Rows: 3, Path: "items[1]"}},
	} {
		for _, s := range spans {
			if m.covers(new(Side), s) != want {
				t.Errorf("%+v: want %v", s, want)
			}
		}
	}
}

func TestTheTreeFoldsAndReveals(t *testing.T) {
	spans := []report.Span{{Group: true}, {Depth: 1, Group: true}, {Depth: 2}, {Depth: 1}, {}}
	var tr tree
	tr.fold(0, true)
	tr.fold(1, true)
	if got := tr.lines(spans); !slices.Equal(got, []int{0, 4}) {
		t.Errorf("folded: %v", got)
	}
	if tr.reveal(spans, 3); !slices.Equal(tr.lines(spans), []int{0, 1, 3, 4}) {
		t.Errorf("after revealing: %v", tr.lines(spans))
	}
}

func TestTheWindowHoldsTheRowsInSightOfAnyBlock(t *testing.T) {
	const bytes = 64 << 20
	var s scroll
	for _, at := range []int64{0, 5_000_003, bytes - 1, 777} {
		s.show(at, bytes, visibleRows)
		offset := s.window()
		if offset > s.top*rowBytes || offset+windowBytes < (s.top+visibleRows)*rowBytes || at/rowBytes < s.top || at/rowBytes >= s.top+visibleRows {
			t.Errorf("at %d: %+v has its window at %d", at, s, offset)
		}
		if pixels := s.pixels(at); pixels < 0 || pixels >= s.height(bytes) || s.height(bytes) > mostRows*rowPixels {
			t.Errorf("at %d: %d of %d pixels", at, pixels, s.height(bytes))
		}
	}
}

func TestCostRowsKeepEveryByte(t *testing.T) {
	var stream report.Stream
	for i := range int64(40) {
		stream.Fields = append(stream.Fields, report.FieldBytes{ID: fmt.Sprint("f", i), Kinds: report.Breakdown{Values: i, Markers: 1}})
	}
	rows, total := costRows([]report.Stream{stream}), int64(0)
	for _, row := range rows {
		total += row.sides[0].Total()
	}
	if total != 820 || rows[0].name != "f39" || rows[len(rows)-1].name != "25 more fields" {
		t.Errorf("%d bytes in %+v", total, rows)
	}
}
