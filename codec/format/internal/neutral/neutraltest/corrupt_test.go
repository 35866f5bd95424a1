package neutraltest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// TestEachFormatTakesOrRefusesAnyClass also feeds each decoder spoilt bytes, on which it must not panic.
func TestEachFormatTakesOrRefusesAnyClass(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	for _, c := range append(Extras(0), Hierarchy, Library) {
		t.Run(c.Name, func(t *testing.T) {
			d := formattest.Load(t, c, conf.Spark41)
			for _, f := range format.All {
				if f.Role == wire.RDDCache {
					continue
				}
				codec, err := f.Compile(d.Spec)
				if err == nil {
					_, err = d.Encode(codec)
				}
				if err != nil {
					continue
				}
				block := d.Check(t, codec)
				for range 10 {
					spoilt := slices.Clone(block[:1+random.IntN(min(len(block), 2000))])
					spoilt[random.IntN(len(spoilt))] ^= 1 << random.IntN(8)
					_, _ = formattest.Explain(codec.NewDecoder(), spoilt)
				}
			}
		})
	}
}
