package text

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Folder is parts that are all written alike. It keeps none open, and is safe for concurrent use.
type Folder struct {
	listing *folder.Folder
	decode  plain.Decoder
	// model is the largest part, which shows best how they are written. It cannot be read.
	model *File
	keys  []string
	// options and stored are what each part is opened with.
	options Options
	stored  *schema.Schema

	mu sync.Mutex
	// given remembers the answers of anyRecordHas.
	given map[*schema.Type]bool
}

// OpenFolder is OpenEncoded for a folder. An *Error names the part at fault.
func OpenFolder(listing *folder.Folder, o Options, declared *schema.Schema, decode plain.Decoder) (*Folder, error) {
	f := &Folder{listing: listing, decode: decode, options: o, given: map[*schema.Type]bool{}}
	if declared != nil {
		f.stored = &schema.Schema{Root: f.divide(declared.Root).stored}
	}
	sizes := listing.Sizes()
	largest := slices.Index(sizes, slices.Max(sizes))
	if name := path.Base(listing.Parts[largest].Path); o.Quotes == "" && strings.HasPrefix(name, "part-") && strings.Contains(name, ".csv") {
		f.options.Quotes = yes // Spark quotes as it must, whatever the separator.
	}
	alike := o.Header == "" && f.startAlike(largest)
	if alike {
		f.options.Header = yes
	}
	err := f.withPart(largest, func(model *File) error {
		f.model, f.keys = model, model.Keys()
		return nil
	})
	if err != nil {
		return nil, err
	}
	if alike {
		f.model.notes.add("Took line 1 of each part for a header, since they start alike; set header to no if it is a record.")
	}
	for _, c := range listing.Columns {
		if !slices.Contains(f.keys, c.Name) && f.keys != nil {
			f.keys = append(f.keys, c.Name)
		}
	}
	// What the model did not show is left for each part to show.
	given := f.options
	f.options = f.model.Options()
	if f.options.Encoding = given.Encoding; f.options.Quotes == no {
		f.options.Quotes = given.Quotes
	}
	if f.options.SkipLines != "0" {
		f.options.SkipLines = given.SkipLines
	}
	return f, nil
}

// startAlike reports whether a part and the next begin with the same row of names, which tells a
// header above nothing but text from a record. It leaves any fault for a reader to report.
func (f *Folder) startAlike(i int) bool {
	var rows [2][]sampleRow
	for j := range min(len(rows), len(f.listing.Parts)) {
		_ = f.withPart((i+j)%len(f.listing.Parts), func(part *File) error {
			h, err := readHead(part.text, 0)
			if err == nil && part.options.Format != formatShow && part.isTable() && part.header == nil && part.top == h.offset {
				rows[j] = h.sample(part.dialect, fewRows).rows
			}
			return err
		})
	}
	if len(rows[0]) < 2 || len(rows[1]) == 0 || f.stored != nil && !hasMembers(f.stored.Root) {
		return false
	}
	names := rows[0][0].cells
	return slices.Equal(headerNames(names), headerNames(rows[1][0].cells)) && !anyValue(names) && !recurs(names, slices.Concat(rows[0][1:], rows[1][1:]))
}

// open returns a part, and the function that closes it.
func (f *Folder) open(i int) (*File, func() error, error) {
	p := f.listing.Parts[i]
	if suffix := path.Ext(p.Path); slices.Contains(hadoopCodecs, suffix) {
		return nil, nil, inPart(p.Path, errorf("this is compressed with %s, not text; %s", suffix[1:], exportLines))
	}
	content, err := p.Open()
	if err != nil {
		return nil, nil, inPart(p.Path, err)
	}
	part, err := OpenEncoded(io.NewSectionReader(content, 0, p.Size), f.options, f.stored, f.decode)
	if err == nil && f.model != nil && part.header != nil && !slices.EqualFunc(part.header, f.model.header, strings.EqualFold) {
		err = errorf("the header (%s) is not that of %s (%s); move one of them away, or set header to no if the parts have none",
			listed(part.header), f.model.path, listed(f.model.header)).at(part.headerLine)
	}
	if err != nil {
		return nil, nil, errors.Join(inPart(p.Path, err), content.Close())
	}
	if part.path, part.number = p.Path, i; f.model != nil {
		part.folder, part.found = f, f.model.found
		if part.spansLines && part.text.None() {
			part.found.spansLines.Store(true)
		}
		if part.isTable() {
			part.width = f.model.width
		}
	}
	return part, content.Close, nil
}

func (f *Folder) withPart(i int, use func(*File) error) error {
	part, closePart, err := f.open(i)
	if err != nil {
		return err
	}
	defer closePart() //nolint:errcheck // It was only read.
	return inPart(part.path, use(part))
}

// inPart names the part in an error that names none yet.
func inPart(path string, err error) error {
	var fault *Error
	switch {
	case err == nil, errors.Is(err, io.EOF), errors.Is(err, context.Canceled):
	case !errors.As(err, &fault):
		return fmt.Errorf("%s: %w", path, err)
	case fault.Part == "":
		fault.Part = path
	}
	return err
}

// Options is File.Options for the largest part.
func (f *Folder) Options() Options { return f.model.Options() }

// Keys is File.Keys for the largest part, with the partition columns last.
func (f *Folder) Keys() []string { return f.keys }

// Misfit is File.Misfit for all the parts.
func (f *Folder) Misfit() bool { return f.model.Misfit() }

// Describe is File.Describe with the number of parts. The notes include the listing's.
func (f *Folder) Describe() (read string, notes []string) {
	read, notes = f.model.Describe()
	read += ", " + words.Count(len(f.listing.Parts), "file")
	if columns := f.columnNames(); columns != nil {
		read += ", partitioned by " + words.List(columns)
	}
	return read, slices.Concat(f.listing.Notes, notes)
}

func (f *Folder) columnNames() (names []string) {
	for _, c := range f.listing.Columns {
		names = append(names, c.Name)
	}
	return names
}

// Infer is File.Infer for the parts in their order. The partition columns have Spark's types.
func (f *Folder) Infer(ctx context.Context, maxRecords int64, help Help, progress func(offset int64)) (Inferred, error) {
	in, done := f.model.newInference(maxRecords), int64(0)
	for i := 0; i < len(f.listing.Parts) && in.records < in.maxRecords; i++ {
		if err := f.withPart(i, func(part *File) error {
			return in.read(ctx, part, help, func(offset int64) { progress(done + offset) })
		}); err != nil {
			return Inferred{}, err
		}
		done += f.listing.Parts[i].Size
	}
	return in.declare(f.partitionFields())
}

// anyRecordHas is File.anyRecordHas for all the parts.
func (f *Folder) anyRecordHas(root, t *schema.Type) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	has, known := f.given[t]
	for i, read := 0, int64(0); !known && !has && i < len(f.listing.Parts) && read < MaxKeySearch; i++ {
		read += f.listing.Parts[i].Size
		err := f.withPart(i, func(part *File) error {
			part.folder = nil
			has = part.anyRecordHas(root, t)
			return nil
		})
		has = has || err != nil // The reader that asks will meet the fault itself.
	}
	f.given[t] = has
	return has
}
