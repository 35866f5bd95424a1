package record

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"unsafe"
)

// AppendTo appends the batch, for another instance of the same program to Receive.
func (b *Batch) AppendTo(p []byte) []byte {
	return AppendSlice(AppendSlice(AppendSlice(p, b.Records), b.items), b.bytes)
}

// Receive makes b the next batch that r has, or returns io.EOF.
func (b *Batch) Receive(r io.Reader) error {
	return cmp.Or(ReceiveSlice(r, &b.Records), ReceiveSlice(r, &b.items), ReceiveSlice(r, &b.bytes))
}

type number interface{ byte | int64 | Value }

// AppendSlice appends numbers as they lie in memory, after their count.
func AppendSlice[T number](p []byte, numbers []T) []byte {
	return append(binary.LittleEndian.AppendUint32(p, uint32(len(numbers))), memoryOf(numbers)...)
}

// ReceiveSlice reads what AppendSlice wrote, into the storage that numbers has.
func ReceiveSlice[T number](r io.Reader, numbers *[]T) error {
	var count [4]byte
	if _, err := io.ReadFull(r, count[:]); err != nil {
		return err
	}
	n := int(binary.LittleEndian.Uint32(count[:]))
	*numbers = slices.Grow((*numbers)[:0], n)[:n]
	_, err := io.ReadFull(r, memoryOf(*numbers))
	return err
}

func memoryOf[T number](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0))))
}
