package launch

import "strings"

// token is a name or a number, a string, or a mark, in Scala, Java or Python.
type token struct {
	// text has no quotes and no escapes in a string.
	text       string
	start, end int
	// quote is a string's, and 0 for any other token.
	quote byte
	// variable names what a string interpolates.
	variable string
	// partner is the index of the bracket that closes or opens this one, or 0.
	partner int
	// until is the index of the token that ends an expression that starts here.
	until int
}

func (t token) is(text string) bool { return t.quote == 0 && t.text == text }

func (t token) isName() bool { return t.quote == 0 && leading(t.text, "_") != "" }

// tokenize leaves out the comments. It takes any text, since a paste may start or end anywhere.
func tokenize(text string, python bool) []token {
	tokens := []token{{}}
	var open []int
	for at := 0; at < len(text); {
		rest := text[at:]
		t := token{text: leading(rest, "_$"), start: at}
		switch c := rest[0]; {
		case c <= ' ':
			at++
			continue
		case c == '#', !python && strings.HasPrefix(rest, "//"):
			at += through(rest, "\n")
			continue
		case !python && strings.HasPrefix(rest, "/*"):
			at += 2 + through(rest[2:], "*/")
			continue
		case c == '"' || c == '\'' || len(t.text) <= 3 && strings.Trim(t.text, "sfrawub") == "" && strings.IndexByte(`"'`, byteAt(rest, len(t.text))) >= 0:
			t = stringAt(text, at, t.text)
		case '0' <= c && c <= '9':
			t.text = leading(rest, "_.")
		case strings.HasPrefix(rest, "->"):
			t.text = "->"
		case t.text == "":
			t.text = rest[:1]
		}
		if t.quote == 0 {
			t.end = at + len(t.text)
		}
		if t.is("(") || t.is("[") || t.is("{") {
			open = append(open, len(tokens))
		} else if last := len(open) - 1; last >= 0 && (t.is(")") || t.is("]") || t.is("}")) {
			t.partner, tokens[open[last]].partner, open = open[last], len(tokens), open[:last]
		}
		tokens, at = append(tokens, t), t.end
	}
	markEnds(tokens)
	return tokens
}

func markEnds(tokens []token) {
	for i := len(tokens) - 1; i >= 0; i-- {
		switch t, next := &tokens[i], max(i, tokens[i].partner)+1; {
		case t.is(","), t.is(";"), 0 < t.partner && t.partner < i:
			t.until = i
		case next == len(tokens):
			t.until = next
		default:
			t.until = tokens[next].until
		}
	}
}

// through returns the length of a text up to an end, with that end.
func through(text, end string) int {
	before, _, _ := strings.Cut(text, end)
	return min(len(before)+len(end), len(text))
}

// stringAt reads a string with a prefix such as s, f or r. One with single quotes ends with its line at the latest.
func stringAt(text string, start int, prefix string) token {
	from := start + len(prefix)
	t, quote := token{start: start, quote: text[from]}, text[from:from+1]
	if strings.HasPrefix(text[from:], strings.Repeat(quote, 3)) {
		quote = text[from : from+3]
	}
	from += len(quote)
	end := from
	for end < len(text) && !strings.HasPrefix(text[end:], quote) && (text[end] != '\n' || len(quote) > 1) {
		if text[end] == '\\' && end+1 < len(text) {
			end++
		}
		end++
	}
	t.text, t.end = text[from:end], min(end+len(quote), len(text))
	marks := "${"
	if !strings.Contains(prefix, "r") {
		t.text = unescaped(t.text)
	} else if prefix == "r" {
		return t
	}
	if i := strings.IndexAny(t.text, marks); i >= 0 && strings.Trim(prefix, "ub") != "" {
		t.variable = clipped(leading(strings.TrimLeft(t.text[i:], marks), "_."))
	} else if strings.Contains(t.text, "{{") || strings.Contains(t.text, "${") {
		t.variable = variableIn(t.text)
	}
	return t
}
