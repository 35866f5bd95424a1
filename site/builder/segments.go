package builder

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The parts of a WebAssembly module that joinSegments reads.
const (
	moduleHeaderBytes = 8
	dataSection       = 11
	i32Const, end     = 0x41, 0x0b
)

// joinSegments makes one segment of a module's data, which edit may change. Go's linker cuts out each run
// of zeros, and the addresses of the 100,000 pieces weigh far more under compression than those zeros do.
func joinSegments(module []byte, edit func(memory []byte) error) ([]byte, error) {
	for rest := module[moduleHeaderBytes:]; len(rest) > 0; {
		size, content := cutNumber(rest[1:])
		if rest[0] == dataSection {
			data, err := oneSegment(content[:size], edit)
			before := module[:len(module)-len(rest)+1]
			return slices.Concat(before, binary.AppendUvarint(nil, uint64(len(data))), data, content[size:]), err
		}
		rest = content[size:]
	}
	return module, nil
}

// oneSegment rewrites the content of a data section as all of memory, up to the last segment's end.
func oneSegment(section []byte, edit func([]byte) error) ([]byte, error) {
	var memory []byte
	for _, rest := cutNumber(section); len(rest) > 0; {
		address, after := cutNumber(rest[2:]) // It is signed, but never negative.
		if rest[0] != 0 || rest[1] != i32Const || after[0] != end {
			return nil, errors.New("a data segment has no constant address")
		}
		size, content := cutNumber(after[1:])
		memory = append(memory, make([]byte, max(address+size-len(memory), 0))...)
		copy(memory[address:], content[:size])
		rest = content[size:]
	}
	if err := edit(memory); err != nil {
		return nil, err
	}
	return append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...), nil
}

func cutNumber(data []byte) (number int, rest []byte) {
	n, width := binary.Uvarint(data)
	return int(n), data[width:]
}
