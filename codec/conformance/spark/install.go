// Package spark runs real Spark for the conformance tests. It installs each release once,
// compiles Scala and Java sources against it, and asks a program about records.
//
// All that it keeps is under kryoscope/spark in the user's cache folder, and is safe to delete.
package spark

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// Releases has the release that stands for each line.
var Releases = map[conf.Version]string{
	conf.Spark41: "4.1.2", conf.Spark40: "4.0.1", conf.Spark35: "3.5.5", conf.Spark34: "3.4.1", conf.Spark33: "3.3.2", conf.Spark32: "3.2.3",
}

// javaRelease is the JDK whose classes are modelled.
const javaRelease = "17"

// Spark is an installed release. Its methods end the test if they fail.
type Spark struct {
	Version conf.Version

	t    testing.TB
	home string
	jars string
	jdk  string // the folder of java and javac
}

// Install returns a release of Spark, after installing it and a JDK where they are missing.
func Install(t testing.TB, version conf.Version) *Spark {
	t.Helper()
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(cache, "kryoscope", "spark")
	s := &Spark{Version: version, t: t, home: filepath.Join(root, Releases[version])}
	s.jars = s.folderOf("spark-core_*.jar", s.conda(filepath.Join(s.home, "pyspark"), "--no-deps", "pyspark="+Releases[version]))
	if s.jdk = jdkOnPath(); s.jdk == "" {
		s.jdk = s.folderOf("javac", s.conda(filepath.Join(root, "jdk"+javaRelease), "openjdk="+javaRelease))
	}
	return s
}

func jdkOnPath() string {
	javac, err := exec.LookPath("javac")
	if err != nil {
		return ""
	}
	// The java beside a link to javac may be of another JDK.
	if javac, err = filepath.EvalSymlinks(javac); err != nil {
		return ""
	}
	version, err := exec.Command(javac, "-version").Output()
	if err != nil || !strings.HasPrefix(string(version), "javac "+javaRelease) {
		return ""
	}
	return filepath.Dir(javac)
}

// conda installs packages from conda-forge in dir, and returns dir.
func (s *Spark) conda(dir string, args ...string) string {
	return s.once(dir, func(work string) {
		wanted := args[len(args)-1]
		if _, err := exec.LookPath("micromamba"); err != nil {
			s.t.Fatalf("installing %s needs micromamba, which is not on PATH. Install it as "+
				"https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html says, and run this again.", wanted)
		}
		s.t.Logf("installing %s in %s", wanted, dir)
		create := []string{"create", "--yes", "--quiet", "--prefix", work, "--override-channels", "--channel", "conda-forge"}
		s.run(exec.CommandContext(s.t.Context(), "micromamba", append(create, args...)...))
	})
}

// once has fill make a folder, unless dir exists, and returns dir. The folder appears whole or
// not at all, so tests may run side by side, and be interrupted.
func (s *Spark) once(dir string, fill func(work string)) string {
	if exists(dir) {
		return dir
	}
	s.check(os.MkdirAll(filepath.Dir(dir), 0o755))
	scratch, err := os.MkdirTemp(filepath.Dir(dir), "unfinished-")
	s.check(err)
	defer os.RemoveAll(scratch)
	work := filepath.Join(scratch, "work")
	fill(work)
	if err := os.Rename(work, dir); !exists(dir) {
		s.check(err)
	}
	return dir
}

// folderOf returns the first folder under root that holds a file of this pattern.
func (s *Spark) folderOf(pattern, root string) string {
	const deepest = 6
	for depth := range deepest {
		if found, _ := filepath.Glob(filepath.Join(root, strings.Repeat("*/", depth), pattern)); len(found) > 0 {
			return filepath.Dir(found[0])
		}
	}
	s.t.Fatalf("%s has no %s; delete the folder to install it again", root, pattern)
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *Spark) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// digest names things by their content.
func (s *Spark) digest(content ...any) string {
	hash := sha256.New()
	s.check(json.NewEncoder(hash).Encode(content))
	return fmt.Sprintf("%.12x", hash.Sum(nil))
}
