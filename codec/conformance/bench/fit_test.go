//go:build conformance

package bench

import (
	"flag"
	"fmt"
	"go/format"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/wire"
)

var machine = flag.String("fit-on", "", "fit the table of costs, and state that it was done on this `machine`")

const (
	fittedClasses  = 150
	heldOutClasses = 60
	firstHeldOut   = 1001
	// The target: so many of the ratios to Java lie so near to Spark's.
	targetShare = 0.8
	targetError = 0.35
)

// TestFit writes jvmtime's table from some classes, and its error from others.
func TestFit(t *testing.T) {
	if *machine == "" {
		t.Skip("./build.sh fit runs this")
	}
	races := runRaces(t, 1, fittedClasses)
	tables := map[string]jvmtime.Costs{}
	for name, all := range observe(t, races) {
		tables[name] = regress(all)
	}
	heldOut := runRaces(t, firstHeldOut, heldOutClasses) // in another JVM, so that the error has what differs from run to run
	encode, decode := ratioErrors(heldOut, func(r race) map[string]jvmtime.Time {
		times := map[string]jvmtime.Time{}
		for _, v := range r.rivals {
			if f, counts, ok := r.count(t, v); ok {
				times[v.Name] = tables[f.Serializer].Price(counts)
			}
		}
		return times
	})
	t.Logf("of %d ratios, within the target: %.0f%% to encode, %.0f%% to decode", len(encode), 100*shareWithin(encode), 100*shareWithin(decode))
	for name, all := range observe(t, heldOut) {
		var encode, decode []float64
		for _, o := range all {
			estimate := tables[name].Price(o.counts)
			encode, decode = append(encode, off(estimate.Encode, o.took.Encode)), append(decode, off(estimate.Decode, o.took.Decode))
		}
		t.Logf("%s, %d blocks: four times in five are within %.0f%% to encode, %.0f%% to decode",
			name, len(all), 100*quantile(encode, targetShare), 100*quantile(decode, targetShare))
	}
	for _, method := range conf.CompressionCodecs {
		delete(tables[method], wire.Records) // It stood for opening the stream, which a real block does not notice.
	}
	writeCosts(t, tables, quantile(encode, targetShare), quantile(decode, targetShare))
}

// BenchmarkSparkTimeEstimate sets the ratios that Sizes gives beside Spark's, on classes that the fit never saw.
func BenchmarkSparkTimeEstimate(b *testing.B) {
	for b.Loop() {
		encode, decode := ratioErrors(runRaces(b, firstHeldOut, heldOutClasses), func(r race) map[string]jvmtime.Time {
			sizes, err := r.open(b).Sizes(b.Context())
			if err != nil {
				b.Fatal(err)
			}
			times := map[string]jvmtime.Time{}
			for _, row := range sizes.Codecs {
				if row.JVMEncode > 0 {
					times[row.ID] = jvmtime.Time{Encode: row.JVMEncode, Decode: row.JVMDecode}
				}
			}
			return times
		})
		for step, errors := range map[string][]float64{"encode": encode, "decode": decode} {
			b.ReportMetric(100*shareWithin(errors), step+"-%-within")
			b.Logf("%s: %.0f%% of %d ratios are within %.0f%% of Spark's, and four in five within %.0f%%: %s", step,
				100*shareWithin(errors), len(errors), 100*targetError, 100*quantile(errors, targetShare), verdict(shareWithin(errors) >= targetShare))
		}
	}
	b.ReportMetric(0, "ns/op")
}

// count reports false where Spark throws, or writes a block of another size and so does other work.
func (r race) count(t testing.TB, v rival) (f wire.Format, counts wire.Counts, ok bool) {
	f, err := job.Format(v.codec)
	if err != nil {
		t.Fatal(err)
	}
	if len(r.times) == 0 {
		return f, counts, false
	}
	d := formattest.Load(t, vectors.Case{Types: r.Types, Root: r.Root, Records: r.Records, Shared: r.Shared, Conf: v.Conf, Register: r.register}, conf.Spark41)
	codec, err := f.Compile(d.Spec)
	if err != nil {
		return f, counts, false
	}
	counts, ok = jvmtime.Count(f, measure.Form{Spec: d.Spec, Codec: codec}, measure.Sample{Batches: d.Batches, Records: d.Len(), Footprint: 1})
	return f, counts, ok && off(counts[wire.Bytes]*raceRecords, float64(r.times[v.Name].Bytes)) < 0.02
}

