package kryo_test

import (
	"fmt"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

func TestACountedSizeIsWhatEncodingGives(t *testing.T) {
	const seeds, lists = 200, 3
	counted := 0
	for seed := range uint64(seeds) {
		c := sample.New(seed, sample.Options{With: sample.AllExtras, Without: sample.JavaRecords | sample.LongStrings, Records: 4, MaxItems: 40})
		settings := map[string]string{"spark.kryo.unsafe": fmt.Sprint(seed&2 == 0), "spark.kryo.referenceTracking": fmt.Sprint(seed%9 != 0)}
		d := formattest.Load(t, vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared, Conf: settings}, conf.Versions[seed&1])
		census := censusOf(t, d)
		needed := census.Needed()
		for _, register := range [lists][]string{nil, needed[:len(needed)/2], needed} {
			if size, known := census.Size(register); known {
				if counted++; size != sizeWith(t, d, register) {
					t.Fatalf("with %q the block has %d bytes, and the census says %d\n%v", register, sizeWith(t, d, register), size, c)
				}
			}
		}
	}
	if counted < seeds*lists/2 {
		t.Errorf("only %d sizes were counted", counted)
	}
}
