package shuffle

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Block is what one map task writes for one reducer.
type Block struct {
	Reducer int
	Records int64
	// Bytes is its size as written, and Raw that before compression.
	Bytes, Raw int64
}

// What an open block takes beside its buffer, and what an encoder of its own adds.
const blockMemory, encoderMemory = 160, 6 << 10

// stream is a block that is being written.
type stream struct {
	Block
	out     wire.Output
	encoder wire.PairEncoder
	// counted is what blocks.memory has for it.
	counted int
}

// blocks is those of one task, for a range of its reducers. A block holds only what it has not yet
// compressed. If they outgrow their budget even so, the range shrinks.
type blocks struct {
	plan        *Plan
	from, until int
	// open is by reducer, and used lists the same streams.
	open, used, spare []*stream
	closed            []Block
	memory, budget    int
	// shared is the encoder of all the streams, if they can have one.
	shared wire.PairEncoder
	packer
}

func newBlocks(p *Plan, budget int) *blocks {
	bs := &blocks{plan: p, open: make([]*stream, p.Reducers), budget: budget, packer: newPacker(p)}
	if p.serializer.relocatable {
		bs.shared = p.NewEncoder()
	}
	return bs
}

func (bs *blocks) start(from int) {
	bs.dropFrom(0)
	bs.from, bs.until, bs.closed = from, bs.plan.Reducers, bs.closed[:0]
}

// of returns a reducer's stream, or nil if it is out of range.
func (bs *blocks) of(reducer int) *stream {
	if s := bs.open[reducer]; s != nil || reducer < bs.from || reducer >= bs.until {
		return s
	}
	var s *stream
	if last := len(bs.spare) - 1; last >= 0 {
		s, bs.spare = bs.spare[last], bs.spare[:last]
	} else if s = (&stream{encoder: bs.shared}); bs.shared == nil {
		s.encoder = bs.plan.NewEncoder()
	}
	s.Block, bs.open[reducer], bs.used = Block{Reducer: reducer}, s, append(bs.used, s)
	return s
}

// added follows each record that is written to a stream.
func (bs *blocks) added(s *stream) {
	if s.Records++; len(s.out.Bytes) >= bs.piece {
		s.Bytes += bs.packPieces(&s.out)
	}
	size := cap(s.out.Bytes) + blockMemory
	if bs.shared == nil {
		size += encoderMemory
	}
	if size != s.counted {
		bs.memory, s.counted = bs.memory+size-s.counted, size
		bs.shrink()
	}
}

func (bs *blocks) shrink() {
	for bs.memory > bs.budget && (len(bs.spare) > 0 || len(bs.used) > 1) {
		if len(bs.spare) == 0 {
			bs.until -= (bs.until - bs.from + 7) / 8
			bs.dropFrom(bs.until)
		}
		for _, s := range bs.spare {
			bs.memory -= s.counted
		}
		bs.spare = nil
	}
}

// dropFrom gives up the blocks of this reducer and the later ones.
func (bs *blocks) dropFrom(reducer int) {
	bs.used = slices.DeleteFunc(bs.used, func(s *stream) bool {
		if s.Reducer >= reducer {
			s.encoder.Close(&s.out)
			bs.release(s)
		}
		return s.Reducer >= reducer
	})
}

func (bs *blocks) release(s *stream) {
	s.out.Reset()
	bs.open[s.Reducer], bs.spare = nil, append(bs.spare, s)
}

// close ends the open blocks.
func (bs *blocks) close() {
	for _, s := range bs.used {
		s.encoder.Close(&s.out)
		s.Raw, s.Bytes = s.out.Len(), s.Bytes+bs.pack(&s.out)
		bs.closed = append(bs.closed, s.Block)
		bs.release(s)
	}
	clear(bs.used)
	bs.used = bs.used[:0]
}

// packer sizes the bytes of many blocks with one compressor. It takes a block in pieces, each as a
// stream of its own. For lz4 that changes nothing, since its chunks are compressed apart.
type packer struct {
	// writer is nil without compression.
	writer compress.Writer
	stored *compress.Counter
	piece  int
	// frame is the size of an empty stream, which a block has only once.
	frame int64
	// flushes says that those of the serializer reach the compressor.
	flushes bool
}

func newPacker(p *Plan) packer {
	const plainPiece, zstdPiece = 1 << 10, 512 << 10
	k := packer{stored: new(compress.Counter), piece: plainPiece, flushes: p.Writer != Unsafe}
	if method, settings := p.Form.Compression, p.Work.Settings; method != "" {
		k.writer, _ = compress.NewWriter(k.stored, method, settings) // the settings were checked
		k.piece = int(map[string]int64{compress.LZ4: settings.LZ4BlockSize, compress.Snappy: settings.SnappyBlockSize, compress.Zstd: zstdPiece}[method])
		k.frame = k.pack(new(wire.Output))
	}
	return k
}

// pack returns the size of some bytes as a whole stream.
func (k *packer) pack(out *wire.Output) int64 {
	if k.writer == nil {
		return int64(len(out.Bytes))
	}
	if *k.stored = 0; !k.flushes {
		out.Flushes = out.Flushes[:0]
	}
	// Writing to a Counter does not fail.
	k.writer.Reset(k.stored)
	_ = compress.WriteOutput(k.writer, out)
	_ = k.writer.Close()
	return int64(*k.stored)
}

// packPieces takes the whole pieces out of a block's bytes, and returns what they add to it.
func (k *packer) packPieces(out *wire.Output) int64 {
	n, flushes := len(out.Bytes)/k.piece*k.piece, 0
	for flushes < len(out.Flushes) && out.Flushes[flushes] <= out.Start+int64(n) {
		flushes++
	}
	size := k.pack(&wire.Output{Bytes: out.Bytes[:n], Start: out.Start, Flushes: out.Flushes[:flushes]}) - k.frame
	out.Start += int64(n)
	out.Bytes, out.Flushes = append(out.Bytes[:0], out.Bytes[n:]...), append(out.Flushes[:0], out.Flushes[flushes:]...)
	return size
}
