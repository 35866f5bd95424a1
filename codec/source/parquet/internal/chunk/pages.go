package chunk

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// These are the format's page headers, without their statistics.
type (
	header struct {
		Type       format.PageType                          `thrift:"1,required"`
		Unpacked   int32                                    `thrift:"2,required"`
		Compressed int32                                    `thrift:"3,required"`
		CRC        thrift.Null[int32]                       `thrift:"4"`
		V1         thrift.Null[headerV1]                    `thrift:"5"`
		Dictionary thrift.Null[format.DictionaryPageHeader] `thrift:"7"`
		V2         thrift.Null[headerV2]                    `thrift:"8"`
	}
	headerV1 struct {
		Entries     int32           `thrift:"1,required"`
		Encoding    format.Encoding `thrift:"2,required"`
		DefEncoding format.Encoding `thrift:"3,required"`
		RepEncoding format.Encoding `thrift:"4,required"`
	}
	headerV2 struct {
		Entries    int32             `thrift:"1,required"`
		Rows       int32             `thrift:"3,required"`
		Encoding   format.Encoding   `thrift:"4,required"`
		DefBytes   int32             `thrift:"5,required"`
		RepBytes   int32             `thrift:"6,required"`
		Compressed thrift.Null[bool] `thrift:"7"`
	}
)

func (h *header) entries() int {
	if h.Type == format.DataPageV2 {
		return int(h.V2.V.Entries)
	}
	return int(h.V1.V.Entries)
}

// A header is usually short, but old writers put two whole values in it.
const usualHeaderBytes, maxHeaderBytes = 256, 16 << 20

// pages finds a chunk's pages, and unpacks them.
type pages struct {
	*Workspace
	file  io.ReaderAt
	leaf  *footer.Node
	chunk footer.Chunk

	// header is that of the page at hand, whose body is at offset. The next header is at following.
	header            header
	offset, following int64
	// entries counts those of the data pages so far. After a jump it is too low.
	entries int64

	// window holds the file's bytes from windowAt on.
	window          []byte
	windowAt, ahead int64
	unpacked        []byte
}

func (p *pages) open(w *Workspace, file io.ReaderAt, leaf *footer.Node, chunk footer.Chunk, ahead int64) {
	*p = pages{Workspace: w, file: file, leaf: leaf, chunk: chunk, following: chunk.Start, ahead: ahead, window: p.window[:0], unpacked: p.unpacked}
}

func (p *pages) corrupt(cause string, args ...any) {
	panic(&Fault{footer.Corrupt("column %s %s", p.leaf.Path(), fmt.Sprintf(cause, args...))})
}

func (p *pages) unsupported(cause string) {
	panic(&Fault{fmt.Errorf("column %s %s, which is not read; have Spark write the table again, and open that", p.leaf.Path(), cause)})
}

// from returns the chunk's bytes from an offset on, and at least so many if it has them.
func (p *pages) from(offset, least int64) []byte {
	least = min(least, p.chunk.End-offset)
	if offset >= p.windowAt && offset+least <= p.windowAt+int64(len(p.window)) {
		return p.window[offset-p.windowAt:]
	}
	var kept []byte
	if offset >= p.windowAt && offset < p.windowAt+int64(len(p.window)) {
		kept = p.window[offset-p.windowAt:]
	}
	p.window, p.windowAt = grow(p.Workspace, p.window, int(min(max(least+usualHeaderBytes, p.ahead), p.chunk.End-offset))), offset
	n := copy(p.window, kept)
	if err := footer.ReadRange(p.file, p.window[n:], offset+int64(n)); err != nil {
		panic(&Fault{err})
	}
	return p.window
}

// next reads the header of the next data page, unless the chunk has no more.
func (p *pages) next() bool {
	for p.entries < p.chunk.Values && p.following < p.chunk.End {
		if p.readHeader(); p.header.Type == format.DataPage || p.header.Type == format.DataPageV2 {
			entries := int64(p.header.entries())
			if p.entries += entries; entries < 0 || p.entries > p.chunk.Values {
				p.corrupt("has a page that claims %d of its %d values", entries, p.chunk.Values)
			}
			return true
		}
	}
	return false
}

func (p *pages) readHeader() {
	h := &p.header
	for least := int64(usualHeaderBytes); ; least *= 16 {
		*h = header{}
		data := p.from(p.following, least)
		n, err := footer.Decode(data, h)
		if err == nil {
			p.offset = p.following + int64(n)
			break
		}
		if !errors.Is(err, io.ErrUnexpectedEOF) || least >= min(maxHeaderBytes, p.chunk.End-p.following) {
			p.corrupt("has a page header that cannot be read (%v)", err)
		}
	}
	switch p.following = p.offset + int64(h.Compressed); {
	case h.Compressed < 0 || p.following > p.chunk.End:
		p.corrupt("has a page that claims %d bytes, of its %d", h.Compressed, p.chunk.Len())
	case h.Unpacked < 0:
		p.corrupt("has a page that claims to unpack to %d bytes", h.Unpacked)
	case max(h.Compressed, h.Unpacked) > MaxPageBytes:
		panic(&Fault{fmt.Errorf("column %s has a page that claims %d MiB, and the limit is %d MiB; if the file is sound, write it with smaller pages",
			p.leaf.Path(), max(h.Compressed, h.Unpacked)>>20, MaxPageBytes>>20)})
	}
}

// stored returns the body of the page at hand, as the file has it.
func (p *pages) stored() []byte {
	stored := p.from(p.offset, int64(p.header.Compressed))[:p.header.Compressed]
	if crc, has := p.header.CRC.Get(); has && uint32(crc) != crc32.ChecksumIEEE(stored) {
		p.corrupt("has a page that fails its checksum")
	}
	return stored
}

// body unpacks the page at hand into a buffer.
func (p *pages) body(into *[]byte) []byte { return p.unpack(into, p.chunk.Codec, 0) }

// splitBody is body for a page of version 2, whose levels are never compressed.
func (p *pages) splitBody() (levels, values []byte) {
	v2, codec := p.header.V2.V, p.chunk.Codec
	size := int64(v2.RepBytes) + int64(v2.DefBytes)
	if v2.RepBytes < 0 || v2.DefBytes < 0 || size > int64(min(p.header.Compressed, p.header.Unpacked)) {
		p.corrupt("has a page whose levels run past its end")
	}
	if v2.Compressed.Valid && !v2.Compressed.V {
		codec = format.Uncompressed
	}
	body := p.unpack(&p.unpacked, codec, int(size))
	return body[:size], body[size:]
}

// unpack copies so many bytes of the body as they are, and decompresses the rest.
func (p *pages) unpack(into *[]byte, id format.CompressionCodec, plain int) []byte {
	codec, known := codecs[id]
	if !known {
		p.unsupported(fmt.Sprint("is compressed with ", id))
	}
	stored, size := p.stored(), int(p.header.Unpacked)
	// Some writers miscount a chunk's size, so that is held only against a large page.
	const largePage = 8 << 20
	if size-plain > (len(stored)-plain)*codec.ratio || int64(size) > max(p.chunk.Unpacked, largePage) {
		p.corrupt("has a page of %d bytes that claims to unpack to %d", len(stored), size)
	}
	*into = grow(p.Workspace, *into, size)
	if copy(*into, stored[:plain]); size == plain {
		return *into
	}
	if err := codec.decode(p.Workspace, (*into)[plain:], stored[plain:]); err != nil {
		p.corrupt("has a page that cannot be unpacked as %s (%v)", codec.name, err)
	}
	return *into
}
