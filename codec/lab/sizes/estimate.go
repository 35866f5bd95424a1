package sizes

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// sparkTime returns the time of a record that takes so many bytes after a method, which may be "".
func sparkTime(estimate jvmtime.Estimate, method string, perRecord float64) report.JVMTime {
	t, _ := estimate.Under(method, perRecord) // Without fitted costs it is zero, which stands for none.
	return report.JVMTime{JVMEncode: t.Encode, JVMDecode: t.Decode}
}

// jvmTiming is nil where no row has Spark's time.
func jvmTiming(w job.Work, rows []report.Size) *report.JVMTiming {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r report.Size) bool { return r.JVMEncode == 0 })
	if len(rows) == 0 {
		return nil
	}
	return &report.JVMTiming{
		Verdict:     w.Caveats().Head(jvmVerdict(rows, jvmtime.EncodeError, jvmtime.DecodeError)),
		EncodeError: jvmtime.EncodeError, DecodeError: jvmtime.DecodeError, FittedOn: jvmtime.FittedOn,
	}
}

func jvmVerdict(rows []report.Size, encodeError, decodeError float64) string {
	encoders := leaders(rows, encodeError, func(r report.Size) float64 { return r.JVMEncode })
	decoders := leaders(rows, decodeError, func(r report.Size) float64 { return r.JVMDecode })
	lead := func(titles []string, step string) string {
		switch len(titles) {
		case len(rows):
			return "none is clearly the fastest to " + step
		case 1:
			return titles[0] + " is the fastest to " + step
		default:
			return fmt.Sprintf("%s tie for the fastest to %s", words.List(titles), step)
		}
	}
	switch {
	case len(rows) < 2:
		return ""
	case slices.Equal(encoders, decoders):
		return "In Spark, " + lead(encoders, "encode and decode") + "."
	default:
		return "In Spark, " + lead(encoders, "encode") + "; " + lead(decoders, "decode") + "."
	}
}

// leaders returns the title of the fastest, and of each that is within the error of it.
func leaders(rows []report.Size, within float64, time func(report.Size) float64) (titles []string) {
	for _, r := range rows {
		if !slices.ContainsFunc(rows, func(other report.Size) bool { return jvmtime.Beats(time(other), time(r), within) }) {
			titles = append(titles, r.Title)
		}
	}
	return titles
}
