package neutral

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// maxFootprint limits the memory of one decoded record. A field that is left out takes room too,
// so a few bytes can stand for a great deal.
const maxFootprint = 256 << 20

// maxSeconds is as far from 1970 as a java.time.Instant goes.
const maxSeconds = 31556889864403199

// Reader is a decoder's state during one record. Its methods check what the stream claims, and
// return a value of the Node's Type, which Some then puts into its layers.
type Reader struct {
	*wire.Cursor
	Batch record.Batch
	// Stack holds the items of the collections that are being read, since nothing is set aside on
	// the word of a length.
	Stack []record.Value
	// Scratch is for the format's own use.
	Scratch []byte
}

// Enter starts on an object or tuple, unless the record is past a limit. Pair it with Ascend.
func (r *Reader) Enter() {
	if r.Descend() && r.Batch.Footprint() > maxFootprint {
		r.Fail("one record takes more than %d MiB", maxFootprint>>20)
	}
}

// Collect takes the items from mark upwards off the Stack, as one composite.
func (r *Reader) Collect(mark int) record.Value {
	v := r.Batch.Add(r.Stack[mark:]...)
	r.Stack = r.Stack[:mark]
	return v
}

// Push puts an item on the Stack.
func (r *Reader) Push(v record.Value) { r.Stack = append(r.Stack, v) }

// NewStruct returns a value of s with every member absent or zero.
func (r *Reader) NewStruct(s *Struct) record.Value {
	v := r.Batch.New(s.Width)
	for i := range s.Members {
		if m := &s.Members[i]; m.none {
			r.SetMember(v, m, r.Absent(m.Node))
		}
	}
	return v
}

// SetMember gives a member of an object or a tuple its value.
func (r *Reader) SetMember(whole record.Value, m *Member, v record.Value) {
	r.Batch.Set(whole, m.Item, v)
	for _, i := range m.copies {
		r.Batch.Set(whole, i, v)
	}
}

// Member returns the member of an object that has this name, trying the i-th first. After a
// fault it returns nil.
func (r *Reader) Member(n *Node, i int, name []byte) *Member {
	members := n.Struct.Members
	if i < len(members) && members[i].Name == string(name) {
		return &members[i]
	}
	if m := n.Struct.byName[string(name)]; m != nil {
		return m
	}
	r.Fail("%s has no field %.60q", n.Type, name)
	return nil
}

// OpenMember starts the group of a member's bytes.
func (r *Reader) OpenMember(m *Member) {
	if m.inTuple {
		r.OpenItem(m.Item)
	} else {
		r.OpenField(m.Field)
	}
}

// NoteScalar notes the bytes of v, and returns it.
func (r *Reader) NoteScalar(term *wire.Term, n *Node, v record.Value) record.Value {
	r.NoteValue(term, &r.Batch, n.Type, v)
	return v
}

// NoteBytes notes the bytes just read, with their text.
func (r *Reader) NoteBytes(term *wire.Term, text []byte) {
	if r.Explaining() {
		r.NoteText(term, string(text))
	} else {
		r.Note(term)
	}
}

// Primitive boxes v if n is a box.
func (r *Reader) Primitive(n *Node, v record.Value) record.Value {
	if n.boxed {
		return r.Batch.Add(v)
	}
	return v
}

// Integer makes a Bool, Int, Long or Char, an Enum from its ordinal, or a Date from its days
// since 1970.
func (r *Reader) Integer(n *Node, i int64) record.Value {
	if least, most := limits(n); i < least || i > most {
		r.Fail("%s: %d is out of range for %s", n.Place(), i, n.Type)
		return record.Null
	}
	if n.Form == Date {
		return r.Time(n, i*secondsPerDay, 0)
	}
	return r.Primitive(n, record.Int(i))
}

func limits(n *Node) (least, most int64) {
	switch n.Type.Kind {
	case schema.Long:
		return math.MinInt64, math.MaxInt64
	case schema.Int:
		return math.MinInt32, math.MaxInt32
	case schema.Short:
		return math.MinInt16, math.MaxInt16
	case schema.Byte:
		return math.MinInt8, math.MaxInt8
	case schema.Char:
		return 0, math.MaxUint16
	case schema.Boolean:
		return 0, 1
	case schema.Enum:
		return 0, int64(len(n.symbols) - 1)
	default:
		return -maxSeconds / secondsPerDay, maxSeconds / secondsPerDay
	}
}

