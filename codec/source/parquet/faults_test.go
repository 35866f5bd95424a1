package parquet

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	library "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/source"
)

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestBadFilesAreRefusedByNameAndTakeNoMemory(t *testing.T) {
	number, word := leafOf(required, "n", format.Int64, "0:0=1 0:0=2"), leafOf(required, "n", format.ByteArray, "0:0=a 0:0=b")
	good := craft(number)
	withFooter := func(edit func(*format.FileMetaData)) []byte { return crafter{footer: edit}.file(number) }
	withChunk := func(edit func(*format.ColumnMetaData)) []byte {
		return withFooter(func(m *format.FileMetaData) { edit(&m.RowGroups[0].Columns[0].MetaData) })
	}
	withHeader := func(edit func(*format.PageHeader)) []byte {
		return crafter{page: func(h *format.PageHeader, body []byte) []byte { edit(h); return body }}.file(number)
	}
	withBody := func(f field, codec format.CompressionCodec, encoding format.Encoding, unpacked int, body ...byte) []byte {
		return crafter{
			footer: func(m *format.FileMetaData) { m.RowGroups[0].Columns[0].MetaData.Codec = codec },
			page: func(h *format.PageHeader, _ []byte) []byte {
				h.DataPageHeader.V.Encoding, h.CompressedPageSize, h.UncompressedPageSize = encoding, int32(len(body)), int32(unpacked)
				return body
			},
		}.file(f)
	}
	encoded := func(f field, encoding format.Encoding, body ...byte) []byte {
		return withBody(f, format.Uncompressed, encoding, len(body), body...)
	}
	bomb := func(codec compress.Codec) []byte {
		return withBody(number, codec.CompressionCodec(), format.Plain, 16, must(codec.Encode(nil, make([]byte, 32<<20)))(t)...)
	}
	hugeDictionary := crafter{page: func(h *format.PageHeader, _ []byte) []byte {
		data := *h
		data.DataPageHeader.V.Encoding = format.RLEDictionary
		*h = format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(format.DictionaryPageHeader{NumValues: math.MaxInt32})}
		return append(marshal(&data), make([]byte, 16)...)
	}}.file(number)
	deep := number
	for range 1000 {
		deep = groupOf(required, "g", deep)
	}
	huge := binary.AppendUvarint(nil, math.MaxInt32-1)
	twoDeltas := func(first ...byte) []byte { return slices.Concat([]byte{0x80, 1, 4, 2}, first, []byte{0, 0, 0, 0, 0}) }
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"cut short", good[:len(good)-1]},
		{"cut short", good[:3]},
		{"not a Parquet file", []byte("id,name\n1,a\n2,b\n")},
		{"encrypted", bytes.ReplaceAll(good, []byte("PAR1"), []byte("PARE"))},
		{"encrypted", withFooter(func(m *format.FileMetaData) { m.EncryptionAlgorithm.Value = &format.AesGcmV1{} })},
		{"footer claims 2147483647 bytes", append(slices.Clone(good), "\xff\xff\xff\x7fPAR1"...)},
		{"claims a list of 2147483646 items", sealed([]byte("PAR1"), append([]byte{0x29, 0xfc}, huge...))},
		{"claims more than it holds", sealed([]byte("PAR1"), append(binary.AppendUvarint([]byte{0x29, 0xfc}, 400_000), make([]byte, 400_001)...))},
		{"nests too deep", sealed([]byte("PAR1"), bytes.Repeat([]byte{0x1c}, 1<<20))},
		{"nest more than 200 deep", craft(deep)},
		{"more columns than it lists", withFooter(func(m *format.FileMetaData) { m.Schema[0].NumChildren.V = math.MaxInt32 })},
		{"claims 9223372036854775807 rows", withFooter(func(m *format.FileMetaData) { m.RowGroups[0].NumRows = math.MaxInt64 })},
		{"outside the file", withChunk(func(c *format.ColumnMetaData) { c.TotalCompressedSize = 1 << 40 })},
		{"claims 1099511627776 values for 2 rows", withChunk(func(c *format.ColumnMetaData) { c.NumValues = 1 << 40 })},
		{"compressed with LZO", withChunk(func(c *format.ColumnMetaData) { c.Codec = format.LZO })},
		{"page that claims 2147483647 bytes", withHeader(func(h *format.PageHeader) { h.CompressedPageSize = math.MaxInt32 })},
		{"the limit is 256 MiB", withHeader(func(h *format.PageHeader) { h.UncompressedPageSize = math.MaxInt32 })},
		{"claims 2147483647 of its 2 values", withHeader(func(h *format.PageHeader) { h.DataPageHeader.V.NumValues = math.MaxInt32 })},
		{"fewer values than its rows", withHeader(func(h *format.PageHeader) { h.DataPageHeader.V.NumValues = 1 })},
		{"fails its checksum", withHeader(func(h *format.PageHeader) { h.CRC = 1 })},
		{"more values than its rows", craft(number, leafOf(repeated, "xs", format.Int32, "0:0 0:0 0:0"))},
		{"claims to unpack to 209715200", withBody(number, format.Zstd, format.Plain, 200<<20, make([]byte, 9000)...)},
		{"claims to unpack to 999", withBody(number, format.Snappy, format.Plain, 999, 1)},
		{"as snappy", withBody(number, format.Snappy, format.Plain, 16, huge...)},
		{"as lz4_raw", withBody(number, format.Lz4Raw, format.Plain, 16, 0xff, 0xff)},
		{"as gzip", bomb(&library.Gzip)},
		{"as zstd", bomb(&library.Zstd)},
		{"as brotli", bomb(&library.Brotli)},
		{"claims 2147483647 values in a dictionary", hugeDictionary},
		{"lacks its dictionary", encoded(number, format.RLEDictionary, 1, 4, 0)},
		{"2 values that claims 2147483646", encoded(number, format.DeltaBinaryPacked, slices.Concat([]byte{0x80, 1, 4}, huge, []byte{0})...)},
		{"values claim over 256 MiB", encoded(word, format.DeltaByteArray, slices.Concat(twoDeltas(huge...), twoDeltas(0))...)},
		{"runs past the end of its page", encoded(word, format.Plain, 0xff, 0xff, 0xff, 0x7f, 0, 0, 0, 0)},
	} {
		var err error
		taken := allocatedBy(func() {
			var src source.Source
			if src, err = openAs(folderOf(fileOf("bad.parquet", c.data)), "", ""); err == nil {
				_, _, err = scan(t.Context(), src, sparksCut)
			}
		})
		if err == nil || !strings.HasPrefix(err.Error(), "bad.parquet: ") || !strings.Contains(err.Error(), c.want) || taken > 20<<20 {
			t.Errorf("got %.200v after taking %d bytes, want %q", err, taken, c.want)
		}
	}
	checkRows(t, folderOf(fileOf("a.parquet", good), fileOf("notes.txt", []byte("some words"))), "", "", "error: notes.txt: this is not a Parquet file")
}

