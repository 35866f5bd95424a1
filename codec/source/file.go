package source

import "io"

// File is one of the files that a user gave together.
type File struct {
	// Path is the file's place below their folder, with slashes. A file that came alone has its name.
	Path string
	Size int64
	// Open may be called again and again, and from several goroutines.
	Open func() (Content, error)
}

// Content is an open File.
type Content interface {
	io.ReaderAt
	io.Closer
}

// FileOf returns content that is open already as a File.
func FileOf(path string, content *io.SectionReader) File {
	return File{Path: path, Size: content.Size(), Open: func() (Content, error) { return keptOpen{content}, nil }}
}

type keptOpen struct{ io.ReaderAt }

func (keptOpen) Close() error { return nil }

// Folder is all the files that were given as one data set, hidden ones too.
type Folder struct {
	// Name is what the user calls it.
	Name  string
	Files []File
}
