// Package filestore keeps short links as files in one folder.
package filestore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/kryoscope/kryoscope/site/share"
)

const (
	linkSuffix    = ".link"
	partialSuffix = ".link-partial"
	// blockBytes is the least that a file takes on disk: tiny links must reach the cap too.
	blockBytes = 4096
	// clockTick is the coarsest step in which a file system keeps times.
	clockTick = 2 * time.Second
)

// Store is a share.Store. It never deletes a link: at the cap it refuses new ones.
type Store struct {
	dir      string
	maxBytes int64
	// write fills a new file and syncs it. Tests make it fail as a disk does.
	write func(*os.File, string) error

	mu   sync.Mutex
	used int64
	// counted is the folder's time of change when used was counted, if any later change must alter it.
	counted time.Time
}

// Open returns the store in dir. It makes that folder, for its owner alone, if need be.
func Open(dir string, maxBytes int64) (*Store, error) {
	s := &Store{dir: dir, maxBytes: maxBytes, write: writeAndSync}
	if err := makeFolder(dir); err != nil {
		return nil, err
	}
	if err := s.count(); err != nil {
		return nil, err
	}
	return s, nil
}

// count sums the links, unless the folder is as it was, and removes what killed writers left.
func (s *Store) count() error {
	folder, err := os.Stat(s.dir)
	if err != nil || folder.ModTime().Equal(s.counted) {
		return err
	}
	settled := time.Since(folder.ModTime()) > clockTick
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	if s.used = 0; settled {
		s.counted = folder.ModTime()
	}
	for _, entry := range entries {
		info, err := entry.Info()
		switch {
		case err != nil: // It has just been deleted or renamed.
		case strings.HasSuffix(entry.Name(), linkSuffix):
			s.used += onDisk(info.Size())
		case strings.HasSuffix(entry.Name(), partialSuffix):
			_ = os.Remove(filepath.Join(s.dir, entry.Name())) // A read-only store still serves its links.
		}
	}
	return nil
}

func onDisk(size int64) int64 { return (size + blockBytes - 1) / blockBytes * blockBytes }

func (s *Store) path(id string) string { return filepath.Join(s.dir, id+linkSuffix) }

// Get implements share.Store.
func (s *Store) Get(id string) (string, error) {
	link, err := os.ReadFile(s.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return "", share.ErrNotFound
	}
	return string(link), err
}

// Put implements share.Store. A link has its name only once all of it is on disk.
func (s *Store) Put(id, link string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stored, err := s.Get(id); err != nil || stored != link {
		if err := s.add(id, link); err != nil {
			return err
		}
	}
	// Also for a link that was there: its writer may have died just before this step.
	return syncFolder(s.dir)
}

func (s *Store) add(id, link string) error {
	size := onDisk(int64(len(link)))
	if s.used+size > s.maxBytes { // The owner may have deleted links since they were counted.
		if err := s.count(); err != nil {
			return err
		}
	}
	if s.used+size > s.maxBytes {
		return share.ErrFull
	}
	err := s.replace(s.path(id), link)
	if errors.Is(err, fs.ErrNotExist) { // The server that takes over has removed the partial file.
		err = s.replace(s.path(id), link)
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return fmt.Errorf("%w: %w", share.ErrFull, err)
	}
	if err == nil {
		s.used += size
	}
	return err
}

func (s *Store) replace(path, content string) error {
	partial, err := os.CreateTemp(s.dir, "*"+partialSuffix)
	if err != nil {
		return err
	}
	if err = errors.Join(s.write(partial, content), partial.Close()); err == nil {
		err = os.Rename(partial.Name(), path)
	}
	if err != nil {
		_ = os.Remove(partial.Name()) // Open removes what this cannot.
	}
	return err
}

func writeAndSync(f *os.File, content string) error {
	if _, err := f.WriteString(content); err != nil {
		return err
	}
	return f.Sync()
}

// makeFolder is os.MkdirAll, but each new folder survives a power cut.
func makeFolder(dir string) error {
	parent := filepath.Dir(filepath.Clean(dir))
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return syncFolder(parent)
}

func syncFolder(dir string) error {
	if runtime.GOOS == "windows" { // It cannot sync a folder.
		return nil
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
