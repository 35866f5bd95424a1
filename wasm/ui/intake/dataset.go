package intake

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// TableRules is the engine's word on the files of a data set.
type TableRules struct {
	// Matters reports whether the engine needs a file or a subfolder.
	Matters func(path string) bool
	// IsTable tells from a file's name and first bytes whether it states its own columns.
	IsTable func(name, start string) bool
	// MaxFiles is where the engine starts to refuse.
	MaxFiles int
}

// Tables is set before the page is drawn.
var Tables TableRules

func isFolder(f *state.File) bool { return f.Folder }

// holdsSources blocks to tell whether any of the folders among some files is a project's.
func holdsSources(files []*state.File) bool {
	folders := slices.DeleteFunc(slices.Clone(files), func(f *state.File) bool { return !f.Folder })
	if len(folders) == 0 {
		return false
	}
	dom.Update(func() { Opening = nameOf(folders) })
	defer dom.Update(func() { Opening = "" })
	found, _ := Sources.find(folders, 0) // Opening them meets any error again.
	return found.Files > 0
}

// divideParts finds a data set among some files: folders that are no project, or several part
// files. All that came with it is of it, unless it is meant for another input.
func divideParts(files []*state.File, project bool) (parts, others []*state.File) {
	count := 0
	for _, f := range files {
		ending := endingOf(f.Name)
		if kind := endings[ending]; !f.Folder && (kind == state.Types || kind == state.Bytes || ending == ".log" || ending == experiment.LinkFileSuffix) {
			others = append(others, f)
		} else if parts = append(parts, f); isPart(f.Name) {
			count++
		}
	}
	if project || count < 2 && !slices.ContainsFunc(files, isFolder) {
		return nil, files
	}
	return parts, others
}

// isPart knows the names that Spark and Hive give, and any table's.
func isPart(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	return strings.HasPrefix(name, "part-") || stem != "" && !strings.ContainsFunc(stem, unicode.IsLetter) || Tables.IsTable(name, "")
}

func nameOf(given []*state.File) string {
	if len(given) == 1 {
		return given[0].Name
	}
	return given[max(slices.IndexFunc(given, func(f *state.File) bool { return Tables.Matters(f.Name) }), 0)].Name + " and " + words.Number(len(given)-1) + " more"
}

// openDataSet blocks.
func openDataSet(app *state.App, given []*state.File) {
	dom.Update(func() { Opening = nameOf(given) })
	records, err := joinRecords(given)
	dom.Update(func() {
		if Opening, app.Notice = "", ""; err != nil {
			app.Notice = unopened(given, err)
			return
		}
		app.OpenRecords("", records)
	})
}

// join blocks to make one file of files and folders. Whatever is wrong in them is the engine's to say.
func join(given []*state.File, takes func(path string) bool) (all, largest *state.File, err error) {
	found, err := dom.Find(given, takes, Tables.MaxFiles)
	switch {
	case err != nil:
		return nil, nil, err
	case found.Unread != "":
		return nil, nil, errors.New("the browser would not read " + found.Unread)
	case found.Files == 0:
		return nil, nil, errors.New("it has no file of records, and no Scala or Java source")
	}
	return found.Join(nameOf(given))
}

// joinRecords blocks.
func joinRecords(given []*state.File) (*state.File, error) {
	all, largest, err := join(given, Tables.Matters)
	if err != nil {
		return nil, err
	}
	start, _ := dom.Read(largest, magicBytes)
	if all.Parts.Table = Tables.IsTable(largest.Name, start); !all.Parts.Table {
		if decoded, err := dom.Decode(largest, "", 0); err == nil {
			all.Preview = decoded.Preview
		}
	}
	return all, nil
}
