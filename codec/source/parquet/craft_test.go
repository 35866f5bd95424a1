package parquet

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/source"
)

// field is a node of a file that is made by hand, as no writer of today would make it.
type field struct {
	format.SchemaElement
	children []field
	// entries has a leaf's, each as rep:def=value, or without the value.
	entries string
}

const required, optional, repeated = format.Required, format.Optional, format.Repeated

func leafOf(r format.FieldRepetitionType, name string, t format.Type, entries string) field {
	return field{SchemaElement: format.SchemaElement{Name: name, Type: thrift.New(t), RepetitionType: thrift.New(r)}, entries: entries}
}

func groupOf(r format.FieldRepetitionType, name string, children ...field) field {
	return field{SchemaElement: format.SchemaElement{Name: name, RepetitionType: thrift.New(r), NumChildren: thrift.New(int32(len(children)))}, children: children}
}

func (f field) as(t deprecated.ConvertedType) field {
	f.ConvertedType = thrift.New(t)
	return f
}

func (f field) logical(t format.LogicalTypeValue) field {
	f.LogicalType.Value = t
	return f
}

func (f field) decimal(precision, scale int32) field {
	f.Precision, f.Scale = thrift.New(precision), thrift.New(scale)
	return f.as(deprecated.Decimal)
}

// one is an optional column with one value. Bytes are in hex after 0x.
func one(name string, t format.Type, value string) field {
	f := leafOf(optional, name, t, "0:1="+value)
	if t == format.FixedLenByteArray {
		f.TypeLength = thrift.New(int32(len(value)/2 - 1))
	}
	return f
}

func oneText(name, value string) field { return one(name, format.ByteArray, value).as(deprecated.UTF8) }

// crafter writes a row group with one plain page for each leaf.
type crafter struct {
	// page and footer may spoil what is about to be written.
	page   func(h *format.PageHeader, body []byte) []byte
	footer func(*format.FileMetaData)

	data []byte
	meta format.FileMetaData
}

func craft(fields ...field) []byte { return crafter{}.file(fields...) }

func crafted(fields ...field) source.Folder { return folderOf(fileOf("a.parquet", craft(fields...))) }

func (c crafter) file(fields ...field) []byte {
	c.data, c.meta.RowGroups = []byte("PAR1"), make([]format.RowGroup, 1)
	if c.add(groupOf(required, "root", fields...), false, false); c.footer != nil {
		c.footer(&c.meta)
	}
	return sealed(c.data, marshal(&c.meta))
}

func sealed(data, footer []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(append(data, footer...), uint32(len(footer))), "PAR1"...)
}

func marshal(v any) []byte {
	data, err := thrift.Marshal(new(thrift.CompactProtocol), v)
	if err != nil {
		panic(err)
	}
	return data
}

func (c *crafter) add(f field, hasReps, hasDefs bool) {
	c.meta.Schema = append(c.meta.Schema, f.SchemaElement)
	hasReps, hasDefs = hasReps || f.RepetitionType.V == repeated, hasDefs || f.RepetitionType.V != required
	for _, child := range f.children {
		c.add(child, hasReps, hasDefs)
	}
	if !f.Type.Valid {
		return
	}
	var reps, defs, values, body []byte
	entries, g := strings.Fields(f.entries), &c.meta.RowGroups[0]
	for _, entry := range entries {
		const runOfOne = 2
		if reps, defs = append(reps, runOfOne, entry[0]-'0'), append(defs, runOfOne, entry[2]-'0'); entry[0] == '0' && len(g.Columns) == 0 {
			g.NumRows++
		}
		if _, value, has := strings.Cut(entry, "="); has {
			values = appendPlain(values, f.Type.V, value)
		}
	}
	if hasReps {
		body = append(binary.LittleEndian.AppendUint32(body, uint32(len(reps))), reps...)
	}
	if hasDefs {
		body = append(binary.LittleEndian.AppendUint32(body, uint32(len(defs))), defs...)
	}
	body = append(body, values...)
	h := format.PageHeader{UncompressedPageSize: int32(len(body)), CompressedPageSize: int32(len(body)), DataPageHeader: thrift.New(format.DataPageHeader{
		NumValues: int32(len(entries)), DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
	})}
	if c.page != nil {
		body = c.page(&h, body)
	}
	start := len(c.data)
	c.data = append(append(c.data, marshal(&h)...), body...)
	g.Columns = append(g.Columns, format.ColumnChunk{MetaData: format.ColumnMetaData{
		Type: f.Type.V, NumValues: int64(len(entries)), DataPageOffset: int64(start), TotalCompressedSize: int64(len(c.data) - start),
	}})
}

func appendPlain(dst []byte, t format.Type, value string) []byte {
	n, _ := strconv.ParseInt(value, 10, 64)
	f, _ := strconv.ParseFloat(value, 64)
	bytes := []byte(value)
	if digits, isHex := strings.CutPrefix(value, "0x"); isHex {
		bytes, _ = hex.DecodeString(digits)
	}
	switch t {
	case format.Boolean:
		return append(dst, byte(n))
	case format.Int32:
		return binary.LittleEndian.AppendUint32(dst, uint32(n))
	case format.Int64:
		return binary.LittleEndian.AppendUint64(dst, uint64(n))
	case format.Float:
		return binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(f)))
	case format.Double:
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(f))
	case format.ByteArray:
		dst = binary.LittleEndian.AppendUint32(dst, uint32(len(bytes)))
	}
	return append(dst, bytes...)
}
