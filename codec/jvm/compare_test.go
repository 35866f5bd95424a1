package jvm_test

import (
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
)

func TestStringsAreOrderedByTheirUnits(t *testing.T) {
	all := [][]rune{nil}
	for i := 0; len(all[i]) < 3; i++ {
		for _, unit := range []rune{'a', '京', 0xd83d, 0xd83e, 0xde00, 0xde01, 0xffff} {
			all = append(all, append(slices.Clip(all[i]), unit))
		}
	}
	text := func(units []rune) string {
		var p []byte
		for _, unit := range units {
			p = record.AppendRune(p, unit)
		}
		return string(p)
	}
	for _, x := range all {
		for _, y := range all {
			if got, want := jvm.CompareNames(text(x), text(y)), slices.Compare(x, y); got != want {
				t.Fatalf("%x against %x gives %d, want %d", x, y, got, want)
			}
		}
	}
}