func TestARowOfEndlessItemsIsRefused(t *testing.T) {
	const items = 1 << 30
	data := crafter{
		footer: func(m *format.FileMetaData) { m.RowGroups[0].Columns[0].MetaData.NumValues = items },
		page: func(h *format.PageHeader, _ []byte) (body []byte) {
			for _, levels := range [][]byte{{2, 0}, {2, 1}} {
				levels = append(binary.AppendUvarint(levels, (items-1)<<1), 1)
				body = append(binary.LittleEndian.AppendUint32(body, uint32(len(levels))), levels...)
			}
			h.DataPageHeader.V.NumValues, h.CompressedPageSize, h.UncompressedPageSize = items, int32(len(body)), int32(len(body))
			return body
		},
	}.file(groupOf(repeated, "xs", leafOf(optional, "x", format.Int32, "0:1")))
	checkRows(t, folderOf(fileOf("a.parquet", data)), "", "", "error: a row takes more memory than the limit")
}

// treacherous panics when it is read from its first page on.
type treacherous struct{ source.Content }

func (c treacherous) ReadAt(p []byte, offset int64) (int, error) {
	if offset == 4 {
		panic("at the first page")
	}
	return c.Content.ReadAt(p, offset)
}

func TestAPanicInAScanIsAnError(t *testing.T) {
	file := fileOf("a.parquet", craft(one("n", format.Int32, "1")))
	content := must(file.Open())(t)
	file.Open = func() (source.Content, error) { return treacherous{content}, nil }
	_, _, err := scan(t.Context(), must(openAs(folderOf(file), "", ""))(t), sparksCut)
	if err == nil || !strings.HasPrefix(err.Error(), "a.parquet: ") || !strings.Contains(err.Error(), "at the first page") {
		t.Errorf("got %v", err)
	}
}

// seeds are sound files without checksums, which would hide all else.
func seeds(t testing.TB) (files [][]byte) {
	for i, codec := range writersCodecs {
		data, _ := write(t, 0, 60, library.Compression(codec), library.DataPageVersion(1+i%2), library.PageBufferSize(200), library.MaxRowsPerRowGroup(40))
		files = append(files, data)
	}
	return append(files, must(os.ReadFile("testdata/legacy.parquet"))(t), must(os.ReadFile("testdata/vectors.parquet"))(t))
}

// checkAnyBytes wants all the rows that the footer counts, or an error that names the file.
func checkAnyBytes(t *testing.T, data []byte) (err error) {
	src, err := openAs(folderOf(fileOf("a.parquet", data)), "", "")
	if err == nil && src.Index().Rows() < 1e6 {
		var counts []int64
		counts, _, err = scan(t.Context(), src, sparksCut)
		if err == nil && len(counts) > 0 && counts[0] != src.Index().Rows() {
			t.Errorf("read %v of %d rows", counts, src.Index().Rows())
		}
		if _, drawErr := drain(src.Schema().Root, must(src.Index().Draw(16))(t)); err == nil {
			err = drawErr
		}
	}
	if err != nil && !strings.HasPrefix(err.Error(), "a.parquet") && !strings.HasPrefix(err.Error(), "table has no file") {
		t.Errorf("the error names no file: %v", err)
	}
	return err
}

func TestMutatedFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 0))
	for _, seed := range seeds(t) {
		if err := checkAnyBytes(t, seed); err != nil {
			t.Fatal(err)
		}
		for range 150 {
			data := slices.Clone(seed)
			for range 1 + random.IntN(3) {
				data[random.IntN(len(data))] = []byte{0, 0xff, byte(random.Uint32())}[random.IntN(3)]
			}
			if taken := allocatedBy(func() { _ = checkAnyBytes(t, data) }); taken > 64<<20 {
				t.Errorf("a file of %d bytes took %d", len(data), taken)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { _ = checkAnyBytes(t, data) })
}
