package sample_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

func TestKryoscopeReadsEveryExtra(t *testing.T) {
	for seed := range uint64(400) {
		c := sample.New(seed, sample.Options{With: sample.AllExtras, Records: 4, MaxItems: 6})
		d, err := formattest.Parse(vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared}, conf.Spark41)
		if err != nil {
			t.Errorf("%v\nin %v", err, c)
			continue
		}
		if want := strings.Count(c.Records, "\n"); d.Len() != want {
			t.Errorf("%d records, want %d, in %v", d.Len(), want, c)
		}
		for _, class := range d.Schema.Classes {
			if !class.Library && !slices.Contains(c.Classes, class.Name) {
				t.Errorf("%s is not among %q in %v", class.Name, c.Classes, c)
			}
		}
	}
}
