package protocol

import "github.com/kryoscope/kryoscope/codec/report"

// Measured is all that the page needs first after an edit. Where there are only types, it has no sizes.
type Measured struct {
	Summary report.Summary `json:"summary"`
	Sizes   report.Sizes   `json:"sizes"`
}

// MeasureArgs spares a table its sizes, which take as long as all else in a first answer.
type MeasureArgs struct {
	SummaryOnly bool `json:"summary_only,omitempty"`
}

// The queries of the input steps and the Sizes view.
var (
	Codecs        = Query[None, []report.Codec]{Name: "codecs", Scope: Nothing}
	Measure       = Query[MeasureArgs, Measured]{Name: "measure", Scope: StartThenAll}
	TableSizes    = Query[MeasureArgs, Measured]{Name: "measure", Scope: StartThenAll, Leads: true, Slot: "sizes"}
	Registrations = Query[None, report.Registrations]{Name: "registrations", Scope: StartThenAll, Later: true}
	Timings       = Query[None, report.Timings]{Name: "timings", Scope: StartThenAll, Later: true, Timed: true}
	Compression   = Query[None, report.Compression]{Name: "compression", Scope: StartThenAll, Later: true, Timed: true}
)
