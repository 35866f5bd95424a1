package json

import (
	"bytes"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
)

func (d decoder) union(n *neutral.Node) record.Value {
	i := d.variant(n)
	if i < 0 {
		return record.Null
	}
	return d.Batch.AddVariant(i, d.value(n.Choice.Variants[i]))
}

// variant looks ahead for what tells a value's variant, and consumes nothing.
func (d decoder) variant(n *neutral.Node) int {
	switch d.Peek() {
	case '"':
		text, _ := d.stringAt(d.Rest())
		return d.Choose(n, neutral.String, text)
	case '[':
		return d.Choose(n, neutral.List, nil)
	case 't', 'f':
		return d.Choose(n, neutral.Bool, nil)
	case '{':
		key, rest := d.stringAt(d.Rest()[1:])
		if string(key) != neutral.TagKey {
			return d.Choose(n, neutral.Object, key)
		}
		tag, _ := d.stringAt(rest)
		return d.Tagged(n, tag)
	}
	return d.Choose(n, numberForm(d.Rest()[:wordSize(d.Rest())]), nil)
}

// stringAt returns the string that follows any white space or colon, and what follows that.
func (d decoder) stringAt(ahead []byte) (text, rest []byte) {
	if ahead = bytes.TrimLeft(ahead, " \t\r\n:"); len(ahead) == 0 || ahead[0] != '"' {
		return nil, nil
	}
	text, size := consumeChars(ahead[1:], &d.Scratch)
	if size < 0 {
		return nil, nil
	}
	return text, ahead[size+2:]
}

// numberForm returns the form that Jackson gives a number.
func numberForm(text []byte) neutral.Form {
	if bytes.ContainsAny(text, ".eE") {
		return neutral.Double
	}
	switch n, err := strconv.ParseInt(string(text), 10, 64); {
	case err != nil:
		return neutral.BigInt
	case n == int64(int32(n)):
		return neutral.Int
	default:
		return neutral.Long
	}
}
