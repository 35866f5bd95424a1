package lab

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// input is an experiment's records and their types.
type input struct {
	// file is nil for a table, and where there are only types.
	file textFiles
	// types is the text of the declarations, whether the user's or inferred.
	types  string
	schema *schema.Schema
	// inferred is empty where the types are declared.
	inferred text.Inferred
}

// textFiles is one text, or a folder of parts.
type textFiles interface {
	Infer(ctx context.Context, limit int64, help text.Help, progress func(offset int64)) (text.Inferred, error)
	Keys() []string
	Options() text.Options
	Describe() (read string, notes []string)
	Misfit() bool
	Source(*schema.Schema, text.Help) source.Source
	ReadSegment(*schema.Schema, text.Segment, io.Writer) (text.SegmentRead, error)
}

// openText takes opened options, of no table.
func (o Options) openText(e experiment.Experiment, reading text.Options, declared *schema.Schema) (files textFiles, err error) {
	if parts := o.files.parts; parts != nil {
		files, err = text.OpenFolder(parts, reading, declared, o.Decode)
	} else {
		files, err = text.OpenEncoded(o.records(e), reading, declared, o.Decode)
	}
	if err != nil {
		return nil, err
	}
	return files, nil
}

// textBytes returns the size of what openText opens.
func (o Options) textBytes(e experiment.Experiment) (size int64) {
	if o.files.parts == nil {
		return o.records(e).Size()
	}
	for _, n := range o.files.parts.Sizes() {
		size += n
	}
	return size
}

// alone returns the text of an input that is not SharedAsSample.
func (in input) alone() *text.File { return in.file.(*text.File) }

// reading returns how the job reads its text.
func reading(j job.Job) text.Options {
	o := text.Options(j.Experiment.Reading)
	if o.EmptyCells == "" {
		o.EmptyCells = map[bool]string{false: text.EmptyIsText, true: text.EmptyIsNull}[j.EmptyIsNull()]
	}
	return o
}

// records returns the text of an experiment's records, wherever it is.
func (o Options) records(e experiment.Experiment) *io.SectionReader {
	return cmp.Or(o.Source, io.NewSectionReader(strings.NewReader(e.Records), 0, int64(len(e.Records))))
}

// hasRecords reports whether any were given. An empty file was.
func (o Options) hasRecords(e experiment.Experiment) bool {
	return o.Source != nil || o.Folder != nil || !isBlank(e.Records)
}

// pinned returns e with all that was detected in the input as a choice, for a text made from it.
func (in input) pinned(e experiment.Experiment) experiment.Experiment {
	detected := experiment.Reading(in.file.Options())
	detected.Encoding, detected.EmptyCells = "", e.Reading.EmptyCells
	if e.Reading = detected; in.types != e.Types || isBlank(e.Root) && len(in.schema.Roots) > 1 {
		e.Types, e.Root = in.types, in.schema.RootName()
	}
	return e
}

// openInput infers the types unless they are declared.
func openInput(ctx context.Context, e experiment.Experiment, reading text.Options, declared *schema.Schema, o Options) (in input, err error) {
	in.types, in.schema = e.Types, declared
	if in.file, err = o.openText(e, reading, declared); err != nil || declared != nil {
		return in, problem(experiment.InRecords, err)
	}
	size := o.textBytes(e)
	in.inferred, err = in.file.Infer(ctx, o.Limit, o.help(e, text.Inferred{}), func(offset int64) { o.progress("Inferring the types", offset, size) })
	if err == nil {
		in.types, in.schema, err = inferredTypes(e, in.inferred.Classes, in.inferred.Root)
	}
	return in, problem(experiment.InRecords, err)
}
