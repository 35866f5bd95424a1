package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog/eventlog"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
	"github.com/kryoscope/kryoscope/codec/words"
)

// readLogs reads files, all that lies in folders, or standard input for "-".
func readLogs(ctx context.Context, c *console, paths []string) (*report.Log, error) {
	var files []eventlog.File
	progress := &experiment.Progress{Step: "Reading the log"}
	add := func(path string, size int64) {
		progress.Total += size
		files = append(files, eventlog.File{Name: filepath.ToSlash(path), Open: func() (io.ReadCloser, error) {
			file, err := openLog(c, path)
			if seekable, ok := file.(*os.File); ok {
				return &watchedFile{seekable, c, progress}, nil
			}
			return file, err
		}})
	}
	for _, path := range paths {
		if path == "-" {
			add("", 0)
		} else if len(paths) > 1 && !isRegular(path) && !isFolder(path) {
			// One of several is opened twice, and a pipe would have nothing left the second time.
			kept, err := openSource(c, path)
			if err != nil {
				return nil, err
			}
			defer kept.Close()
			files = append(files, eventlog.File{Name: filepath.ToSlash(path), Open: func() (io.ReadCloser, error) {
				return io.NopCloser(io.NewSectionReader(kept, 0, kept.Size())), nil
			}})
		} else if err := walkLogs(path, add); err != nil {
			return nil, err
		}
		if len(files) > folder.MaxFiles {
			return nil, fmt.Errorf("%s has over %s, which is the limit; name one log in it", path, words.Count(folder.MaxFiles, "file"))
		}
	}
	return eventlog.Read(ctx, files, charset.Decode)
}

func walkLogs(root string, add func(path string, size int64)) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	} else if !info.IsDir() {
		add(root, info.Size())
		return nil
	}
	found := 0
	return fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		path := filepath.Join(root, filepath.FromSlash(name))
		if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() {
			add(path, info.Size())
			found++
		}
		if found > folder.MaxFiles {
			return fs.SkipAll
		}
		return err
	})
}

// openLog streams what it can. A zip file has its index at its end, so from a pipe it goes to a temporary file.
func openLog(c *console, path string) (io.ReadCloser, error) {
	source := io.NopCloser(c.in)
	if path != "" && path != "-" {
		file, err := openFile(path)
		if err != nil {
			return nil, err
		}
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, nil
		}
		source = file
	}
	stream := bufio.NewReader(source)
	if magic, _ := stream.Peek(len(eventlog.ZipMagic)); string(magic) != eventlog.ZipMagic {
		return struct {
			io.Reader
			io.Closer
		}{stream, source}, nil
	}
	defer source.Close()
	spooled, err := spool(stream)
	if err != nil {
		return nil, err
	}
	return spooled, nil
}

// watchedFile shows how far it has been read.
type watchedFile struct {
	*os.File
	console  *console
	progress *experiment.Progress
}

func (f *watchedFile) Read(p []byte) (int, error) { return f.count(f.File.Read(p)) }

func (f *watchedFile) ReadAt(p []byte, at int64) (int, error) { return f.count(f.File.ReadAt(p, at)) }

func (f *watchedFile) count(n int, err error) (int, error) {
	f.progress.Done += int64(n)
	f.console.progress(*f.progress)
	return n, err
}
