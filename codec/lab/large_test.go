package lab

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
)

// largeNotes outgrows memory. Only its last record has a null and an author, which change the bytes
// of all the others under Avro and add a registration.
func largeNotes() (experiment.Experiment, *countedText) {
	line := `{"id":7,"text":"` + strings.Repeat("so long ", 250) + `"}` + "\n"
	text := strings.Repeat(line, 14_000) + `{"id":8,"text":null,"by":{"name":"A"}}`
	return experiment.Experiment{Types: "case class Note(id: Int, text: String, by: Option[Author])\ncase class Author(name: String)"},
		&countedText{Reader: strings.NewReader(text)}
}

type countedText struct {
	*strings.Reader
	read int64
}

func (c *countedText) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.Reader.ReadAt(p, offset)
	c.read += int64(n)
	return n, err
}

func (c *countedText) options() Options {
	return Options{Source: io.NewSectionReader(c, 0, c.Size()), ForSizes: true}
}

func (c *countedText) passes() int { return int(math.Round(float64(c.read) / float64(c.Size()))) }

func TestALargeFileIsReadOnceForItsSizes(t *testing.T) {
	e, text := largeNotes()
	o := text.options()
	l, err := Open(t.Context(), e, o)
	if err != nil {
		t.Fatal(err)
	}
	before := mustSizes(t, l)
	e.Register = []string{"Author"}
	if l, err = l.Reopen(t.Context(), e, o); err != nil {
		t.Fatal(err)
	}
	if after := mustSizes(t, l); text.passes() != 1 || after.Codecs[2].Bytes <= before.Codecs[2].Bytes {
		t.Errorf("%d passes gave %d bytes, and %d without Note registered", text.passes(), before.Codecs[2].Bytes, after.Codecs[2].Bytes)
	}
	wantText(t, strings.Join(before.Notes.Texts(), " "), "Each size counts every record")
}

func TestALargeFileHasTheSizesThatDecodingAllOfItGives(t *testing.T) {
	for name, settings := range map[string]map[string]string{"plain": nil, "compressed": {conf.RDDCompress: "true"}} {
		t.Run(name, func(t *testing.T) {
			e, text := largeNotes()
			e.Conf = settings
			for _, codec := range Codecs() {
				e.Codecs = append(e.Codecs, codec.ID)
			}
			l, err := Open(t.Context(), e, text.options())
			if err != nil || l.work.Data.InMemory() {
				t.Fatalf("the records should outgrow memory: %v", err)
			}
			sizes := mustSizes(t, l)
			if want := weighed(t, l.work, l.work.Objects()).Bytes; sizes.ObjectBytes != want {
				t.Errorf("as objects: %d bytes, want %d", sizes.ObjectBytes, want)
			}
			for i, row := range sizes.Codecs {
				want := weighed(t, l.work, l.work.Block(l.work.Codecs[i]))
				kinds, _ := explain.Breakdown(want.Notes, l.schema)
				var sum report.Breakdown
				for _, f := range row.Fields {
					sum.Values, sum.Names, sum.Markers = sum.Values+f.Kinds.Values, sum.Names+f.Kinds.Names, sum.Markers+f.Kinds.Markers
				}
				off := math.Abs(float64(row.Kinds.Values-kinds.Values)) / float64(kinds.Total())
				if row.Bytes != want.Bytes || row.Kinds.Total() != kinds.Total() || sum != row.Kinds || off > 0.05 {
					t.Errorf("%s: %d bytes as %+v, and by field %+v; want %d as %+v", row.ID, row.Bytes, row.Kinds, sum, want.Bytes, kinds)
				}
			}
		})
	}
}

func weighed(t *testing.T, w job.Work, f measure.Form) measure.Weight {
	t.Helper()
	weights, err := measure.Weigh(w.Data.All(t.Context(), ""), f)
	if err != nil || weights[0].Err != nil {
		t.Fatal(err, weights)
	}
	return weights[0]
}
