//go:build conformance

package conformance

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/wire"
)

//go:embed Rows.scala
var rowsSource string

var rowCases = []vectors.Case{
	{Name: "scalars", Types: "z BOOLEAN, b TINYINT, h SMALLINT, i INT, l BIGINT, f FLOAT, d DOUBLE, s STRING, t STRING, y BINARY, day DATE, at TIMESTAMP, n TIMESTAMP_NTZ",
		Records: `{"z":true,"b":1,"h":300,"i":1,"l":1,"f":1.5,"d":2.5,"s":"","t":"","y":"AQI=","day":"2024-02-29","at":"2024-02-29 10:00:00.123456","n":"2024-02-29T10:00:00"}
{"z":true,"b":1,"h":3,"i":1000,"l":1,"s":"北京","t":"z"}
{}`},
	{Name: "decimals", Types: "a DECIMAL(10,2), b DECIMAL(10,2), c DECIMAL(5,0), d DECIMAL(5,0), e DECIMAL(38,18), f DECIMAL(20,0), g DECIMAL(18,17)",
		Records: `{"a":0,"b":0,"c":10,"d":10,"e":0,"f":3,"g":0}
{"a":0.01,"b":0.01,"c":11,"d":11,"e":1.5,"f":3,"g":0}
{"a":12.5,"b":-3,"c":0,"d":1,"e":0,"f":12345678901234567890,"g":1}`},
	{Name: "nested", Types: "l ARRAY<BIGINT>, k ARRAY<BIGINT>, ll ARRAY<ARRAY<STRING>>, lm ARRAY<MAP<STRING,INT>>, lb ARRAY<BINARY>, ld ARRAY<DECIMAL(4,1)>, m MAP<STRING,ARRAY<DATE>>, " +
		"s STRUCT<u: STRING, v: STRUCT<w: DECIMAL(4,1), x: ARRAY<INT>, y: MAP<STRING,DOUBLE>>>, ls ARRAY<STRUCT<u: INT, z: BOOLEAN>>",
		Records: `{"l":[1,null,1000],"k":[],"ll":[["a",""],[],null],"lm":[{},{"a":1}],"lb":["AA=="],"ld":[0,0],"m":{"a":["2020-01-01"],"b":[],"c":null,"d":[],"e":[],"f":[]},"s":{"u":"u","v":{"w":1,"x":[1],"y":{}}},"ls":[{"u":1},null,{"u":2,"z":false}]}
{"m":{},"s":{},"ls":[]}`},
	{Name: "structs in a map", Types: "m MAP<STRING,STRUCT<a: STRUCT<b: TIMESTAMP, d: BINARY, e: DATE>>>", Records: `{"m":{"k":{"a":{}}}}`},
	{Name: "maps", Types: "m MAP<STRING,INT>", Records: `{"m":{"a":1,"b":2,"c":3,"d":4,"e":5}}
{"m":{"a":1,"b":2,"c":3,"d":4,"e":5,"f":6}}
{"m":{"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":7,"h":8,"i":9}}`},
	{Name: "no null elements", Types: "root\n |-- a: array (nullable = true)\n |    |-- element: integer (containsNull = false)", Records: `{"a":[1,1000]}`},
	{Name: "grouped class", Root: "(String, Iterable[grouped.Stop])", Types: "package grouped\n@SerialVersionUID(1L) case class Stop(code: String, minute: Long)",
		Records: `["line",[` + strings.Repeat(`{"code":"a","minute":1},`, 10) + `{"code":"b","minute":2}]]`},
	{Name: "grouped numbers", Root: "(Int, Iterable[Long])", Records: `[1,[1,1,1000,1000]]`},
	{Name: "grouped pairs", Root: "(Int, Iterable[(String, Int)])", Records: `[1,[["a",1]]]`},
}

// TestObjectsThatSparkMakes compares with real jobs the Rows of df.rdd and the buffers of groupByKey,
// unregistered and with all their classes registered. A job gives its groups in an order of its own, so
// those cases have one.
func TestObjectsThatSparkMakes(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			var data []formattest.Data
			var questions []spark.Question
			for _, c := range rowCases {
				for _, c.Conf = range []map[string]string{{}, {conf.KryoUnsafe: "false", conf.ReferenceTracking: "false", conf.ObjectStreamReset: "2"}} {
					d, question := rowQuestion(t, c, version)
					data, questions = append(data, d), append(questions, question)
				}
			}
			for i, want := range spark.Ask[rowAnswer](spark.Install(t, version), spark.Program{Main: "kryoscope.Rows", Source: rowsSource}, questions) {
				t.Run(rowCases[i/2].Name, func(t *testing.T) { want.check(t, data[i]) })
			}
		})
	}
}

func rowQuestion(t *testing.T, c vectors.Case, version conf.Version) (formattest.Data, spark.Question) {
	params := map[string]any{"Conf": c.Conf}
	question := spark.Question{Data: spark.Data{Types: c.Types, Root: c.Root, Records: c.Records}, Params: params}
	if c.Root == "" {
		c.Root, params["Schema"], params["Lines"], question.Data = "Row", c.Types, strings.Split(c.Records, "\n"), spark.Data{Root: "Int"}
	}
	d := formattest.Load(t, c, version)
	d.Register = kryo.Foreseen(d.Schema, version, nil)
	params["Register"] = strings.Join(d.Register, ",")
	return d, question
}

type rowAnswer struct {
	Sizes  []int64
	Blocks [][]byte
}

func (want rowAnswer) check(t *testing.T, d formattest.Data) {
	for i, f := range []wire.Format{javaser.Format, kryo.Format, kryo.Registered} {
		if err := sameBytes(d.Check(t, d.Compile(t, f)), want.Blocks[i]); err != nil {
			t.Errorf("%s: %v", f.ID, err)
		}
	}
	var sizes []int64
	for _, v := range d.Batches[0].Records {
		sizes = append(sizes, heap.New(d.Schema, d.Conf.Spark, true).Record(d.Batches[0], v))
	}
	if err := sameLists("record as objects", sizes, want.Sizes); err != nil {
		t.Error(err)
	}
}
