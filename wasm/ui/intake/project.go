package intake

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// SourceRules is the engine's word on what to read of a project.
type SourceRules struct {
	// Takes reports whether a path in a project's folder is a source's.
	Takes              func(path string) bool
	MaxFiles, MaxBytes int
}

var (
	// Sources is set before the page is drawn.
	Sources SourceRules
	// OpeningSources is set while a project is being read.
	OpeningSources bool
)

// Of the files beside a folder, only data is meant for the page. Beside sources, all is but a build's.
var (
	dataEndings  = []string{".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".txt", ".dat", ".log", ".bin", ".ser", experiment.LinkFileSuffix}
	buildEndings = []string{".sbt", ".xml", ".gradle", ".kts", ".md", ".properties", ".conf", ".class"}
)

// divide finds a project among some files: any folder, or several sources. One source is taken whole.
func (r SourceRules) divide(files []*state.File) (sources, others []*state.File) {
	hasFolder := slices.ContainsFunc(files, isFolder)
	for _, f := range files {
		switch ending := endingOf(f.Name); {
		case f.Folder || r.Takes(f.Name):
			sources = append(sources, f)
		case slices.Contains(dataEndings, ending), !hasFolder && !strings.HasPrefix(f.Name, ".") && !slices.Contains(buildEndings, ending):
			others = append(others, f)
		}
	}
	if len(sources) > 1 || hasFolder {
		return sources, others
	}
	return nil, files
}

// find blocks.
func (r SourceRules) find(given []*state.File, most int) (dom.Found, error) {
	return dom.Find(given, func(path string) bool {
		if strings.HasSuffix(path, "/") {
			path += "A.scala"
		}
		return r.Takes(path)
	}, most)
}

// OpenProject takes a folder that can only be meant for its sources.
func OpenProject(app *state.App, folder []*state.File) { inTurn(func() { openProject(app, folder) }) }

// openProject blocks.
func openProject(app *state.App, given []*state.File) {
	name, subject := "", "What you gave"
	if len(given) == 1 {
		name, subject = given[0].Name, "“"+given[0].Name+"”"
	}
	dom.Update(func() { OpeningSources = true })
	var packed *state.File
	found, err := Sources.find(given, Sources.MaxFiles)
	if err == nil && found.Files <= Sources.MaxFiles && found.Bytes <= int64(Sources.MaxBytes) {
		packed, err = found.Pack(name)
	}
	dom.Update(func() {
		switch OpeningSources, app.Notice = false, ""; {
		case err != nil:
			app.Notice = subject + " could not be read (" + err.Error() + ")."
		case packed == nil:
			app.Notice = subject + " has over " + words.Count(Sources.MaxFiles, "source file") + " or " + conf.FormatSize(int64(Sources.MaxBytes)) +
				" of them. Give only the module that has the record's classes."
		case packed.Size == 0:
			app.Notice = subject + " has no Scala or Java source, outside build output and hidden folders."
		default:
			app.OpenProject(packed)
		}
	})
}