// observe groups the times by the class of their serializer, or by their compressor.
func observe(t testing.TB, races []race) map[string][]observation {
	all := map[string][]observation{}
	for _, r := range races {
		for _, v := range r.rivals {
			f, counts, ok := r.count(t, v)
			if !ok {
				continue
			}
			all[f.Serializer] = append(all[f.Serializer], observation{counts, r.times[v.Name].perRecord()})
			for _, method := range v.Methods {
				times := r.times[v.Name+"/"+method]
				stream := wire.Counts{wire.Records: 1, wire.Bytes: counts[wire.Bytes], wire.CompressedBytes: float64(times.Bytes) / raceRecords}
				all[method] = append(all[method], observation{stream, times.perRecord()})
			}
		}
	}
	return all
}

// ratioErrors returns how far each estimated ratio to Java lies from Spark's.
func ratioErrors(races []race, estimate func(race) map[string]jvmtime.Time) (encode, decode []float64) {
	for _, r := range races {
		if len(r.times) == 0 {
			continue
		}
		estimates := estimate(r)
		ourJava, hasJava := estimates[api.Java]
		for _, id := range []string{api.Kryo, api.KryoRegistered} {
			if ours, ok := estimates[id]; ok && hasJava {
				theirs, theirJava := r.times[id].perRecord(), r.times[api.Java].perRecord()
				encode = append(encode, off(ours.Encode/ourJava.Encode, theirs.Encode/theirJava.Encode))
				decode = append(decode, off(ours.Decode/ourJava.Decode, theirs.Decode/theirJava.Decode))
			}
		}
	}
	return encode, decode
}

func off(estimate, truth float64) float64 { return math.Abs(estimate/truth - 1) }

func shareWithin(errors []float64) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(errors), func(e float64) bool { return e > targetError }))) / float64(len(errors))
}

const costsHead = `// Code generated by ./build.sh fit. DO NOT EDIT.

package jvmtime

import "github.com/kryoscope/kryoscope/codec/wire"

// FittedOn is where the costs were measured.
const FittedOn = %q

// On classes that took no part in the fit, four ratios to Java in five were this near to Spark's.
const (
	EncodeError = %.2f
	DecodeError = %.2f
)

// fitted has the nanoseconds to encode and to decode, by a serializer's class or a compressor's name.
var fitted = map[string]Costs{
`

func writeCosts(t *testing.T, tables map[string]jvmtime.Costs, encodeError, decodeError float64) {
	var code strings.Builder
	where := fmt.Sprintf("Spark %s and Java 17 on %s", spark.Releases[conf.Spark41], *machine)
	fmt.Fprintf(&code, costsHead, where, encodeError, decodeError)
	names := operationNames(t)
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		fmt.Fprintf(&code, "%q: {\n", name)
		for _, op := range slices.Sorted(maps.Keys(tables[name])) {
			fmt.Fprintf(&code, "wire.%s: {%g, %g},\n", names[op], tables[name][op].Encode, tables[name][op].Decode)
		}
		code.WriteString("},\n")
	}
	source, err := format.Source([]byte(code.String() + "}\n"))
	if err == nil {
		err = os.WriteFile("../../lab/jvmtime/costs.go", source, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// operationNames reads the constants' own declaration, so that the product need not carry their names.
func operationNames(t *testing.T) []string {
	source, err := os.ReadFile("../../wire/operation.go")
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`(?m)^\t[A-Z]\w+`).FindAllString(string(source), -1)
	if len(names) != int(wire.Operations)+1 {
		t.Fatalf("operation.go should declare %d operations, a line each, and has %q", wire.Operations, names)
	}
	return strings.Fields(strings.Join(names, ""))
}
