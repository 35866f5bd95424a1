package schema

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// fileMark starts the comment that starts each file's part of a text.
const fileMark = "// File: "

// part is the stretch of a text that one file gave. It has its own package, imports and language.
type part struct {
	extent
	line     int
	language Language
}

// markedPath returns the path in a comment that is a mark, or "".
func markedPath(comment string) string {
	path, ok := strings.CutPrefix(comment, fileMark)
	if path = strings.TrimSpace(path); !ok || languageOf(path) == "" {
		return ""
	}
	return path
}

// languageOf goes by a file's name, and returns "" if that does not tell.
func languageOf(path string) Language {
	switch strings.ToLower(path[max(strings.LastIndexByte(path, '.'), 0):]) {
	case ".scala", ".sc":
		return Scala
	case ".java":
		return Java
	default:
		return ""
	}
}

// splitFiles cuts a text at the marks that have a line to themselves outside all brackets. The
// first part is what stands before them. It returns nil if the text can have no mark.
func splitFiles(text string) []part {
	lead, _, found := strings.Cut(text, fileMark)
	if !found {
		return nil
	}
	parts := []part{{extent: extent{0, len(text)}, line: 1, language: Java}}
	if detect(lead) != Java {
		parts[0].language = Scala
	}
	l := newLexer(text, parts[0].language)
	for depth := 0; l.rest != "" && l.err == nil; {
		l.marks = l.marks[:0]
		l.skipBlank()
		for _, mark := range l.marks {
			before := strings.TrimPrefix(text[:mark.start-len(indentation(text, mark.start))], plain.Mark)
			if depth > 0 || before != "" && !strings.HasSuffix(before, "\n") {
				continue
			}
			last, path := &parts[len(parts)-1], markedPath(text[mark.start:mark.end])
			last.end = mark.start
			parts = append(parts, part{
				extent: extent{mark.start, len(text)}, language: languageOf(path),
				line: last.line + strings.Count(text[last.start:last.end], "\n"),
			})
			l.scala = languageOf(path) == Scala
		}
		if t := l.next(); t.is("(", "[", "{") {
			depth++
		} else if t.is(")", "]", "}") {
			depth--
		}
	}
	return parts
}
