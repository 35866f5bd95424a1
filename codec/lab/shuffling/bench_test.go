package shuffling_test

import (
	"fmt"
	"testing"

	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab"
)

// BenchmarkProjection shuffles a billion rows to 2,000 reducers under three codecs: as a lab's first
// query, and after a change of the reducers.
func BenchmarkProjection(b *testing.B) {
	for _, sampled := range []int{5000, 200_000} {
		for _, key := range []string{"name", "id"} {
			e := users(sampled, 0, by(2000, key))
			e.Cache.Rows = 1e9
			for _, first := range []bool{true, false} {
				b.Run(fmt.Sprintf("from=%d/key=%s/first=%v", sampled, key, first), func(b *testing.B) {
					var l *lab.Lab
					var err error
					for b.Loop() {
						b.StopTimer()
						if e.Shuffle.Reducers++; first || l == nil {
							l, err = lab.Open(b.Context(), e, lab.Options{})
						} else {
							l, err = l.Reopen(b.Context(), e, lab.Options{})
						}
						if b.StartTimer(); err == nil {
							_, err = l.Shuffle(b.Context())
						}
						if err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}

// BenchmarkWholeSource shuffles a million rows from 3 tasks to 200 reducers.
func BenchmarkWholeSource(b *testing.B) {
	const rows = 1_000_000
	for _, codec := range []string{"java", "kryo-registered", "unsaferow"} {
		e := shuffle.Chosen(users(rows, 3, by(200, "id"), codec))
		b.Run(codec, func(b *testing.B) {
			for b.Loop() {
				l, err := lab.Open(b.Context(), e, lab.Options{CacheOnly: true})
				if err == nil {
					_, err = l.Shuffle(b.Context())
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/record")
		})
	}
}
