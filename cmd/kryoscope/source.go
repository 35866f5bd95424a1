package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

// rereadable is a file that can be read again, from any offset.
type rereadable struct {
	*io.SectionReader
	name      string
	file      *os.File
	temporary bool
}

// openSource opens the file at path, or standard input for "-". What can be read only once, such
// as a pipe, goes to a temporary file first: splits need a size, and the lab several passes.
func openSource(c *console, path string) (*rereadable, error) {
	if path == "-" {
		return spool(c.in)
	}
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return &rereadable{SectionReader: io.NewSectionReader(file, 0, info.Size()), name: path, file: file}, nil
	}
	defer file.Close()
	return spool(file)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// openFile refuses a folder.
func openFile(path string) (*os.File, error) {
	if isFolder(path) {
		return nil, fmt.Errorf("%s is a folder; name one file in it", path)
	}
	return os.Open(path)
}

func spool(r io.Reader) (*rereadable, error) {
	file, err := os.CreateTemp("", "kryoscope-*")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary file for what a pipe gives: %w", err)
	}
	// Where an open file can lose its name, not even a kill leaves its content behind.
	s := &rereadable{file: file, temporary: os.Remove(file.Name()) != nil}
	size, err := io.Copy(file, r)
	if err != nil {
		s.Close()
		return nil, err
	}
	s.SectionReader = io.NewSectionReader(file, 0, size)
	return s, nil
}

func (s *rereadable) Close() error {
	err := s.file.Close()
	if s.temporary {
		os.Remove(s.file.Name())
	}
	return err
}

// readText returns at most limit+1 bytes of a file's text, in whichever encoding its mark names.
func readText(c *console, path string, limit int64) (string, error) {
	content, err := readFile(c, path, limit)
	if err != nil || int64(len(content)) > limit {
		return string(content), err
	}
	text, _, err := plain.Open(strings.NewReader(string(content)), "", charset.Decode)
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(text, limit+1))
	}
	return string(content), err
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
