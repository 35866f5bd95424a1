package lab

import (
	"context"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// infers reports whether the types come from the records. A root such as (Long, String) needs no
// declarations.
func infers(e experiment.Experiment) bool {
	return strings.TrimSpace(e.Types) == "" && strings.TrimSpace(e.Root) == ""
}

// openInput sets the lab's file, types and schema.
func (l *Lab) openInput(ctx context.Context) (err error) {
	e := l.experiment
	l.types = e.Types
	if !infers(e) {
		if l.schema, err = parseTypes(e.Types, e.Root, e.Shared); err != nil {
			return err
		}
	}
	if l.file, err = text.OpenEncoded(l.source, text.Options(e.Reading), l.schema, l.options.Decode); err != nil {
		return problem(experiment.InRecords, err)
	}
	if l.schema != nil {
		return nil
	}
	var root string
	l.types, root, err = l.file.Infer(ctx, l.options.Limit, func(offset int64) {
		l.progress("Inferring the types", offset, l.source.Size())
	})
	if err != nil {
		return problem(experiment.InRecords, err)
	}
	l.schema, err = parseTypes(l.types, root, e.Shared)
	return err
}

func parseTypes(source, root string, shared []string) (*schema.Schema, error) {
	s, err := schema.Parse(source, root)
	if err == nil {
		err = s.Share(shared)
	}
	return s, problem(experiment.InTypes, err)
}

// fields lists the fields of all the user's classes, each once.
func (l *Lab) fields() []*schema.Field {
	var fields []*schema.Field
	for _, class := range l.schema.Classes {
		fields = append(fields, class.OwnFields()...)
	}
	return fields
}

// isFlat reports whether every record makes Kryo write the same classes, but for boxes and
// strings, which Spark always registers.
func isFlat(root *schema.Type) bool {
	simple := func(t *schema.Type) bool { return t.Kind.IsPrimitive() || t.Kind == schema.String }
	switch root.Kind {
	case schema.Object:
		return !slices.ContainsFunc(root.Class.Fields, func(f *schema.Field) bool { return !simple(f.Type) })
	case schema.Tuple:
		return !slices.ContainsFunc(root.Args, func(t *schema.Type) bool { return !simple(t) })
	default:
		return simple(root)
	}
}

// switchesToKryo reports whether Spark caches an RDD of this type with Kryo, whatever its
// serializer. It does so for the types that it knows Kryo to handle.
func switchesToKryo(root *schema.Type) bool {
	return root.IsRaw() || root.Kind == schema.String || root.Kind == schema.Array && root.Args[0].IsRaw()
}
