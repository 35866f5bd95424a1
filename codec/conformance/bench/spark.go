// Package bench times warmed Spark, for the benchmarks that set the three JVM codecs beside it on
// the same records. They need the build tag conformance.
package bench

import (
	_ "embed" // For Timer.scala.
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

//go:embed Timer.scala
var timerSource string

// timer has the JVM's usual compilers and collector.
var timer = spark.Program{Main: "kryoscope.Timer", Source: timerSource, Flags: []string{"-Xms2g", "-Xmx2g"}, Fresh: true}

// SparkTimes is the size of Spark's block, and its nanoseconds a record.
type SparkTimes struct {
	Bytes          int
	Encode, Decode float64
}

// TimeSpark times one codec in a JVM of its own. Only kryo-registered registers the classes.
func TimeSpark(b *testing.B, data spark.Data, codec string, register []string) SparkTimes {
	settings := map[string]string{}
	if codec == api.KryoRegistered {
		settings["spark.kryo.classesToRegister"] = strings.Join(register, ",")
	}
	question := spark.Question{Data: data, Params: map[string]any{"Kryo": codec != api.Java, "Conf": settings}}
	return spark.Ask[SparkTimes](spark.Install(b, conf.Spark41), timer, []spark.Question{question})[0]
}

// JSONRows turns tab-separated rows into JSON arrays of their cells, which both sides read.
func JSONRows(table string) string {
	cells := strings.NewReplacer(`\`, `\\`, "\t", `","`, "\n", "\"]\n")
	var rows strings.Builder
	for row := range strings.Lines(table) {
		rows.WriteString(`["` + cells.Replace(row))
	}
	return rows.String()
}
