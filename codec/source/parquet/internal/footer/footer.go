// Package footer reads what the end of a Parquet file says of its columns and row groups, and
// believes none of it unchecked.
package footer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const (
	// MaxBytes limits a footer.
	MaxBytes = 64 << 20
	// MaxRows limits the rows of a file, so that those of all files can be summed.
	MaxRows = 1 << 40

	magic, encryptedMagic = "PAR1", "PARE"
	trailerBytes          = 8
	// tailBytes is read at once, and holds most footers.
	tailBytes = 64 << 10

	sparkSchemaKey = "org.apache.spark.sql.parquet.row.metadata"
)

// Footer is the little of a footer that reading needs.
type Footer struct {
	Layout *Layout
	// Groups leaves out those without rows.
	Groups []Group
	// SparkSchema is the JSON that Spark leaves in its own files, or "".
	SparkSchema string
}

// Group is a row group.
type Group struct {
	Rows int64
	// Middle is the offset that decides which split reads the group.
	Middle int64
	// Chunks has one for each of the Layout's Leaves.
	Chunks []Chunk
}

// Chunk is the pages of one leaf in one group.
type Chunk struct {
	Range
	// Index is where the offset index is. It is empty if there is none.
	Index Range
	// Values counts nulls too, and Unpacked is the size without compression.
	Values, Unpacked int64
	// Pages is 0 if the writer did not count them.
	Pages int32
	Codec format.CompressionCodec
}

// Range is some of a file's bytes.
type Range struct{ Start, End int64 }

// Len returns the number of bytes.
func (r Range) Len() int64 { return r.End - r.Start }

// These are the format's structs without the statistics, which are most of a footer.
type (
	fileMetaData struct {
		Schema     []format.SchemaElement `thrift:"2,required"`
		RowGroups  []rowGroup             `thrift:"4,required"`
		Properties []keyValue             `thrift:"5"`
		Encryption *struct{}              `thrift:"8"`
	}
	keyValue struct {
		Key   string `thrift:"1"`
		Value string `thrift:"2"`
	}
	rowGroup struct {
		Columns    []columnChunk      `thrift:"1,required"`
		Rows       int64              `thrift:"3,required"`
		Compressed thrift.Null[int64] `thrift:"6"`
	}
	columnChunk struct {
		File        string         `thrift:"1"`
		Meta        columnMetaData `thrift:"3,required"`
		IndexOffset int64          `thrift:"4"`
		IndexLength int32          `thrift:"5"`
	}
	columnMetaData struct {
		Codec      format.CompressionCodec    `thrift:"4,required"`
		Values     int64                      `thrift:"5,required"`
		Unpacked   int64                      `thrift:"6,required"`
		Compressed int64                      `thrift:"7,required"`
		Data       int64                      `thrift:"9,required"`
		Dictionary thrift.Null[int64]         `thrift:"11"`
		Pages      []format.PageEncodingStats `thrift:"13"`
	}
)

var errEncrypted = errors.New("the file is encrypted, and no key is taken here; " +
	`have Spark write a sample in the clear, and open that: df.sample(0.01).write.parquet("sample")`)

// Corrupt returns the error for a file that breaks the format.
func Corrupt(cause string, args ...any) error {
	return fmt.Errorf("the file is corrupt: "+cause+"; copy or write it again", args...)
}

// Read reads a file's footer. If the file has the layout of like, which may be nil, it shares that.
func Read(file io.ReaderAt, size int64, like *Layout) (*Footer, error) {
	data, err := locate(file, size)
	if err != nil {
		return nil, err
	}
	var meta fileMetaData
	if _, err := Decode(data, &meta); err != nil {
		return nil, Corrupt("its footer cannot be read (%v)", err)
	}
	if meta.Encryption != nil {
		return nil, errEncrypted
	}
	f := new(Footer)
	if f.Layout, err = newLayout(meta.Schema, like); err != nil {
		return nil, err
	}
	for _, p := range meta.Properties {
		if p.Key == sparkSchemaKey {
			f.SparkSchema = strings.Clone(p.Value)
		}
	}
	return f, f.addGroups(meta.RowGroups, size)
}

// ReadRange fills dst from an offset.
func ReadRange(file io.ReaderAt, dst []byte, offset int64) error {
	n, err := file.ReadAt(dst, offset)
	switch {
	case n == len(dst):
		return nil
	case errors.Is(err, io.EOF):
		return errors.New("the file has become shorter since it was opened; open it again")
	default:
		return err
	}
}

