package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// readTypes puts the value of --types into the experiment: one file as it is, and of several or of
// a folder, what the root reaches.
func (r *request) readTypes(c *console, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	e := &r.experiment
	if e.RootByTypes = false; len(paths) == 1 && !isFolder(paths[0]) {
		text, err := readFile(c, paths[0], schema.MaxSource)
		e.Types, r.origin = string(text), func(line int) (string, int) { return paths[0], line }
		return err
	}
	found := sources{seen: map[string]bool{}, paths: map[string]string{}}
	for i, path := range paths {
		found.group = i + 1
		if err := found.add(c, path); err != nil {
			return err
		}
	}
	g, err := lab.Gather(found.files, *e, r.options)
	if err != nil {
		return err
	}
	if g.Unclear {
		return askForRoot(lab.Rivals(g))
	}
	if strings.TrimSpace(e.Root) == "" && g.Root != "" {
		c.warn("the root is taken to be " + g.Root + "; --root names another")
	}
	e.Types, e.Root = g.Types, g.Root
	r.origin = func(line int) (string, int) {
		name, line := g.Origin(line)
		return cmp.Or(found.paths[name], name), line
	}
	return nil
}

// sources is a project's files, each once.
type sources struct {
	files []schema.File
	seen  map[string]bool
	// paths has where each of files was read from.
	paths map[string]string
	// group numbers the path that is being added.
	group, size int
}

// add adds a file whatever its name, or the sources in a folder. A file's path in the types starts
// below the folder, so that a link tells nothing of where the project lies.
func (s *sources) add(c *console, path string) error {
	if !isFolder(path) {
		return s.read(c, path, filepath.Base(path))
	}
	found := false
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name != "." && entry.IsDir() && !schema.IsSource(name+"/A.scala"):
			return fs.SkipDir
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		}
		file := filepath.Join(path, filepath.FromSlash(name))
		if !schema.IsSource(name) || !isRegular(file) {
			return nil
		}
		found = true
		return s.read(c, file, name)
	})
	if err == nil && !found {
		return fmt.Errorf("%s has no Scala or Java source", path)
	}
	return err
}

func (s *sources) read(c *console, path, name string) error {
	whole, _ := filepath.Abs(path) // It fails only where reading does.
	if s.seen[whole] {
		return nil
	}
	text, err := readFile(c, path, int64(schema.MaxFilesSize-s.size))
	if s.size += len(text); s.size > schema.MaxFilesSize || len(s.files) == schema.MaxFiles {
		return fmt.Errorf("the sources are over %d MiB or %d files; name the folders that the records' classes are in", schema.MaxFilesSize>>20, schema.MaxFiles)
	}
	if s.paths[name] != "" {
		name = fmt.Sprintf("%d/%s", len(s.files), name)
	}
	s.paths[name] = path
	s.seen[whole], s.files = true, append(s.files, schema.File{Path: name, Text: string(text), Group: s.group})
	return err
}
