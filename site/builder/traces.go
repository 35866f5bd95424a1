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

// Places in runtime._func. A table is an offset among the PC tables, or 0 for none. The numbered
// tables are followed by the offsets of the numbered data, which have all bits set for none.
const (
	stackTableAt, fileTableAt, lineTableAt = 16, 20, 24
	tableCountAt, unitAt, firstLineAt      = 28, 32, 36
	specialAt, dataCountAt, tablesAt       = 40, 43, 44
)

// The numbers, from internal/abi, of what tells of inlined calls and of arguments in a stack trace.
// Table 0 says where a signal may preempt, and WebAssembly has no signals.
var traceTables, traceData = []int{0, 2, 3}, []int{3, 5, 6}

// dropTraces blanks what only a stack trace reads in a Go program's memory, which is over a tenth of
// its weight and which no flag leaves out. A trace still names each function that was not inlined.
// No address moves.
func dropTraces(memory []byte) error {
	start := bytes.Index(memory, []byte(symbolsMagic))
	if start < 0 || start != bytes.LastIndex(memory, []byte(symbolsMagic)) {
		return errors.New("this version of Go has a table of functions that site/builder does not know")
	}
	symbols := memory[start:]
	header := func(at int) int { return wordAt(symbols, at) }
	tables, functions := symbols[header(pcTablesAt):header(functionsAt)], symbols[header(functionsAt):]

	kept, moved := []byte{0}, map[int]int{0: 0}
	keep := func(function []byte, at int) {
		old := wordAt(function, at)
		if _, shared := moved[old]; !shared {
			moved[old], kept = len(kept), append(kept, firstTable(tables[old:])...)
		}
		setWord(function, at, moved[old])
	}
	for i := range header(functionCountAt) {
		function := functions[wordAt(functions, 8*i+4):]
		blank(function)
		keep(function, stackTableAt)
		for n := range wordAt(function, tableCountAt) {
			keep(function, tablesAt+4*n)
		}
	}
	clear(symbols[header(unitsAt):header(functionsAt)])
	copy(tables, kept)
	return nil
}

func blank(function []byte) {
	for _, at := range []int{fileTableAt, lineTableAt, unitAt, firstLineAt} {
		setWord(function, at, 0)
	}
	if function[specialAt] != 0 {
		return // Such as a wrapper, in which recover counts the inlined calls.
	}
	tables := wordAt(function, tableCountAt)
	for _, n := range traceTables {
		if n < tables {
			setWord(function, tablesAt+4*n, 0)
		}
	}
	for _, n := range traceData {
		if n < int(function[dataCountAt]) {
			setWord(function, tablesAt+4*(tables+n), -1)
		}
	}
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

func setWord(data []byte, at, word int) { binary.LittleEndian.PutUint32(data[at:], uint32(word)) }
