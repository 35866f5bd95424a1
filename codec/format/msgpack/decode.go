package msgpack

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

type decoder struct{ *neutral.Reader }

func (d decoder) value(n *neutral.Node) record.Value {
	if d.Peek() != codeNil {
		d.OpenLayers(n)
		return d.Some(n, d.present(n))
	}
	v := d.Absent(n)
	d.Byte()
	d.NoteText(nilTerm, "null")
	return v
}

func (d decoder) present(n *neutral.Node) record.Value {
	switch n.Form {
	case neutral.Bool:
		code := d.Byte()
		if code != codeFalse && code != codeTrue {
			d.unexpected(n, code, "bool")
		}
		return d.NoteScalar(boolTerm, n, d.Primitive(n, record.Bool(code == codeTrue)))
	case neutral.Int, neutral.Long:
		return d.integer(n)
	case neutral.Float, neutral.Double:
		return d.float(n)
	case neutral.Instant:
		return d.timestamp(n)
	case neutral.Bytes:
		return d.Bytes(binData, d.Take(d.length(n, binFamily)))
	case neutral.Object:
		return d.object(n)
	case neutral.Union:
		return d.union(n)
	case neutral.Tuple, neutral.List:
		return d.items(n, d.length(n, arrayFamily), 1)
	case neutral.Map:
		return d.items(n, d.length(n, mapFamily), 2)
	default:
		return d.NoteScalar(strData, n, d.FromUTF8(n, d.Take(d.length(n, strFamily))))
	}
}

func (d decoder) unexpected(n *neutral.Node, code byte, wanted string) {
	d.Fail("%s: the byte %02x starts no %s", n.Place(), code, wanted)
}

// header reads the first byte and the length of a format of f, and leaves them to be noted.
func (d decoder) header(n *neutral.Node, f *family) (length int, term *wire.Term) {
	code := d.Byte()
	if code-f.fix < f.fixCount {
		return int(code - f.fix), f.fixTerm
	}
	log := int(code) - int(f.first) + int(f.narrowest)
	if !f.starts(code) {
		d.unexpected(n, code, f.name)
		return 0, f.fixTerm
	}
	return d.Count(int64(d.BigEndian(1<<log)), 1), f.terms[log]
}

func (d decoder) length(n *neutral.Node, f *family) int {
	length, term := d.header(n, f)
	d.NoteInt(term, int64(length))
	return length
}

func (d decoder) integer(n *neutral.Node) record.Value {
	code := d.Byte()
	switch small := int64(int8(code)); {
	case small >= 0:
		return d.NoteScalar(positiveFixint, n, d.Integer(n, small))
	case small >= leastFixint:
		return d.NoteScalar(negativeFixint, n, d.Integer(n, small))
	case int(code-codeUint8) >= len(integerTerms):
		d.unexpected(n, code, "integer")
		return record.Null
	}
	term := integerTerms[code-codeUint8]
	d.NoteText(term, term.Name)
	width := 1 << (code % 4)
	i := int64(d.BigEndian(width))
	if code >= codeInt8 {
		i = i << (64 - 8*width) >> (64 - 8*width)
	} else if i < 0 {
		d.Fail("%s: %d is out of range for %s", n.Place(), uint64(i), n.Type)
	}
	return d.NoteScalar(integerData, n, d.Integer(n, i))
}

// float takes either width, since a writer in a language with one floating-point type uses that.
func (d decoder) float(n *neutral.Node) record.Value {
	var f float64
	switch code := d.Byte(); code {
	case codeFloat32:
		d.NoteText(float32Term, float32Term.Name)
		f = float64(math.Float32frombits(uint32(d.BigEndian(4))))
	case codeFloat64:
		d.NoteText(float64Term, float64Term.Name)
		f = math.Float64frombits(d.BigEndian(8))
	default:
		d.unexpected(n, code, "float")
	}
	v := record.Double(f)
	if n.Form == neutral.Float {
		v = record.Float(float32(f))
	}
	return d.NoteScalar(floatData, n, d.Primitive(n, v))
}

func (d decoder) timestamp(n *neutral.Node) record.Value {
	var size int64
	switch code := d.Byte(); {
	case code == codeFixext4, code == codeFixext8:
		size = 4 << (code - codeFixext4)
	case code == codeExt8 && d.Byte() == 12:
		size = 12
	default:
		d.unexpected(n, code, "timestamp")
	}
	d.NoteInt(extHeader, size)
	if kind := d.Byte(); kind != timestampType {
		d.Fail("%s: the extension type %d is no timestamp", n.Place(), int8(kind))
	}
	d.NoteInt(extType, -1)
	switch size {
	case 4:
		return d.NoteScalar(timestamp32, n, d.Time(n, int64(d.BigEndian(4)), 0))
	case 8:
		both := d.BigEndian(8)
		return d.NoteScalar(timestamp64, n, d.Time(n, int64(both&(1<<secondsBits-1)), int64(both>>secondsBits)))
	default:
		nanos := int64(d.BigEndian(4))
		return d.NoteScalar(timestamp96, n, d.Time(n, int64(d.BigEndian(8)), nanos))
	}
}

func (d decoder) object(n *neutral.Node) record.Value {
	v := d.NewStruct(n.Struct)
	count := d.length(n, mapFamily)
	d.Enter()
	for i := 0; i < count && !d.Failed(); i++ {
		// The key's length belongs to the field too, so the key is looked up before either is noted.
		length, term := d.header(n, strFamily)
		d.Count(int64(length), 1)
		if d.Failed() {
			break
		}
		if key := d.Rest()[:length]; i == 0 && n.InUnion && string(key) == neutral.TagKey {
			d.NoteInt(term, int64(length))
			d.NoteBytes(keyData, d.Take(length))
			d.NoteBytes(className, d.Take(d.length(n, strFamily)))
		} else if m := d.Member(n, i, key); m != nil {
			d.OpenMember(m)
			d.NoteInt(term, int64(length))
			d.NoteBytes(keyData, d.Take(length))
			d.SetMember(v, m, d.value(m.Node))
			d.Close()
		}
	}
	d.Ascend()
	return v
}

// items reads count elements or entries, of width items each.
func (d decoder) items(n *neutral.Node, count, width int) record.Value {
	if n.Form == neutral.Tuple && count != n.Struct.Width {
		d.Fail("%s: an array of %d elements is no %s", n.Place(), count, n.Type)
	}
	mark := len(d.Stack)
	for i := 0; i < count && !d.Failed(); i++ {
		d.OpenItem(i)
		for j := range width {
			d.Push(d.value(n.Item(i*width + j)))
		}
		d.Close()
	}
	return d.Collect(mark)
}
