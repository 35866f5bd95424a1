package chunk

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

type codec struct {
	// name is as spark.sql.parquet.compression.codec has it.
	name string
	// ratio is more than the codec can ever pack into a byte.
	ratio int
	// decode fills dst exactly, and takes no memory for more than that.
	decode func(w *Workspace, dst, src []byte) error
}

var codecs = map[format.CompressionCodec]codec{
	format.Uncompressed: {"uncompressed", 1, func(_ *Workspace, dst, src []byte) error { return filled(dst, copy(dst, src), nil) }},
	format.Snappy:       {"snappy", 32, unsnappy},
	format.Gzip:         {"gzip", 1100, gunzip},
	format.Brotli:       {"brotli", 1 << 22, unbrotli},
	format.Lz4:          {"lz4", 256, unlz4Hadoop},
	format.Zstd:         {"zstd", 1 << 16, unzstd},
	format.Lz4Raw:       {"lz4_raw", 256, unlz4},
}

// CodecName names a codec as Spark's setting does.
func CodecName(id format.CompressionCodec) string { return cmp.Or(codecs[id].name, id.String()) }

var errSize = errors.New("it is not of the size that its header claims")

func filled(dst []byte, n int, err error) error {
	if err == nil && n != len(dst) {
		return errSize
	}
	return err
}

func unsnappy(_ *Workspace, dst, src []byte) error {
	n, err := s2.DecodedLen(src)
	if err = filled(dst, n, err); err == nil {
		_, err = s2.Decode(dst, src)
	}
	return err
}

func gunzip(w *Workspace, dst, src []byte) error {
	if err := w.gzip.Reset(bytes.NewReader(src)); err != nil {
		return err
	}
	return drain(dst, &w.gzip)
}

func unbrotli(w *Workspace, dst, src []byte) error {
	if err := w.brotli.Reset(bytes.NewReader(src)); err != nil {
		return err
	}
	return drain(dst, &w.brotli)
}

// drain reads on to the stream's end, where its checksum is.
func drain(dst []byte, stream io.Reader) error {
	if _, err := io.ReadFull(stream, dst); err != nil {
		return err
	}
	if _, err := io.ReadFull(stream, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errSize)
	}
	return nil
}

func unzstd(w *Workspace, dst, src []byte) (err error) {
	if w.zstd == nil {
		if w.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true)); err != nil {
			return err
		}
	}
	out, err := w.zstd.DecodeAll(src, dst[:0])
	return filled(dst, len(out), err)
}

func unlz4(_ *Workspace, dst, src []byte) error {
	n, err := lz4.UncompressBlock(src, dst)
	return filled(dst, n, err)
}

// unlz4Hadoop reads Hadoop's blocks: each has its unpacked size, and then pieces with their packed sizes.
func unlz4Hadoop(_ *Workspace, dst, src []byte) error {
	for inBlock := 0; len(dst) > 0; {
		if len(src) < 4 {
			return errSize
		}
		size := int(binary.BigEndian.Uint32(src))
		switch src = src[4:]; {
		case inBlock == 0 && size <= len(dst):
			inBlock = size
		case inBlock == 0 || size > len(src):
			return errors.New("it lacks Hadoop's framing, without which Spark cannot read it either")
		default:
			n, err := lz4.UncompressBlock(src[:size], dst[:inBlock])
			if err != nil {
				return err
			}
			dst, src, inBlock = dst[n:], src[size:], inBlock-n
		}
	}
	return nil
}
