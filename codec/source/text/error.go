package text

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ErrSpansLines lies behind the Error of a split that met a record of several lines. File.Records
// can still read such a file.
var ErrSpansLines = errors.New("a record spans lines")

// Error is a fault in the records, or in the options for reading them.
type Error struct {
	// Part is the path of the file at fault, in a folder.
	Part string
	// Line counts from 1, and is 0 where no line is at fault.
	Line int
	// Field is the path to the value at fault, such as items[2].price, if there is one.
	Field string
	// Message gives the cause and the remedy.
	Message string

	cause error
}

// Error returns the part, the line, the field and the message.
func (e *Error) Error() string {
	var where []string
	if e.Part != "" {
		where = append(where, e.Part)
	}
	if e.Line > 0 {
		where = append(where, "line "+strconv.Itoa(e.Line))
	}
	if e.Field != "" {
		where = append(where, "field "+e.Field)
	}
	if where == nil {
		return e.Message
	}
	return strings.Join(where, ", ") + ": " + e.Message
}

func (e *Error) Unwrap() error { return e.cause }

func errorf(format string, args ...any) *Error { return &Error{Message: fmt.Sprintf(format, args...)} }

func (e *Error) at(line int) *Error {
	e.Line = line
	return e
}

// within puts a field's name, or an index in brackets, in front of the error's path.
func (e *Error) within(step string) *Error {
	const longestPath = 120
	switch {
	case strings.HasPrefix(e.Field, "…"):
	case len(e.Field) > longestPath:
		e.Field = "…" + e.Field
	case e.Field == "" || e.Field[0] == '[':
		e.Field = step + e.Field
	default:
		e.Field = step + "." + e.Field
	}
	return e
}

func (e *Error) withinItem(i int) *Error { return e.within("[" + strconv.Itoa(i) + "]") }

// quote shows the start of a user's text in a message, with its control characters escaped.
func quote[T string | []byte](text T) string {
	const longest = 60
	if len(text) > longest {
		return strconv.Quote(strings.ToValidUTF8(string(text[:longest]), "") + "…")
	}
	return strings.ReplaceAll(strconv.Quote(string(text)), `\\`, `\`)
}
