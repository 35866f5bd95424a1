package kryo_test

import (
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/schema"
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

func TestParallelizeNamesTheDeclaredRootInSpark35(t *testing.T) {
	for root, want := range map[string][]string{"Seq[Int]": {"[Lscala.collection.Seq;", "scala.collection.Seq"}, "Any": {"java.math.BigInteger"}} {
		s, err := schema.Parse("", root)
		if err != nil {
			t.Fatal(err)
		}
		if got := kryo.Foreseen(s, conf.Spark35, nil); !slices.Equal(got[max(len(got)-2, 0):], want) {
			t.Errorf("%s: got %v, want %v last", root, got, want)
		}
	}
}
