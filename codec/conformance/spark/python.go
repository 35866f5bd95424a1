package spark

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
)

// AskPython has spark-submit run a script, with a file of the questions in JSON and the name of
// the file to answer in. Answers are kept by the content of both.
func AskPython[Answer any](s *Spark, script string, questions any) (answers []Answer) {
	s.t.Helper()
	dir := s.once(filepath.Join(s.home, "answers", s.digest(script, questions)), func(work string) {
		s.check(os.Mkdir(work, 0o755))
		asked, err := json.Marshal(questions)
		s.check(err)
		files := s.write([]Source{{"script.py", script}, {"questions.json", string(asked)}})
		cmd := s.Java(nil, slices.Concat(QuickStart, []string{"org.apache.spark.deploy.SparkSubmit"}, files[".py"], files[".json"], []string{filepath.Join(work, "answers.json")})...)
		cmd.Env = append(cmd.Env, "SPARK_HOME="+filepath.Dir(s.jars), "PYSPARK_PYTHON="+s.python(), "PYTHONDONTWRITEBYTECODE=1", "TZ=UTC")
		s.run(cmd)
	})
	text, err := os.ReadFile(filepath.Join(dir, "answers.json"))
	s.check(err)
	s.check(json.Unmarshal(text, &answers))
	return answers
}

// python installs a release that both versions of PySpark run on.
func (s *Spark) python() string {
	return filepath.Join(s.conda(filepath.Join(filepath.Dir(s.home), "python3.11"), "python=3.11"), "bin", "python3")
}
