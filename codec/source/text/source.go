package text

import (
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// Source returns the file as records of a schema.
func (f *File) Source(s *schema.Schema) source.Source { return typedFile{f, s} }

type typedFile struct {
	file   *File
	schema *schema.Schema
}

func (t typedFile) Schema() *schema.Schema { return t.schema }

func (typedFile) Index() source.Index { return nil }

func (t typedFile) Bytes() (all, headers int64) {
	if t.file.text.None() {
		headers = t.file.body
	}
	return t.file.text.src.Size(), headers
}

func (t typedFile) Records() (source.Reader, error) {
	r, err := t.file.Records(t.schema)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Partitions cuts a file in another encoding as its UTF-8 text, which is all that Spark reads.
func (t typedFile) Partitions(cut source.Cut) (source.Partitions, error) {
	if size, _ := t.Bytes(); t.file.text.Gzipped {
		return &partitions{t, source.Splits{Count: 1, Size: size, FileBytes: size},
			[]string{"Spark cannot split a gzip file, so it is one partition. Unpack it to get more."}}, nil
	}
	size, err := t.file.TextBytes()
	if err != nil {
		return nil, err
	}
	splits, err := cut.Splits(size)
	if err != nil {
		return nil, err
	}
	return &partitions{t, splits, cut.Notes(splits)}, nil
}

type partitions struct {
	typedFile
	splits source.Splits
	notes  []string
}

func (p *partitions) Count() int { return int(p.splits.Count) }

func (p *partitions) Notes() []string { return p.notes }
