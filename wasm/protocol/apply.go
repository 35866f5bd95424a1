package protocol

import "github.com/kryoscope/kryoscope/codec/report"

// Preview is the start of an export's text.
type Preview struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Cut is set if the export goes on after Text.
	Cut bool `json:"cut"`
}

// The queries of the Apply view. The last two take the ID of an export.
var (
	Advise        = Query[None, report.Advice]{Name: "advise", Scope: StartThenAll, UsesScale: true, Leads: true}
	Exports       = Query[None, []report.Export]{Name: "exports", UsesScale: true}
	PreviewExport = Query[string, Preview]{Name: "preview-export", Scope: StartThenAll, UsesScale: true}
	// Export sends the content as a download.
	Export = Query[string, report.Export]{Name: "export", Scope: All, UsesScale: true}
)
