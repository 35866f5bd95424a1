package spark

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
)

var scalaVersions = map[conf.Version]string{conf.Spark41: "2.13", conf.Spark35: "2.12"}

// RunLogged runs a program that starts a local cluster, and returns the folder in which it ran.
// That has the driver's log as driver.log, and the executors' as work/APPLICATION/ID/stderr.
// The main method gets "answer.json". In the flags, $DIR is the folder, where the files are put
// first. The folder is kept by the content of them all.
func (s *Spark) RunLogged(p Program, files ...Source) string {
	s.t.Helper()
	return s.once(filepath.Join(s.home, "answers", s.digest(p, files)), func(dir string) {
		s.check(os.Mkdir(dir, 0o755))
		// Workers take the folder for Spark's home, which they know by these two.
		s.check(os.Symlink(s.jars, filepath.Join(dir, "jars")))
		for _, f := range append(files, Source{Name: "RELEASE"}) {
			s.check(os.WriteFile(filepath.Join(dir, f.Name), []byte(strings.ReplaceAll(f.Text, "$DIR", dir)), 0o644))
		}
		classes := s.Compile(nil, Source{"Program.scala", p.Source})
		args := slices.Concat(QuickStart, p.Flags, []string{"-Dspark.executor.extraClassPath=" + classes, p.Main, "answer.json"})
		for i, arg := range args {
			args[i] = strings.ReplaceAll(arg, "$DIR", dir)
		}
		log, err := os.Create(filepath.Join(dir, "driver.log"))
		s.check(err)
		defer log.Close()
		cmd := s.Java([]string{classes}, args...)
		cmd.Dir, cmd.Stderr = dir, log
		cmd.Env = append(cmd.Env, "SPARK_HOME="+dir, "SPARK_SCALA_VERSION="+scalaVersions[s.Version], "JAVA_HOME="+filepath.Dir(s.jdk), "TZ=UTC")
		if err := cmd.Run(); err != nil {
			said, _ := os.ReadFile(log.Name())
			s.t.Fatalf("%s: %v\n%s", p.Main, err, said[max(len(said)-mostShown, 0):])
		}
	})
}
