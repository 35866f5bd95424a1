package launch

import (
	"regexp"
	"strings"
	"sync"

	"github.com/kryoscope/kryoscope/codec/conf"
)

const (
	// secretWords extends spark.redaction.regex.
	secretWords = `(?i:secret|passw|pwd|token|credential|[._-]key|(?:api|access|private)key)`
	redacted    = "REDACTED"
)

var (
	secretKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(secretWords) })
	// secretValue matches what follows such a word in an assignment or an option, and the user in an address.
	secretValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(` + secretWords + `[\w.-]*["']?(?: *[=:] *)|--[\w-]*` + secretWords + `[\w-]* +)(?:(")[^"\n]+|(')[^'\n]+|[^\s"'\\;&,()]+)|(://)[^\s/@]+(@)`)
	})
)

// Redacted returns a text of settings without the values that look like secrets, by their keys or their shape.
func Redacted(text string) string {
	if d, err := read(text); err == nil {
		var edits []edit
		for _, e := range d.entries {
			if e.spell != nil && !conf.IsTaken(e.key) && secretKey().MatchString(e.key) {
				edits = append(edits, edit{e.start, e.end, e.spell(redacted)})
			}
		}
		text = edited(d.text, edits)
	}
	return secretValue().ReplaceAllString(text, "${1}${2}${3}${4}"+redacted+"${5}")
}

// Shareable returns a source file without the strings of the settings that are not taken, since
// a file that declares a record's class may build the session too. Every line keeps its number.
func Shareable(source string) string {
	if !strings.Contains(source, ".config") && !strings.Contains(source, `"spark.`) {
		return source
	}
	d := readSource(source)
	if d == nil {
		return source
	}
	var edits []edit
	done := 0
	for _, e := range d.entries {
		if e.start < done || e.unread == "" && conf.Kept(e.key, e.value).Value == e.value {
			continue
		}
		for _, t := range tokenize(source[e.start:e.end], false) {
			if t.quote != 0 {
				lines := strings.Repeat("\n", strings.Count(source[e.start+t.start:e.start+t.end], "\n"))
				edits = append(edits, edit{e.start + t.start, e.start + t.end, `"` + redacted + `"` + lines})
			}
		}
		done = e.end
	}
	return edited(source, edits)
}
