package intake

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

var (
	// Opening names what is being read, or is "".
	Opening string
	// Source is the last file of records.
	Source Origin
)

// Origin is a file of records, which can be read again in another encoding.
type Origin struct {
	File     *state.File
	Encoding string
	// taken is set once its text has become the records.
	taken bool
	// after is the work as the last reading left it.
	after state.Work
}

// Shown reports whether the records are still as the last reading of the file left them.
func (o *Origin) Shown(app *state.App) bool {
	w := app.Work()
	_, refused := w.Refused[state.Encoding]
	return o.File != nil && (o.taken || refused) && w.File == o.after.File && w.Experiment.Records == o.after.Experiment.Records
}

// Reread reads the file in an encoding.
func (o *Origin) Reread(app *state.App, encoding string) {
	file := o.File
	o.Encoding = encoding
	go func() {
		decoded, err := dom.Decode(file, encoding, dom.MaxTextBytes)
		dom.Update(func() {
			if o.File == file && o.Encoding == encoding && o.Shown(app) {
				o.take(app, decoded, err)
			}
		})
	}()
}

func (o *Origin) take(app *state.App, decoded *state.File, err error) {
	defer func() { o.after = app.Work() }()
	if err != nil {
		message := unreadable(o.File, err)
		if o.Encoding != "" {
			message = "“" + o.File.Name + "” is not valid " + o.Encoding + " text; choose another encoding"
		}
		app.Enter(state.Encoding, o.Encoding, func(*experiment.Experiment) error { return experiment.Problemf(experiment.InRecords, "%s", message) })
		return
	}
	text := decoded.Text
	if decoded.Blob == nil {
		decoded = nil
	}
	if o.taken {
		app.Reread(text, decoded)
	} else {
		app.OpenRecords(text, decoded)
	}
	o.taken = true
}
