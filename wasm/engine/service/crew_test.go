package service

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// notes makes 5 MB of long rows, which are quick to read.
var notes = "id,text\n" + strings.Repeat("7,"+strings.Repeat("so long ", 125)+"\n", 5000)

// hireFor gives each helper a Service of its own.
func hireFor(text string) func(context.Context) Helper {
	return func(context.Context) Helper {
		s := New(func() {}, nil)
		return func(request protocol.Request) (protocol.Reply, io.Reader, error) {
			var download bytes.Buffer
			reply := <-submit(s, &Call{Request: request, Records: slicesOf(text, new(meter)), Download: &download})
			return reply, &download, nil
		}
	}
}

func hireLost(context.Context) Helper {
	return func(protocol.Request) (protocol.Reply, io.Reader, error) {
		return protocol.Reply{}, nil, io.ErrClosedPipe
	}
}

func TestHelpersChangeNoAnswer(t *testing.T) {
	list := fmt.Sprintf("k=1/a.csv\x00%d\x00k=2/a.csv\x00%[1]d\x00", len(notes))
	for name, c := range map[string]struct {
		text, types string
		folder      *protocol.Folder
		// want is contained in the answer or the problem.
		want string
	}{
		"declared types":       {text: notes + "\n8,a\n", types: "case class Note(id: Long, text: String)", want: "Skipped 1 empty row"},
		"inferred types":       {text: notes, want: "id: Int"},
		"a late Long":          {text: notes + "9876543210,a\n", want: "id: Long"},
		"a late key":           {text: strings.Repeat(`{"a":"`+strings.Repeat("b", 999)+`"}`+"\n", 5000) + `{"a":"b","c":1}`, want: "c: Option[Int]"},
		"a later note":         {text: strings.Replace(strings.Replace(notes, "7", "x", 1), "7", "", 4000), want: `because of \"x\" on line 2`},
		"a fault in inferring": {text: notes + "1,2,3\n", want: "line 5002: the row has 3 cells"},
		"a fault in reading":   {text: notes + "x,a\n", types: "case class Note(id: Int, text: String)", want: "line 5002, field id"},
		"a folder":             {text: list + notes + notes, folder: &protocol.Folder{Name: "out", ListBytes: int64(len(list))}, want: "10,000 rows"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			measure := func(cores int, hire func(context.Context) Helper) (answer string, read int64) {
				var m meter
				call := newCall("measure", "{}", "")
				call.Experiment.Types, call.Records, call.Folder, call.Cores, call.Hire = c.types, slicesOf(c.text, &m), c.folder, cores, hire
				reply := <-submit(New(func() {}, nil), call)
				return fmt.Sprintf("%s %#v", reply.Result, reply.Problem), m.bytes.Load()
			}
			alone, readAlone := measure(1, nil)
			if !strings.Contains(alone, c.want) {
				t.Fatalf("%.2000s lacks %s", alone, c.want)
			}
			if helped, read := measure(3, hireFor(c.text)); helped != alone || read >= readAlone {
				t.Errorf("with help, from %d bytes:\n%.2000s\nalone, from %d:\n%.2000s", read, helped, readAlone, alone)
			}
			if deserted, _ := measure(3, hireLost); deserted != alone {
				t.Errorf("with helpers that are lost:\n%.2000s\nalone:\n%.2000s", deserted, alone)
			}
		})
	}
}

func TestHelpersStartOnlyForAllOfALargeFile(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int64
		cores int
		want  int64
	}{{notes, 0, 2, 2}, {notes + notes + notes, 0, 64, mostHelpers}, {notes, 0, 1, 0}, {notes, 4096, 2, 0}, {notes[:3<<20], 0, 2, 0}} {
		var hired atomic.Int64
		call := newCall("measure", "{}", "")
		call.Experiment.Types, call.Records, call.Limit, call.Cores = "", slicesOf(c.text, new(meter)), c.limit, c.cores
		call.Hire = func(ctx context.Context) Helper {
			hired.Add(1)
			return hireFor(c.text)(ctx)
		}
		if result[protocol.Measured](t, submit(New(func() {}, nil), call)); hired.Load() != c.want {
			t.Errorf("%d bytes of %d on %d cores took %d helpers", c.limit, len(c.text), c.cores, hired.Load())
		}
	}
}

func TestANewerCallEndsTheWaitForHelpers(t *testing.T) {
	for _, types := range []string{"", "case class Note(id: Int, text: String)"} {
		s, asked := New(func() {}, nil), make(chan struct{}, mostHelpers)
		call := newCall("measure", "{}", "")
		call.Experiment.Types, call.Records, call.Cores = types, slicesOf(notes, new(meter)), 2
		call.Hire = func(ctx context.Context) Helper {
			return func(protocol.Request) (protocol.Reply, io.Reader, error) {
				asked <- struct{}{}
				<-ctx.Done()
				return protocol.Reply{}, nil, errors.New("ended")
			}
		}
		older := submit(s, call)
		<-asked
		submit(s, newCall("", "{}", ""))
		if reply := <-older; reply.Result != nil || reply.Problem != nil {
			t.Errorf("the cancelled call gave %s, %v", reply.Result, reply.Problem)
		}
	}
}
