package builder

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
)

// Files is a tree of files in memory, by slash-separated path.
type Files map[string][]byte

// ReadFiles reads the tree under dir, leaving out hidden files.
func ReadFiles(dir string) (Files, error) {
	files, tree := Files{}, os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name()[0] == '.' {
			return err
		}
		files[name], err = fs.ReadFile(tree, name)
		return err
	})
	return files, err
}

// Names returns the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Size returns the sum of the files' lengths.
func (f Files) Size() (size int) {
	for _, data := range f {
		size += len(data)
	}
	return size
}

// Gzip returns each file compressed at the given level, under its name with .gz added.
func (f Files) Gzip(level int) Files {
	return f.compress(".gz", func(_ string, w io.Writer) io.WriteCloser {
		compressor, _ := gzip.NewWriterLevel(w, level) // It refuses only a level that gzip lacks.
		return compressor
	})
}

// Brotli is Gzip for .br. The best level takes twice as long as the next and saves 4%, which is worth
// it for the first load only.
func (f Files) Brotli() Files {
	const windowBits = 24
	return f.compress(".br", func(name string, w io.Writer) io.WriteCloser {
		level := brotli.BestCompression
		if isLater(name) {
			level--
		}
		return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: level, LGWin: windowBits})
	})
}

// BrotliAfter is Brotli, but takes from an earlier build what unpacks to the same bytes.
func (f Files) BrotliAfter(earlier Files) Files {
	byContent := map[string][]byte{}
	for name, data := range earlier {
		if path.Ext(name) != ".br" {
			continue
		}
		if content, err := io.ReadAll(brotli.NewReader(bytes.NewReader(data))); err == nil {
			byContent[string(content)] = data
		}
	}
	packed, changed := Files{}, Files{}
	for name, content := range f {
		if data, found := byContent[string(content)]; found {
			packed[name+".br"] = data
		} else {
			changed[name] = content
		}
	}
	maps.Copy(packed, changed.Brotli())
	return packed
}

func (f Files) compress(extension string, compressor func(name string, w io.Writer) io.WriteCloser) Files {
	var working sync.WaitGroup
	buffers := map[string]*bytes.Buffer{}
	for name, data := range f {
		buffers[name] = new(bytes.Buffer)
		w := compressor(name, buffers[name])
		working.Go(func() {
			_, _ = w.Write(data) // A bytes.Buffer takes everything.
			_ = w.Close()
		})
	}
	working.Wait()
	packed := Files{}
	for name, buffer := range buffers {
		packed[name+extension] = buffer.Bytes()
	}
	return packed
}

// Write makes dir hold these files and no others, but for the entries of dir named in keep.
func (f Files) Write(dir string, keep ...string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	old, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range old {
		if slices.Contains(keep, entry.Name()) {
			continue
		}
		if err := os.RemoveAll(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	for name, data := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// hash changes with any name or content.
func (f Files) hash() string {
	h := sha256.New()
	for _, name := range f.Names() {
		fmt.Fprintf(h, "%q %d\n", name, len(f[name]))
		h.Write(f[name])
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}
