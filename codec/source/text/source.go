package text

import (
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// Source returns the file as records of a schema.
func (f *File) Source(s *schema.Schema, help Help) source.Source { return &typedFile{f, s, help} }

type typedFile struct {
	file   *File
	schema *schema.Schema
	help   Help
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
	r.help = t.help
	return r, nil
}

// Partitions cuts a file in another encoding as its UTF-8 text, which is all that Spark reads.
func (t typedFile) Partitions(cut source.Cut) (source.Partitions, error) {
	f, whole := t.file, ""
	switch {
	case f.text.Gzipped:
		whole = "Spark cannot split a gzip file, so it is one partition. Unpack it to get more."
	case cut.Cores > 0 && (f.spansLines || f.wrapped || f.found.spansLines.Load()) && (f.options.Format == formatJSON || f.options.Format == formatDelimited || f.options.Format == formatLines):
		whole = "Spark SQL splits a file only if it has one record a line, so this is one partition."
	}
	if whole != "" {
		return t.whole(cut, whole), nil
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

// whole makes one partition, and says why if the file is gzipped or would have made more.
func (t typedFile) whole(cut source.Cut, why string) source.Partitions {
	size, _ := t.Bytes()
	p := &partitions{typedFile: t, splits: source.Splits{Count: 1, Size: size, FileBytes: size}}
	if splits, _ := cut.Splits(size); splits.Count > 1 || t.file.text.Gzipped {
		p.notes = []string{why}
	}
	return p
}

type partitions struct {
	typedFile
	splits source.Splits
	notes  []string
}

func (p *partitions) Count() int { return int(p.splits.Count) }

func (p *partitions) Notes() []string { return p.notes }
