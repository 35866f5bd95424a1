package launch

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// readProperties reads spark-defaults.conf as java.util.Properties does. Like Spark, it passes over
// keys that are not Spark's.
func readProperties(text string) *document {
	d := &document{text: text, title: "spark-defaults.conf"}
	separator, others := " ", 0
	for at := 0; at < len(text); {
		start := len(text) - len(strings.TrimLeft(text[at:], " \t\f\n"))
		line := logicalLine(text[start:])
		at = start + len(line)
		key := leading(line, inKey)
		rest := strings.TrimLeft(line[len(key):], " \t\f")
		if strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, ":") {
			rest = strings.TrimLeft(rest[1:], " \t\f")
		}
		if !isSparkKey(key) || len(key)+len(rest) == len(line) && rest != "" {
			if line != "" && line[0] != '#' && line[0] != '!' {
				others++
			}
			continue
		}
		gap := cmp.Or(line[len(key):len(line)-len(rest)], " ")
		separator = cmp.Or(strings.Trim(gap, " \t\f"), " ")
		value := unquoted(strings.TrimSpace(unescaped(rest)))
		d.entries = append(d.entries, entry{key: key, value: value, unread: variableIn(value), start: start + len(key), end: at,
			spell: func(value string) string { return gap + escaped(value) }})
	}
	d.doubtful = others > len(d.entries)
	d.add = func(settings []conf.Setting) []edit {
		var lines strings.Builder
		last := d.entries[len(d.entries)-1]
		for _, s := range settings {
			// A last line that asks for a next one gets an empty one.
			if lines.Len() == 0 && strings.HasSuffix(text[:last.end], `\`) {
				lines.WriteString("\n")
			}
			lines.WriteString("\n" + s.Key + strings.Replace(separator, ":", ": ", 1) + escaped(s.Value))
		}
		return []edit{{last.end, last.end, lines.String()}}
	}
	if d.entries == nil {
		return nil
	}
	return d
}

// logicalLine returns the first line, with those that an odd number of backslashes joins to it. A comment has none.
func logicalLine(text string) string {
	comment := strings.HasPrefix(text, "#") || strings.HasPrefix(text, "!")
	for i := 0; i < len(text); i++ {
		if text[i] == '\n' {
			return text[:i]
		}
		if text[i] == '\\' && !comment {
			i++
		}
	}
	return text
}

// unescaped reads the escapes that properties, Java, Scala and Python have in common.
func unescaped(text string) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, `\`)
		if out.WriteString(before); rest == "" {
			return out.String()
		}
		text = rest[1:]
		unit, err := strconv.ParseUint(text[:min(len(text), 4)], 16, 16)
		switch i := strings.IndexByte("tnrf", rest[0]); {
		case i >= 0:
			out.WriteByte("\t\n\r\f"[i])
		case rest[0] == '\n':
			text = strings.TrimLeft(text, " \t\f")
		case rest[0] == 'u' && err == nil && len(text) >= 4:
			out.WriteRune(rune(unit))
			text = text[4:]
		default:
			out.WriteByte(rest[0])
		}
	}
}

// escaped writes a value in ASCII, for properties and for a string in any of the three languages.
func escaped(value string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(value)) {
		switch i := strings.IndexRune("\\\n\r", rune(unit)); {
		case i >= 0:
			out.WriteString(`\` + `\nr`[i:i+1])
		case unit < ' ' || unit > '~':
			fmt.Fprintf(&out, `\u%04x`, unit)
		default:
			out.WriteByte(byte(unit))
		}
	}
	return out.String()
}

// unquoted takes off the quotes that YAML puts around a value.
func unquoted(value string) string {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		return value[1:last]
	}
	return value
}
