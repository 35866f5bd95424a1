package launch

import (
	"regexp"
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
