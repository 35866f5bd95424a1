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
	file *text.File
	// types is the text of the declarations, whether the user's or inferred.
	types  string
	schema *schema.Schema
}

// declaredTypes returns nil where the types come from the records. A root such as (Long, String)
// needs no declarations.
func declaredTypes(e experiment.Experiment) (*schema.Schema, job.Types, error) {
	if strings.TrimSpace(e.Types) == "" && strings.TrimSpace(e.Root) == "" {
		return nil, job.Inferred, nil
	}
	s, err := parseTypes(e.Types, e.Root, e.Shared)
	if err == nil && s.Table {
		return s, job.Columns, nil
	}
	return s, job.Classes, err
}

func parseTypes(source, root string, shared []string) (*schema.Schema, error) {
	s, err := schema.Parse(source, root)
	if err == nil {
		err = s.Share(shared)
	}
	return s, problem(experiment.InTypes, err)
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

// pinned returns e with all that was detected in the input as a choice, for a text made from it.
func (in input) pinned(e experiment.Experiment) experiment.Experiment {
	detected := experiment.Reading(in.file.Options())
	detected.Encoding, detected.EmptyCells = "", e.Reading.EmptyCells
	if e.Reading = detected; in.types != e.Types {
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
	var root string
	in.types, root, err = in.file.Infer(ctx, o.Limit, func(offset int64) { o.progress("Inferring the types", offset, source.Size()) })
	if err != nil {
		return in, problem(experiment.InRecords, err)
	}
	in.schema, err = parseTypes(in.types, root, e.Shared)
	return in, err
}
