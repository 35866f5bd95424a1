package neutral

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"time"
	"unicode/utf16"

	"github.com/kryoscope/kryoscope/codec/record"
)

const (
	secondsPerDay = 24 * 60 * 60
	localLayout   = "2006-01-02T15:04:05.999999999"
)

// Writer is an encoder's state during one record. Its methods take values that Node.Open gave.
type Writer struct {
	Out   []byte
	Batch *record.Batch

	scratch []byte
	err     error
}

// Fail refuses the record, unless it is refused already.
func (w *Writer) Fail(n *Node, format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%s: %s", n.Place(), fmt.Sprintf(format, args...))
	}
}

// FailNull refuses a null at a place that was planned without one.
func (w *Writer) FailNull(n *Node) {
	w.Fail(n, "it holds a null, but the records that the schema was derived from held none; declare it as an Option")
}

// Variant returns the index and the plan of a Union's value, and the value as one of that plan.
func (w *Writer) Variant(n *Node, v record.Value) (int, *Node, record.Value) {
	i, v := w.Batch.Variant(v)
	return i, n.Choice.Variants[i], v
}

// Days returns a date as days since 1970.
func (w *Writer) Days(v record.Value) int64 {
	seconds := w.Batch.Item(v, 0).Int()
	if seconds < 0 {
		seconds -= secondsPerDay - 1
	}
	return seconds / secondsPerDay
}

// Bytes returns the content of an array of Byte, until the next call of a method.
func (w *Writer) Bytes(v record.Value) []byte {
	w.scratch = w.scratch[:0]
	for _, item := range w.Batch.Items(v) {
		w.scratch = append(w.scratch, byte(item))
	}
	return w.scratch
}

// Text returns a scalar's text, until the next call of a method. Dates and times are in ISO 8601.
// As in a record, half of a surrogate pair may stand alone.
func (w *Writer) Text(n *Node, v record.Value) []byte {
	if n.Form == String {
		return w.Batch.Bytes(v)
	}
	w.scratch = w.appendText(w.scratch[:0], n, v)
	return w.scratch
}

// UTF8 is Text with a question mark for each unpaired surrogate, as Java's getBytes gives it.
func (w *Writer) UTF8(n *Node, v record.Value) []byte {
	const surrogateLead = 0xed
	text := w.Text(n, v)
	if bytes.IndexByte(text, surrogateLead) < 0 {
		return text
	}
	// Text may lie in scratch too, but the copy never overtakes it.
	w.scratch = w.scratch[:0]
	for len(text) > 0 {
		r, size := record.DecodeRune(text)
		if utf16.IsSurrogate(r) {
			w.scratch = append(w.scratch, '?')
		} else {
			w.scratch = append(w.scratch, text[:size]...)
		}
		text = text[size:]
	}
	return w.scratch
}

func (w *Writer) appendText(dst []byte, n *Node, v record.Value) []byte {
	b := w.Batch
	switch n.Form {
	case Bool:
		return strconv.AppendBool(dst, v.Bool())
	case Char:
		return record.AppendRune(dst, rune(uint16(v)))
	case Float:
		return appendFloat(dst, float64(v.Float()), 32)
	case Double:
		return appendFloat(dst, v.Double(), 64)
	case BigInt, Decimal:
		return appendNumber(dst, b, n, v)
	case UUID:
		return appendUUID(dst, uint64(b.Item(v, 0)), uint64(b.Item(v, 1)))
	case Date, Instant, LocalDateTime:
		return b.Time(v).AppendFormat(dst, layoutOf(n.Form))
	case Temporal:
		return record.AppendTemporal(dst, n.Type.Runtime, b.Parts(v))
	case Enum:
		return append(dst, n.symbols[v]...)
	case Module:
		return append(dst, n.symbols[0]...)
	default:
		return strconv.AppendInt(dst, v.Int(), 10)
	}
}

func layoutOf(f Form) string {
	switch f {
	case Date:
		return time.DateOnly
	case Instant:
		return time.RFC3339Nano
	default:
		return localLayout
	}
}

// appendFloat writes the shortest text that reads back as f, as ECMAScript does.
func appendFloat(dst []byte, f float64, bits int) []byte {
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case size == 0, bits == 64 && size >= 1e-6 && size < 1e21, bits == 32 && float32(size) >= 1e-6 && float32(size) < 1e21:
		return strconv.AppendFloat(dst, f, 'f', -1, bits)
	}
	dst = strconv.AppendFloat(dst, f, 'e', -1, bits)
	if last := len(dst) - 1; bytes.HasSuffix(dst[:last], []byte("e-0")) {
		return append(dst[:last-1], dst[last])
	}
	return dst
}

func appendUUID(dst []byte, high, low uint64) []byte {
	var bits [16]byte
	binary.BigEndian.PutUint64(bits[:], high)
	binary.BigEndian.PutUint64(bits[8:], low)
	rest := bits[:]
	for _, size := range uuidGroups {
		dst, rest = append(hex.AppendEncode(dst, rest[:size]), '-'), rest[size:]
	}
	return dst[:len(dst)-1]
}

// uuidGroups is the bytes in each group of a UUID's text.
var uuidGroups = [...]int{4, 2, 2, 2, 6}
