package report

import (
	"fmt"
	"math"

	"github.com/kryoscope/kryoscope/codec/words"
)

// JVMTime is the estimated CPU time of warmed Spark for a record, with that of any compression. It
// is zero where a format or a method has no fitted costs.
type JVMTime struct {
	JVMEncode float64 `json:"jvm_encode_ns_per_record,omitempty"`
	JVMDecode float64 `json:"jvm_decode_ns_per_record,omitempty"`
}

// JVMTiming says what the JVMTimes of some codecs come to, and how far they can be trusted.
type JVMTiming struct {
	// Verdict names no winner inside the error. It is empty for a single codec.
	Verdict string `json:"verdict"`
	// The errors are of a ratio to Java, as a fraction of Spark's. Four ratios in five are within them.
	EncodeError float64 `json:"encode_error"`
	DecodeError float64 `json:"decode_error"`
	FittedOn    string  `json:"fitted_on"`
}

// Accuracy words the errors.
func (t *JVMTiming) Accuracy() string {
	return fmt.Sprintf("Four ratios in five are within %.0f%% of a real run's to encode, and %.0f%% to decode.", 100*t.EncodeError, 100*t.DecodeError)
}

// AboutTime writes an estimated time, to two figures.
func AboutTime(ns float64) string {
	unit := math.Pow(10, math.Floor(math.Log10(ns))-1)
	return Estimated.Mark(words.RoundTime(math.Round(ns/unit) * unit))
}

// jvmCell has a time, with its ratio to Java's as the detail.
func jvmCell(ns, ratio float64) Cell {
	if ns == 0 {
		return Cell{Text: None}
	}
	cell := figure(ns, 0, AboutTime(ns))
	if ratio > 0 {
		cell.Detail = fmt.Sprintf("%.2f×", ratio)
	}
	return cell
}

// CPU is what a change adds to the time that Spark spends in serializers and compressors, on the
// whole data set and all cores together. It is negative where the change saves time.
type CPU struct {
	WriteSeconds float64 `json:"write_seconds"`
	// ReadSeconds is for each pass.
	ReadSeconds float64 `json:"read_seconds"`
	Text        string  `json:"text"`
}
