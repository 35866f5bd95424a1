package runlog

import "encoding/binary"

const markBits = 10

// marks has, by a hash of their first four bytes, the words of which every line that matters has one.
var marks = func() (table *[1 << markBits][]string) {
	table = new([1 << markBits][]string)
	add := func(words string) {
		slot := &table[hashOfStart([]byte(words))]
		*slot = append(*slot, words)
	}
	add(blockPrefix)
	for _, c := range cues {
		add(c.words)
	}
	return table
}()

func hashOfStart(text []byte) uint32 {
	return binary.LittleEndian.Uint32(text) * 0x9e3779b1 >> (32 - markBits)
}

// hasMark looks for all the marks in one pass, so that most lines are passed over quickly and without a copy.
func hasMark(text []byte) bool {
	for ; len(text) >= 4; text = text[1:] {
		for _, words := range marks[hashOfStart(text)] {
			if len(text) >= len(words) && string(text[:len(words)]) == words {
				return true
			}
		}
	}
	return false
}
