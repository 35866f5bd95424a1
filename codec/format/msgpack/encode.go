package msgpack

import (
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
)

type encoder struct{ *neutral.Writer }

func (e encoder) value(n *neutral.Node, v record.Value) {
	v, present := n.Open(e.Batch, v)
	if !present {
		e.Out = append(e.Out, codeNil)
		return
	}
	switch n.Form {
	case neutral.Bool:
		e.Out = append(e.Out, codeFalse+byte(v))
	case neutral.Int, neutral.Long:
		e.Out = appendInt(e.Out, v.Int())
	case neutral.Float:
		e.Out = binary.BigEndian.AppendUint32(append(e.Out, codeFloat32), uint32(v))
	case neutral.Double:
		e.Out = binary.BigEndian.AppendUint64(append(e.Out, codeFloat64), uint64(v))
	case neutral.Instant:
		e.Out = appendTimestamp(e.Out, e.Batch.Item(v, 0).Int(), e.Batch.Item(v, 1).Int())
	case neutral.Bytes:
		e.sized(binFamily, e.Bytes(v))
	case neutral.Object:
		e.object(n, e.Batch.Items(v))
	case neutral.Union:
		_, variant, v := e.Variant(n, v)
		e.value(variant, v)
	case neutral.Tuple, neutral.List:
		e.Out = arrayFamily.appendHeader(e.Out, v.Len())
		e.items(n, v)
	case neutral.Map:
		e.Out = mapFamily.appendHeader(e.Out, v.Len()/2)
		e.items(n, v)
	default:
		e.sized(strFamily, e.UTF8(n, v))
	}
}

func (e encoder) sized(f *family, data []byte) {
	e.Out = append(f.appendHeader(e.Out, len(data)), data...)
}

func (e encoder) object(n *neutral.Node, items []record.Value) {
	s := n.Struct
	if n.Tag == "" {
		e.Out = mapFamily.appendHeader(e.Out, len(s.Members))
	} else {
		e.Out = mapFamily.appendHeader(e.Out, 1+len(s.Members))
		e.sized(strFamily, []byte(neutral.TagKey))
		e.sized(strFamily, []byte(n.Tag))
	}
	for i := range s.Members {
		m := &s.Members[i]
		e.sized(strFamily, []byte(m.Name))
		e.value(m.Node, items[m.Item])
	}
}

func (e encoder) items(n *neutral.Node, v record.Value) {
	for i, item := range e.Batch.Items(v) {
		e.value(n.Item(i), item)
	}
}
