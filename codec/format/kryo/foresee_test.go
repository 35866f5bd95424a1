package kryo_test

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

func TestTheTypesForeseeEveryClassThatRecordsBring(t *testing.T) {
	for seed := range uint64(400) {
		c := sample.New(seed, sample.Options{Without: sample.JavaRecords, With: sample.AllExtras})
		for _, version := range conf.Versions {
			d := formattest.Load(t, vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records}, version)
			if missing := censusOf(t, d).Missing(kryo.Foreseen(d.Schema, version, nil)); missing != nil {
				t.Fatalf("Spark %s also meets %v in %v", version, missing, c)
			}
		}
	}
}
