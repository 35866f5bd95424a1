package text_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

const (
	segment   = 1 << 20
	noteClass = "case class Note(id: Int, text: String)"
)

// layout writes records as a head and then lines, each with a place for text.
type layout struct{ head, line string }

var (
	csv      = layout{"id,text\n", "1,\"a,%s\"\n"}
	csvCRLF  = layout{"id,text\r\n", "1,\"a,%s\"\r\n"}
	jsonLF   = layout{"", `{"id":1,"text":"%s"}` + "\n"}
	jsonCRLF = layout{"", `{"id":1,"text":"%s"}` + "\r\n"}
	printed  = layout{"", "Note(1,%s)\n"}
)

// fill appends whole lines until the text has just so many bytes.
func (l layout) fill(written string, size int) string {
	const long = 8000
	line := fmt.Sprintf(l.line, strings.Repeat("x", long))
	written += strings.Repeat(line, (size-len(written))/len(line)-1)
	return written + fmt.Sprintf(l.line, strings.Repeat("x", size-len(written)-len(line)+long))
}

// around puts odd at an offset, among ordinary lines that go on for over another segment.
func (l layout) around(odd string, offset int) string {
	return l.fill(l.fill(l.head, offset)+odd, offset+len(odd)+segment+100_000)
}

// helpFrom reads segments in a file of its own. Those that fails picks are lost on the way.
func helpFrom(t *testing.T, written string, s *schema.Schema, fails func(text.Segment) error) text.Help {
	own, err := text.Open(section(written), text.Options{}, s)
	if err != nil {
		t.Fatal(err)
	}
	return text.Help{Ahead: 2, Ask: func(at text.Segment) func() (text.SegmentRead, error) {
		var batches bytes.Buffer
		read, err := own.ReadSegment(s, at, &batches)
		sent, _ := json.Marshal(read) // Unmarshal refuses what this cannot write.
		return func() (got text.SegmentRead, _ error) {
			got.Batches = &batches
			return got, errors.Join(fails(at), err, json.Unmarshal(sent, &got))
		}
	}}
}

func neverFails(text.Segment) error { return nil }

type meteredText struct {
	*strings.Reader
	read int
}

func (m *meteredText) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.Reader.ReadAt(p, offset)
	m.read += n
	return n, err
}

// account lists all that a caller can learn by reading a text, and counts the bytes that took.
func account(t *testing.T, written string, s *schema.Schema, help text.Help) (lines []string, read int) {
	metered := &meteredText{Reader: strings.NewReader(written)}
	f, err := text.Open(io.NewSectionReader(metered, 0, metered.Size()), text.Options{}, s)
	if err != nil || !f.Splittable() {
		t.Fatalf("no helper would read this: %v", err)
	}
	metered.read = 0
	r, err := f.Source(s, help).Records()
	var b record.Batch
	for err == nil {
		if err = r.Next(&b); err == nil {
			lines = append(lines, fmt.Sprint(len(b.Records), " records: ", crc32.ChecksumIEEE(record.AppendSlice(b.AppendTo(nil), r.(*text.Reader).Starts()))))
		}
	}
	if lines = append(lines, err.Error()); errors.Is(err, io.EOF) {
		p, _ := f.Source(s, text.Help{}).Partitions(source.Cut{Largest: segment, Cores: 2})
		lines = append(lines, fmt.Sprint(r.Offset(), r.Notes(), f.Misfit(), p.Notes()))
	}
	return lines, metered.read
}

func wantSameWithHelp(t *testing.T, written string, fails func(text.Segment) error) (alone []string, read int) {
	t.Helper()
	s := parse(t, noteClass)
	alone, _ = account(t, written, s, text.Help{})
	helped, read := account(t, written, s, helpFrom(t, written, s, fails))
	for i := range alone {
		if i == len(helped) || helped[i] != alone[i] {
			t.Fatalf("with help:\n%q\nalone:\n%q", helped[i:], alone[i:])
		}
	}
	return alone, read
}

