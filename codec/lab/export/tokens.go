package export

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/kryoscope/kryoscope/codec/record"
)

// A program holds its records as text, since a JVM method has room for only a few hundred written
// as code. The text is tokens, each before a comma; line breaks mean nothing. Its characters are
// so few that none can end a string in Java or Scala.
type tokens struct{ strings.Builder }

// add appends a token. A space becomes +, and any UTF-16 unit but the plainest becomes %XXXX.
func (t *tokens) add(token string) {
	for rest := []byte(token); len(rest) > 0; {
		r, size := record.DecodeRune(rest)
		rest = rest[size:]
		switch high, low := utf16.EncodeRune(r); {
		case r == ' ':
			t.WriteByte('+')
		case isAlphanumeric(r) || strings.ContainsRune(".:-_$[;@", r):
			t.WriteRune(r)
		case r > 0xffff:
			fmt.Fprintf(t, "%%%04x%%%04x", high, low)
		default:
			fmt.Fprintf(t, "%%%04x", r)
		}
	}
	t.WriteByte(',')
}

func (t *tokens) addCount(kind string, n int) { t.add(kind + ":" + strconv.Itoa(n)) }

// literals returns the text as arguments: multi-line strings, each short enough for a class file.
func (t *tokens) literals() string {
	const mostBytes = 60_000
	var chunks []string
	for rest := t.String(); len(rest) > 0; {
		size := min(len(rest), mostBytes)
		if lineEnd := strings.LastIndexByte(rest[:size], '\n'); lineEnd >= 0 {
			size = lineEnd + 1
		}
		chunks, rest = append(chunks, "\"\"\"\n"+rest[:size]+`"""`), rest[size:]
	}
	return strings.Join(chunks, ", ")
}
