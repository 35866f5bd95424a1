package protocol

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// MostBars is how many the chart of the reducers has at most.
const MostBars = 100

// Shuffled is a report.Shuffle as the page shows it. Its size does not grow with the reducers.
type Shuffled struct {
	report.Verdict
	Job     string                   `json:"job"`
	Scale   string                   `json:"scale"`
	Inputs  experiment.ShuffleInputs `json:"inputs"`
	Records int64                    `json:"records"`
	Tasks   int                      `json:"tasks"`
	// Own is the job's own row without its tasks and reducers. Bars stands for those, unless it fails.
	Own     report.ShuffleRow `json:"own"`
	Bars    []report.Bar      `json:"bars"`
	Figures []report.Figure   `json:"figures"`
	Codecs  [][]string        `json:"codecs"`
	Notes   []string          `json:"notes"`
}

// The queries of the Shuffle view.
var (
	Shuffle       = Query[CacheArgs, Shuffled]{Name: "shuffle", Scope: DrawnThenAll, ScaleInArgs: true, Leads: true}
	AdviseShuffle = Query[None, report.Advice]{Name: "advise-shuffle", Scope: DrawnThenAll, UsesScale: true, Later: true}
	Broadcast     = Query[None, report.Broadcast]{Name: "broadcast", Scope: DrawnThenAll, UsesScale: true, Later: true}
	// KeyFields has an answer even where the key is at fault.
	KeyFields = Query[None, []string]{Name: "key-fields", Scope: Start}
)
