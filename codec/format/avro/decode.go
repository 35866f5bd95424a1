package avro

import (
	"encoding/binary"
	"strconv"
	"time"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// MaxEmptyRecords is how many objects without data one record may hold. They take no bytes, so
// nothing else stops a corrupt count from claiming billions.
const MaxEmptyRecords = 100_000

type decoder struct {
	*neutral.Reader
	empty int
}

func (d *decoder) datum(root *neutral.Node) record.Value {
	start := d.Offset()
	v := d.value(root)
	if d.Offset() == start {
		d.Fail("%s holds no data, so these bytes cannot be its records", root.Type)
	}
	return v
}

func (d *decoder) long() int64 {
	n, size := binary.Varint(d.Rest())
	if size == 0 {
		size = len(d.Rest()) + 1
	} else if size < 0 {
		d.Fail("the varint runs past 64 bits")
	}
	d.Take(size)
	return n
}

func (d *decoder) sized() []byte {
	size := d.Count(d.long(), 1)
	d.NoteInt(length, int64(size))
	return d.Take(size)
}

func (d *decoder) value(n *neutral.Node) record.Value {
	if n.Form == neutral.Union {
		return d.union(n)
	}
	if n.Nullable {
		index := d.long()
		if index != 0 && index != 1 {
			d.Fail("%s: the union has no branch %d", n.Place(), index)
		}
		if index != valueBranch(n) {
			d.NoteText(unionIndex, [...]string{"0 (null)", "1 (null)"}[index&1])
			return d.Absent(n)
		}
		d.NoteText(unionIndex, [...]string{"0 (a value follows)", "1 (a value follows)"}[index&1])
	}
	d.OpenLayers(n)
	return d.Some(n, d.present(n))
}

func (d *decoder) union(n *neutral.Node) record.Value {
	first, null := branches(n)
	index := d.long()
	if index == null && n.Nullable {
		d.noteBranch(index, nil)
		return d.Absent(n)
	}
	if index < first || index-first >= int64(len(n.Choice.Variants)) {
		d.Fail("%s: the union has no branch %d", n.Place(), index)
		return record.Null
	}
	variant := n.Choice.Variants[index-first]
	d.noteBranch(index, variant)
	if variant.Struct != nil && len(variant.Struct.Members) == 0 {
		d.empty-- // its index took a byte
	}
	d.OpenLayers(n)
	return d.Some(n, d.Batch.AddVariant(int(index-first), d.value(variant)))
}

func (d *decoder) noteBranch(index int64, variant *neutral.Node) {
	name := "null"
	if !d.Explaining() {
		d.Note(variantIndex)
		return
	} else if variant != nil {
		name = variant.Type.String()
	}
	d.NoteText(variantIndex, strconv.FormatInt(index, 10)+" ("+name+")")
}

var integerTerms = [...]*wire.Term{
	neutral.Int: intTerm, neutral.Long: longTerm, neutral.Char: charTerm, neutral.Enum: enumTerm, neutral.Date: dateTerm,
}

func (d *decoder) present(n *neutral.Node) record.Value {
	switch n.Form {
	case neutral.Bool:
		return d.NoteScalar(booleanTerm, n, d.Integer(n, int64(d.Byte())))
	case neutral.Int, neutral.Long, neutral.Char, neutral.Enum, neutral.Date:
		return d.NoteScalar(integerTerms[n.Form], n, d.Integer(n, d.long()))
	case neutral.Float:
		return d.NoteScalar(floatTerm, n, d.Primitive(n, record.Value(d.LittleEndian(4))))
	case neutral.Double:
		return d.NoteScalar(doubleTerm, n, d.Primitive(n, record.Value(d.LittleEndian(8))))
	case neutral.Instant, neutral.LocalDateTime:
		return d.timestamp(n)
	case neutral.Bytes:
		return d.Bytes(bytesTerm, d.sized())
	case neutral.Object, neutral.Tuple:
		return d.record(n.Struct)
	case neutral.List, neutral.Map:
		return d.blocks(n)
	}
	if isDecimal(n) {
		return d.decimal(n)
	}
	return d.NoteScalar(stringTerm, n, d.FromUTF8(n, d.sized()))
}

func (d *decoder) timestamp(n *neutral.Node) record.Value {
	term, at := micros, time.UnixMicro
	if n.Form == neutral.LocalDateTime {
		term = localTime
	} else if ticksPerSecond(n) == 1e3 {
		term, at = millis, time.UnixMilli
	}
	return d.NoteScalar(term, n, d.Batch.AddTime(at(d.long())))
}

func (d *decoder) record(s *neutral.Struct) record.Value {
	start, v := d.Offset(), d.Batch.New(s.Width)
	d.Enter()
	for i := 0; i < len(s.Members) && !d.Failed(); i++ {
		m := &s.Members[i]
		d.OpenMember(m)
		d.SetMember(v, m, d.value(m.Node))
		d.Close()
	}
	d.Ascend()
	if d.Offset() == start {
		if d.empty++; d.empty > MaxEmptyRecords {
			d.Fail("one record holds more than %d objects without data", MaxEmptyRecords)
		}
	}
	return v
}

func (d *decoder) blocks(n *neutral.Node) record.Value {
	mark, index := len(d.Stack), 0
	for count := d.blockHeader(); count > 0; count = d.blockHeader() {
		for ; count > 0 && !d.Failed(); count-- {
			d.OpenItem(index)
			if n.Form == neutral.Map {
				d.Push(d.value(n.Key))
			}
			d.Push(d.value(n.Elem))
			d.Close()
			index++
		}
	}
	return d.Collect(mark)
}

func (d *decoder) blockHeader() uint64 {
	count := d.long()
	if count == 0 {
		d.NoteInt(blockEnd, 0)
		return 0
	}
	d.NoteInt(blockCount, count)
	if count < 0 {
		d.NoteInt(blockSize, d.long())
		return uint64(-count)
	}
	return uint64(count)
}
