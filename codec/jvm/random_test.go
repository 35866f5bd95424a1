package jvm_test

import (
	"fmt"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

func TestRandomRecordsComeBack(t *testing.T) {
	for seed := range uint64(300) {
		c := sample.New(seed, sample.Options{Without: sample.JavaRecords | sample.NotSerializable | sample.LongStrings, With: sample.AllExtras, Records: 5, MaxItems: 40})
		settings := map[string]string{
			"spark.kryo.unsafe": fmt.Sprint(seed&2 == 0), "spark.kryo.referenceTracking": fmt.Sprint(seed&4 == 0),
			"spark.serializer.objectStreamReset": fmt.Sprint(seed % 7),
		}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Log(c)
			d := formattest.Load(t, vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared, Register: c.Classes, Conf: settings}, conf.Versions[seed&1])
			if seed&8 == 0 && seed&4 == 0 { // which replaces some of chill's serializers; their fields have cycles
				d.Register = kryo.Foreseen(d.Schema, d.Conf.Spark, nil)
			}
			for _, format := range formats {
				block := d.Check(t, d.Compile(t, format))
				if format.ID == javaser.Format.ID {
					if _, err := formattest.Explain(javaser.Untyped(), block); err != nil {
						t.Errorf("without types: %v", err)
					}
				}
			}
		})
	}
}
