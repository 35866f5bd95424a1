package kryo_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/jvm"
)

func TestACountedSizeIsWhatEncodingGives(t *testing.T) {
	const seeds, lists = 200, 6
	const cons = jvm.Immutable + "$colon$colon"
	counted := 0
	for seed := range uint64(seeds) {
		c := sample.New(seed, sample.Options{With: sample.AllExtras, Without: sample.JavaRecords | sample.LongStrings, Records: 4, MaxItems: 40})
		settings := map[string]string{"spark.kryo.unsafe": fmt.Sprint(seed&2 == 0), "spark.kryo.referenceTracking": fmt.Sprint(seed%9 != 0)}
		d := formattest.Load(t, vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared, Conf: settings}, conf.Versions[seed&1])
		census := censusOf(t, d)
		needed := census.Needed()
		for _, register := range [lists][]string{nil, needed[:len(needed)/2], needed, {jvm.Nil}, {cons}, slices.Concat(needed, []string{jvm.Nil, cons})} {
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

func TestARegisteredCollisionNodeIsCountedByItsFields(t *testing.T) {
	const ordinary, colliding = `{"m":{"a":1}}` + "\n", `{"m":{"AaAaAa":1,"AaAaBB":2,"AaBBAa":3,"BBAaAa":4,"BBBBBB":5}}` + "\n"
	d := formattest.Load(t, vectors.Case{Types: "case class R(m: Map[String, Int])", Records: ordinary + ordinary + ordinary + colliding}, conf.Spark35)
	census := censusOf(t, d)
	needed := census.Needed()
	if !slices.Contains(needed, jvm.Immutable+"HashMap$HashMapCollision1") {
		t.Fatalf("it needs only %q", needed)
	}
	d.Conf.RegistrationRequired = true
	if size, _ := census.Size(needed); size != sizeWith(t, d, needed) {
		t.Errorf("with %q the block has %d bytes, and the census says %d", needed, sizeWith(t, d, needed), size)
	}
}
