package catalyst

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
)

// HashSeed starts every Murmur3 of Spark SQL's.
const HashSeed = 42

// Key is a column or a field inside one: the fields that lead to it from the row.
type Key []*Field

// Key finds one by the index of an item in each object on the way. The one column of a root that
// is no struct needs none.
func (t *Table) Key(items []int) (Key, error) {
	var key Key
	fields := t.Columns
	if t.wrapped {
		key, fields = Key{&fields[0]}, t.root.fields
	}
	for _, item := range items {
		i := slices.IndexFunc(fields, func(f Field) bool { return f.index == item })
		if i < 0 {
			return nil, errors.New("it is no column of the Dataset; choose a field that is")
		}
		key, fields = append(key, &fields[i]), fields[i].Type.fields
	}
	if key == nil {
		return nil, errors.New("the whole row is no column; name its fields")
	}
	return key, key[len(key)-1].Type.checkHash()
}

func (t *Type) checkHash() error {
	switch {
	case t.Kind == Map:
		return fmt.Errorf("it holds a %s, and Spark SQL cannot join on a map; choose other columns", t)
	case t.vectors != nil:
		return errors.New("the hash of a vector is not modelled; choose other columns")
	}
	for _, inner := range t.inner() {
		if err := inner.Type.checkHash(); err != nil {
			return err
		}
	}
	return nil
}

// Hash returns what hash() gives for these keys of the record that was begun. A null leaves it as it is.
func (w *Writer) Hash(keys []Key, row record.Value, scratch *[]byte) uint32 {
	h := uint32(HashSeed)
	for _, key := range keys {
		v, found := w.reach(key, row)
		if !found {
			continue
		}
		t := key[len(key)-1].Type
		w.out = (*scratch)[:0]
		if bits, present := w.value(t, v); present {
			h = t.hash(bits, w.out, h)
		}
		*scratch = w.out
	}
	return h
}

// reach is false where a struct on the way is null.
func (w *Writer) reach(key Key, row record.Value) (v record.Value, found bool) {
	v = w.table.Cell(w.batch, row, key[0])
	for i, f := range key[1:] {
		around := key[i].Type
		for range around.options {
			if v.Len() == 0 {
				return v, false
			}
			v = w.batch.Item(v, 0)
		}
		if v == record.Null {
			return v, false
		}
		v = w.batch.Item(around.asStruct(w.batch, v), f.index)
	}
	return v, true
}

// hash takes a value as an UnsafeRow has it: its bits if its width is fixed, and otherwise its bytes.
func (t *Type) hash(bits uint64, data []byte, h uint32) uint32 {
	switch width := t.Kind.Width(); {
	case width > 0:
		if t.Kind == Float && uint32(bits) == 1<<31 || t.Kind == Double && bits == 1<<63 {
			bits = 0 // -0 hashes as 0
		}
		var slot [word]byte
		binary.LittleEndian.PutUint64(slot[:], uint64(Signed(bits, width)))
		return jvm.Murmur3(slot[:max(width, 4)], h)
	case t.Kind == Struct:
		for i, f := range t.fields {
			h = f.Type.hashSlot(data, data, i, bitsetSize(len(t.fields))+word*i, h)
		}
	case t.Kind == Array:
		count := int(binary.LittleEndian.Uint64(data))
		for i := range count {
			h = t.element.hashSlot(data, data[word:], i, word+bitsetSize(count)+t.element.Kind.slotWidth()*i, h)
		}
	default:
		return jvm.Murmur3(data, h)
	}
	return h
}

// hashSlot hashes the i-th field or element of a struct or an array, whose slot is at this offset.
func (t *Type) hashSlot(data, nulls []byte, i, offset int, h uint32) uint32 {
	if nulls[i/8]>>(i%8)&1 != 0 {
		return h
	}
	var slot [word]byte
	copy(slot[:t.Kind.slotWidth()], data[offset:])
	bits := binary.LittleEndian.Uint64(slot[:])
	if t.Kind.Width() > 0 {
		return t.hash(bits, nil, h)
	}
	return t.hash(0, data[bits>>32:][:bits&math.MaxUint32], h)
}
