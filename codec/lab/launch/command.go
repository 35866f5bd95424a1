package launch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

// options has spark-submit's that take a value, each with the key that it sets, if it sets one.
var options = map[string]string{
	"--master": conf.Master, "--deploy-mode": conf.DeployMode, "--executor-memory": conf.ExecutorMemory,
	"--driver-memory": conf.DriverMemory, "--executor-cores": conf.ExecutorCores, "--num-executors": conf.ExecutorInstances,
	"--total-executor-cores": conf.TotalCores, "--driver-java-options": conf.DriverOptions,
	"--name": "spark.app.name", "--driver-cores": "spark.driver.cores", "--queue": "spark.yarn.queue", "--remote": "spark.remote",
	"--jars": "spark.jars", "--files": "spark.files", "--archives": "spark.archives", "--py-files": "spark.submit.pyFiles",
	"--packages": "spark.jars.packages", "--exclude-packages": "spark.jars.excludes", "--repositories": "spark.jars.repositories",
	"--driver-class-path": "spark.driver.extraClassPath", "--driver-library-path": "spark.driver.extraLibraryPath",
	"--principal": "spark.kerberos.principal", "--keytab": "spark.kerberos.keytab",
	"--conf": "", "-c": "", "--class": "", "--proxy-user": "", "--properties-file": "", "--extra-properties-file": "",
	"--driver-default-class-path": "", "--kill": "", "--status": "",
}

var switches = []string{"--verbose", "-v", "--supervise", "--load-spark-defaults", "--version", "--help", "-h"}

// An option of its own beats --conf, wherever it stands.
const ownOption = 1

