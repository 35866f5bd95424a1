//go:build conformance

package e2e

import (
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conformance/bench"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/codec/words"
)

// BenchmarkEncodeInChromium sets the times that the page itself shows beside those of warmed Spark.
// The target is half Spark's speed.
func BenchmarkEncodeInChromium(b *testing.B) {
	const shop = "com.shop.model."
	for _, c := range []struct {
		name, types, records string
		// register starts with the root.
		register []string
	}{
		{"userinfo", userinfo.Types, bench.JSONRows(userinfo.Rows(4000)), []string{"com.ctao.test.kryo.UserInfo"}},
		{
			"nested", vector(b, "nested/types.scala"), strings.Repeat(vector(b, "nested/records.jsonl"), 10),
			[]string{shop + "Order", shop + "Address", shop + "Item", "[L" + shop + "Item;"},
		},
	} {
		b.Run(c.name, func(b *testing.B) {
			path, times := writeTemp(b, "records.jsonl", c.records), map[string][]float64{}
			for b.Loop() {
				p := openFirstExample(b)
				p.Fill(typesBox, c.types)
				p.Upload("#open", path)
				p.WaitText("#read", words.Count(strings.Count(c.records, "\n"), "row"))
				waitAnswered(p)
				for _, id := range api.RDD.Codecs {
					times[id] = append(times[id], shownNanoseconds(b, p.Text("[data-codec="+id+`] [data-label="Spark encode"] small`)))
				}
			}
			b.ReportMetric(0, "ns/op")
			for id, ns := range times {
				theirs := bench.TimeSpark(b, spark.Data{Types: c.types, Root: c.register[0], Records: c.records}, id, c.register)
				b.ReportMetric(median(ns), id+"-ns/record")
				b.ReportMetric(theirs.Encode/median(ns), id+"-x-spark")
			}
		})
	}
}

func shownNanoseconds(b *testing.B, text string) float64 {
	number, unit, _ := strings.Cut(strings.TrimPrefix(text, "here "), " ")
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		b.Fatal(err)
	}
	return value * map[string]float64{"ns": 1, "µs": 1e3, "ms": 1e6}[unit]
}
