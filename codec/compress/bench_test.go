package compress

import (
	"errors"
	"fmt"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

// BenchmarkLZ4 writes a megabyte as streams of each length: a shuffle has many short ones.
func BenchmarkLZ4(b *testing.B) {
	raw := []byte(userinfo.Rows(60_000))[:1<<20]
	for _, length := range []int{64, 1 << 10, 1 << 20} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			var size Counter
			w, err := NewWriter(&size, LZ4, conf.Default(conf.Spark41))
			b.SetBytes(int64(len(raw)))
			for b.Loop() {
				for at := 0; at < len(raw) && err == nil; at += length {
					w.Reset(&size)
					_, err = w.Write(raw[at : at+length])
					err = errors.Join(err, w.Close())
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