// launcher returns the name of the script of Spark's that a word runs, or "".
func launcher(w word) string {
	name := strings.TrimSuffix(strings.TrimLeft(w.value[strings.LastIndexAny(w.value, `/\`)+1:], "!"), ".cmd")
	name = strings.NewReplacer("spark2", "spark", "spark3", "spark").Replace(name)
	if slices.Contains([]string{"spark-submit", "spark-shell", "spark-sql", "pyspark", "sparkR"}, name) {
		return name
	}
	return ""
}

// launchIn returns a command's words from Spark's script on. Options alone get a script of no length.
func launchIn(text string, words []word) []word {
	for i, w := range words {
		if !strings.Contains(w.value, "spark") {
			continue
		}
		w.value = strings.Trim(text[w.start:w.end], `"'`) // A Windows path keeps its backslashes.
		var next word
		if i+1 < len(words) {
			next = words[i+1]
		}
		if name := launcher(w); name != "" && (isOption(next) || strings.HasPrefix(next.value, "-") && (i == 0 || name != "pyspark") ||
			next.variable != "" || isApplication(next) || len(words) == 1) {
			return slices.Concat([]word{{value: name, start: w.start, end: w.end}}, words[i+1:])
		}
	}
	if len(words) > 0 && (isOption(words[0]) || strings.HasSuffix(strings.ToUpper(words[0].variable), "SUBMIT")) {
		if words[0].variable != "" {
			words = words[1:]
		}
		return slices.Concat([]word{{value: "spark-submit"}}, words)
	}
	return nil
}

func isOption(w word) bool {
	name, _, _ := strings.Cut(w.value, "=")
	_, found := options[name]
	return found || slices.Contains(switches, name)
}

func isApplication(w word) bool {
	return slices.ContainsFunc([]string{".jar", ".py", ".R"}, func(end string) bool { return strings.HasSuffix(w.value, end) })
}

// command reads one that starts Spark.
type command struct {
	*document
	script word
	// last is the last of Spark's own options, after which new ones go.
	last word
}

func readCommand(text string) *document {
	lexer := shellLexer{text: straightened(text)}
	var c *command
	for lexer.at < len(lexer.text) {
		words := launchIn(lexer.text, lexer.command())
		switch {
		case len(words) == 0:
		case c == nil:
			c = &command{document: &document{text: lexer.text, title: words[0].value + " line"}, script: words[0], last: words[0]}
			c.doubtful = len(words) == 1 && strings.Contains(strings.TrimSpace(text), "\n")
			c.add, c.err = c.addOptions, c.read(words[1:])
		default:
			c.note("The text starts Spark more than once. Only the first command is read.")
		}
	}
	if c == nil {
		return nil
	}
	return c.document
}

// read takes options up to the application, whose own arguments follow. A shell has none, and takes options anywhere.
func (c *command) read(words []word) error {
	submits := c.script.value == "spark-submit"
	if c.script.value == "pyspark" {
		c.job.API = api.PySpark.ID
	}
	if len(words) > 0 && words[len(words)-1].unclosed {
		return fmt.Errorf("line %d: a quote is never closed", c.lineOf(words[len(words)-1]))
	}
	lastApplication := -1
	for i, w := range words {
		if isApplication(w) {
			lastApplication = i
		}
	}
	for i := 0; i < len(words); i++ {
		w := words[i]
		name, _, joined := strings.Cut(w.value, "=")
		_, takesValue := options[name]
		switch {
		case takesValue && joined:
			c.option(name, name+"=", w)
		case takesValue && (i+1 == len(words) || isOption(words[i+1])):
			return fmt.Errorf("line %d: %s has no value", c.lineOf(w), name)
		case takesValue:
			i++
			c.option(name, "", words[i])
		case slices.Contains(switches, name):
		case strings.HasPrefix(name, "-") && submits:
			return fmt.Errorf("line %d: %s is no option of spark-submit; the application's own go after its jar or script", c.lineOf(w), clipped(leading(name, "-")))
		case w.variable != "" && !isApplication(w) && (i < lastApplication || !submits || namesOptions(w.variable)):
			c.note("%s may hold more settings, which are not known.", w.variable)
		case submits:
			c.application(w, words[i+1:])
			return nil
		default:
			continue
		}
		c.last = words[i]
	}
	// A shell's driver is never in a pod, which decides its overhead.
	if !submits && slices.ContainsFunc(c.entries, func(e entry) bool { return e.key == conf.Master && strings.HasPrefix(e.value, "k8s://") }) {
		c.entries = append(c.entries, entry{key: conf.DeployMode, value: "client", rank: -1})
	}
	return nil
}

func namesOptions(variable string) bool {
	return slices.ContainsFunc([]string{"OPT", "CONF", "ARG", "FLAG", "PARAM", "@"}, func(part string) bool { return strings.Contains(strings.ToUpper(variable), part) })
}

func (c *command) lineOf(w word) int { return 1 + strings.Count(c.text[:w.start], "\n") }

// option takes the value that follows a prefix in a word.
func (c *command) option(name, prefix string, w word) {
	e := entry{key: options[name], value: w.value[len(prefix):], unread: w.variable, rank: ownOption, start: w.start, end: w.end}
	var key string
	switch name {
	case "--conf", "-c":
		var paired bool
		e.key, e.value, paired = strings.Cut(e.value, "=")
		if w.variable != "" && w.from <= len(prefix)+len(e.key) {
			c.note("A setting's key is in %s, and so is not known.", w.variable)
			return
		}
		if e.key, e.rank = strings.TrimSpace(e.key), 0; !paired || !isKey(e.key) {
			c.note("A --conf that is not KEY=VALUE is left out.")
			return
		}
		key = e.key + "="
	case "--properties-file", "--extra-properties-file":
		c.note("The file of %s is not read. Give its text too, before this line.", name)
	}
	if e.spell = func(value string) string { return prefix + ShellWord(key+value) }; e.key != "" {
		c.entries = append(c.entries, e)
	}
}

func (c *command) application(w word, arguments []word) {
	if strings.HasSuffix(w.value, ".py") {
		c.job.API = api.PySpark.ID
	}
	for _, argument := range arguments {
		if name, _, _ := strings.Cut(argument.value, "="); name == "--conf" || conf.IsTaken(options[name]) {
			c.note("%s stands after the application, which gets it as an argument of its own. Spark does not see it.", name)
		}
	}
}

// addOptions writes each on a line of its own, if the command has several.
func (c *command) addOptions(settings []conf.Setting) []edit {
	gap := " "
	if start, end := lineAround(c.text, c.last.end); start > c.script.start || strings.HasSuffix(c.text[start:end], `\`) {
		mark := `\`
		if before := strings.TrimRight(c.text[:start], " \t\n"); strings.HasSuffix(before, "^") || strings.HasSuffix(before, "`") {
			mark = before[len(before)-1:]
		}
		gap = " " + mark + "\n" + indentOf(c.text[start:end])
	}
	var added strings.Builder
	for _, s := range settings {
		option := "--conf " + ShellWord(s.Key+"="+s.Value)
		for _, name := range []string{"--executor-memory", "--driver-memory", "--executor-cores", "--num-executors"} {
			if options[name] == s.Key {
				option = name + " " + ShellWord(s.Value)
			}
		}
		added.WriteString(gap + option)
	}
	return []edit{{c.last.end, c.last.end, added.String()}}
}
