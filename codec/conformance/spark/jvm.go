package spark

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Source is a file of Scala or Java, as its Name's extension says.
type Source struct{ Name, Text string }

// opened lists the packages that spark-submit opens. SizeEstimator sees into no others.
var opened = strings.Fields(`java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util
	java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch sun.nio.cs sun.security.action
	sun.util.calendar`)

// QuickStart is the JVM's flags for a run of under a few minutes that is not timed.
var QuickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx4g"}

// Java returns the command for a JVM in UTC, with Spark's jars and these folders of classes. The
// arguments are the JVM's own flags, a main class, and its arguments. Any SparkContext in it
// stays on loopback, without its UI.
func (s *Spark) Java(classes []string, args ...string) *exec.Cmd {
	flags := []string{
		"-cp", s.classPath(classes), "-Xss16m", "-Duser.timezone=UTC", "-Dfile.encoding=UTF-8",
		"-Dspark.ui.enabled=false", "-Dspark.driver.host=127.0.0.1", "-Dspark.driver.bindAddress=127.0.0.1",
	}
	for _, name := range opened {
		flags = append(flags, "--add-opens=java.base/"+name+"=ALL-UNNAMED")
	}
	cmd := exec.CommandContext(s.t.Context(), filepath.Join(s.jdk, "java"), append(flags, args...)...)
	cmd.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost")
	cmd.Dir = s.t.TempDir() // Spark SQL makes folders where it runs
	return cmd
}

// Run runs the command of Java, and returns its standard output.
func (s *Spark) Run(classes []string, args ...string) []byte {
	s.t.Helper()
	return s.run(s.Java(classes, args...))
}

// mostShown is how much of a failed command's output is shown.
const mostShown = 8000

func (s *Spark) run(cmd *exec.Cmd) []byte {
	s.t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		said := slices.Concat(stdout, stderr.Bytes())
		s.t.Fatalf("%s: %v\n%s", filepath.Base(cmd.Path), err, said[max(len(said)-mostShown, 0):])
	}
	return stdout
}

func (s *Spark) classPath(classes []string) string {
	return strings.Join(append(slices.Clone(classes), filepath.Join(s.jars, "*")), string(filepath.ListSeparator))
}

// Compile compiles sources against Spark and some folders of classes, and returns the folder of
// the result, which is kept for the next call. Scala may use the Java among them, but not the
// other way round.
func (s *Spark) Compile(classes []string, sources ...Source) string {
	s.t.Helper()
	return s.once(filepath.Join(s.home, "classes", s.digest(classes, sources)), func(out string) {
		s.check(os.Mkdir(out, 0o755))
		files := s.write(sources)
		if java := files[".java"]; len(java) > 0 {
			flags := []string{"-J" + QuickStart[0], "-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", s.classPath(classes), "-d", out}
			s.run(exec.CommandContext(s.t.Context(), filepath.Join(s.jdk, "javac"), append(flags, java...)...))
		}
		if scala := files[".scala"]; len(scala) > 0 {
			scalac := []string{"scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-d", out}
			s.Run(append(slices.Clone(classes), out), slices.Concat(QuickStart, scalac, scala)...)
		}
	})
}

// write gives each source a folder, since their names may repeat, and lists them by extension.
func (s *Spark) write(sources []Source) map[string][]string {
	dir, files := s.t.TempDir(), map[string][]string{}
	for i, source := range sources {
		path := filepath.Join(dir, strconv.Itoa(i), source.Name)
		s.check(os.MkdirAll(filepath.Dir(path), 0o755))
		s.check(os.WriteFile(path, []byte(source.Text), 0o644))
		files[filepath.Ext(path)] = append(files[filepath.Ext(path)], path)
	}
	return files
}
