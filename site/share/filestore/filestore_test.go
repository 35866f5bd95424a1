package filestore

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/kryoscope/kryoscope/site/share"
	"github.com/kryoscope/kryoscope/site/share/api"
)

// roomy is a cap that no test reaches.
const roomy = 1 << 30

func open(t *testing.T, dir string, maxBytes int64) *Store {
	t.Helper()
	s, err := Open(dir, maxBytes)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func put(s *Store, link string) error { return s.Put(api.ID(link), link) }

func wantPut(t *testing.T, s *Store, link string, want error) {
	t.Helper()
	if err := put(s, link); !errors.Is(err, want) {
		t.Errorf("putting %.20q: got %v, want %v", link, err, want)
	}
}

func wantStored(t *testing.T, s *Store, link string) {
	t.Helper()
	if got, err := s.Get(api.ID(link)); got != link || err != nil {
		t.Errorf("got %.20q, %v; want %.20q", got, err, link)
	}
}

func matching(dir, suffix string) []string {
	names, _ := filepath.Glob(filepath.Join(dir, "*"+suffix))
	return names
}

func TestFolderIsPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	s := open(t, dir, roomy)
	if _, err := s.Get(api.ID("x")); !errors.Is(err, share.ErrNotFound) {
		t.Errorf("got %v", err)
	}
	wantPut(t, s, "x", nil)
	for _, name := range []string{dir, s.path(api.ID("x"))} {
		if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestCapHoldsUnderConcurrencyAndAfterARestart(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, 5*blockBytes)
	wantPut(t, s, "first", nil)
	var writers sync.WaitGroup
	for i := range 20 {
		writers.Go(func() { _ = put(s, fmt.Sprint(i)) })
	}
	writers.Wait()
	if links := matching(dir, linkSuffix); len(links) != 5 {
		t.Errorf("stored %d links, want 5", len(links))
	}
	s = open(t, dir, 5*blockBytes)
	wantPut(t, s, "one more", share.ErrFull)
	wantPut(t, s, "first", nil)
	wantStored(t, s, "first")
}

func TestDeletingALinkMakesRoom(t *testing.T) {
	for _, idle := range []time.Duration{0, time.Hour} {
		dir := t.TempDir()
		s := open(t, dir, blockBytes)
		wantPut(t, s, "first", nil)
		if err := os.Chtimes(dir, time.Time{}, time.Now().Add(-idle)); err != nil {
			t.Fatal(err)
		}
		wantPut(t, s, "second", share.ErrFull)
		if err := os.Remove(s.path(api.ID("first"))); err != nil {
			t.Fatal(err)
		}
		wantPut(t, s, "second", nil)
		wantPut(t, s, "third", share.ErrFull)
	}
}

func TestAWriteSurvivesTheStartOfTheNextServer(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, roomy)
	s.write = func(f *os.File, content string) error {
		s.write = writeAndSync
		open(t, dir, roomy)
		return writeAndSync(f, content)
	}
	wantPut(t, s, "last", nil)
	wantStored(t, s, "last")
}

func TestSharingAgainMendsADamagedFile(t *testing.T) {
	s := open(t, t.TempDir(), roomy)
	if err := os.WriteFile(s.path(api.ID("whole")), []byte("who"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantPut(t, s, "whole", nil)
	wantStored(t, s, "whole")
}

func TestFullDiskLosesNothing(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, 2*blockBytes)
	wantPut(t, s, "before", nil)
	s.write = func(f *os.File, content string) error {
		_, _ = f.WriteString(content[:3])
		return &os.PathError{Op: "write", Path: f.Name(), Err: syscall.ENOSPC}
	}
	wantPut(t, s, "during", share.ErrFull)
	wantPut(t, s, "before", nil)
	wantStored(t, s, "before")
	if files := matching(dir, ""); len(files) != 1 {
		t.Errorf("the failed write left %v", files)
	}
	s.write = writeAndSync
	wantPut(t, s, "during", nil)
	wantStored(t, s, "during")
}

const victimVariable = "FILESTORE_VICTIM_DIR"

func numberedLink(n int) string { return strings.Repeat(fmt.Sprint(n, "."), 50_000) }

// writeUntilKilled acknowledges three links, then stalls halfway through the fourth.
func writeUntilKilled(t *testing.T, dir string) {
	s := open(t, dir, roomy)
	for n := range 3 {
		wantPut(t, s, numberedLink(n), nil)
	}
	s.write = func(f *os.File, content string) error {
		_, _ = f.WriteString(content[:len(content)/2])
		fmt.Println("halfway")
		time.Sleep(time.Minute)
		return nil
	}
	_ = put(s, numberedLink(3))
}

func TestKillDuringAWriteLosesNothing(t *testing.T) {
	if dir := os.Getenv(victimVariable); dir != "" {
		writeUntilKilled(t, dir)
		return
	}
	dir := t.TempDir()
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), victimVariable+"="+dir)
	out, _ := victim.StdoutPipe()
	if err := victim.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	_ = victim.Process.Kill()
	_ = victim.Wait()
	partials := matching(dir, partialSuffix)
	if line != "halfway\n" || len(partials) != 1 {
		t.Fatalf("the writer said %q and left %v", line, partials)
	}

	s := open(t, dir, roomy)
	for n := range 3 {
		wantStored(t, s, numberedLink(n))
	}
	if _, err := s.Get(api.ID(numberedLink(3))); !errors.Is(err, share.ErrNotFound) {
		t.Errorf("the half-written link: %v", err)
	}
	if left := matching(dir, partialSuffix); left != nil {
		t.Errorf("left %v", left)
	}
}
