package runlog

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// prefix is a source's name as kubectl, Docker Compose, grep or stern put it before each line.
var prefix = regexp.MustCompile(`^(?:\[(pod/[^\] ]+)\] |([\w.-]+) +\| |([\w./-]*(?:\.log|\.txt|\.json|stderr|stdout)[\w.-]*):|([a-z0-9.-]+-(?:driver|exec-\d+)) [a-z][\w-]* )`)

func cutOrigin(text string) (origin, rest string) {
	// Most lines start with a date, and need no closer look.
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsFunc(word, unicode.IsLetter) || word[0] == '{' {
		return "", text
	}
	names := prefix.FindStringSubmatch(text)
	if names == nil || slices.Contains(logLevels, names[2]) {
		return "", text
	}
	return cmp.Or(names[1:]...), text[len(names[0]):]
}

// headings follows what "yarn logs" and "tail" put above the lines of each source.
type headings struct{ origin, container string }

func (h *headings) take(text []byte) {
	switch {
	case bytes.HasPrefix(text, []byte("Container: container_")):
		h.container = wordOf(string(text[len("Container: "):]))
		h.origin = h.container
	case bytes.HasPrefix(text, []byte("LogType:")):
		h.origin = h.container
	case bytes.HasPrefix(text, []byte("End of LogType:")):
		h.origin = ""
	case bytes.HasPrefix(text, []byte("==> ")) && bytes.HasSuffix(text, []byte(" <==")):
		h.origin = strings.TrimSuffix(string(text[len("==> "):]), " <==")
	}
}

// executorIn returns the ID in the name of an executor's pod, such as job-5f2a-exec-3.
func executorIn(origin string) string {
	_, rest, _ := strings.Cut(origin, "-exec-")
	return digitsOf(rest)
}

// attemptIn returns the part of a YARN container's name that all of an application's attempt share.
func attemptIn(origin string) string {
	if !strings.HasPrefix(origin, "container_") {
		return ""
	}
	return origin[:strings.LastIndex(origin, "_")]
}
