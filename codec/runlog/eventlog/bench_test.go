package eventlog

import (
	"bytes"
	"io"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
)

// longLog repeats a query's real stage, with its tasks' starts and ends, under new IDs.
type longLog struct {
	submitted, start, end, completed []string
	// cached is what else each task logs.
	cached             []string
	stage, task, tasks int
	left               int64
	unread             bytes.Buffer
	// watch is called at each new stage.
	watch func()
}

func newLongLog(t testing.TB, size int64, tasks int) *longLog {
	l := &longLog{tasks: tasks, left: size, watch: func() {}}
	holes := strings.NewReplacer(`"Stage ID":4,`, "\"Stage ID\":\x00S\x00,", `"Index":0,`, "\"Index\":\x00T\x00,", `"Partition ID":0,`, "\"Partition ID\":\x00T\x00,",
		`"Number of Tasks":1,`, `"Number of Tasks":`+strconv.Itoa(tasks)+",")
	for line := range strings.Lines(textOf(t, "dataset-4.1.zstd")) {
		for kind, parts := range map[string]*[]string{"StageSubmitted": &l.submitted, "TaskStart": &l.start, "TaskEnd": &l.end, "StageCompleted": &l.completed} {
			if strings.Contains(line, `"SparkListener`+kind+`"`) && strings.Contains(line, `"Stage ID":4,`) {
				*parts = strings.Split(holes.Replace(line), "\x00")
			}
		}
	}
	l.unread.WriteString(logStart + "\n")
	return l
}

func (l *longLog) write(parts []string) {
	for _, part := range parts {
		switch part {
		case "S":
			part = strconv.Itoa(l.stage)
		case "T":
			part = strconv.Itoa(l.task)
		}
		l.unread.WriteString(part)
		l.left -= int64(len(part))
	}
}

func (l *longLog) Read(p []byte) (int, error) {
	if l.unread.Len() == 0 && l.left > 0 {
		if l.task == 0 {
			l.watch()
			l.write(l.submitted)
		}
		l.write(l.start)
		l.write(l.cached)
		l.write(l.end)
		if l.task++; l.task == l.tasks {
			l.write(l.completed)
			l.stage, l.task = l.stage+1, 0
		}
	}
	return l.unread.Read(p)
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAFinishedStageKeepsNoTasks(t *testing.T) {
	const tasks = 2000
	var live []int64
	log := newLongLog(t, 100<<20, tasks)
	log.watch = func() { live = append(live, liveBytes()) }
	stages := read(t, streamed(log)).Application.Stages
	if len(stages) < 5 || stages[3].Write.Records != tasks*600 {
		t.Fatalf("the stages are %+v", stages)
	}
	if each := (live[len(live)-1] - live[2]) / int64(len(live)-3); each > 4*tasks {
		t.Errorf("each stage of %d tasks keeps %d bytes", tasks, each)
	}
}

type repeated string

func (r repeated) Read(p []byte) (n int, _ error) {
	for n+len(r) <= len(p) {
		n += copy(p[n:], r)
	}
	return max(n, copy(p[n:], strings.Repeat(" ", len(p)-n))+n), nil
}

func TestALongLineIsNotHeld(t *testing.T) {
	const length = 64 << 20
	for name, c := range map[string]struct{ before, filler, after string }{
		"text":    {`"physicalPlanDescription":"`, "x", `"`},
		"a plan":  {`"sparkPlanInfo":{"children":[`, `{"nodeName":"Exchange","children":[]},`, `{}]}`},
		"nesting": {`"sparkPlanInfo":`, `{"children":[`, ``},
	} {
		before := liveBytes()
		var peak int64
		log := read(t, streamed(io.MultiReader(strings.NewReader(logStart+"\n"+`{"Event":"`+sqlEvent+`ExecutionStart",`+c.before),
			io.LimitReader(repeated(c.filler), length/int64(min(len(c.filler), 4))), readerFunc(func() { peak = liveBytes() }),
			strings.NewReader(c.after+"}\n"+taskEnd(0, 0, 0, 0, "Success", 10, 0)))))
		if held := peak - before; held > 8<<20 || log.Lines != 3 || stageOf(t, log, 0).Done != 1 {
			t.Errorf("%s: %d bytes are held, of %d lines", name, held, log.Lines)
		}
	}
}

// readerFunc is empty, and is called when it is reached.
type readerFunc func()

func (f readerFunc) Read([]byte) (int, error) {
	f()
	return 0, io.EOF
}

// BenchmarkRead passes 1 GB of real events, and reports all the memory that the process took from the system.
// The time of a plain log includes making it.
func BenchmarkRead(b *testing.B) {
	const size = 1_000_000_000
	for _, c := range []struct {
		name, method string
		tasks        int
		cached       []string
	}{
		{"stages of 2000 tasks", "", 2000, nil}, {"one stage", "", 1 << 30, nil}, {"zstd", compress.Zstd, 2000, nil}, {"lz4", compress.LZ4, 2000, nil},
		{"stages of 1 task", "", 1, nil},
		{"each task caches a block", "", 2000, []string{
			`{"Event":"SparkListenerBlockUpdated","Block Updated Info":{"Block Manager ID":{"Executor ID":"1","Host":"127.0.0.1","Port":34029},"Block ID":"rdd_`, "S", "_", "T",
			`","Storage Level":{"Use Disk":false,"Use Memory":true,"Use Off Heap":false,"Deserialized":false,"Replication":1},"Memory Size":3781,"Disk Size":0}}` + "\n",
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			open := func() io.Reader {
				log := newLongLog(b, size, c.tasks)
				log.cached = c.cached
				return log
			}
			if c.method != "" { // A tenth, ten times over, so that the input takes little memory.
				var packed bytes.Buffer
				w, err := compress.NewWriter(&packed, c.method, conf.Default(conf.Spark41))
				must(b, err)
				log := newLongLog(b, size/10, c.tasks)
				log.unread.Reset()
				_, err = io.Copy(w, log)
				must(b, err)
				must(b, w.Close())
				open = func() io.Reader {
					tenths := make([]io.Reader, 10)
					for i := range tenths {
						tenths[i] = bytes.NewReader(packed.Bytes())
					}
					return io.MultiReader(tenths...)
				}
			}
			b.SetBytes(size)
			for b.Loop() {
				if log := read(b, streamed(open())); len(log.Application.Leads) == 0 {
					b.Fatal(log.Text)
				}
			}
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			b.ReportMetric(float64(stats.Sys)/1e6, "peak-MB")
		})
	}
}
