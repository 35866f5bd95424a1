package lab

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/report"
)

func TestTheVerdictOnUserInfo(t *testing.T) {
	sizes := mustSizes(t, mustOpen(t, userInfos(5000)))
	want := "Registered Kryo is 29% smaller than Java. Unregistered, it is 53% larger: it writes class names again in every record."
	if sizes.Text != want || len(sizes.Notes) != 0 {
		t.Errorf("got %q, with the notes %q", sizes.Text, sizes.Notes)
	}
}

func TestOneMoreRecordCostsWhatALargeBlockPays(t *testing.T) {
	five := experimentOf(vectors.Load(t, "userinfo-five"))
	small := mustSizes(t, mustOpen(t, five))
	five.Records = strings.Repeat(five.Records, 2000)
	for i, large := range mustSizes(t, mustOpen(t, five)).Codecs {
		if got := small.Codecs[i].NextRecord; math.Abs(got-large.PerRecord) > 0.05 {
			t.Errorf("%s: one more record costs %.2f, but a large block pays %.2f", large.ID, got, large.PerRecord)
		}
	}
	wantText(t, strings.Join(small.Notes.Texts(), " "), "one-off headers", "5 records")
}

func TestAFailingCodecLeavesTheOthersRunning(t *testing.T) {
	rows := mustSizes(t, mustOpen(t, experiment.Experiment{Types: "class Point { int x; int y; }", Records: "1,2\n"})).Codecs
	wantText(t, rows[0].Error, "Point", "Serializable")
	if rows[1].Error != "" || rows[1].Bytes == 0 || rows[1].RatioToJava != 0 {
		t.Errorf("kryo: %+v", rows[1])
	}
}

func TestALostFieldIsNamed(t *testing.T) {
	for _, row := range mustSizes(t, mustOpen(t, experimentOf(vectors.Load(t, "java-bean")))).Codecs {
		wantText(t, strings.Join(row.Notes.Texts(), " "), "Event.cached", "transient")
	}
}

func TestLZ4IsExactWhereEveryByteIsSparks(t *testing.T) {
	const exact, estimate = report.Exact, report.Estimated
	for _, c := range []struct {
		types, record, shared string
		java, kryo            report.Basis
	}{
		{"@SerialVersionUID(1L) case class R(n: Int)", `{"n":1}`, "", exact, exact},
		{"case class R(n: Int)", `{"n":1}`, "", estimate, exact},
		{"@SerialVersionUID(1L) case class R(keys: Set[Array[Int]])", `{"keys":[[1]]}`, "", estimate, estimate},
		{"@SerialVersionUID(1L) case class R(keys: Set[BigDecimal])", `{"keys":[1]}`, "R.keys", estimate, exact},
		{"n INT", `{"n":1}`, "", estimate, estimate},
	} {
		e := experiment.Experiment{API: "rdd", Types: c.types, Records: c.record, Shared: strings.Fields(c.shared), Conf: map[string]string{conf.RDDCompress: "true"}}
		s := mustSizes(t, mustOpen(t, e))
		if s.Codecs[0].Basis != c.java || s.Held.Basis != c.java || s.Codecs[1].Basis != c.kryo || s.Notes.Has(report.Approximate) != (c.java == estimate) {
			t.Errorf("%s: Java's is %s, the job's %s and Kryo's %s, with %q", c.types, s.Codecs[0].Basis, s.Held.Basis, s.Codecs[1].Basis, s.Notes)
		}
	}
}

func TestCompressionAgreesAcrossQueries(t *testing.T) {
	e := userInfos(20_000)
	e.Conf = map[string]string{conf.RDDCompress: "true", conf.CompressionCodec: "zstd"}
	l := mustOpen(t, e)
	grid, err := l.Compression(t.Context(), false)
	if err != nil {
		t.Fatal(err)
	}
	const zstd = 3
	for i, row := range mustSizes(t, l).Codecs {
		var block bytes.Buffer
		if err := l.Encode(t.Context(), row.ID, &block); err != nil {
			t.Fatal(err)
		}
		cells := grid.Rows[i].Cells
		if row.Basis != report.Estimated || row.Bytes != int64(block.Len()) || row.Bytes != cells[zstd].Bytes || row.Kinds.Total() != cells[0].Bytes {
			t.Errorf("%s: the row has %d bytes, the block %d, and the grid %+v", row.ID, row.Bytes, block.Len(), cells)
		}
	}
	wantText(t, grid.Verdict, "Java serialization with zstd is the smallest")
	if small, _ := mustOpen(t, userInfos(250)).Compression(t.Context(), false); !small.Notes.Has(report.SmallSample) || grid.Notes.Has(report.SmallSample) {
		t.Errorf("250 rows: %q; 20,000 rows: %q", small.Notes, grid.Notes)
	}
}
