package intake

import (
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// OpenExample shows an example, once its records have been downloaded if they are a file. By then
// the user may have other records, which stay.
func OpenExample(app *state.App, x examples.Example) {
	if x.File == "" {
		app.OpenExample(x.Experiment(), nil)
		return
	}
	before := app.Work()
	Opening = "the example"
	go func() {
		records, err := dom.FetchFile(x.File)
		if err == nil {
			records, err = joinRecords([]*state.File{records})
		}
		dom.Update(func() {
			switch Opening = ""; {
			case app.Work().File != before.File || app.Experiment().Records != before.Experiment.Records:
			case err != nil:
				route.Page.News = route.Notice{
					Text:  "The example could not be downloaded (" + err.Error() + "). Check the connection.",
					Offer: "Try again", Take: func() { OpenExample(app, x) },
				}
			default:
				app.OpenExample(x.Experiment(), records)
			}
		})
	}()
}
