package eventlog

import (
	"archive/zip"
	"cmp"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
)

// File is a log, or one of the files in a folder.
type File struct {
	// Name orders the parts of a folder, and may be empty. It may have a path before it.
	Name string
	// Open is called once for a file on its own, and may be called twice for one of several. What
	// it gives for a zip file must be an io.ReaderAt and an io.Seeker.
	Open func() (io.ReadCloser, error)
}

// splitPath also takes a path of Windows.
func splitPath(name string) (folder, file string) {
	return path.Split(strings.ReplaceAll(name, `\`, "/"))
}

// baseName is what a message calls a file.
func baseName(name string) string {
	_, name = splitPath(name)
	return words.Clip(name, 80)
}

// ZipMagic starts a zip file, such as the History Server's download.
const ZipMagic = "PK\x03\x04"

func unzip(content io.Reader) ([]File, error) {
	file, ok := content.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil, experiment.Problemf(experiment.InLog, "a zip file cannot be read from a stream or from another zip file; unpack it first")
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, unreadable("", err)
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, experiment.Problemf(experiment.InLog, "the zip file is cut short or damaged (%v); download it again", err)
	}
	var files []File
	for _, f := range archive.File {
		if !strings.HasSuffix(f.Name, "/") {
			files = append(files, File{f.Name, f.Open})
		}
	}
	return files, nil
}

// part is a file of one application's log. A rolling log names its parts
// events_INDEX_APPLICATION[.CODEC][.compact], and counts them from 1.
type part struct {
	File
	application string
	index       int
	// compact marks the one that stands for all the parts up to its index.
	compact bool
}

func partOf(f File) part {
	folder, name := splitPath(f.Name)
	rest, rolls := strings.CutPrefix(name, "events_")
	digits, application, _ := strings.Cut(rest, "_")
	index, err := strconv.Atoi(digits)
	if !rolls || err != nil {
		return part{File: f, application: folder + name}
	}
	application, _, _ = strings.Cut(application, ".")
	return part{f, folder + application, index, strings.Contains(name, ".compact")}
}

// isAside tells the checksums and markers that Hadoop, Spark and macOS leave beside a log.
func isAside(f File) bool {
	_, name := splitPath(f.Name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "appstatus_")
}

// applications groups files into logs, in order of name. Each has its parts in the order of reading.
func applications(files []File) (logs [][]part) {
	var parts []part
	for _, f := range files {
		if !isAside(f) {
			parts = append(parts, partOf(f))
		}
	}
	slices.SortFunc(parts, func(a, b part) int {
		return cmp.Or(cmp.Compare(a.application, b.application), cmp.Compare(a.index, b.index), cmp.Compare(a.Name, b.Name))
	})
	for i, p := range parts {
		switch last := len(logs) - 1; {
		case i == 0 || p.application != parts[i-1].application:
			logs = append(logs, []part{p})
		case p.compact:
			logs[last] = []part{p}
		case p.index == 0 || p.index != parts[i-1].index: // Otherwise it is a copy, as unpacking one leaves.
			logs[last] = append(logs[last], p)
		}
	}
	return logs
}
