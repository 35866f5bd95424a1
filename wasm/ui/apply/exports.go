package apply

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Exports shows one export at a time, to copy or download.
type Exports struct {
	state.Wired
	offered []report.Export
	chosen  report.Export
	preview state.Answer[protocol.Preview]
	// outcome tells how the last copy or download went.
	outcome string
}

// Init opens on the registrator for an RDD, and on the settings for a Dataset, which seldom needs one.
func (x *Exports) Init() {
	if !x.App.API().SQL {
		x.chosen.ID = cmp.Or(x.chosen.ID, "registrator-scala")
	}
}

// Compute is called before each render.
func (x *Exports) Compute() {
	x.offered, x.preview = state.Ask(x.App, protocol.Exports, protocol.None{}).Get(), state.Answer[protocol.Preview]{}
	if len(x.offered) == 0 {
		return
	}
	x.chosen = x.offered[max(0, slices.IndexFunc(x.offered, func(e report.Export) bool { return e.ID == x.chosen.ID }))]
	if x.isText() {
		x.preview = state.Ask(x.App, protocol.PreviewExport, x.chosen.ID)
	}
	if x.preview.Get().ID != x.chosen.ID {
		x.preview.Value = nil
	}
}

// classes spells out "all that the records need", for the user's own text.
func (x *Exports) classes() []conf.Setting {
	if x.App.Experiment().Register != nil {
		return nil
	}
	var names []string
	for _, class := range state.Ask(x.App, protocol.Registrations, protocol.None{}).Get().Classes {
		if class.Registered {
			names = append(names, class.Name)
		}
	}
	if names == nil {
		return nil
	}
	return []conf.Setting{{Key: conf.ClassesToRegister, Value: strings.Join(names, ",")}}
}

func (x *Exports) isText() bool { return x.chosen.MediaType != "application/octet-stream" }

func (x *Exports) choose(export report.Export) { x.chosen, x.outcome = export, "" }

func (x *Exports) copy() {
	x.fetch(func(_ report.Export, content any, extent string) {
		dom.Copy(content, func(copied bool) {
			if x.outcome = "Copied" + extent; !copied {
				x.outcome = "The browser would not copy it. Download it instead."
			}
		})
	})
}

func (x *Exports) download() {
	x.fetch(func(export report.Export, content any, extent string) {
		dom.Save(export.FileName, export.MediaType, content)
		x.outcome = "Downloaded" + extent
	})
}

func (x *Exports) fetch(use func(export report.Export, content any, extent string)) {
	x.outcome = "Writing it…"
	state.Do(x.App, protocol.Export, x.chosen.ID, nil, func(answer state.Answer[report.Export], content any) {
		switch {
		case answer.Problem != nil:
			x.outcome = answer.Problem.Message
		case answer.Partial:
			use(*answer.Value, content, ", from only some of the records.")
		default:
			use(*answer.Value, content, ".")
		}
	})
}
