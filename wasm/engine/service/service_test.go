package service

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

func newCall(query, args, records string) *Call {
	return &Call{Request: protocol.Request{
		Query: query, Args: json.RawMessage(args), Source: len(records),
		Experiment: experiment.Experiment{Records: records, Types: userinfo.Types},
	}}
}

// submit returns where the call's last reply will arrive.
func submit(s *Service, call *Call) <-chan protocol.Reply {
	last := make(chan protocol.Reply, 1)
	call.Reply = func(reply protocol.Reply) {
		if reply.Progress == nil {
			last <- reply
		}
	}
	s.Submit(call)
	return last
}

func result[R any](t *testing.T, replies <-chan protocol.Reply) (value R) {
	t.Helper()
	reply := <-replies
	if err := json.Unmarshal(reply.Result, &value); err != nil {
		t.Fatalf("%v; the problem is %v", err, reply.Problem)
	}
	return value
}

type meter struct{ reads, bytes atomic.Int64 }

func slicesOf(text string, m *meter) *Blob {
	return &Blob{int64(len(text)), func(buffer []byte, from, to int64) ([]byte, error) {
		m.reads.Add(1)
		m.bytes.Add(to - from)
		return append(buffer[:0], text[from:to]...), nil
	}}
}

func TestNewerCallIsHeardWhileTheOlderYields(t *testing.T) {
	yielded, resume := make(chan struct{}, 1), make(chan struct{})
	s := New(func() {
		select {
		case yielded <- struct{}{}:
		default:
		}
		<-resume
	}, nil)
	older := submit(s, newCall("measure", "{}", userinfo.Rows(50)))
	<-yielded
	newer := submit(s, newCall("measure", "{}", userinfo.Rows(3)))
	close(resume)
	if reply := <-older; reply.Result != nil || reply.Problem != nil {
		t.Errorf("the cancelled call gave %s, %v", reply.Result, reply.Problem)
	}
	if got := result[protocol.Measured](t, newer); got.Sizes.Records != 3 {
		t.Errorf("measured %d records", got.Sizes.Records)
	}
}

func TestFileIsMeasuredFromItsStartAndThenWhole(t *testing.T) {
	s, text := New(func() {}, nil), userinfo.Rows(2000)
	measure := func(limit int64) report.Summary {
		call := newCall("measure", "{}", "")
		call.Records, call.Limit = slicesOf(text, new(meter)), limit
		return result[protocol.Measured](t, submit(s, call)).Summary
	}
	if start := measure(int64(len(userinfo.Rows(500)))); start.Records != 500 || !start.Partial {
		t.Errorf("the start has %d records, partial %v", start.Records, start.Partial)
	}
	if all := measure(0); all.Records != 2000 || all.Partial {
		t.Errorf("the whole has %d records, partial %v", all.Records, all.Partial)
	}
}

func TestFaultsBecomeProblems(t *testing.T) {
	s := New(func() {}, nil)
	failing := newCall("measure", "{}", "")
	failing.Records = &Blob{9, func([]byte, int64, int64) ([]byte, error) { panic("broken reader") }}
	for want, call := range map[string]*Call{
		"line 2":         newCall("measure", "{}", userinfo.Rows(1)+"12a\tb\tc\td\n"),
		"no query named": newCall("nonsense", "{}", ""),
		"the arguments":  newCall("export", "5", ""),
		"broken reader":  failing,
	} {
		if reply := <-submit(s, call); reply.Problem == nil || !strings.Contains(reply.Problem.Message, want) {
			t.Errorf("got %v, want %q", reply.Problem, want)
		}
	}
}

func TestEveryExportGoesToTheDownload(t *testing.T) {
	s, records := New(func() {}, nil), userinfo.Rows(5)
	offered := result[[]report.Export](t, submit(s, newCall("exports", "{}", records)))
	if len(offered) == 0 {
		t.Fatal("no export is on offer")
	}
	for _, offer := range offered {
		var saved bytes.Buffer
		call := newCall("export", `"`+offer.ID+`"`, records)
		call.Download = &saved
		if got := result[report.Export](t, submit(s, call)); got.FileName == "" || got.Content != nil || saved.Len() == 0 {
			t.Errorf("%s: %+v, with %d bytes saved", offer.ID, got, saved.Len())
		}
	}
}

func TestReadInSlices(t *testing.T) {
	text, m := strings.Repeat("0123456", mostSliceBytes/3), new(meter)
	got, err := io.ReadAll(iotest.HalfReader(slicesOf(text, m).Open()))
	if reads := m.reads.Load(); err != nil || string(got) != text || reads != 5 {
		t.Errorf("read %d of %d bytes in %d slices: %v", len(got), len(text), reads, err)
	}
	if err := iotest.TestReader(slicesOf(text[:99], m).Open(), []byte(text[:99])); err != nil {
		t.Error(err)
	}
	shrunk := Blob{9, func([]byte, int64, int64) ([]byte, error) { return nil, nil }}
	if _, err := io.ReadAll(shrunk.Open()); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a file that shrank gave %v", err)
	}
}
