package catalyst

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Writer lays out values. Once warm it does not allocate. It is not safe for concurrent use.
type Writer struct {
	table     *Table
	inspector *jvm.Inspector
	decimals  rescaler
	batch     *record.Batch
	out       []byte
	err       error
	added     *addedColumn
	// Content counts the bytes of the scalars that it has put inside rows and arrays.
	Content int
}

// NewWriter returns a Writer for this table's records.
func (t *Table) NewWriter() *Writer { return &Writer{table: t, inspector: t.model.NewInspector()} }

// Begin starts a record.
func (w *Writer) Begin(b *record.Batch, row record.Value) error {
	w.batch, w.err = b, nil
	if !w.table.wrapped && row == record.Null {
		return errors.New("a Dataset cannot hold a record that is null; filter those out")
	}
	return nil
}

// End returns the first reason why Spark would have thrown on the record.
func (w *Writer) End() error {
	w.batch, w.out = nil, nil
	return w.err
}

func (w *Writer) fail(t *Type, format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%s: %s", where(t.node), fmt.Sprintf(format, args...))
	}
}

// AppendRow appends the record as an UnsafeRow.
func (w *Writer) AppendRow(dst []byte, row record.Value) []byte {
	w.out = dst
	if w.table.wrapped {
		w.row(w.widened([]record.Value{row}))
	} else {
		w.row(w.widened(w.batch.Items(w.table.root.asStruct(w.batch, row))))
	}
	return w.out
}

// AppendValue appends a value alone: in its own width, or behind its 4-byte length. It appends
// nothing for a null.
func (w *Writer) AppendValue(dst []byte, t *Type, v record.Value) (_ []byte, present bool) {
	start, width := len(dst), t.Kind.Width()
	w.out = binary.LittleEndian.AppendUint32(dst, 0)
	bits, present := w.value(t, v)
	switch {
	case !present:
		return w.out[:start], false
	case width > 0:
		return binary.LittleEndian.AppendUint64(w.out[:start], bits)[:start+width], true
	default:
		binary.LittleEndian.PutUint32(w.out[start:], uint32(len(w.out)-start-4))
		return w.out, true
	}
}

// value returns the bits of a fixed-width value, and appends any other.
func (w *Writer) value(t *Type, v record.Value) (bits uint64, present bool) {
	b, n := w.batch, t.node
	for range t.options {
		if v.Len() == 0 {
			return 0, false
		}
		v = b.Item(v, 0)
	}
	if n.IsNull(v) {
		return 0, false
	}
	switch t.Kind {
	case Float, Double:
		return jvm.CanonicalBits(n.Kind, n.Bits(b, v)), true
	case Date, Timestamp, TimestampNTZ, DayTime, YearMonth:
		count, fits := w.table.count(t, b, v)
		if !fits {
			w.fail(t, "%s is outside the range of its %s column; change the value", b.Text(n.Type, v), t)
		}
		return uint64(count), true
	case SmallDecimal, LargeDecimal:
		return w.decimal(t, v)
	case String:
		if n.Kind == schema.Enum {
			w.out = append(w.out, t.symbols[b.Item(v, 0)]...)
		} else {
			w.out = appendText(w.out, b.Bytes(v))
		}
	case Binary:
		for _, item := range b.Items(v) {
			w.out = append(w.out, byte(item))
		}
	case Struct:
		if t.vectors != nil {
			w.vector(t, v)
		} else {
			w.row(t.fields, b.Items(t.asStruct(b, v)))
		}
	case Array, Map:
		w.collection(t, v)
	default:
		return uint64(n.Bits(b, v)), true
	}
	return 0, true
}

func (w *Writer) decimal(t *Type, v record.Value) (bits uint64, present bool) {
	magnitude, sign, fits := w.decimals.fit(t, w.batch, v)
	switch {
	case !fits:
		if w.table.ansi {
			w.fail(t, "%.60s does not fit a %s column; change the value, or declare it as a String", w.batch.Text(t.node.Type, v), t)
		}
		return 0, false
	case t.Kind == SmallDecimal:
		return uint64(int64(sign) * magnitude.Int64()), true
	default:
		w.out = appendUnscaled(w.out, magnitude, sign)
		return 0, true
	}
}

