package service

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// Reader opens Parquet files.
type Reader func(*folder.Folder) (source.Table, error)

var errNeedsReader = errors.New("this engine lacks the Parquet reader")

// IsTable tells from a file's name and first bytes whether it states its own columns, in a format
// that is read or in one that is refused by name.
func IsTable(name, start string) bool {
	content := io.NewSectionReader(strings.NewReader(start), 0, int64(len(start)))
	f, err := folder.Open(source.Folder{Name: name, Files: []source.File{source.FileOf(name, content)}})
	return err != nil || f.Parquet
}

// listFolder reads only the list. Each opening of a file has a slice of its own, which goes with it.
func listFolder(about protocol.Folder, blob *Blob) (*source.Folder, error) {
	f := &source.Folder{Name: about.Name}
	return f, eachFile(blob.section(0, about.ListBytes), func(path string, start, size int64) {
		open := func() (source.Content, error) { return source.FileOf(path, blob.section(start, size)).Open() }
		f.Files = append(f.Files, source.File{Path: path, Size: size, Open: open})
	})
}

// eachFile reads the list of a protocol.Folder, and tells where each file lies.
func eachFile(list *io.SectionReader, found func(path string, start, size int64)) error {
	text, err := io.ReadAll(list)
	for rest, start := string(text), list.Size(); rest != "" && err == nil; {
		var path string
		var size int64
		path, size, rest = cutEntry(rest)
		found(path, start, size)
		start += size
	}
	return err
}

// cutEntry takes a path and a size off the start of text, which only the page writes.
func cutEntry(text string) (path string, size int64, rest string) {
	path, rest, _ = strings.Cut(text, "\x00")
	digits, rest, _ := strings.Cut(rest, "\x00")
	size, _ = strconv.ParseInt(digits, 10, 64)
	return path, size, rest
}
