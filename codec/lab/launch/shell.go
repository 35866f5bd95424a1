package launch

import "strings"

// word is an argument of a command, without its quotes.
type word struct {
	value      string
	start, end int
	// variable names the first part of it that a shell or a template would replace, at value[from:].
	variable string
	from     int
	// unclosed says that the text ends within its quotes.
	unclosed bool
}

// shellLexer cuts a script into commands. It takes lines as they come out of a terminal or a wiki
// too: with prompts, with their breaks or their backslashes lost, and with Windows' marks for those.
type shellLexer struct {
	text string
	at   int
}

func (l *shellLexer) rest() string { return l.text[l.at:] }

func (l *shellLexer) skip(these string) { l.at = len(l.text) - len(strings.TrimLeft(l.rest(), these)) }

// skipLine goes to the line's break, and returns what it passed.
func (l *shellLexer) skipLine() string {
	line, _, _ := strings.Cut(l.rest(), "\n")
	l.at += len(line)
	return line
}

// command returns the words of the next command, which may be none.
func (l *shellLexer) command() (words []word) {
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c == '\n':
			for l.skip(" \t\n"); byteAt(l.text, l.at) == '#'; l.skip(" \t\n") {
				l.skipLine()
			}
			if !strings.HasPrefix(l.rest(), "--") {
				return words
			}
		case strings.HasPrefix(l.rest(), "```"): // Markdown's fence
			l.skipLine()
		case l.continues():
			if strings.HasPrefix(l.rest(), "> ") {
				l.at++
			}
		case c <= ' ', c == '\\' && byteAt(l.text, l.at+1) == ' ':
			l.skip(" \t")
			if byteAt(l.text, l.at) == c {
				l.at++
			}
		case c == '#':
			if strings.HasSuffix(strings.TrimSpace(l.skipLine()), `\`) && words != nil {
				l.skip("\n")
			}
		case strings.IndexByte(";|&()", c) >= 0:
			l.at++
			return words
		case c == '>', c == '<' && l.expansion() == 0:
			l.skip("<>& \t")
			l.word()
		default:
			if w := l.word(); len(w.value) != 1 || byteAt(l.text, l.at) != '>' {
				words = append(words, w)
			}
		}
	}
	return words
}

// continues passes a mark that continues the line, with the line's break.
func (l *shellLexer) continues() bool {
	if strings.IndexByte("\\^`", l.text[l.at]) < 0 {
		return false
	}
	after := strings.TrimLeft(l.text[l.at+1:], " \t")
	if after != "" && after[0] != '\n' {
		return false
	}
	l.at = min(len(l.text)-len(after)+1, len(l.text))
	return true
}

func (l *shellLexer) word() word {
	w := word{start: l.at}
	var value strings.Builder
	var quote byte
	for l.at < len(l.text) {
		c, next := l.text[l.at], byteAt(l.text, l.at+1)
		if length := l.expansion(); length > 0 && (quote != '\'' || c == '{') {
			if w.variable == "" {
				w.variable, w.from = variableIn(l.rest()[:length]), value.Len()
			}
			value.WriteString(l.rest()[:length])
			l.at += length
			continue
		}
		if quote == 0 && (c <= ' ' || strings.IndexByte(";|&<>)", c) >= 0 || c == '\\' && l.endsWord()) {
			break
		}
		switch l.at++; {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && c == '$' && next == '\'':
		case c == '\\' && next == '\n' && quote != '\'':
			l.at++
		case c == '\\' && next != 0 && (quote == 0 || quote == '"' && strings.IndexByte("\"\\$`", next) >= 0):
			value.WriteByte(next)
			l.at++
		default:
			value.WriteByte(c)
		}
	}
	w.value, w.end, w.unclosed = value.String(), l.at, quote != 0
	return w
}

// endsWord reports whether a backslash continues the line, and no more of the word follows it.
func (l *shellLexer) endsWord() bool {
	ahead := *l
	return ahead.continues() && (byteAt(l.text, ahead.at) <= ' ' || strings.HasPrefix(ahead.rest(), "--"))
}

// expansion returns the length of the variable, command or placeholder that starts here, or 0.
func (l *shellLexer) expansion() int {
	const longest = 500
	rest := l.rest()[:min(len(l.rest()), longest)]
	switch name := rest[1:]; {
	case strings.HasPrefix(rest, "$("), strings.HasPrefix(rest, "${"), strings.HasPrefix(rest, "{{"):
		depth := 0
		for i := range len(rest) {
			switch rest[i] {
			case '(', '{':
				depth++
			case ')', '}':
				if depth--; depth == 0 {
					return i + 1
				}
			}
		}
		return len(rest)
	case rest[0] == '`':
		if end := strings.IndexAny(name, "`\n"); end >= 0 && name[end] == '`' {
			return end + 2
		}
	case rest[0] == '$' && leading(name, "_@*") != "":
		return 1 + len(leading(name, "_@*"))
	case rest[0] == '%' || rest[0] == '<':
		if end := 1 + len(leading(name, "_-")); end > 1 && byteAt(rest, end) == "%>"[strings.IndexByte("%<", rest[0])] {
			return end + 1
		}
	}
	return 0
}

// ShellWord quotes a text for a POSIX shell, where it needs that.
func ShellWord(text string) string {
	if text != "" && leading(text, "._,=-+:/") == text {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
