// Package registrator reads the registrations that a job already has: a KryoRegistrator, a
// registerKryoClasses call, a value of spark.kryo.classesToRegister, or a trace that lacks one.
package registrator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/words"
)

// The limits on what is read.
const (
	MaxText    = 1 << 20
	maxClasses = 10_000
	maxName    = schema.MaxName
)

// Classes is what the names in a source may stand for.
type Classes struct {
	Declared []*schema.Class
	// Knows reports whether there surely is a class of this name, as Class.getName gives it.
	Knows func(name string) bool
}

// Read lists the classes of some texts as Spark registers them: those of SparkConf first, then
// those of registrators. A trace adds its class at the end: of current, if there are only traces.
func Read(texts []string, classes Classes, current []string) (r report.Registrator, err error) {
	var early, late, traced []string
	r.OnlyTraces = true
	for _, text := range texts {
		if len(text) > MaxText {
			return r, fmt.Errorf("the registrations are longer than %d MiB; give only the part that registers", MaxText>>20)
		}
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n", plain.Mark, "", "\u00a0", " ").Replace(text)
		if names := inTrace(text, newScope(classes)); names != nil {
			traced = append(traced, names...)
			continue
		}
		set := inSetting(text)
		given, registered := readCode(text, classes, &r)
		if set == nil && given == nil && registered == nil {
			return r, errNoClass
		}
		early, late, r.OnlyTraces = slices.Concat(early, set, given), append(late, registered...), false
	}
	if r.OnlyTraces {
		early = current
	}
	if r.Register, r.Assumed = distinct(slices.Concat(early, late, traced)), distinct(r.Assumed); len(r.Register) > maxClasses {
		return r, fmt.Errorf("over %s classes are registered, which is the limit", words.Number(maxClasses))
	}
	return r, nil
}

var errNoClass = errors.New("no registered class was found; give a KryoRegistrator, a registerKryoClasses call, a value of " +
	conf.ClassesToRegister + `, or a trace with "Class is not registered"`)

// after returns what follows a mark on a line, unless that is in a comment.
func after(line, mark string) (rest string, found bool) {
	before, rest, found := strings.Cut(line, mark)
	before = strings.TrimSpace(before)
	return rest, found && !slices.ContainsFunc([]string{"#", "*", "/*", "//"}, func(start string) bool { return strings.HasPrefix(before, start) }) &&
		!strings.Contains(before, " // ")
}

// inTrace takes Kryo's spelling, which is Java's for arrays and has no package for String and Object.
func inTrace(text string, s *scope) (names []string) {
	for line := range strings.Lines(text) {
		rest, found := after(line, "Class is not registered:")
		name := leadingNames(strings.TrimSpace(rest), "")
		element := strings.TrimRight(name, "[]")
		if !found || element == "" {
			continue
		}
		dimensions := min(strings.Count(name[len(element):], "["), maxDimensions)
		if descriptors[element] == "" && !s.Knows(element) && !strings.Contains(element, ".") {
			element = cmp.Or(s.known("java.lang."+element, ""), element)
		}
		for range dimensions {
			element = arrayOf(element)
		}
		names = append(names, element)
	}
	return names
}

// inSetting reads a line of spark-submit or of spark-defaults.conf, or their value alone.
func inSetting(text string) (names []string) {
	if value := strings.Trim(text, " \t\n\"'"); leadingNames(value, ", \t\n") == value {
		if names = namesIn(value); !slices.ContainsFunc(names, func(name string) bool { return strings.ContainsAny(name, " \t") }) {
			return names
		}
		names = nil
	}
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		if rest, found := after(line, conf.ClassesToRegister); found && strings.IndexAny(rest, "=: \t") == 0 {
			value := strings.Join(namesIn(strings.TrimLeft(rest, "=: \t\"'")), ",")
			names = namesIn(leadingNames(strings.ReplaceAll(value, `\`, ""), ",")) // The last value counts.
		}
	}
	return names
}

// leadingNames returns the start of a text, as far as it has only class names and these separators.
func leadingNames(text, separators string) string {
	end := 0
	for end < len(text) && (inWord(text[end]) || strings.IndexByte("[];"+separators, text[end]) >= 0) {
		end++
	}
	return text[:end]
}

func namesIn(value string) (names []string) {
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == '\n' }) {
		if part = strings.TrimSpace(part); part != "" {
			names = append(names, part)
		}
	}
	return names
}

// isClassName tells a class with a package from other strings, such as a setting's key.
func isClassName(text string) bool {
	return leadingNames(text, "") == text && strings.Contains(text, ".") && slices.ContainsFunc(strings.Split(text, "."), isCapital)
}

func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
