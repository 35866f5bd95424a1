// Package launch reads the settings that a job is started with, makes them an experiment's, and
// writes changes back into the user's own text. That text is parsed, and never run.
//
// A value that is not taken may be a secret. It leaves this package only within Rewrite's result.
package launch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// The limits on what is read.
const (
	MaxText     = 1 << 20
	maxSettings = 5000
	maxKey      = 200
)

// document is a text with the place of each setting in it.
type document struct {
	text string
	// title names its form, to follow "your".
	title   string
	entries []entry
	// add returns the edits that give the text these settings, which it lacks.
	add func([]conf.Setting) []edit
	// job has what the text tells beside its settings.
	job report.RealJob
	// doubtful marks a text that is mostly something else.
	doubtful bool
	err      error
}

// entry is one setting in a text.
type entry struct {
	key, value string
	// unread names the variable or the expression that stands for the value.
	unread string
	// rank decides between entries of one key: the last of the highest counts.
	rank int
	// spell writes another value, to replace text[start:end]. It is nil where the value is implied.
	start, end int
	spell      func(value string) string
}

// edit replaces a part of a text.
type edit struct {
	start, end int
	with       string
}

var errNoSettings = errors.New("no Spark setting was found; give a spark-submit line, spark-defaults.conf, " +
	"calls of SparkConf or SparkSession.builder, or the text of the Environment tab")

// read tries the forms in an order in which none takes a later one's text for its own.
func read(text string) (*document, error) {
	if len(text) > MaxText {
		return nil, fmt.Errorf("the settings are longer than %d MiB; give only the part that configures Spark", MaxText>>20)
	}
	text = Plain(text)
	if strings.HasPrefix(strings.TrimSpace(text), `{"Event"`) {
		return nil, errors.New("this is an event log, and no text of settings")
	}
	for _, form := range []func(string) *document{readEnvironment, readCode, readCommand, readProperties} {
		if d := form(text); d != nil {
			if len(d.entries) > maxSettings {
				d.err = fmt.Errorf("there are over %d settings, which is the limit", maxSettings)
			}
			return d, d.err
		}
	}
	return nil, errNoSettings
}

// Looks reports whether a text is settings, and not records, types or a log. Parse may still find a fault in it.
func Looks(text string) bool {
	if !strings.Contains(text, "park") && !strings.Contains(text, "--") && !plain.IsUTF16(text) {
		return false // as for most records, at no cost
	}
	d, _ := read(text)
	return d != nil && !d.doubtful
}

// Parse reads a line of spark-submit, spark-shell or pyspark, spark-defaults.conf, calls of
// SparkConf or of a session's builder in Scala, Java or Python, or the Environment tab's text.
func Parse(text string) (report.RealJob, error) {
	d, err := read(text)
	if err != nil {
		return report.RealJob{}, err
	}
	return d.realJob(), nil
}

func (d *document) realJob() report.RealJob {
	job := d.job
	for _, e := range d.counting() {
		if e.unread != "" && (conf.IsTaken(e.key) || e.key == conf.Master) {
			job.Unread = append(job.Unread, conf.Setting{Key: e.key, Value: e.unread})
		} else {
			job.Settings = append(job.Settings, conf.Kept(e.key, e.value))
		}
	}
	return job
}

// counting returns the entry that counts for each key, in the order that the keys first appear.
func (d *document) counting() (entries []entry) {
	places := map[string]int{}
	for _, e := range d.entries {
		if i, seen := places[e.key]; !seen {
			places[e.key], entries = len(entries), append(entries, e)
		} else if e.rank >= entries[i].rank {
			entries[i] = e
		}
	}
	return entries
}

func (d *document) note(format string, args ...any) {
	const most = 20
	if len(d.job.Notes) < most {
		if note := fmt.Sprintf(format, args...); !slices.Contains(d.job.Notes, note) {
			d.job.Notes = append(d.job.Notes, note)
		}
	}
}
