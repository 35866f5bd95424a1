package jvm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

// The figures are those of the block that Spark 4.1.2 cached after groupByKey.
func TestGroupedValuesAreCompactBuffers(t *testing.T) {
	c := vectors.Case{Types: "package demo\ncase class Stop(code: String, minute: Long)", Root: "(String, Iterable[Stop])"}
	for line := range 100 {
		var stops []string
		for minute := line; minute < 1000; minute += 100 {
			stops = append(stops, fmt.Sprintf(`{"code": "s%d", "minute": %[1]d}`, minute))
		}
		c.Records += fmt.Sprintf("[\"line%d\", [%s]]\n", line, strings.Join(stops, ","))
	}
	d := formattest.Load(t, c, conf.Spark41)
	if d.Register = kryo.Foreseen(d.Schema, conf.Spark41, nil); !slices.Equal(d.Register, []string{"demo.Stop", "[Ldemo.Stop;"}) {
		t.Errorf("it needs %q", d.Register)
	}
	java, registered := d.Check(t, d.Compile(t, javaser.Format)), d.Check(t, d.Compile(t, kryo.Registered))
	if len(java) != 25_323 || len(registered) != 17_380 {
		t.Errorf("%d bytes under Java and %d under registered Kryo", len(java), len(registered))
	}
}
