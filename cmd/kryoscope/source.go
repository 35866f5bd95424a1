package main

import (
	"fmt"
	"io"
	"os"
)

// recordsFile is a file of records that can be read again, from any offset.
type recordsFile struct {
	*io.SectionReader
	name      string
	file      *os.File
	temporary bool
}

// openSource opens the file at path, or standard input for "-". What can be read only once, such
// as a pipe, goes to a temporary file first: splits need a size, and the lab several passes.
func openSource(c *console, path string) (*recordsFile, error) {
	if path == "-" {
		return spool(c.in)
	}
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return &recordsFile{SectionReader: io.NewSectionReader(file, 0, info.Size()), name: path, file: file}, nil
	}
	defer file.Close()
	return spool(file)
}

// openFile refuses a folder.
func openFile(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name one file in it", path)
	}
	return os.Open(path)
}

func spool(r io.Reader) (*recordsFile, error) {
	file, err := os.CreateTemp("", "kryoscope-*")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary file for the records: %w", err)
	}
	// Where an open file can lose its name, not even a kill leaves the records behind.
	s := &recordsFile{file: file, temporary: os.Remove(file.Name()) != nil}
	size, err := io.Copy(file, r)
	if err != nil {
		s.close()
		return nil, err
	}
	s.SectionReader = io.NewSectionReader(file, 0, size)
	return s, nil
}

func (s *recordsFile) close() {
	s.file.Close()
	if s.temporary {
		os.Remove(s.file.Name())
	}
}

// readFile returns at most limit+1 bytes of the file at path, or of standard input for "-", so
// that whoever holds the limit can refuse a larger one without its being read whole.
func readFile(c *console, path string, limit int64) ([]byte, error) {
	r := c.in
	if path != "-" {
		file, err := openFile(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		r = file
	}
	return io.ReadAll(io.LimitReader(r, limit+1))
}
