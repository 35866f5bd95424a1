package builder

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// Platform is what a binary runs on, in Go's words.
type Platform struct{ OS, Arch string }

// Platforms lists those that a release has an archive for.
var Platforms = []Platform{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

// Archive compiles the command, with the page that is in site/built, and packs it with its manual
// in the way that is usual on the platform.
func Archive(root, version string, p Platform) (name string, data []byte, err error) {
	files, err := manual(root)
	if err != nil {
		return "", nil, err
	}
	program, suffix, pack := "kryoscope", ".tar.gz", packTar
	if p.OS == "windows" {
		program, suffix, pack = "kryoscope.exe", ".zip", packZip
	}
	if files[program], err = compile(root, "./cmd/kryoscope", p, "-X main.version="+version); err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"kryoscope", version, p.OS, p.Arch}, "-")
	var entries []entry
	for _, name := range files.Names() {
		entries = append(entries, entry{path.Join(folder, name), files[name], 0o644})
		if name == program {
			entries[len(entries)-1].mode = 0o755
		}
	}
	data, err = pack(entries)
	return folder + suffix, data, err
}

func manual(root string) (Files, error) {
	docs, err := ReadFiles(filepath.Join(root, "docs"))
	if err != nil {
		return nil, err
	}
	files := Files{}
	for name, data := range docs {
		files["docs/"+name] = data
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		if files[name], err = os.ReadFile(filepath.Join(root, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

type entry struct {
	name string
	data []byte
	mode fs.FileMode
}

// packedAt dates every entry, so that the same sources give the same archive.
var packedAt = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func packTar(entries []entry) ([]byte, error) {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Size: int64(len(e.data)), Mode: int64(e.mode), ModTime: packedAt}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return packed.Bytes(), err
}

func packZip(entries []entry) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: packedAt}
		header.SetMode(e.mode)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
