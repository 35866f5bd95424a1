package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/words"
)

// listFolder lists the files that may matter, and opens none. It follows links, as Spark does.
func listFolder(root string) (*source.Folder, error) {
	listed := &source.Folder{Name: filepath.Clean(root)}
	for pending := []string{"."}; len(pending) > 0 && len(listed.Files) <= folder.MaxFiles; pending = pending[1:] {
		if len(pending) > folder.MaxFiles { // as links that loop would make them
			return nil, fmt.Errorf("%s has over %s, which is the limit", root, words.Count(folder.MaxFiles, "folder"))
		}
		entries, err := os.ReadDir(filepath.Join(root, pending[0]))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := path.Join(pending[0], entry.Name())
			if !folder.Matters(name) {
				continue
			}
			file := filepath.Join(root, filepath.FromSlash(name))
			switch info, err := os.Stat(file); {
			case err != nil:
				return nil, err
			case info.IsDir():
				pending = append(pending, name)
			case info.Mode().IsRegular():
				listed.Files = append(listed.Files, source.File{Path: name, Size: info.Size(), Open: func() (source.Content, error) { return os.Open(file) }})
			}
		}
	}
	return listed, nil
}
