package lab

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// input is an experiment's records and their types.
type input struct {
	// file is nil where there are only types.
	file *text.File
	// types is the text of the declarations, whether the user's or inferred.
	types  string
	schema *schema.Schema
}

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
	return o.Source != nil || !isBlank(e.Records)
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

func openInput(ctx context.Context, e experiment.Experiment, reading text.Options, declared *schema.Schema, o Options) (in input, err error) {
	source := o.records(e)
	in.types, in.schema = e.Types, declared
	if in.file, err = text.OpenEncoded(source, reading, declared, o.Decode); err != nil || declared != nil {
		return in, problem(experiment.InRecords, err)
	}
	classes, root, err := in.file.Infer(ctx, o.Limit, func(offset int64) { o.progress("Inferring the types", offset, source.Size()) })
	if err != nil {
		return in, problem(experiment.InRecords, err)
	}
	in.types, in.schema, err = inferredTypes(e, classes, root)
	return in, err
}
