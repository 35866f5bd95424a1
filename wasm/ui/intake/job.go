package intake

import (
	"path"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// JobRules is the engine's word on the files of a real job.
type JobRules struct {
	// Unpack returns the start of the text in a file's first bytes, however a log may be compressed.
	Unpack func(start string) string
	// IsSettings reports whether a text is a job's settings, in any form.
	IsSettings func(text string) bool
}

// Jobs is set before the page is drawn.
var Jobs JobRules

const (
	// packedBytes has the first whole chunk of a compressed log.
	packedBytes = 192 << 10
	// So many of a folder's files tell whether it is one of logs.
	tellingFiles = 24
)

// divideJob blocks to find the logs and the settings among some files.
func divideJob(files []*state.File, given state.Input) (logs, settings, others []*state.File) {
	for _, f := range files {
		kind := state.Records
		switch {
		case f.Folder:
			if holdsLogs(f, given) {
				kind = state.Log
			}
		case len(files) == 1 || given == state.Log || !isPart(f.Name) && !Sources.Takes(f.Name):
			kind = peek(f, given)
		}
		switch kind {
		case state.Log:
			logs = append(logs, f)
		case state.Settings:
			settings = append(settings, f)
		default:
			others = append(others, f)
		}
	}
	if logs != nil {
		others = slices.DeleteFunc(others, func(f *state.File) bool {
			return !f.Folder && (f.Size == 0 || f.Name == "stdout" || liesBesideLogs(f.Name))
		})
	}
	return logs, settings, others
}

// peek blocks to tell where a file belongs.
func peek(f *state.File, given state.Input) state.Input {
	start, _ := dom.Read(f, packedBytes) // Opening it meets any error again.
	switch {
	case isSaved(f) || Tables.IsTable(f.Name, start[:min(len(start), magicBytes)]):
		return state.Records
	case isZipOfLogs(f.Name, start):
		return state.Log
	default:
		return kindOf(f.Name, Jobs.Unpack(start), given)
	}
}

// holdsLogs blocks. A project or a data set may have a log lying in it, and stays what it is.
func holdsLogs(folder *state.File, given state.Input) bool {
	other := false
	found, err := dom.Find([]*state.File{folder}, func(name string) bool {
		other = other || isOtherInput(name)
		return mayBeLog(name)
	}, tellingFiles)
	if err != nil || other && given != state.Log {
		return false
	}
	for i := range min(found.Files, tellingFiles) {
		if peek(found.File(i), given) == state.Log {
			return given == state.Log || !holdsSources([]*state.File{folder})
		}
	}
	return false
}

func mayBeLog(name string) bool {
	return !isOtherInput(name) && !liesBesideLogs(path.Base(name)) && !strings.HasPrefix(name, ".") && !strings.Contains(name, "/.")
}

// openLogs blocks to make one log of files and folders.
func openLogs(app *state.App, given []*state.File, into state.Input) {
	dom.Update(func() { Opening = nameOf(given) })
	log, err := joinLogs(given)
	dom.Update(func() {
		if Opening, app.Notice = "", ""; err != nil {
			app.Notice = unopened(given, err)
			return
		}
		if attach(app, state.Log, log); into != state.Log {
			tellMove(app, given, into, state.Log)
		}
	})
}

// joinLogs blocks. Only a log that is seen to be plain may be stored.
func joinLogs(given []*state.File) (*state.File, error) {
	if len(given) == 1 && !given[0].Folder {
		log, err := dom.Decode(given[0], "", dom.MaxTextBytes)
		if err != nil { // The engine reads it as far as it goes.
			log = given[0]
		}
		start, _ := dom.Read(log, packedBytes) // The engine meets any error again.
		log.Private = log.Start() == "" || HasSettings(log.Text) || HasSettings(Jobs.Unpack(start))
		return log, nil
	}
	all, _, err := join(given, mayBeLog)
	if err == nil {
		all.Private = true
	}
	return all, err
}

// Divert sends a log or settings that were put into another input's box to their own, where
// they are kept from links and saved work. It reports whether it did.
func Divert(app *state.App, text string, given state.Input) bool {
	kind := kindOfPasted(text, given)
	if kind == given {
		return false
	}
	file := state.NewText("", text, true)
	tell := func() { tellMove(app, []*state.File{file}, given, kind) }
	if kind == state.Settings {
		openSettings(app, text, tell)
		return true
	}
	file.Private = HasSettings(text)
	attach(app, kind, file)
	tell()
	return true
}

func openSettings(app *state.App, text string, then func()) {
	app.OpenSettings(text, then)
	dom.Reveal("#own-settings", false)
}
