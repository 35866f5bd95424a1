package launch

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

var (
	invisible = strings.NewReplacer("\r\n", "\n", "\r", "\n", plain.Mark, "", "\u200b", "", "\u00a0", " ", "\u202f", " ")
	colour    = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
)

// Plain returns a text without what an editor, a browser or a terminal adds unseen.
func Plain(text string) string {
	if plain.IsUTF16(text) {
		text = plain.FromUTF16(text)
	}
	return colour.ReplaceAllString(invisible.Replace(text), "")
}

func isAlphanumeric(c byte) bool { return 'a' <= c|' ' && c|' ' <= 'z' || '0' <= c && c <= '9' }

// leading returns the start of a text, as far as it has only letters, digits and these others.
func leading(text, others string) string {
	end := 0
	for end < len(text) && (isAlphanumeric(text[end]) || strings.IndexByte(others, text[end]) >= 0) {
		end++
	}
	return text[:end]
}

const inKey = "._-/"

func isKey(text string) bool {
	return len(text) <= maxKey && strings.Contains(text, ".") && leading(text, inKey) == text
}

func isSparkKey(text string) bool { return strings.HasPrefix(text, "spark.") && isKey(text) }

// variableIn names the first variable of a shell or a template in a text, without any default value, or returns "".
func variableIn(text string) string {
	for i := range len(text) {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "$("), rest[0] == '`':
			return "$(…)"
		case strings.HasPrefix(rest, "{{"):
			return "{{ " + clipped(leading(strings.TrimLeft(rest[2:], " "), "_.")) + " }}"
		case strings.HasPrefix(rest, "${"):
			return "$" + clipped(leading(strings.TrimPrefix(rest[2:], "env:"), "_.@"))
		case rest[0] == '$' && (i == 0 || !isAlphanumeric(text[i-1])) && leading(rest[1:], "_@") != "":
			return "$" + clipped(leading(rest[1:], "_@"))
		case rest[0] == '%' || rest[0] == '<':
			if name := leading(rest[1:], "_-"); name != "" && strings.IndexAny(rest[1+len(name):min(len(rest), 2+len(name))], "%>") == 0 {
				return clipped(rest[:len(name)+2])
			}
		}
	}
	return ""
}

func clipped(name string) string { return name[:min(len(name), 60)] }

// lineAround returns where the line of a position starts and ends, without its line break.
func lineAround(text string, at int) (start, end int) {
	rest, _, _ := strings.Cut(text[at:], "\n")
	return strings.LastIndexByte(text[:at], '\n') + 1, at + len(rest)
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// straightened undoes what a word processor does to quotes and to the dashes of a flag. Those
// within straight quotes, and an apostrophe within a word, are the user's own.
func straightened(text string) string {
	var out strings.Builder
	var open string
	var curled, escaped bool
	for i := 0; i < len(text); {
		r, width := utf8.DecodeRuneInString(text[i:])
		own, before, after := text[i:i+width], byteAt(text, i-1), byteAt(text, i+width)
		straight := own
		switch {
		case r == '“', r == '”', r == '„':
			straight = `"`
		case (r == '‘' || r == '’') && (!isAlphanumeric(before) || !isAlphanumeric(after)):
			straight = "'"
		}
		switch {
		case r == '\n':
			open = ""
		case escaped:
		case open == "" && (straight == `"` || straight == "'"):
			open, curled, own = straight, straight != own, straight
		case straight == open && (curled || own == open):
			open, own = "", straight
		case open == "" && (r == '–' || r == '—') && before <= ' ' && after == '-':
			own = "-"
		case open == "" && (r == '–' || r == '—') && before <= ' ' && isAlphanumeric(after):
			own = "--"
		}
		out.WriteString(own)
		i, escaped = i+width, r == '\\' && !escaped
	}
	return out.String()
}

// byteAt returns 0 outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}
