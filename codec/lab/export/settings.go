package export

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
)

const nothingToSet = "Nothing to set: this job runs on the defaults.\n"

// SparkConf writes settings as an expression that is both Java and Scala.
func SparkConf(settings []conf.Setting) string {
	if len(settings) == 0 {
		return "// " + nothingToSet + "new SparkConf()\n"
	}
	return "new SparkConf()" + setCalls(settings, "  ") + "\n"
}

// PythonConf is SparkConf for PySpark, where a line break ends an expression outside brackets.
func PythonConf(settings []conf.Setting) string {
	if len(settings) == 0 {
		return "# " + nothingToSet + "SparkConf()\n"
	}
	var calls strings.Builder
	for _, s := range settings {
		fmt.Fprintf(&calls, "\n  .set(%+q, %+q)", s.Key, s.Value)
	}
	return "(SparkConf()" + calls.String() + ")\n"
}

func setCalls(settings []conf.Setting, indent string) string {
	var out strings.Builder
	for _, s := range settings {
		fmt.Fprintf(&out, "\n%s.set(%s, %s)", indent, literal(s.Key), literal(s.Value))
	}
	return out.String()
}

// Flags writes settings as arguments of spark-submit, for a POSIX shell.
func Flags(settings []conf.Setting) string {
	if len(settings) == 0 {
		return "# " + nothingToSet
	}
	flags := make([]string, len(settings))
	for i, s := range settings {
		flags[i] = "--conf " + launch.ShellWord(s.Key+"="+s.Value)
	}
	return strings.Join(flags, " \\\n") + "\n"
}

// Defaults writes settings as lines of spark-defaults.conf, which is a Java properties file.
func Defaults(settings []conf.Setting) string {
	if len(settings) == 0 {
		return "# " + nothingToSet
	}
	width := 0
	for _, s := range settings {
		width = max(width, len(s.Key))
	}
	var out strings.Builder
	for _, s := range settings {
		fmt.Fprintf(&out, "%-*s  %s\n", width, s.Key, ascii(strings.ReplaceAll(s.Value, `\`, `\\`)))
	}
	return out.String()
}
