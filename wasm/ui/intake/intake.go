// Package intake sends each file that is dropped or opened to the input where it belongs.
package intake

import (
	"strings"
	"sync"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// maxTypesBytes is the longest source file that a box takes.
const maxTypesBytes = 1 << 20

// magicBytes is enough of a file to tell a binary format by.
const magicBytes = 64

var turn sync.Mutex

// inTurn has the files read one at a time, so that the last one given is the last to take effect.
func inTurn(read func()) {
	go func() {
		turn.Lock()
		defer turn.Unlock()
		read()
	}()
}

// Open takes files that were given to one of the inputs.
func Open(app *state.App, files []*state.File, given state.Input) {
	inTurn(func() {
		if parts, rest := divideParts(files, holdsSources(files)); parts != nil {
			openDataSet(app, parts)
			files, given = rest, state.Records
		}
		sources, others := Sources.divide(files)
		if len(files) > 1 && (given == state.Types || sources != nil) {
			given = state.Records // Whatever came with the types.
		}
		for _, file := range others {
			open(app, file, given, true)
		}
		if sources != nil {
			openProject(app, sources)
		}
	})
}

// Paste takes a text that is too long for the box that it was pasted into.
func Paste(app *state.App, file *state.File, into state.Input) { go open(app, file, into, false) }

// OpenSaved shows the experiment in a saved file.
func OpenSaved(file *state.File) {
	route.Page.OpenSaved(file.Name, func() (string, error) {
		if file.Size > experiment.MaxLinkText {
			return "", experiment.ErrLinkTooLarge
		}
		return dom.Read(file, file.Size)
	})
}

// open blocks.
func open(app *state.App, file *state.File, given state.Input, mayMove bool) {
	if strings.HasSuffix(file.Name, experiment.LinkFileSuffix) {
		OpenSaved(file)
		return
	}
	dom.Update(func() { Opening = file.Name })
	start, _ := dom.Read(file, magicBytes) // Decode meets any error too.
	if mayMove && Tables.IsTable(file.Name, start) {
		openDataSet(app, []*state.File{file})
		return
	}
	decoded, err := dom.Decode(file, "", dom.MaxTextBytes)
	if err == nil && !strings.HasPrefix(start, javaStream) {
		start = decoded.Start()
	}
	kind := given
	if mayMove {
		kind = kindOf(file.Name, start, given)
	}
	dom.Update(func() {
		Opening, app.Notice = "", ""
		switch {
		case kind == state.Records:
			Source = Origin{File: file}
			Source.take(app, decoded, err)
		case kind == state.Bytes:
			file.Pasted = !mayMove
			attach(app, kind, file)
		case err != nil:
			app.Notice = unreadable(file, err)
		case kind == state.Log:
			attach(app, kind, decoded)
		case decoded.Blob != nil || decoded.Size > maxTypesBytes:
			app.Notice = file.Name + " was not taken as the " + string(kind) + ": it must be UTF-8 text of at most " + conf.FormatSize(maxTypesBytes) + "."
		case kind == state.Registrator:
			app.TypeRegistrator(state.Typing{Text: decoded.Text, Inserted: true})
			dom.Reveal("#registrator", false)
		default:
			app.OpenTypes(decoded.Text)
		}
		if kind != given && app.Notice == "" {
			tellMove(app, file, given, kind)
		}
	})
}

func unreadable(file *state.File, err error) string {
	return "“" + file.Name + "” could not be read (" + err.Error() + "); choose a text file"
}

// attach also opens the view that shows the file, which has the name of its input.
func attach(app *state.App, in state.Input, file *state.File) {
	app.Attach(in, file, state.Chosen)
	app.Change(func(e *experiment.Experiment) { e.View.Tab = string(in) })
}

func tellMove(app *state.App, file *state.File, given, kind state.Input) {
	news := route.Notice{Text: file.Name + " was opened as the " + string(kind) + "."}
	if kind == state.Log && given == state.Records { // Lines of a log are fair records too.
		news.Offer, news.Take = "Measure it as records", func() { Paste(app, file, given) }
	}
	route.Page.News = news
}
