package e2e

import (
	"compress/gzip"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kryoscope/kryoscope/site"
	"github.com/kryoscope/kryoscope/site/browsertest"
	"github.com/kryoscope/kryoscope/site/builder"
)

const bitsPerSecond, roundTrip = 10_000_000, 40 * time.Millisecond

// slowLine is shared by all responses. The browser's own throttling would spare its workers.
type slowLine struct {
	sent atomic.Int64

	mu   sync.Mutex
	free time.Time
}

// carry waits until so many more bytes have passed.
func (l *slowLine) carry(bytes int) {
	l.mu.Lock()
	if time.Since(l.free) > roundTrip { // Less is a late timer, and is made up for.
		l.free = time.Now()
	}
	l.free = l.free.Add(time.Duration(8*bytes) * time.Second / bitsPerSecond)
	passed := l.free
	l.mu.Unlock()
	time.Sleep(time.Until(passed))
	l.sent.Add(int64(bytes))
}

type slowWriter struct {
	http.ResponseWriter
	line *slowLine
}

func (w slowWriter) Write(data []byte) (int, error) {
	for packets := range slices.Chunk(data, 8<<10) {
		w.line.carry(len(packets))
		if _, err := w.ResponseWriter.Write(packets); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// BenchmarkFirstVisit times a fresh profile, at 10 Mbit/s and 40 ms a round trip, from its navigation to the
// frames with the example's answer and with the live page. The targets are 1 s, and 3.2 MB until it is live.
func BenchmarkFirstVisit(b *testing.B) {
	built, err := builder.ReadFiles(filepath.Join(browsertest.Root(b), "site", "built"))
	if err != nil {
		b.Fatal(err)
	}
	first := browsertest.Site(b).FirstLoad()
	packed := first.BrotliAfter(built)
	maps.Copy(packed, first.Gzip(gzip.DefaultCompression))
	files, err := site.NewHandler(browsertest.FS(packed))
	if err != nil {
		b.Fatal(err)
	}
	line := new(slowLine)
	address := browsertest.Serve(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(roundTrip)
		files.ServeHTTP(slowWriter{w, line}, r)
	}))
	var answer, live, sent []float64
	for b.Loop() {
		p := browsertest.NewProfile(b)
		p.RunFirst(whenShown + `;
			window.times = Promise.all(["[data-bytes]", "#app:not([data-early])"].map(part => whenShown(() => document.querySelector(part))))`)
		line.sent.Store(0)
		p.Start(address)
		times := browsertest.Eval[[]float64](p, "times")
		answer, live, sent = append(answer, times[0]), append(live, times[1]), append(sent, float64(line.sent.Load()))
		p.Wait("navigator.serviceWorker.controller")
		waitAnswered(p) // Or it would slow the next visit.
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(answer), "answer-ms")
	b.ReportMetric(median(live), "live-ms")
	b.ReportMetric(median(sent), "bytes-until-live")
}
