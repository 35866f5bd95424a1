package job

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Baseline is Spark's default serializer, against which every size is set.
var Baseline = javaser.Format

// Registering is the serializer that takes the user's classes.
var Registering = kryo.Registered

// Columnar is what a Dataset is cached in.
var Columnar = columnar.Format

// Serializers lists the values of spark.serializer, each with its classes registered if it takes them.
func Serializers() []wire.Format {
	return slices.DeleteFunc(slices.Clone(format.All), func(f wire.Format) bool { return f.Role != wire.RDDCache || f.Registration == wire.Unregistered })
}

// Format returns the format of an ID. Its error lists the IDs.
func Format(id string) (wire.Format, error) {
	i := slices.IndexFunc(format.All, func(f wire.Format) bool { return f.ID == id })
	if i < 0 {
		return wire.Format{}, experiment.Problemf(experiment.InSettings, "there is no codec %q; choose from %s", id, idsOf(func(wire.Format) bool { return true }))
	}
	return format.All[i], nil
}

// findFormats returns each format once.
func findFormats(ids []string) (formats []wire.Format, err error) {
	for i, id := range ids {
		f, err := Format(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ids[:i], id) {
			formats = append(formats, f)
		}
	}
	return formats, nil
}

func caches(f wire.Format) bool { return f.Role != wire.Comparison }

func idsOf(wanted func(wire.Format) bool) string {
	var ids []string
	for _, f := range format.All {
		if wanted(f) {
			ids = append(ids, f.ID)
		}
	}
	return strings.Join(ids, ", ")
}

// Describe returns what a report says of a format.
func Describe(f wire.Format) report.Codec {
	return report.Codec{
		ID: f.ID, Title: f.Title, About: f.About, Caches: caches(f),
		Serializer: f.Role == wire.RDDCache, Registers: f.Registration == wire.Registered,
		Family: cmp.Or(f.Serializer, f.ID), Untyped: f.Untyped != nil, Batched: f.Role == wire.DatasetCache,
	}
}

// Refusal is the problem of a query that needs this one format to work. It is nil if err is.
func Refusal(f wire.Format, err error) error {
	if err == nil {
		return nil
	}
	return experiment.Problemf(experiment.InTypes, "%s: %v", f.ID, err)
}

// SuitsKryo reports whether Spark knows Kryo to handle a type: a primitive, an array of those, or a string.
func SuitsKryo(t *schema.Type) bool {
	return t.IsRaw() || t.Kind == schema.String || t.Kind == schema.Array && t.Args[0].IsRaw()
}
