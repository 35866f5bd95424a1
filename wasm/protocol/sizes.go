package protocol

import "github.com/kryoscope/kryoscope/codec/report"

// Measured is all that the page needs first after an edit. Where there are only types, it has no sizes.
type Measured struct {
	Summary report.Summary `json:"summary"`
	Sizes   report.Sizes   `json:"sizes"`
}

// The queries of the input steps and the Sizes view.
var (
	Codecs        = Query[None, []report.Codec]{Name: "codecs", Scope: Nothing}
	Measure       = Query[None, Measured]{Name: "measure", Scope: StartThenAll}
	Registrations = Query[None, report.Registrations]{Name: "registrations", Scope: StartThenAll, Later: true}
	Timings       = Query[None, report.Timings]{Name: "timings", Scope: StartThenAll, Later: true}
	Compression   = Query[None, report.Compression]{Name: "compression", Scope: StartThenAll, Later: true}
)
