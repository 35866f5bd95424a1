// Package sizes is the Sizes view: bars, the table of sizes and times, and compression.
package sizes

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// View is the Sizes tab.
type View struct {
	state.Wired
	measured    state.Answer[protocol.Measured]
	sizes       report.Sizes
	timings     state.Answer[report.Timings]
	compression state.Answer[report.Compression]
}

// Compute is called before each render.
func (v *View) Compute() {
	v.measured = v.App.Sized()
	v.sizes = v.measured.Get().Sizes
	v.timings = state.Ask(v.App, protocol.Timings, protocol.None{})
	v.compression = state.Ask(v.App, protocol.Compression, protocol.None{})
}

func (v *View) largest() (bytes int64) {
	for _, size := range v.sizes.Codecs {
		bytes = max(bytes, size.Kinds.Total())
	}
	return bytes
}

func (v *View) perRecord(bytes int64) string {
	if bytes == 0 {
		return report.None
	}
	return present.Qualified(v.App.Caveats(), report.Bytes(float64(bytes)/float64(v.sizes.Records)))
}

func (v *View) barsTitle() string {
	if slices.ContainsFunc(v.sizes.Codecs, func(s report.Size) bool { return s.Error == "" && s.Bytes != s.Kinds.Total() }) {
		return "Bytes per record, before compression"
	}
	return "Bytes per record"
}

// timingsNote leads with Spark's times, and labels those that say nothing of a JVM's.
func (v *View) timingsNote() string {
	const here = "“Here” is this program in this browser, not a JVM."
	t := v.sizes.JVMTiming
	if t == nil {
		return "Spark's time has no estimate for these codecs. " + here
	}
	return t.Verdict + " Times are estimates for a record, with the ratio to Java. " + t.Accuracy() + " " + here
}

// held words what the job keeps, where no row of the table and no other line has that figure.
func (v *View) held() string {
	held := v.sizes.Held
	if held.Error != "" || held.Bytes == v.sizes.ObjectBytes || slices.ContainsFunc(v.sizes.Codecs, func(s report.Size) bool { return s.Bytes == held.Bytes }) {
		return ""
	}
	return "This job keeps it " + held.Form + ", in " + held.Basis.Mark(report.Bytes(held.PerRecord)) + "."
}

// Definition shows the schema that a codec derived.
type Definition struct {
	Size report.Size
	open bool
}