// locate returns the footer's bytes.
func locate(file io.ReaderAt, size int64) ([]byte, error) {
	tail := make([]byte, min(size, tailBytes))
	if err := ReadRange(file, tail, size-int64(len(tail))); err != nil {
		return nil, err
	}
	if size < int64(len(magic)+trailerBytes) || string(tail[len(tail)-len(magic):]) != magic {
		return nil, diagnose(file, size)
	}
	end := int64(len(tail) - trailerBytes)
	switch length := int64(binary.LittleEndian.Uint32(tail[end:])); {
	case length > size-int64(len(magic)+trailerBytes):
		return nil, Corrupt("its footer claims %d bytes, in a file of %d", length, size)
	case length > MaxBytes:
		return nil, fmt.Errorf("its footer is over the limit of %d MiB; write the table with fewer row groups in a file", MaxBytes>>20)
	case length <= end:
		return tail[end-length : end], nil
	default:
		data := make([]byte, length)
		return data, ReadRange(file, data, size-trailerBytes-length)
	}
}

// diagnose tells by its start why a file does not end as Parquet does.
func diagnose(file io.ReaderAt, size int64) error {
	start := make([]byte, min(size, int64(len(magic))))
	if err := ReadRange(file, start, 0); err != nil {
		return err
	}
	switch string(start) {
	case encryptedMagic:
		return errEncrypted
	case magic[:len(start)]:
		return errors.New("the file is cut short, and lacks Parquet's footer; copy it again, or wait until it is written")
	default:
		return errors.New("this is not a Parquet file, and Spark would fail on it too; remove it, or start its name with _")
	}
}

func (f *Footer) addGroups(groups []rowGroup, size int64) error {
	var rows int64
	for i, g := range groups {
		switch {
		case g.Rows == 0:
			continue
		case g.Rows < 0 || g.Rows > MaxRows-rows:
			return Corrupt("row group %d claims %d rows", i+1, g.Rows)
		case len(g.Columns) != len(f.Layout.Leaves):
			return Corrupt("row group %d has %d columns, and the schema %d", i+1, len(g.Columns), len(f.Layout.Leaves))
		}
		group := Group{Rows: g.Rows, Middle: g.middle(), Chunks: make([]Chunk, len(g.Columns))}
		for j, c := range g.Columns {
			if c.File != "" {
				return errors.New("it only lists the row groups of other files; open their folder")
			}
			leaf, chunk := f.Layout.Leaves[j], c.chunk(size)
			if chunk.Start < int64(len(magic)) || chunk.End <= chunk.Start || chunk.End > size || group.Middle < 0 || group.Middle >= size {
				return Corrupt("column %s of row group %d lies outside the file", leaf.Path(), i+1)
			}
			if chunk.Values < g.Rows || leaf.Rep == 0 && chunk.Values > g.Rows {
				return Corrupt("column %s of row group %d claims %d values for %d rows", leaf.Path(), i+1, chunk.Values, g.Rows)
			}
			group.Chunks[j] = chunk
		}
		rows, f.Groups = rows+g.Rows, append(f.Groups, group)
	}
	return nil
}

// middle follows parquet-mr, which here believes even a dictionary at offset 0.
func (g *rowGroup) middle() int64 {
	first, length := g.Columns[0].Meta, g.Compressed.V
	for i := 0; i < len(g.Columns) && !g.Compressed.Valid; i++ {
		length += g.Columns[i].Meta.Compressed
	}
	if first.Dictionary.Valid {
		return min(first.Data, first.Dictionary.V) + length/2
	}
	return first.Data + length/2
}

func (c *columnChunk) chunk(size int64) Chunk {
	m, start := c.Meta, c.Meta.Data
	if m.Dictionary.V > 0 {
		start = min(start, m.Dictionary.V)
	}
	chunk := Chunk{Range: Range{start, start + m.Compressed}, Values: m.Values, Unpacked: m.Unpacked, Codec: m.Codec}
	if length := int64(c.IndexLength); c.IndexOffset > 0 && length > 0 && length <= MaxBytes && c.IndexOffset <= size-length {
		chunk.Index = Range{c.IndexOffset, c.IndexOffset + length}
	}
	for _, pages := range m.Pages {
		chunk.Pages += pages.Count
	}
	return chunk
}
