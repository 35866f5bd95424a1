// Package intake sends each file that is dropped or opened to the input where it belongs.
package intake

import (
	"cmp"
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
		logs, settings, files := divideJob(files, given)
		if logs != nil {
			defer openLogs(app, logs, given) // Its view is the one to end on.
		}
		for _, file := range settings {
			defer open(app, file, given, true)
		}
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
func Paste(app *state.App, file *state.File, into state.Input) {
	go func() {
		start, _ := dom.Read(file, packedBytes) // Opening it meets any error again.
		if kind := kindOfPasted(start, into); kind == state.Log {
			openLogs(app, []*state.File{file}, into)
		} else {
			open(app, file, into, kind != into)
		}
	}()
}

// OpenSaved shows the experiment in a saved file.
func OpenSaved(file *state.File) {
	route.Page.OpenSaved(file.Name, func() (string, error) {
		if file.Size > experiment.MaxLinkText {
			return "", experiment.ErrLinkTooLarge
		}
		return dom.Read(file, file.Size)
	})
}

func isSaved(file *state.File) bool { return strings.HasSuffix(file.Name, experiment.LinkFileSuffix) }

// open blocks.
func open(app *state.App, file *state.File, given state.Input, mayMove bool) {
	if isSaved(file) {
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
	if kind == state.Log {
		openLogs(app, []*state.File{file}, given)
		return
	}
	dom.Update(func() {
		tell := func() {
			if kind != given && app.Notice == "" {
				tellMove(app, []*state.File{file}, given, kind)
			}
		}
		Opening, app.Notice = "", ""
		switch {
		case kind == state.Records:
			Source = Origin{File: file}
			Source.take(app, decoded, err)
		case kind == state.Bytes:
			file.Pasted = !mayMove
			attach(app, kind, file)
		case err != nil:
			app.Notice = unreadable(file, err) + "."
		case decoded.Blob != nil || decoded.Size > maxTypesBytes:
			app.Notice = file.Name + " was not taken as the " + string(kind) + ": it must be UTF-8 text of at most " + conf.FormatSize(maxTypesBytes) + "."
		case kind == state.Settings:
			openSettings(app, decoded.Text, tell)
			return
		case kind == state.Registrator:
			app.TypeRegistrator(state.Typing{Text: decoded.Text, Inserted: true})
			dom.Reveal("#registrator", false)
		default:
			app.OpenTypes(decoded.Text)
		}
		tell()
	})
}

func unopened(given []*state.File, err error) string {
	return "“" + nameOf(given) + "” could not be opened: " + err.Error() + "."
}

func unreadable(file *state.File, err error) string {
	return "“" + file.Name + "” could not be read (" + err.Error() + "); choose a text file"
}

// attach also opens the view that shows the file, which has the name of its input.
func attach(app *state.App, in state.Input, file *state.File) {
	app.Attach(in, file, state.Chosen)
	app.Change(func(e *experiment.Experiment) { e.View.Tab = string(in) })
}

// tellMove offers the way back where the guess may be wrong: lines of a log are fair records too.
func tellMove(app *state.App, files []*state.File, given, kind state.Input) {
	news := route.Notice{Text: cmp.Or(nameOf(files), "The text") + " was opened as the " + string(kind) + "."}
	if file := files[0]; (kind == state.Log || kind == state.Settings) && len(files) == 1 && !file.Folder {
		if given == state.Records && endings[endingOf(file.Name)] == state.Types {
			given = state.Types
		}
		news.Offer = map[state.Input]string{state.Records: "Measure it as records", state.Types: "Open it as the types"}[given]
		if news.Offer != "" {
			news.Take = func() { go open(app, file, given, false) }
		}
	}
	route.Page.News = news
}