func TestHelpChangesNothingWhereverASegmentEnds(t *testing.T) {
	for _, c := range []struct {
		name string
		layout
		odd string
		// want is contained in the fault or the notes.
		want string
	}{
		{"empty rows and a header", csvCRLF, "\r\n\r\nid,text\r\n2,张\r\n", "Skipped 2 empty rows. Skipped 1 repeat"},
		{"a cell that looks like rows", csv, "2,\"a\n3,b\n4,c\"\n", "one record a line"},
		{"a fault in a row", csv, "2,b\n3x,c\n", `field id: "3x"`},
		{"a key too many", jsonCRLF, `{"id":2,"k":1}` + "\r\n\r\n", "has no field.] true"},
		{"JSON that looks like records", jsonLF, "{\"id\":2,\"text\":[\n{\"k\":3}\n]}\n", "] false [Spark SQL splits"},
		{"a fault in JSON", jsonCRLF, "{\"id\":2}\r\n{\"id\":}\r\n", "needs a value"},
		{"a shell's answer", printed, "scala> n\nthree\nNote(2,b)\n", "Skipped 2 lines"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for shift := -1; shift <= len(c.odd); shift++ {
				alone, _ := wantSameWithHelp(t, c.around(c.odd, 2*segment-shift), neverFails)
				if last := alone[len(alone)-1]; !strings.Contains(last, c.want) {
					t.Fatalf("%q lacks %q", last, c.want)
				}
			}
		})
	}
}

func TestAReaderLeavesTheRestToItsHelpers(t *testing.T) {
	spans := "2,\"a\nb\"\n"
	for name, c := range map[string]struct {
		written string
		// segments is how many the reader has to read itself.
		segments int
	}{
		"a table":                {csv.around("", 4*segment), 1},
		"JSON":                   {jsonLF.around("", 4*segment), 1},
		"printed records":        {printed.around("", 4*segment), 1},
		"two lines in a segment": {csv.around(spans, 3*segment+9000), 1},
		"two lines across two":   {csv.around(spans, 3*segment-3), 2},
		"a very long record":     {csv.around("2,"+strings.Repeat("y", 3*segment)+"\n", 2*segment-9), 4},
	} {
		t.Run(name, func(t *testing.T) {
			if _, read := wantSameWithHelp(t, c.written, neverFails); read/segment > c.segments+1 || c.segments == 1 && read >= 2*segment {
				t.Errorf("it read %d bytes of %d", read, len(c.written))
			}
		})
	}
}

func TestAReaderStandsInForALostHelper(t *testing.T) {
	for name, written := range map[string]string{
		"a later fault":             jsonCRLF.around("{\"id\":}\r\n", 3*segment+9000),
		"a segment that cuts CRLF":  jsonCRLF.fill(jsonCRLF.fill("", 2*segment+2), 3*segment-9000) + "{\"id\":}\r\n",
		"a last line with no break": csv.fill(csv.head, 2*segment-2) + "2,张三",
	} {
		t.Run(name, func(t *testing.T) {
			wantSameWithHelp(t, written, func(at text.Segment) error {
				return map[int64]error{2 * segment: io.ErrClosedPipe}[at.Start]
			})
		})
	}
}

func TestACancelledHelperEndsTheReading(t *testing.T) {
	written, s := csv.around("", segment), parse(t, noteClass)
	got, _ := account(t, written, s, helpFrom(t, written, s, func(text.Segment) error { return context.Canceled }))
	if last := got[len(got)-1]; last != context.Canceled.Error() {
		t.Errorf("it ended with %s", last)
	}
}

func TestAHelperSendsNoMoreThanMemoryHolds(t *testing.T) {
	fields := make([]string, 200)
	for i := range fields {
		fields[i] = fmt.Sprintf("f%d: String", i)
	}
	s, written := parse(t, "case class Sparse("+strings.Join(fields, ", ")+")"), strings.Repeat(`{"f1":""}`+"\n", segment/5)
	var sent bytes.Buffer
	f, err := text.Open(section(written), text.Options{}, s)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := f.ReadSegment(s, text.Segment{Start: segment, End: 2 * segment}, &sent); err == nil || sent.Len() > 17<<20 {
		t.Errorf("it sent %d bytes: %v", sent.Len(), err)
	}
}

func TestHelpChangesNoPartition(t *testing.T) {
	s := parse(t, noteClass)
	for _, odd := range []string{"", "2,\"a\nb\"\n"} {
		written := csv.around(odd, 11*segment/2)
		var counts [2][]int
		for i, help := range []text.Help{{}, helpFrom(t, written, s, neverFails)} {
			f, err := text.Open(section(written), text.Options{}, s)
			if err != nil {
				t.Fatal(err)
			}
			p, err := f.Source(s, help).Partitions(source.Cut{Requested: 5, Largest: 1 << 30})
			if err != nil {
				t.Fatal(err)
			}
			counts[i] = make([]int, p.Count())
			if _, err := p.Scan(source.InOrder(t.Context()), func() source.Sink { return &tally{counts: counts[i]} }, func(int64) {}); err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(counts[0], counts[1]) || slices.Contains(counts[0], 0) {
			t.Errorf("with %q: %v alone, and %v with help", odd, counts[0], counts[1])
		}
	}
}
