package text

import (
	"bytes"
	"slices"
)

// What a shell or a notebook shows around the records.
var (
	prompts   = []string{"scala>", ">>>", "jshell>", "In ["}
	logLevels = []string{" WARN ", " INFO ", " ERROR "}
	// handles are the types whose values print as a schema or a plan.
	handles = []string{"DataFrame", "Dataset[", "RDD["}
)

const (
	stageBar = "[Stage "
	// longestLabel is how much of a line tells what it is.
	longestLabel = 4096
)

func hasAnyPrefix(p []byte, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return hasPrefix(p, prefix) })
}

func containsAny(p []byte, marks []string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(p, []byte(mark)) })
}

func isPrompt(line []byte) bool { return hasAnyPrefix(line, prompts) }

// isChatter reports whether a line is a command, a comment, or Spark's log or progress bar.
func isChatter(line []byte) bool {
	start := line[:min(len(line), longestName)]
	return isPrompt(line) || isComment(start) || hasPrefix(line, stageBar) && bytes.HasSuffix(trimEnd(line), []byte("]")) ||
		countDigits(line) >= 2 && containsAny(start[:min(len(start), len("2024-01-31 10:00:00,000 ERROR "))], logLevels)
}

// labelLength returns the length of what a shell puts before a value: val res0: Array[User] =,
// Out[3]: or $1 ==>. It also reports whether the value could be data.
func labelLength(line []byte) (n int, isData bool) {
	line = line[:min(len(line), longestLabel)]
	rest := bytes.TrimPrefix(line, []byte("val "))
	name := rest[:nameLength(rest)]
	mark := ""
	switch rest = rest[len(name):]; {
	case len(name) == 0:
	case string(name) == "Out" && hasPrefix(rest, "["):
		mark = "]:"
	case hasPrefix(rest, " ==> "):
		mark = " ==>"
	case hasPrefix(rest, ": "):
		mark = " ="
	}
	typ, value, found := bytes.Cut(rest, []byte(mark))
	if mark == "" || !found || len(value) > 0 && value[0] != ' ' {
		return 0, true
	}
	return len(line) - len(value) + skipBlanks(value, 0), !containsAny(typ, handles)
}

// mayStartAt reports whether the lines above the i-th could be left out: they are a shell's, or
// end in a title that is set apart.
func mayStartAt(lines []sampleRow, i int) bool {
	if i == 0 || afterPrompt(lines[:i]) {
		return true
	}
	above := lines[i-1]
	return i < maxTitles && (above.beforeGap || bytes.HasSuffix(above.cells[0], []byte(":"))) ||
		!slices.ContainsFunc(lines[:i], func(row sampleRow) bool { return !isChatter(row.cells[0]) })
}

func afterPrompt(above []sampleRow) bool {
	return slices.ContainsFunc(above, func(row sampleRow) bool { return isPrompt(row.cells[0]) })
}
