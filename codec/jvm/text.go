package jvm

import (
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/record"
)

const maxUnit = 0xffff

func firstUnit(r rune) rune {
	if r > maxUnit {
		return 0xd800 + (r-0x10000)>>10
	}
	return r
}

func secondUnit(r rune) rune { return 0xdc00 + r&0x3ff }

// CountUnits returns a String's length in UTF-16 units, and whether it has a surrogate pair.
func CountUnits(text []byte) (units int, pairs bool) {
	for ; len(text) >= 8 && binary.LittleEndian.Uint64(text)&topBits == 0; text = text[8:] {
		units += 8
	}
	counts := uint64(units)
	for _, c := range text {
		counts += unitsAt[c>>4]
	}
	return int(uint32(counts)), counts>>32 != 0
}

// unitsAt gives, by the top four bits of a byte of UTF-8, the UTF-16 units that start there. Its
// upper half counts surrogate pairs.
var unitsAt = [16]uint64{1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 2 | 1<<32}

// AppendUnits appends a String's UTF-16 units, each in the one to three bytes that UTF-8 would
// give it. That is its own bytes, except that a character past U+FFFF takes six. With wideNUL,
// U+0000 takes two, as in Java's modified UTF-8.
func AppendUnits(dst, text []byte, wideNUL bool) []byte {
	same := 0
	for same+8 <= len(text) && areUnitsAsTheyAre(binary.LittleEndian.Uint64(text[same:])) {
		same += 8
	}
	for same < len(text) && text[same]-1 < 0xf0-1 {
		same++
	}
	dst, text = append(dst, text[:same]...), text[same:]
	for len(text) > 0 {
		size := 1
		switch c := text[0]; {
		case c == 0 && wideNUL:
			dst = append(dst, 0xc0, 0x80)
		case c >= 0xf0:
			var r rune
			r, size = record.DecodeRune(text)
			dst = appendSurrogate(appendSurrogate(dst, firstUnit(r)), secondUnit(r))
		default:
			dst = append(dst, c)
		}
		text = text[size:]
	}
	return dst
}

// areUnitsAsTheyAre reports whether eight bytes have no NUL, and none that starts a surrogate pair.
func areUnitsAsTheyAre(word uint64) bool { return (pairStarts(word)|nuls(word))&topBits == 0 }

func appendSurrogate(dst []byte, unit rune) []byte {
	return append(dst, 0xed, 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f)
}

// UnitWidth returns the bytes of the unit that starts with this one, or 0 if none can.
func UnitWidth(first byte) int {
	return int("\x01\x01\x01\x01\x01\x01\x01\x01\x00\x00\x00\x00\x02\x02\x03\x00"[first>>4])
}

// DecodeUnits is the inverse of AppendUnits. It returns units itself where that is the text, and
// otherwise builds the text in *scratch. It reports whether the bytes were well formed.
func DecodeUnits(units []byte, scratch *[]byte) (text []byte, ok bool) {
	if size, _ := PlainUnits(units, len(units)); size == len(units) {
		return units, true
	}
	text = (*scratch)[:0]
	for len(units) > 0 {
		width := UnitWidth(units[0])
		if width == 0 || width > len(units) {
			return nil, false
		}
		unit := rune(units[0] & "\x00\x7f\x1f\x0f"[width])
		for _, c := range units[1:width] {
			if c&0xc0 != 0x80 {
				return nil, false
			}
			unit = unit<<6 | rune(c&0x3f)
		}
		text, units = record.AppendRune(text, unit), units[width:]
	}
	*scratch = text
	return text, true
}

// PlainUnits measures the longest run of up to so many units that are the UTF-8 of their text.
func PlainUnits(p []byte, most int) (size, count int) {
	for size+8 <= min(most, len(p)) && binary.LittleEndian.Uint64(p[size:])&topBits == 0 {
		size += 8
	}
	for count = size; count < most && size < len(p); count++ {
		switch c := p[size]; {
		case c < 0x80:
			size++
		case c&0xf0 == 0xe0 && size+2 < len(p) && p[size+1]&0xc0 == 0x80 && p[size+2]&0xc0 == 0x80 &&
			(c != 0xe0 || p[size+1] >= 0xa0) && (c != 0xed || p[size+1] < 0xa0): // neither overlong nor a surrogate
			size += 3
		case c >= 0xc2 && c < 0xe0 && size+1 < len(p) && p[size+1]&0xc0 == 0x80:
			size += 2
		default:
			return size, count
		}
	}
	return size, count
}
