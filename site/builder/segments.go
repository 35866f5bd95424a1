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

// joinSegments makes one segment of a module's data. Go's linker cuts out each run of zeros, and the
// addresses of the 100,000 pieces weigh far more under compression than those zeros do.
func joinSegments(module []byte) ([]byte, error) {
	for rest := module[moduleHeaderBytes:]; len(rest) > 0; {
		size, content := cutNumber(rest[1:])
		if rest[0] == dataSection {
			data, err := oneSegment(content[:size])
			before := module[:len(module)-len(rest)+1]
			return slices.Concat(before, binary.AppendUvarint(nil, uint64(len(data))), data, content[size:]), err
		}
		rest = content[size:]
	}
	return module, nil
}

// oneSegment rewrites the content of a data section.
func oneSegment(section []byte) ([]byte, error) {
	var header, memory []byte
	var first int
	for _, rest := cutNumber(section); len(rest) > 0; {
		address, after := cutNumber(rest[2:]) // It is signed, but never negative.
		if header == nil {
			header, first = rest[:len(rest)-len(after)+1], address
		}
		gap := address - first - len(memory)
		if rest[0] != 0 || rest[1] != i32Const || after[0] != end || gap < 0 {
			return nil, errors.New("the module's data segments are not at constant, rising addresses")
		}
		size, content := cutNumber(after[1:])
		memory, rest = append(append(memory, make([]byte, gap)...), content[:size]...), content[size:]
	}
	return slices.Concat([]byte{1}, header, binary.AppendUvarint(nil, uint64(len(memory))), memory), nil
}

func cutNumber(data []byte) (number int, rest []byte) {
	n, width := binary.Uvarint(data)
	return int(n), data[width:]
}
