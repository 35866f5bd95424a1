package schema

import (
	"errors"
	"strings"
)

// File is one source file. Its path is relative to the folder that was given, with slashes.
type File struct{ Path, Text string }

// Gathered is what a root needs of some files.
type Gathered struct {
	// Types is one text that ParseWith reads.
	Types string
	Root  string
	// Roots has the other likely roots, the best first.
	Roots []string
	// Unclear says that the guess of the root is a toss-up, so that the user should be asked.
	Unclear bool
}

// Gather returns just the declarations that the root reaches in these files. What is not
// modelled is no error here: ParseWith reports it, given the result. The error is an *Error.
func Gather(files []File, c Choices) (Gathered, error) {
	var texts []string
	for _, f := range files {
		texts = append(texts, f.Text)
	}
	g := Gathered{Types: strings.Join(texts, "\n"), Root: c.Root}
	s, err := ParseWith(g.Types, c)
	var refusal *Error
	switch {
	case errors.As(err, &refusal) && refusal.Field != "":
	case err != nil:
		return Gathered{}, err
	case g.Root == "" && len(s.Roots) > 0:
		g.Root, g.Roots = s.Roots[0], s.Roots[1:]
	}
	return g, nil
}

// IsSource reports whether a file in a project's folder may declare classes. The path is relative
// to that folder.
func IsSource(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if part == "target" || len(part) > 2 && part[0] == '.' {
			return false
		}
	}
	return strings.HasSuffix(path, ".scala") || strings.HasSuffix(path, ".java") || strings.HasSuffix(path, ".sc")
}
