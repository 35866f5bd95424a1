package builder

import (
	"strings"
	"testing"
)

func TestSegmentsAreJoinedWithZeros(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01", "\x00\x02\x01x"
	const at0, at64, at69 = "\x00\x41\x00\x0b", "\x00\x41\xc0\x00\x0b", "\x00\x41\xc5\x00\x0b"
	keep := func([]byte) error { return nil }
	got, err := joinSegments([]byte(before+"\x0b\x90\x80\x80\x80\x00"+"\x02"+at69+"\x01c"+at64+"\x02ab"+after), keep)
	if want := before + "\x0b\x4c" + "\x01" + at0 + "\x46" + strings.Repeat("\x00", 64) + "ab\x00\x00\x00c" + after; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := joinSegments([]byte(before+"\x0b\x04"+"\x01"+"\x01\x01c"), keep); err == nil {
		t.Error("a passive segment was joined")
	}
}