// reserve appends n zero bytes.
func (w *Writer) reserve(n int) { w.out = append(w.out, make([]byte, n)...) }

// seal pads what was appended since start to the given room, and returns its offset and size.
func (w *Writer) seal(base, start, room int) uint64 {
	size := len(w.out) - start
	w.reserve(max(room, padded(size)) - size)
	return uint64(start-base)<<32 | uint64(size)
}

// content returns the size of a scalar that has this slot, and 0 for what holds others.
func (t *Type) content(slot uint64) int {
	if t.Kind <= SmallDecimal || t.Kind >= Struct {
		return t.Kind.Width()
	}
	return int(uint32(slot))
}

func (w *Writer) row(fields []Field, items []record.Value) {
	base := len(w.out)
	slots := base + bitsetSize(len(fields))
	w.reserve(slots - base + word*len(fields))
	for i := range fields {
		t, start := fields[i].Type, len(w.out)
		bits, present := w.value(t, items[fields[i].index])
		if !present {
			w.out[base+i/8] |= 1 << (i % 8)
		}
		switch width := t.Kind.Width(); {
		case width > 0:
			bits &= 1<<(8*width) - 1
		case t.Kind == LargeDecimal: // even a null keeps its room, so that it can be set in place
			bits = w.seal(base, start, decimalRoom)
		case present:
			bits = w.seal(base, start, 0)
		}
		if present {
			w.Content += t.content(bits)
		}
		binary.LittleEndian.PutUint64(w.out[slots+word*i:], bits)
	}
}

func (w *Writer) collection(t *Type, v record.Value) {
	n, items := t.node, w.batch.Items(v)
	if !n.Kind.IsSet() && !n.Kind.IsMap() || w.table.fromSQL { // a DataFrame's map keeps its entries as they came
		w.ordered(t, items, nil)
		return
	}
	layout := w.inspector.Arrange(n, w.batch, v)
	w.ordered(t, items, layout.Entries)
	w.inspector.Release(layout)
}

func (w *Writer) ordered(t *Type, items []record.Value, order []jvm.Entry) {
	if t.Kind == Array {
		w.array(t.element, items, order, 1)
		return
	}
	start := len(w.out)
	w.reserve(word)
	if nulls := w.array(t.key, items, order, 2); nulls {
		w.fail(t, "a map in Spark SQL cannot have a null key; remove that entry")
	}
	binary.LittleEndian.PutUint64(w.out[start:], uint64(len(w.out)-start-word))
	w.array(t.element, items[min(1, len(items)):], order, 2)
}

// array writes every stride-th item, in the order of the entries if there are any. It reports
// whether one was null.
func (w *Writer) array(t *Type, items []record.Value, order []jvm.Entry, stride int) (nulls bool) {
	count, width, base := (len(items)+stride-1)/stride, t.Kind.slotWidth(), len(w.out)
	slots := base + word + bitsetSize(count)
	w.out = binary.LittleEndian.AppendUint64(w.out, uint64(count))
	w.reserve(bitsetSize(count) + padded(width*count))
	for i := range count {
		index, start := i, len(w.out)
		if len(order) > 0 {
			index = order[i].Index
		}
		bits, present := w.value(t, items[index*stride])
		if !present {
			w.out[base+word+i/8] |= 1 << (i % 8)
			nulls = true
		} else if t.Kind.Width() == 0 {
			bits = w.seal(base, start, 0)
			if t.throwsAsElement {
				w.fail(t, "Spark SQL throws on a %s directly inside a collection; put it in a class of its own", t.node.Type)
			}
		}
		if present {
			w.Content += t.content(bits)
		}
		var slot [word]byte
		binary.LittleEndian.PutUint64(slot[:], bits)
		copy(w.out[slots+width*i:], slot[:width])
	}
	return nulls
}
