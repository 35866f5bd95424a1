package schema

import (
	"strconv"
	"strings"
)

// scalaDefault takes the tokens from the = on.
func scalaDefault(ts tokens) string {
	if ts.next().is("=-") {
		return "-" + defaultText(ts)
	}
	if ts.at(0).is("_") {
		return ""
	}
	return defaultText(ts)
}

// defaultText spells a literal as records would, without what only source code has.
func defaultText(value tokens) string {
	text := clip(value[:min(len(value), 10)].String())
	if n, ok := parseLong(value); ok {
		return strconv.FormatInt(n, 10)
	}
	if char, err := strconv.Unquote(text); err == nil {
		return char
	}
	if value.accept("-"); value.at(0).kind == literal {
		return strings.TrimRight(strings.ReplaceAll(text, "_", ""), "fFdD")
	}
	return text
}
