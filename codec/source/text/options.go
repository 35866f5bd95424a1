package text

import (
	"slices"
	"strconv"
	"strings"
)

// Options says how text becomes records. An empty field is detected from the text.
type Options struct {
	// Format is "delimited", "json", "show" (the table of df.show(), psql or pandas), "printed" (what
	// take or println prints) or "lines" (one value a line).
	Format string
	// Separator is the text between cells, or "spaces" for runs of spaces. A name such as "tab"
	// stands for its character.
	Separator string
	// Header and Quotes are "yes" or "no".
	Header string
	Quotes string
	// SkipLines is the number of title lines above the table, in digits.
	SkipLines string
	// Decimal is the decimal mark: "." or ",".
	Decimal string
	// DateOrder is "dmy" or "mdy", for dates such as 01/02/2024.
	DateOrder string
	// Encoding is the character encoding. Empty means UTF-8, and a byte order mark overrules it.
	Encoding string
	// NullMarker reads \N in a String field as null.
	NullMarker bool
	// EmptyCells says what an empty cell is in a String field: "text", the default, or "null".
	EmptyCells string
}

// The values of Options.EmptyCells.
const (
	EmptyIsText = "text"
	EmptyIsNull = "null"
)

const (
	formatDelimited = "delimited"
	formatJSON      = "json"
	formatShow      = "show"
	formatPrinted   = "printed"
	formatLines     = "lines"

	spaces     = "spaces"
	yes, no    = "yes", "no"
	dayFirst   = "dmy"
	monthFirst = "mdy"

	maxSeparator = 16
)

var separatorsByName = map[string]string{
	"tab": "\t", `\t`: "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " ",
	"ctrl-a": "\x01", "^a": "\x01", `\001`: "\x01", `\x01`: "\x01", `\u0001`: "\x01",
}

// checked returns o with its separator spelled out, or an error that names a bad option.
func (o Options) checked() (Options, error) {
	for _, option := range []struct {
		name, value string
		allowed     []string
	}{
		{"format", o.Format, []string{formatDelimited, formatJSON, formatShow, formatPrinted, formatLines}},
		{"header", o.Header, []string{yes, no}},
		{"quotes", o.Quotes, []string{yes, no}},
		{"decimal mark", o.Decimal, []string{".", ","}},
		{"empty cells", o.EmptyCells, []string{EmptyIsText, EmptyIsNull}},
		{"date order", o.DateOrder, []string{dayFirst, monthFirst}},
	} {
		if option.value != "" && !slices.Contains(option.allowed, option.value) {
			return o, errorf(`the %s option cannot be %s; use "%s"`, option.name, quote(option.value), strings.Join(option.allowed, `" or "`))
		}
	}
	if _, err := strconv.ParseUint(o.SkipLines, 10, 31); o.SkipLines != "" && err != nil {
		return o, errorf("the number of lines to skip cannot be %s; use a whole number, such as 2", quote(o.SkipLines))
	}
	if named, ok := separatorsByName[strings.ToLower(o.Separator)]; ok {
		o.Separator = named
	}
	if len(o.Separator) > maxSeparator || strings.ContainsAny(o.Separator, "\r\n\"") {
		return o, errorf("the separator cannot be %s; use up to %d bytes, with no quote or line break", quote(o.Separator), maxSeparator)
	}
	return o, nil
}

func yesOrNo(b bool) string {
	if b {
		return yes
	}
	return no
}
