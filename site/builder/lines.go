package builder

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// symbolsMagic starts Go's table of functions. Go changes it with the layout of that table.
const symbolsMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Places in runtime.pcHeader.
const functionCountAt, unitsAt, pcTablesAt, functionsAt = 8, 40, 56, 64

// Places in runtime._func. A table is an offset among the PC tables, or 0 for none.
const (
	stackTableAt, fileTableAt, lineTableAt = 16, 20, 24
	dataTableCountAt, unitAt, firstLineAt  = 28, 32, 36
	// The first data table says where a signal may preempt, and WebAssembly has no signals.
	dataTablesAt = 44
)

// dropLines blanks the files and line numbers in a Go program's memory, which are a tenth of its
// weight and which no flag leaves out. A stack trace still names each function. No address moves.
func dropLines(memory []byte) error {
	if bytes.Count(memory, []byte(symbolsMagic)) != 1 {
		return errors.New("this version of Go has a table of functions that site/builder does not know")
	}
	symbols := memory[bytes.Index(memory, []byte(symbolsMagic)):]
	header := func(at int) int { return wordAt(symbols, at) }
	tables, functions := symbols[header(pcTablesAt):header(functionsAt)], symbols[header(functionsAt):]

	kept, moved := []byte{0}, map[int]int{0: 0}
	keep := func(function []byte, at int) {
		old := wordAt(function, at)
		if _, shared := moved[old]; !shared {
			moved[old], kept = len(kept), append(kept, firstTable(tables[old:])...)
		}
		binary.LittleEndian.PutUint32(function[at:], uint32(moved[old]))
	}
	for i := range header(functionCountAt) {
		function := functions[wordAt(functions, 8*i+4):]
		for _, at := range []int{fileTableAt, lineTableAt, unitAt, firstLineAt} {
			clear(function[at : at+4])
		}
		keep(function, stackTableAt)
		for n := range wordAt(function, dataTableCountAt) {
			if n == 0 {
				clear(function[dataTablesAt : dataTablesAt+4])
			}
			keep(function, dataTablesAt+4*n)
		}
	}
	clear(symbols[header(unitsAt):header(functionsAt)])
	copy(tables, kept)
	return nil
}

// firstTable cuts off pairs of varints, up to a zero where any but the first pair would start.
func firstTable(tables []byte) []byte {
	rest := tables
	for first := true; first || rest[0] != 0; first = false {
		_, rest = cutNumber(rest)
		_, rest = cutNumber(rest)
	}
	return tables[:len(tables)-len(rest)+1]
}

func wordAt(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
