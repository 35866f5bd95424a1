package intake

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

var endings = map[string]state.Input{
	".scala": state.Types, ".sc": state.Types, ".java": state.Types, ".ddl": state.Types,
	".ser": state.Bytes, ".bin": state.Bytes,
	".csv": state.Records, ".tsv": state.Records,
}

const javaStream = "\xac\xed\x00\x05"

// kindOf tells from a file's name and the start of its text where it belongs. Where they do not
// say, it belongs where it was given.
func kindOf(name, start string, given state.Input) state.Input {
	const enough = 64 << 10
	start = strings.TrimLeft(start[:min(len(start), enough)], " \r\n")
	ending := endingOf(name)
	switch {
	case strings.HasPrefix(start, javaStream):
		return state.Bytes
	case given == state.Registrator && setsMoreThanKryo(start) && Jobs.IsSettings(start):
		return state.Settings // That box is not saved, and takes the classes too.
	case given == state.Registrator && endings[ending] != state.Records, isRegistrator(start) && endings[ending] == state.Types:
		return state.Registrator
	case endings[ending] == "" && (isEventLog(start) || isSparkLog(start, isLogName(name))):
		return state.Log
	case (given == state.Settings || !declaresRecords(start)) && Jobs.IsSettings(start):
		return state.Settings
	case endings[ending] != "":
		return endings[ending]
	case ending == ".jsonl" || ending == ".ndjson":
		return state.Records
	case isRegistrator(start), strings.Contains(start, "Exception: Class is not registered: "):
		return state.Registrator
	case isSource(start):
		return state.Types
	default:
		return given
	}
}

// kindOfPasted moves only a log and settings, and those only where no one could mean them otherwise.
func kindOfPasted(text string, given state.Input) state.Input {
	const shortest = len("spark.master local")
	if len(text) < shortest {
		return given
	}
	switch kind := kindOf("", text, given); {
	case kind == state.Settings, kind == state.Log && (given == "" || isEventLog(text)):
		return kind
	case kind == state.Log && strings.Contains(text, " rdd_") && !containsAny(text, printedByShell):
		return kind
	default:
		return given
	}
}

// printedByShell has the marks of records among a shell's log lines.
var printedByShell = []string{"+--", "Array(", "Row(", "scala> ", ">>> "}

func endingOf(name string) string { return path.Ext(plain.Name(name)) }

// declaresRecords tells a source that has classes beside that of its main method.
func declaresRecords(source string) bool {
	classes, last := 0, ""
	for word := range strings.FieldsSeq(source) {
		// A class of Python's ends in a colon.
		if (last == "class" || last == "record") && unicode.IsUpper(rune(word[0])) && !strings.HasSuffix(word, ":") {
			classes++
		}
		last = word
	}
	return strings.Contains(source, "case class ") || classes > strings.Count(source, "void main(")
}

func setsMoreThanKryo(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r == '"' || r == '\'' }), func(word string) bool {
		return strings.HasPrefix(word, "spark.") && !strings.HasPrefix(word, "spark.kryo") && !strings.HasPrefix(word, conf.Serializer)
	})
}

// isRegistrator leaves to the types a file that also declares records.
func isRegistrator(start string) bool {
	return containsAny(start, []string{"extends KryoRegistrator", "implements KryoRegistrator"}) && !containsAny(start, []string{"case class ", " record "})
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

var (
	declarations = []string{"case class ", "final case class ", "public class ", "public final class ", "public record "}
	preambles    = []string{"package ", "import ", "//", "/*", "@"}
)

func isSource(start string) bool {
	starts := func(line string, words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(strings.TrimSpace(line), word) })
	}
	first, rest, _ := strings.Cut(start, "\n")
	if strings.TrimSpace(first) == "root" {
		return starts(rest, []string{"|-- "}) // printSchema()
	}
	return starts(first, declarations) ||
		starts(first, preambles) && slices.ContainsFunc(strings.Split(rest, "\n"), func(line string) bool { return starts(line, declarations) })
}
