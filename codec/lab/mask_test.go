package lab

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

func TestMaskingChangesNoFigure(t *testing.T) {
	var table, packed bytes.Buffer
	table.WriteString("id,email,city\n")
	for i := range 3000 {
		fmt.Fprintf(&table, "%d,%s@example.com,Rome\n", i, strings.Repeat("a", i%40))
	}
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(table.Bytes()) // A bytes.Buffer takes everything.
	_ = w.Close()
	for _, records := range []string{table.String(), packed.String(), `{"id":1,"city":"Rome","email":"a@example.com"}`} {
		e := experiment.Experiment{Records: records, Types: "case class A(id: Int, city: String)", Cache: experiment.CacheInputs{Partitions: 7}}
		masked, changed, err := Mask(t.Context(), e, Options{})
		if err != nil || !changed || masked.Reading != e.Reading {
			t.Fatalf("%.20q: %v, %v, read with %+v", records, changed, err, masked.Reading)
		}
		var figures [2]string
		for i, e := range []experiment.Experiment{e, masked} {
			answer, err := mustOpen(t, e).Cache(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			for _, row := range answer.Rows() {
				figures[i] += fmt.Sprint(row.Blocks)
			}
		}
		unpacked, _, _ := plain.Open(strings.NewReader(masked.Records), "", nil)
		if text, _ := io.ReadAll(unpacked); figures[0] != figures[1] || bytes.Contains(text, []byte("example")) || !bytes.Contains(text, []byte("Rome")) {
			t.Errorf("%.60q gives\n%.300s, not\n%.300s", text, figures[1], figures[0])
		}
	}
}

func TestAFaultIsSharedOnlyWhereItHidesNothing(t *testing.T) {
	const class = "case class A(id: Int)"
	for _, c := range []struct {
		types, records string
		withheld       bool
	}{
		{class, "id\n1\ntwo\n", false},
		{"", "{\"id\":1}\n{", false},
		{class, "", false},
		{class, "id,email\n1,a\ntwo,b\n", true},
		{class, "{\"id\":\"one\"}\n{\"email\":\"a\"}\n", true},
		{"case clas A(id: Int)", "id,email\n1,a\n", true},
	} {
		_, masked, err := Mask(t.Context(), experiment.Experiment{Types: c.types, Records: c.records}, Options{})
		if masked || errors.Is(err, ErrCannotMask) != c.withheld || !c.withheld && err != nil {
			t.Errorf("%q as %q: %v, %v", c.records, c.types, masked, err)
		}
	}
}
