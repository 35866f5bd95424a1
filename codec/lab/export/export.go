// Package export turns an experiment and its results into text to paste or run: registrators,
// settings, a Spark program that checks a size, tables and a chart.
//
// Names come from the user, or from someone's link. In every notation they stay text.
package export

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Job is how a Spark job caches its records.
type Job struct {
	Schema *schema.Schema
	Spark  conf.Version
	// Dataset marks a job that caches in columns, and DataFrame one whose schema is a table's.
	Dataset, DataFrame bool
	// Level is the storage level, by its name in Scala.
	Level string
	// Register lists Kryo's registrations in ID order, as Class.getName names them.
	Register []string
	// Settings is all that the job sets.
	Settings []conf.Setting
}

// literal quotes text for Java and Scala alike, in ASCII. Both read \u escapes before anything
// else, so a line break or a quotation mark must never be written as one.
func literal(text string) string {
	return `"` + ascii(literalEscapes.Replace(text)) + `"`
}

var literalEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// ascii writes all but printable ASCII as \u escapes, so that no compiler can misread the encoding.
func ascii(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit >= ' ' && unit <= '~' {
			out.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// madeOf reports whether text has only ASCII letters, digits and these other characters.
func madeOf(text, others string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(others, r) })
}
