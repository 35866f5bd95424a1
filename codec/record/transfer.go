package record

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// AppendTo appends the batch, for another instance of the same program to Consume.
func (b *Batch) AppendTo(p []byte) []byte {
	return AppendSlice(AppendSlice(AppendSlice(p, b.Records), b.items), b.bytes)
}

// Consume makes b the batch that p starts with, and returns the rest.
func (b *Batch) Consume(p []byte) []byte {
	return ConsumeSlice(ConsumeSlice(ConsumeSlice(p, &b.Records), &b.items), &b.bytes)
}

type number interface{ byte | int64 | Value }

// AppendSlice appends numbers as they lie in memory, after their count.
func AppendSlice[T number](p []byte, numbers []T) []byte {
	return append(binary.LittleEndian.AppendUint32(p, uint32(len(numbers))), memoryOf(numbers)...)
}

// ConsumeSlice undoes AppendSlice, in the storage that numbers has, and returns the rest.
func ConsumeSlice[T number](p []byte, numbers *[]T) []byte {
	n, p := int(binary.LittleEndian.Uint32(p)), p[4:]
	*numbers = slices.Grow((*numbers)[:0], n)[:n]
	return p[copy(memoryOf(*numbers), p):]
}

func memoryOf[T number](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0))))
}
