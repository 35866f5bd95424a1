package job

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Work is a job with its records.
type Work struct {
	Job
	Data   *measure.Data
	Census *Census
	// Columns has all that a DataFrame could select. It is nil for any other job.
	Columns []report.Selectable
	// Stored has what each column of StoredRows rows takes in a table's files. It is nil for text.
	Stored     map[string]int64
	StoredRows int64
}

// Caveats says how the records differ from the job's own.
func (w Work) Caveats() report.Caveats {
	c := report.Caveats{LeftOut: w.Data.Schema().LeftOut, MadeUp: w.Experiment.MadeUp && w.Data.Records > 0}
	if w.Data.SampleOf != nil && w.Data.Span > w.Data.Records {
		c.SampleOf = w.Data.Span
	}
	c.Differs = w.releaseDiffers()
	return c
}

// releaseDiffers says what is not modelled of an earlier release line, where this job meets it.
func (w Work) releaseDiffers() string {
	spark, s := w.Settings.Spark, w.Data.Schema()
	has := func(flavor schema.Flavor) bool {
		return slices.ContainsFunc(s.Classes, func(c *schema.Class) bool { return c.Flavor == flavor })
	}
	switch {
	case spark == conf.Spark32 && w.API.SQL && has(schema.ValueClass):
		return "Spark 3.2 does not unwrap a value class, and cannot encode one that is no case class. The figures take the columns of Spark 3.3."
	case spark != spark.Last() && !w.API.SQL && has(schema.Row):
		return fmt.Sprintf("Each Row refers to its schema, whose classes have other fields in Spark %s. The figures take those of Spark %s.", spark, spark.Last())
	case spark < conf.Spark35 && w.API.SQL && !w.DataFrame && s.Language == schema.Java:
		return fmt.Sprintf("Spark %s finds a bean's columns otherwise: it omits or fails on a property without a setter, and a generic class. The figures take the columns of Spark 3.5.", spark)
	default:
		return ""
	}
}

// Report says whose answer a report is.
func (w Work) Report() report.Job {
	parts := []string{w.Subject(), w.Level.Name, w.Serializer.Title}
	if c := w.Data.Schema().Root.Class; c != nil && c.Flavor == schema.Row {
		parts[0] += " of Rows (df.rdd)"
	}
	if w.Settings.RDDCompress && w.Level.Serialized {
		parts = append(parts, w.Settings.CompressionCodec)
	}
	if label := w.Caveats().Label(); label != "" {
		parts = append(parts, label)
	}
	return report.Job{API: w.API.ID, Level: w.Level.Name, Serializer: w.Serializer.ID, Words: strings.Join(parts, " · "), Caveats: w.Caveats()}
}

// Spec returns what a format is compiled for.
func (w Work) Spec() wire.Spec {
	return wire.Spec{Schema: w.Data.Schema(), Conf: w.Settings, Register: w.Registered(), Nulls: w.Data.Nulls, DataFrame: w.DataFrame}
}

// Block returns the records as one block of a format, whatever the job's level.
func (w Work) Block(f wire.Format) measure.Form {
	form := measure.Form{Name: f.ID, Spec: w.Spec(), Batches: f.Role == wire.DatasetCache, OnHeap: f.Role == wire.DatasetCache}
	if f.Role == wire.RDDCache {
		form.Compression = w.compression()
	}
	if f.Registration == wire.Registered {
		form.Name += " " + strings.Join(form.Spec.Register, " ")
	}
	if form.Compression == "" {
		form.Counted = func() (int64, bool) { return w.counted(f) }
	}
	codec, err := w.Census.codecs.compile(f, form.Spec)
	if form.Err = cmp.Or(err, w.missing(f)); form.Err == nil {
		form.Codec, form.NewEncoder = codec, codec.NewEncoder
	}
	return form
}

func (w Work) compression() string {
	if w.Settings.RDDCompress {
		return w.Settings.CompressionCodec
	}
	return ""
}

// Objects returns the records as the user's own objects.
func (w Work) Objects() measure.Form {
	return measure.Form{Name: report.Objects, Spec: w.Spec(), OnHeap: true}
}

// Held returns the form that the job keeps a block in while it has the memory.
func (w Work) Held() measure.Form {
	switch {
	case w.Level.Serialized:
		return w.Serialized()
	case w.API.SQL:
		return w.Block(Columnar)
	default:
		return w.Objects()
	}
}

// Serialized returns the form that the job gives a block for a disk, a peer or a serialized level.
func (w Work) Serialized() measure.Form {
	if !w.API.SQL {
		return w.Block(w.Writer())
	}
	form := measure.Form{Spec: w.Spec(), Batches: true, Compression: w.compression()}
	if form.Spec.Register = nil; w.Serializer.Registration == wire.Registered {
		form.Spec.Register = w.batchRegistrations()
	}
	form.Name = strings.Join(append([]string{Columnar.ID, w.Serializer.ID}, form.Spec.Register...), " ")
	form.NewEncoder, form.Err = columnar.Serialized(form.Spec, w.Serializer)
	if w.Settings.RegistrationRequired && w.Serializer.Registration != wire.NoRegistry && form.Err == nil {
		if missing := w.batchClasses(form.Spec.Register); missing != nil {
			form.NewEncoder, form.Err = nil, kryo.MissingError(missing)
		}
	}
	return form
}

// Writer returns the serializer that really writes an RDD's blocks.
func (w Work) Writer() wire.Format {
	if w.SwitchesToKryo() && w.Serializer.Registration == wire.NoRegistry {
		return kryo.Format
	}
	return w.Serializer
}

// SwitchesToKryo reports whether Spark caches this RDD with Kryo, whatever its serializer. It does
// so for the element types that it knows Kryo to handle, and so only where it knows the type.
func (w Work) SwitchesToKryo() bool {
	return w.API.ClassTags && SuitsKryo(w.Data.Schema().Root)
}

// SwitchNote says so where the job's serializer is not the one that writes its blocks, or is "".
func (w Work) SwitchNote() string {
	if w.Writer().ID == w.Serializer.ID {
		return ""
	}
	return fmt.Sprintf("Spark caches an RDD of %s with Kryo, even where spark.serializer is Java's.", w.Data.Schema().Root)
}

// Holding says how Held keeps the records: "as plain objects".
func (w Work) Holding() string {
	var name string
	switch {
	case w.API.SQL && w.Level.Serialized:
		name = "as serialized columns"
	case w.API.SQL:
		return "as columns"
	case w.Level.Serialized:
		name = "under " + w.Writer().Title
	default:
		return "as plain objects"
	}
	if method := w.compression(); method != "" {
		return name + " with " + method
	}
	return name
}

// ReportHeld returns the size of so many records in the form of Held.
func (w Work) ReportHeld(weight measure.Weight, records int64) report.Held {
	held := report.Held{Form: w.Holding(), Basis: w.Held().Basis(), Bytes: weight.Bytes, PerRecord: float64(weight.Bytes) / float64(records)}
	if weight.Err != nil {
		held.Error = weight.Err.Error()
	}
	return held
}

// With returns the same job caching in another format: as a Dataset, or as an RDD under that
// serializer. It is false where the job's language has no such thing.
func (w Work) With(f wire.Format) (Work, bool) {
	switch {
	case f.ID == w.Own().ID:
	case !caches(f), w.API.Language == api.InPython:
		return w, false
	case f.Role == wire.DatasetCache:
		w.API = api.Dataset
	case w.API.SQL:
		w.API, w.DataFrame, w.Serializer = api.RDD, false, f
	default:
		w.Serializer = f
	}
	return w, true
}
