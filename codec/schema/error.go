package schema

import (
	"fmt"
	"strings"
)

// Error is a fault in a declaration, or a declaration that is not modelled.
type Error struct {
	// Line counts from 1. It is 0 for a fault in the root, or in the source as a whole.
	Line    int
	Message string
	// Field is the ID of a field without which the fault would not matter, or "".
	Field string
	// Others has the further things that are not modelled, so that a user learns all at once.
	Others []*Error

	classless bool // nothing is declared that could be a root
}

// shownCauses is the most causes that a message spells out.
const shownCauses = 20

// Error has a line for each cause. One that several fields lead to is told once.
func (e *Error) Error() string {
	lines := []string{e.placed()}
	told := map[string]bool{lines[0]: true}
	for _, other := range e.Others {
		if line := other.placed(); !told[line] {
			told[line], lines = true, append(lines, line)
		}
	}
	if len(lines) > shownCauses {
		lines = append(lines[:shownCauses], fmt.Sprintf("and %d more", len(lines)-shownCauses))
	}
	return strings.Join(lines, "\n")
}

func (e *Error) placed() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// fault keeps the first of several errors, so that a parser checks only where it loops.
type fault struct{ err *Error }

func (f *fault) fail(line int, format string, args ...any) {
	if f.err == nil {
		f.err = errorAt(line, format, args...)
	}
}

// clip shortens the user's text for a message.
func clip(text string) string {
	const most = 80
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}
