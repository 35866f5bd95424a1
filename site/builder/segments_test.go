package builder

import "testing"

func TestSegmentsAreJoinedWithZeros(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01", "\x00\x02\x01x"
	const at64, at69 = "\x00\x41\xc0\x00\x0b", "\x00\x41\xc5\x00\x0b"
	got, err := joinSegments([]byte(before + "\x0b\x90\x80\x80\x80\x00" + "\x02" + at64 + "\x02ab" + at69 + "\x01c" + after))
	if want := before + "\x0b\x0d" + "\x01" + at64 + "\x06ab\x00\x00\x00c" + after; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := joinSegments([]byte(before + "\x0b\x10" + "\x02" + at69 + "\x01c" + at64 + "\x02ab")); err == nil {
		t.Error("segments out of order were joined")
	}
}
