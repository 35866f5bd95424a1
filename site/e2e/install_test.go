//go:build unix

package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

// cloneSources commits the present sources to a new repository, and clones that by its URL.
func cloneSources(t *testing.T) (clone string) {
	origin, clone := t.TempDir(), filepath.Join(t.TempDir(), "my clone")
	git := func(args ...string) {
		runIn(t, origin, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, "git", args...)
	}
	git("init", "--quiet")
	git("--work-tree", browsertest.Root(t), "add", "--all")
	git("-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "--quiet", "--message", "Sources")
	git("tag", "v9.9.9")
	git("clone", "--quiet", "file://"+origin, clone)
	return clone
}

func unpackRelease(t *testing.T, clone string) (program string) {
	runIn(t, clone, nil, "./build.sh", "release", runtime.GOOS+"/"+runtime.GOARCH)
	name, dir := "kryoscope-v9.9.9-"+runtime.GOOS+"-"+runtime.GOARCH, t.TempDir()
	archive := filepath.Join(clone, "dist", "release", name+".tar.gz")
	data, _ := os.ReadFile(archive)
	sums, _ := os.ReadFile(filepath.Join(clone, "dist", "release", "SHA256SUMS"))
	if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(data), name); string(sums) != want {
		t.Errorf("SHA256SUMS reads %q, want %q", sums, want)
	}
	runIn(t, dir, nil, "tar", "-xzf", archive)
	return filepath.Join(dir, name, "kryoscope")
}

func makeShortLink(t *testing.T, address string) (link string, sizes map[string]int64) {
	t.Helper()
	p, sizes := fiveRecords(t, address)
	p.Click("#share")
	p.WaitText("#link", "#v1.")
	p.ClickText("Upload for a short link")
	link = p.WaitText("#short-link", address+"#short-")
	p.Screenshots("short-link", 1440, 380)
	return link, sizes
}

// The installed binary makes a short link and is killed; the archive's binary then opens that link.
func TestInstalledBinariesServeThePageAndKeepShortLinks(t *testing.T) {
	t.Parallel()        // Brotli keeps one core busy for long.
	browsertest.Site(t) // Ties the test's cache to the sources.
	clone, bin, data := cloneSources(t), t.TempDir(), filepath.Join(t.TempDir(), "links")
	runIn(t, clone, []string{"GOBIN=" + bin, "PATH=" + bin + ":" + os.Getenv("PATH")}, "./build.sh", "install")
	installed, unpacked := filepath.Join(bin, "kryoscope"), unpackRelease(t, clone)
	if changed := runIn(t, clone, nil, "git", "status", "--porcelain"); changed != "" {
		t.Errorf("building changed the clone:\n%s", changed)
	}
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	for _, program := range []string{installed, unpacked} {
		if got := runIn(t, bin, nil, program, "--version"); got != "kryoscope v9.9.9" {
			t.Errorf("%s is %q", program, got)
		}
	}

	address, stop := startServer(t, installed, "serve", "--addr", "127.0.0.1:0", "--data", data)
	link, want := makeShortLink(t, address)
	_ = stop(syscall.SIGKILL)

	host := strings.TrimSuffix(strings.TrimPrefix(address, "http://"), "/")
	_, stop = startServer(t, unpacked, "serve", "--addr", host, "--data", data)
	wantSizesInFreshProfile(t, link, want)
	if block := runIn(t, bin, nil, installed, "compare", "--no-timing", "--json", "--link", link); !strings.Contains(block, fmt.Sprint(`"bytes": `, want["kryo"])) {
		t.Errorf("the command line gives other sizes than %v:\n%s", want, block)
	}
	if err := stop(syscall.SIGTERM); err != nil {
		t.Errorf("the server did not shut down cleanly: %v", err)
	}
}
