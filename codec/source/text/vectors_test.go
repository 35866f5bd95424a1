package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// The formats' tests hold the values to Spark's bytes. This one adds that each line is a record,
// whether the types are declared or inferred.
func TestVectorsHaveOneRecordALine(t *testing.T) {
	for _, c := range vectors.All(t) {
		checkCount(t, c.Name, c.Types, c.Root, c.Records)
	}
}

func TestRandomCasesHaveOneRecordALine(t *testing.T) {
	for seed := range uint64(160) {
		c := sample.New(seed, sample.Options{})
		checkCount(t, c, c.Types, c.Root, c.Records)
	}
}

func checkCount(t *testing.T, name any, types, root, records string) {
	t.Helper()
	declared, err := schema.Parse(types, root)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Count(records, "\n")
	for _, s := range []*schema.Schema{declared, nil} {
		// With no types to tell otherwise, one array holds the records.
		if got, err := load(records, text.Options{}, s); (err != nil || len(got.records) != want) && (s != nil || want > 1) {
			t.Errorf("read %d of %d records as %s (declared: %t): %v\n%.300s", len(got.records), want, got.read, s != nil, err, fmt.Sprint(name))
		}
	}
}
