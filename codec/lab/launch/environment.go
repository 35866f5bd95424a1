package launch

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

const sparkProperties = "Spark Properties"

var otherSections = []string{"Runtime Information", "Resource Profiles", "Hadoop Properties", "System Properties", "Metrics Properties", "Classpath Entries"}

// readEnvironment reads the Environment tab, from its heading on. Its cells have no escapes, and a
// browser may put each on a line of its own. Rows without a heading read as properties do.
func readEnvironment(text string) *document {
	d := &document{text: text, title: "settings"}
	var section string
	var waiting bool // for the last key's value
	var at int
	for line := range strings.Lines(text) {
		row := strings.Trim(line, " \t\n▾▸▼►")
		end := at + len(strings.TrimRight(line, "\n"))
		at += len(line)
		key := leading(row, inKey)
		value := strings.TrimSpace(row[len(key):])
		switch {
		case row == sparkProperties || slices.Contains(otherSections, row):
			d.job.Whole = d.job.Whole || section == sparkProperties && row != section
			section, waiting = row, false
		case section != sparkProperties:
			d.readRuntime(row)
		case isSparkKey(key) && (value == "" || row[len(key)] <= ' '):
			d.entries, waiting = append(d.entries, entry{key: key, value: value, start: at - len(line) + strings.Index(line, key) + len(key), end: end,
				spell: func(value string) string { return "\t" + value }}), value == ""
		case waiting && row != "":
			last := &d.entries[len(d.entries)-1]
			last.value, last.end, waiting = row, end, false
		}
	}
	if d.entries == nil {
		return nil
	}
	for _, e := range d.entries {
		if e.key == "spark.yarn.isPython" && e.value == "true" || e.key == "spark.kubernetes.resource.type" && e.value == "python" {
			d.job.API = api.PySpark.ID
		}
	}
	d.add = func(settings []conf.Setting) []edit {
		var rows strings.Builder
		for _, s := range settings {
			rows.WriteString("\n" + s.Key + "\t" + s.Value)
		}
		end := d.entries[len(d.entries)-1].end
		return []edit{{end, end, rows.String()}}
	}
	return d
}

// readRuntime takes what the other sections tell: the release by its jar, the JVM, and the language by the command.
func (d *document) readRuntime(row string) {
	if _, jar, found := strings.Cut(row, "spark-core_2."); found {
		scala, release, _ := strings.Cut(leading(jar, ".-"), "-")
		if d.job.Spark = clipped(strings.TrimSuffix(release, ".jar")); scala == "13" && strings.HasPrefix(release, "3.") {
			d.note("This Spark 3 is built for Scala 2.13. The figures are for 2.12, whose collections give other bytes.")
		}
	}
	if version, found := strings.CutPrefix(row, "Java Version"); found && strings.HasPrefix(strings.TrimSpace(version), "1.8") {
		d.note("The job runs on Java 8, and the figures are for Java 17. As objects, its strings take two bytes a character; its default collector is Parallel.")
	}
	if strings.Contains(row, "org.apache.spark.deploy.") && (strings.Contains(row+" ", ".py ") || strings.HasSuffix(row, "pyspark-shell")) {
		d.job.API = api.PySpark.ID
	}
}
