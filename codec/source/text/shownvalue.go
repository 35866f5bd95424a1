package text

import (
	"bytes"
	"encoding/hex"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// shownValue builds a value from Spark's notation: [1, 2], {a, 1}, {key -> value} and [0A FF].
func (b *builder) shownValue(t *schema.Type, p []byte) (record.Value, *Error) {
	parts, ok := splitShown(p)
	var o *order
	if t.Kind == schema.Object {
		o = b.layoutOf(t.Class).taking(len(parts))
	}
	switch {
	case ok && o != nil:
		return b.fillInOrder(t, o, func(i int, f *schema.Field) (record.Value, *Error) { return b.memberCell(f, parts[i]) })
	case !ok || t.Kind == schema.Object || t.Kind == schema.Tuple && len(parts) != members(t):
		return 0, errorf("%s is not %s as df.show() prints it, which is unclear where text holds commas or brackets; write the records as JSON", quote(p), aType(t))
	case t.IsBinary() && len(parts) == 1:
		data, err := hex.AppendDecode(nil, bytes.ReplaceAll(parts[0], []byte(" "), nil))
		if err != nil {
			return 0, wrongShape(t, p)
		}
		return b.binary(data), nil
	case t.Kind.IsMap():
		pairs := parts
		parts = nil
		for _, pair := range pairs {
			key, value, found := bytes.Cut(pair, []byte(" ->"))
			if !found {
				return 0, wrongShape(t, p)
			}
			parts = append(parts, key, bytes.TrimPrefix(value, []byte(" ")))
		}
	}
	return b.fromCells(t, parts)
}

// splitShown cuts what is between the outer brackets at each ", " that is inside no others.
func splitShown(p []byte) (parts [][]byte, ok bool) {
	if len(p) < 2 || p[0] != '[' && p[0] != '{' || p[len(p)-1] != ']' && p[len(p)-1] != '}' {
		return nil, false
	}
	if p = p[1 : len(p)-1]; len(p) == 0 {
		return nil, true
	}
	start, depth := 0, 0
	for i := 0; i < len(p) && depth < MaxPrintedDepth; i++ {
		switch c := p[i]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case depth == 0 && hasPrefix(p[i:], ", "):
			parts, start = append(parts, p[start:i]), i+len(", ")
		}
	}
	return append(parts, p[start:]), depth == 0
}
