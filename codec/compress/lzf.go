package compress

import "encoding/binary"

// Spark's lzf is Ning's LZFOutputStream. It is only read here, as an event log may be in it.
const (
	lzfStored     = "ZV\x00"
	lzfCompressed = "ZV\x01"
)

func (c *chunkReader) nextLZF() ([]byte, error) {
	header, err := c.take(uint32(len(lzfStored)) + 2)
	if err != nil {
		return nil, err
	}
	size := uint32(binary.BigEndian.Uint16(header[len(lzfStored):]))
	switch string(header[:len(lzfStored)]) {
	case lzfStored:
		return c.take(size)
	case lzfCompressed:
		body, err := c.take(2 + size)
		if err != nil {
			return nil, err
		}
		if chunk := c.room(int(binary.BigEndian.Uint16(body))); expandLZF(chunk, body[2:]) {
			return chunk, nil
		}
	}
	return nil, ErrDamaged
}

// expandLZF reports whether src fills dst exactly. A control byte's top three bits are the length
// of a match, or 0 before literals. Its other five are the top of the distance, or the literals' count.
func expandLZF(dst, src []byte) bool {
	const longMatch = 7
	at := 0
	for len(src) > 1 {
		length, low := int(src[0]>>5), int(src[0]&0x1f)
		src = src[1:]
		if length == 0 {
			if low >= len(src) || at+low >= len(dst) {
				return false
			}
			at, src = at+copy(dst[at:], src[:low+1]), src[low+1:]
			continue
		}
		if length == longMatch && len(src) > 1 {
			length, src = length+int(src[0]), src[1:]
		}
		from, end := at-(low<<8|int(src[0]))-1, at+length+2
		if src = src[1:]; from < 0 || end > len(dst) {
			return false
		}
		for at < end { // A match may overlap itself.
			at += copy(dst[at:end], dst[from:at])
		}
	}
	return len(src) == 0 && at == len(dst)
}
