package avro

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
)

type encoder struct{ *neutral.Writer }

func (e encoder) datum(root *neutral.Node, v record.Value) {
	start := len(e.Out)
	e.value(root, v)
	if len(e.Out) == start {
		e.Fail(root, "%s holds no data, so Avro writes no bytes for it and bare records cannot be counted; add a field", root.Type)
	}
}

// long appends an int or a long. Go's signed varint is Avro's zigzag.
func (e encoder) long(n int64) { e.Out = binary.AppendVarint(e.Out, n) }

func (e encoder) sized(data []byte) {
	e.long(int64(len(data)))
	e.Out = append(e.Out, data...)
}

func (e encoder) value(n *neutral.Node, v record.Value) {
	v, present := n.Open(e.Batch, v)
	switch {
	case !n.Nullable:
		if !present {
			e.FailNull(n)
		}
	case n.Form != neutral.Union:
		e.long(valueBranch(n) ^ record.Bool(!present).Int())
	case !present:
		_, null := branches(n)
		e.long(null)
	}
	if present {
		e.present(n, v)
	}
}

func (e encoder) present(n *neutral.Node, v record.Value) {
	switch n.Form {
	case neutral.Bool:
		e.Out = append(e.Out, byte(v))
	case neutral.Int, neutral.Long, neutral.Char, neutral.Enum:
		e.long(v.Int())
	case neutral.Float:
		e.Out = binary.LittleEndian.AppendUint32(e.Out, uint32(v))
	case neutral.Double:
		e.Out = binary.LittleEndian.AppendUint64(e.Out, uint64(v))
	case neutral.Date:
		e.long(e.Days(v))
	case neutral.Instant, neutral.LocalDateTime:
		e.timestamp(n, v)
	case neutral.Bytes:
		e.sized(e.Bytes(v))
	case neutral.Object, neutral.Tuple:
		for i := range n.Struct.Members {
			m := &n.Struct.Members[i]
			e.value(m.Node, e.Batch.Item(v, m.Item))
		}
	case neutral.List, neutral.Map:
		e.blocks(n, e.Batch.Items(v))
	case neutral.Union:
		first, _ := branches(n)
		i, variant, v := e.Variant(n, v)
		e.long(first + int64(i))
		e.value(variant, v)
	default:
		if isDecimal(n) {
			e.decimal(n, v)
		} else {
			e.sized(e.UTF8(n, v))
		}
	}
}

// blocks writes one block and the end mark. A map and an array of entries have the same bytes.
func (e encoder) blocks(n *neutral.Node, items []record.Value) {
	if len(items) > 0 {
		e.long(int64(len(items) / len(n.Type.Args)))
	}
	for i, item := range items {
		e.value(n.Item(i), item)
	}
	e.long(0)
}

func (e encoder) timestamp(n *neutral.Node, v record.Value) {
	ticks, seconds, nanos := ticksPerSecond(n), e.Batch.Item(v, 0).Int(), e.Batch.Item(v, 1).Int()
	if seconds >= math.MaxInt64/ticks || seconds <= math.MinInt64/ticks {
		e.Fail(n, "%s is too far from 1970 for an Avro timestamp; declare it as a String", e.Text(n, v))
	}
	e.long(seconds*ticks + nanos/(int64(time.Second)/ticks))
}
