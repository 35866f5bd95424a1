package json

import (
	"bytes"
	"encoding/base64"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
)

type encoder struct{ *neutral.Writer }

func (e encoder) put(c byte) { e.Out = append(e.Out, c) }

// end closes an object or array, in place of the comma after its last value if it has one.
func (e encoder) end(c byte) {
	if last := len(e.Out) - 1; e.Out[last] == ',' {
		e.Out = e.Out[:last]
	}
	e.put(c)
}

func (e encoder) line(root *neutral.Node, v record.Value) {
	e.value(root, v)
	e.put('\n')
}

func (e encoder) element(n *neutral.Node, v record.Value) {
	e.value(n, v)
	e.put(',')
}

func (e encoder) value(n *neutral.Node, v record.Value) {
	v, present := n.Open(e.Batch, v)
	if !present {
		e.Out = append(e.Out, "null"...)
		return
	}
	switch n.Form {
	case neutral.Int, neutral.Long:
		e.Out = strconv.AppendInt(e.Out, v.Int(), 10)
	case neutral.Bool, neutral.BigInt, neutral.Decimal:
		e.Out = append(e.Out, e.Text(n, v)...)
	case neutral.Float, neutral.Double:
		e.float(e.Text(n, v))
	case neutral.Bytes:
		e.Out = append(base64.StdEncoding.AppendEncode(append(e.Out, '"'), e.Bytes(v)), '"')
	case neutral.Object:
		e.object(n, e.Batch.Items(v))
	case neutral.Union:
		e.union(n, v)
	case neutral.Tuple, neutral.List:
		e.array(n, e.Batch.Items(v))
	case neutral.Map:
		e.entries(n, e.Batch.Items(v))
	default:
		e.Out = appendString(e.Out, e.Text(n, v))
	}
}

// float quotes NaN and the infinities, which JSON has no number for, as Jackson does.
func (e encoder) float(text []byte) {
	if text[len(text)-1] > '9' {
		e.Out = appendString(e.Out, text)
	} else {
		e.Out = append(e.Out, text...)
	}
}

// union gives a whole Double a fraction, without which it would come back as an Integer.
func (e encoder) union(n *neutral.Node, v record.Value) {
	start := len(e.Out)
	_, variant, v := e.Variant(n, v)
	if e.value(variant, v); variant.Form == neutral.Double && !bytes.ContainsAny(e.Out[start:], `.e"`) {
		e.Out = append(e.Out, ".0"...)
	}
}

func (e encoder) object(n *neutral.Node, items []record.Value) {
	e.put('{')
	if n.Tag != "" {
		e.Out = append(appendString(append(e.Out, `"`+neutral.TagKey+`":`...), []byte(n.Tag)), ',')
	}
	s := n.Struct
	for i := range s.Members {
		m := &s.Members[i]
		if m.IsUnforced(items) {
			continue
		}
		e.Out = append(appendString(e.Out, []byte(m.Name)), ':')
		e.element(m.Node, items[m.Item])
	}
	e.end('}')
}

func (e encoder) array(n *neutral.Node, items []record.Value) {
	e.put('[')
	for i, item := range items {
		e.element(n.Item(i), item)
	}
	e.end(']')
}

func (e encoder) entries(n *neutral.Node, items []record.Value) {
	if !keysAreNames(n) {
		e.put('[')
		for i := 0; i < len(items); i += 2 {
			e.array(n, items[i:i+2])
			e.put(',')
		}
		e.end(']')
		return
	}
	e.put('{')
	for i := 0; i < len(items); i += 2 {
		key, present := n.Key.Open(e.Batch, items[i])
		if !present {
			e.FailNull(n.Key)
			return
		}
		e.Out = append(appendString(e.Out, e.Text(n.Key, key)), ':')
		e.element(n.Elem, items[i+1])
	}
	e.end('}')
}
