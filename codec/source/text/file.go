// Package text reads text as records: delimited tables, drawn ones such as that of df.show(), what
// a shell prints, plain lines and JSON. It detects how a file is written, infers types for it, and streams it in batches.
package text

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/words"
)

// File is a source of records whose layout is known. It is safe for concurrent use.
type File struct {
	text    content
	options Options
	notes   notes
	found   *findings
	// path, number and folder are set for a part.
	path   string
	number int
	folder *Folder
	spelling

	// top is where the lines that were skipped end, and body where the first record starts.
	top, body  int64
	spansLines bool
	// wrapped says that the records stand in a JSON array or a printed list.
	wrapped bool
	// wrapper has the keys that lead to that array, if an object holds it.
	wrapper []string
	keys    keySearch
	printing
	// fenced says that a Markdown code fence stands around the records.
	fenced bool

	dialect dialect
	// header is nil where there is none. width is the number of columns, less any empty last ones
	// that a separator at the end of each line makes.
	header     []string
	width      int
	headerLine int
	// headerRepeats says that a row equal to the header is no record.
	headerRepeats bool
	// classColumn is the column that names each row's class, counted from 1, or else 0.
	classColumn int
	// drawing is nil unless the table is a drawn one, whose cells end at the borders.
	drawing *drawing
	borders []int
}

// findings is what has been met past the start of a file, or in any part of a folder.
type findings struct {
	misfit, spansLines atomic.Bool
}

// Open looks at the start of UTF-8 text to find how it is written. The declared types, if not nil,
// settle what the text leaves open. A fault in the text or the options is an *Error.
func Open(src *io.SectionReader, o Options, declared *schema.Schema) (*File, error) {
	return OpenEncoded(src, o, declared, nil)
}

// OpenEncoded is Open for text that may be in another encoding, which decode turns into UTF-8.
func OpenEncoded(src *io.SectionReader, o Options, declared *schema.Schema, decode plain.Decoder) (*File, error) {
	o, err := o.checked()
	if err != nil {
		return nil, err
	}
	f := &File{options: o, found: new(findings), spelling: spelling{dateOrder: o.DateOrder, nullMarker: o.NullMarker}}
	if o.Decimal != "" {
		f.mark = o.Decimal[0]
	}
	if f.text, err = newContent(src, o.Encoding, decode); err != nil {
		return nil, err
	}
	h, err := readHead(f.text, atoi([]byte(o.SkipLines)))
	if err != nil {
		return nil, err
	}
	var root *schema.Type
	if declared != nil {
		root = declared.Root
	}
	if err := f.detect(h, root); err != nil {
		return nil, err
	}
	return f, nil
}

// Options returns the options with all that was detected filled in. What does not apply to the
// format stays empty, and so do a decimal mark and a date order that nothing has told.
func (f *File) Options() Options {
	o := f.options
	o.Encoding, o.DateOrder = f.text.Encoding, f.dateOrder
	if f.mark != 0 {
		o.Decimal = string(f.mark)
	}
	if !f.isTable() {
		return o
	}
	o.Header = yesOrNo(f.header != nil)
	if o.Format != formatShow {
		o.Quotes, o.Separator = yesOrNo(f.dialect.quotes), f.dialect.separator
	}
	if f.dialect.padded {
		o.Separator += " "
	}
	if f.dialect.runs {
		o.Separator = spaces
	}
	return o
}

// Describe says how the text is read, as in "tab-separated, no header, 4 fields", and what was
// skipped or assumed on the way to its first record.
func (f *File) Describe() (read string, notes []string) {
	parts := []string{f.formatName()}
	if f.isTable() {
		header := "no header"
		if f.header != nil {
			header = "with a header"
		}
		parts = append(parts, header, words.Count(f.width, "field"))
	}
	if f.mark == ',' {
		parts = append(parts, "decimal commas")
	}
	if f.dateOrder != "" {
		parts = append(parts, map[string]string{dayFirst: "day before month", monthFirst: "month before day"}[f.dateOrder])
	}
	if f.text.Encoding != plain.UTF8 {
		parts = append(parts, strings.ToUpper(f.text.Encoding))
	}
	if f.text.Gzipped {
		parts = append(parts, "gzipped")
	}
	return strings.Join(parts, ", "), f.notes.list()
}

func (f *File) isTable() bool {
	return f.options.Format != formatJSON && f.options.Format != formatPrinted
}

func (f *File) formatName() string {
	switch format := f.options.Format; {
	case format == formatShow:
		return f.drawing.name
	case format == formatPrinted && f.wrapped:
		return "printed list"
	case format == formatPrinted:
		return "printed records"
	case format == formatLines:
		return "one value a line"
	case format == formatJSON && f.wrapped:
		return "JSON array"
	case format == formatJSON && f.spansLines:
		return "JSON values, one after another"
	case format == formatJSON:
		return "JSON Lines"
	case f.dialect.runs:
		return "separated by spaces"
	}
	names := map[string]string{"\t": "tab", ",": "comma", ";": "semicolon", "\x01": "Ctrl-A"}
	if name, ok := names[f.dialect.separator]; ok {
		return name + "-separated"
	}
	return "separated by " + strconv.Quote(f.dialect.separator)
}

// Splittable reports whether Split can cut the file as textFile would: it is UTF-8, not gzipped,
// and has one record a line. Where that stops being true past its start, a split fails with
// ErrSpansLines.
func (f *File) Splittable() bool {
	return f.text.None() && !f.spansLines && !f.wrapped && f.options.Format != formatShow
}

// isHeader reports whether a row repeats the header, as it does where files were concatenated.
func (f *File) isHeader(cells [][]byte) bool {
	return f.headerRepeats && len(cells) >= len(f.header) &&
		slices.EqualFunc(cells[:len(f.header)], f.header, func(cell []byte, name string) bool { return string(headerName(cell)) == name })
}

// Gzipped reports whether the source is a gzip file, of which Spark makes one split.
func (f *File) Gzipped() bool { return f.text.Gzipped }

// TextBytes returns the length of the text, in which Reader.Starts counts. Unless the source is
// plain UTF-8, that takes a pass over it.
func (f *File) TextBytes() (int64, error) {
	if f.text.None() {
		return f.text.src.Size(), nil
	}
	w, err := f.text.open(0)
	if err != nil {
		return 0, err
	}
	err = w.skipTo(math.MaxInt64)
	return w.offset(), err
}

// Misfit reports whether a reader has met a column or a key that no field is named for, or a
// field that has no column.
func (f *File) Misfit() bool { return f.found.misfit.Load() }

// noteMisfit does nothing for a builder that reads no file.
func (f *File) noteMisfit() {
	if f != nil {
		f.found.misfit.Store(true)
	}
}
