package apply

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Own shows the text that the user's job is started with, as it would start Job. It is rendered
// only while that text is at hand.
type Own struct {
	state.Wired
	// ID tells apart those that are on screen together.
	ID       string
	Job      experiment.Experiment
	Settings []conf.Setting

	answer state.Answer[protocol.Rewritten]
	// outcome tells how the copying of a text went.
	outcome, copied string
}

// Compute is called before each render.
func (o *Own) Compute() {
	query := protocol.Rewrite
	query.Slot = o.ID
	o.answer = state.Ask(o.App, query, protocol.RewriteArgs{Text: o.App.Work().Settings.Text, Job: o.Job, Settings: o.Settings})
	if !o.answer.Current() { // It may be another change's, and is there to be copied.
		o.answer.Value = nil
	}
	if o.answer.Get().Text != o.copied {
		o.outcome = ""
	}
}

func (o *Own) remark() string {
	r := o.answer.Get()
	if r.Changes > 0 && r.Shown != r.Text {
		return strings.TrimSpace(r.Container + " What looks like a secret is hidden here, and is in the copy.")
	}
	return r.Container
}

func (o *Own) copy() {
	o.copied = o.answer.Value.Text
	dom.Copy(o.copied, func(copied bool) {
		if o.outcome = "Copied."; !copied {
			o.outcome = "The browser would not copy it. Select it instead."
		}
	})
}