// Time makes a date or time.
func (r *Reader) Time(n *Node, seconds, nanos int64) record.Value {
	if seconds < -maxSeconds || seconds > maxSeconds || nanos < 0 || nanos >= int64(time.Second) {
		r.Fail("%s: %d seconds and %d nanoseconds is out of range for %s", n.Place(), seconds, nanos, n.Type)
	}
	return r.Batch.Add(record.Int(seconds), record.Int(nanos))
}

// Bytes makes an array of Byte, and notes the bytes just read as its content.
func (r *Reader) Bytes(term *wire.Term, content []byte) record.Value {
	v := r.Batch.New(len(content))
	for i, c := range content {
		r.Batch.Set(v, i, record.Int(int64(int8(c))))
	}
	if r.Explaining() {
		r.NoteText(term, strconv.Itoa(len(content))+" bytes")
	} else {
		r.Note(term)
	}
	return v
}

// FromUTF8 is FromText for bytes that have not been checked.
func (r *Reader) FromUTF8(n *Node, text []byte) record.Value {
	if !utf8.Valid(text) {
		r.Fail("%s: the text is not valid UTF-8", n.Place())
	}
	return r.FromText(n, text)
}

// FromText makes a scalar from the text that Writer.Text gives.
func (r *Reader) FromText(n *Node, text []byte) record.Value {
	if n.Form == String {
		return r.Batch.AddBytes(text)
	}
	v, ok := r.parse(n, text)
	if !ok {
		r.Fail("%s: %.60q is no %s", n.Place(), string(text), n.Type)
	}
	return v
}

func (r *Reader) parse(n *Node, text []byte) (record.Value, bool) {
	switch n.Form {
	case Bool:
		return r.Primitive(n, record.Bool(string(text) == "true")), string(text) == "true" || string(text) == "false"
	case Char:
		c, size := record.DecodeRune(text)
		return r.Primitive(n, record.Int(int64(c))), size > 0 && size == len(text) && c <= math.MaxUint16
	case Float:
		f, err := strconv.ParseFloat(string(text), 32)
		return r.Primitive(n, record.Float(float32(f))), err == nil
	case Double:
		f, err := strconv.ParseFloat(string(text), 64)
		return r.Primitive(n, record.Double(f)), err == nil
	case BigInt:
		return parseBigInt(&r.Batch, text)
	case Decimal:
		return parseDecimal(&r.Batch, text)
	case UUID:
		return parseUUID(&r.Batch, text)
	case Date, Instant, LocalDateTime:
		t, ok := parseTime(layoutOf(n.Form), text)
		return r.Batch.AddTime(t), ok
	case Temporal:
		parts, ok := record.ParseTemporal(n.Type.Runtime, text)
		return r.Batch.AddParts(parts), ok
	case Module:
		return r.Batch.New(0), string(text) == n.symbols[0]
	case Enum:
		ordinal, ok := n.ordinals[string(text)]
		return r.Primitive(n, record.Int(int64(ordinal))), ok
	default:
		i, err := strconv.ParseInt(string(text), 10, 64)
		if err != nil {
			return record.Null, false
		}
		return r.Integer(n, i), true
	}
}

// parseTime also reads the years that Go writes and does not read: those before 0 or after 9999.
func parseTime(layout string, text []byte) (time.Time, bool) {
	const cycle, base = 400, 2000 // the calendar repeats every 400 years
	yearEnd := bytes.IndexByte(text[min(1, len(text)):], '-') + 1
	if yearEnd <= len("9999") {
		t, err := time.Parse(layout, string(text))
		return t, err == nil
	}
	year, yearErr := strconv.ParseInt(string(text[:yearEnd]), 10, 30)
	standIn := base + year%cycle
	t, err := time.Parse(layout, strconv.FormatInt(standIn, 10)+string(text[yearEnd:]))
	return t.UTC().AddDate(int(year-standIn), 0, 0), yearErr == nil && err == nil
}

func parseUUID(b *record.Batch, text []byte) (record.Value, bool) {
	var storage [16]byte
	if len(text) != 2*len(storage)+len(uuidGroups)-1 {
		return record.Null, false
	}
	bits := storage[:0]
	for _, size := range uuidGroups {
		var err error
		bits, err = hex.AppendDecode(bits, text[:2*size])
		if text = text[2*size:]; err != nil || len(text) > 0 && text[0] != '-' {
			return record.Null, false
		}
		text = text[min(1, len(text)):]
	}
	return b.Add(record.Value(binary.BigEndian.Uint64(bits)), record.Value(binary.BigEndian.Uint64(bits[8:]))), true
}
