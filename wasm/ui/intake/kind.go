package intake

import (
	"path"
	"slices"
	"strings"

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
	case given == state.Registrator && endings[ending] != state.Records, isRegistrator(start) && endings[ending] == state.Types:
		return state.Registrator
	case endings[ending] != "":
		return endings[ending]
	case isSparkLog(start, ending == ".log" || strings.HasPrefix(name, "stderr")):
		return state.Log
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

func endingOf(name string) string { return path.Ext(plain.Name(name)) }

// isRegistrator leaves to the types a file that also declares records.
func isRegistrator(start string) bool {
	return containsAny(start, []string{"extends KryoRegistrator", "implements KryoRegistrator"}) && !containsAny(start, []string{"case class ", " record "})
}

var (
	logLevels = []string{"INFO", "WARN", "ERROR", "DEBUG"}
	loggers   = []string{
		"MemoryStore", "BlockManager", "CacheManager", "SparkContext", "SparkEnv", "DAGScheduler", "TaskSetManager",
		"ExecutorBackend", "Executor:", "SecurityManager", "org.apache.spark",
	}
)

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// isSparkLog asks most lines to be a log's unless the file is named as one, since records that a
// shell printed may have a few among them.
func isSparkLog(start string, named bool) bool {
	lines, logged, bySpark := 0, 0, false
	for line := range strings.Lines(start) {
		if lines++; containsAny(line, logLevels) {
			logged, bySpark = logged+1, bySpark || containsAny(line, loggers)
		}
	}
	return bySpark && (named || 2*logged > lines)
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
