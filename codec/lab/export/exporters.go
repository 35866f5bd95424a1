package export

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/codec/lab/sizes"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// programFootprint bounds the records in an exported program, which a compiler has to read.
const programFootprint = 2 << 20

// Subject is what is exported.
type Subject struct {
	job.Work
	// Declarations is the text of the types.
	Declarations string
}

// exporter makes one export.
type exporter struct {
	id, title, fileName, mediaType string
	write                          writer
}

type writer func(context.Context, Subject) (string, error)

const plainText = "text/plain; charset=utf-8"

var exporters = []exporter{
	{"sparkconf", "SparkConf calls", "SparkConf.txt", plainText, writeSparkConf},
	{"flags", "spark-submit flags", "flags.txt", plainText, ofSettings(Flags)},
	{"defaults", "spark-defaults.conf", "spark-defaults.conf", plainText, ofSettings(Defaults)},
	{"registrator-scala", "Registrator in Scala", RegistratorClass + ".scala", plainText, ofRegistrations(Job.ScalaRegistrator)},
	{"registrator-java", "Registrator in Java", RegistratorClass + ".java", plainText, ofRegistrations(Job.JavaRegistrator)},
	{"program", "Spark program that checks the size", "", plainText, writeProgram},
	{"markdown", "Results as Markdown", "results.md", "text/markdown; charset=utf-8", ofResults(Results.Markdown)},
	{"csv", "Results as CSV", "results.csv", "text/csv; charset=utf-8", ofResults(Results.CSV)},
	{"json", "Results as JSON", "results.json", "application/json", ofResults(Results.JSON)},
	{"svg", "Chart as SVG", "sizes.svg", "image/svg+xml", writeChart},
	{"block", "Encoded block", "", "application/octet-stream", writeBlock},
}

// IDs lists those that Make takes.
func IDs() []string {
	ids := make([]string, len(exporters))
	for i, e := range exporters {
		ids[i] = e.id
	}
	return ids
}

// Offers lists the exports of a job, without their content.
func Offers(w job.Work) []report.Export {
	list := make([]report.Export, len(exporters))
	for i, e := range exporters {
		list[i] = report.Export{ID: e.id, Title: e.title, FileName: e.fileName, MediaType: e.mediaType}
		switch e.id {
		case "program":
			list[i].FileName = ProgramFile(w.Data.Schema())
		case "block":
			list[i].FileName = w.Named.ID + ".bin"
		}
	}
	return list
}

// Make makes one of the Offers.
func Make(ctx context.Context, s Subject, id string) (report.Export, error) {
	i := slices.Index(IDs(), id)
	if i < 0 {
		return report.Export{}, experiment.Problemf(experiment.InSettings, "there is no export %q; choose from %s", id, strings.Join(IDs(), ", "))
	}
	content, err := exporters[i].write(ctx, s)
	if err != nil {
		return report.Export{}, err
	}
	file := Offers(s.Work)[i]
	file.Content = []byte(content)
	return file, nil
}

func ofSettings(write func([]conf.Setting) string) writer {
	return func(_ context.Context, s Subject) (string, error) {
		w := s.Completed()
		return write(w.SparkConf()), job.Refusal(w.Own(), w.Held().Err)
	}
}

func writeSparkConf(ctx context.Context, s Subject) (string, error) {
	if s.API.Language == api.InPython {
		return ofSettings(PythonConf)(ctx, s)
	}
	return ofSettings(SparkConf)(ctx, s)
}

func ofRegistrations(write func(Job) string) writer {
	return func(_ context.Context, s Subject) (string, error) {
		w := s.Completed()
		w.Serializer = job.Registering
		return write(Job{Schema: w.Data.Schema(), Spark: w.Settings.Spark, Register: w.Registered()}), job.Refusal(job.Registering, w.Serialized().Err)
	}
}

func ofResults(write func(Results) string) writer {
	return func(ctx context.Context, s Subject) (text string, err error) {
		r := Results{Spark: s.Settings.Spark, Changed: s.Changed(), Types: launch.Shareable(s.Declarations)}
		r.Dropped, r.Flattened = report.Choices(s.Columns)
		if r.Sizes, err = sizes.Measure(ctx, s.Work); err != nil {
			return "", err
		}
		if r.Timings, err = sizes.Time(ctx, s.Work); err != nil {
			return "", err
		}
		return write(r), nil
	}
}

func writeChart(ctx context.Context, s Subject) (string, error) {
	measured, err := sizes.Measure(ctx, s.Work)
	return Results{Spark: s.Settings.Spark, Sizes: measured}.SVG(), err
}

func writeBlock(ctx context.Context, s Subject) (string, error) {
	var block strings.Builder
	err := Block(ctx, s.Work, s.Named, &block)
	return block.String(), err
}

// Block writes the records as one block of a format, and checks that it decodes to them.
func Block(ctx context.Context, w job.Work, f wire.Format, to io.Writer) error {
	stream, err := w.Block(f).Checked(to)
	if err != nil {
		return job.Refusal(f, err)
	}
	if err = w.Data.All(ctx, "Encoding")(stream.Add); err == nil {
		_, err = stream.Close()
	}
	if errors.As(err, new(*measure.Refusal)) {
		return job.Refusal(f, err)
	}
	return err
}

// writeProgram checks a Dataset at its job's level, and an RDD under its serializer.
func writeProgram(ctx context.Context, s Subject) (string, error) {
	w := s.Completed()
	form := w.Held()
	if !w.API.SQL {
		form = w.Block(w.Serializer)
	}
	level, _ := api.RDD.LevelFor(api.Storage{Memory: true, Disk: true, Serialized: !form.OnHeap, Copies: 1})
	j := Job{
		Schema: w.Data.Schema(), Spark: w.Settings.Spark, Dataset: w.API.SQL, DataFrame: w.API.SQL && w.Data.Schema().Table,
		Level: level.Name, Settings: w.JVMConf(),
	}
	if w.Serializer.Registration == wire.Registered {
		// Where nothing is left unregistered, Spark can confirm that too.
		byName := slices.ContainsFunc(w.Classes().Classes, func(c report.Class) bool { return c.ID < 0 })
		if j.Register = w.Registered(); (w.DataFrame || !byName) && !w.Settings.RegistrationRequired {
			j.Settings = append(j.Settings, conf.Setting{Key: conf.RegistrationRequired, Value: "true"})
		}
	}
	first, err := w.Data.First(ctx, programFootprint)
	if err != nil {
		return "", err
	}
	weights, err := measure.Weigh(w.Data.Over(ctx, "Encoding", first), form)
	if err != nil {
		return "", err
	}
	if err := job.Refusal(w.Own(), weights[0].Err); err != nil {
		return "", err
	}
	program, err := j.Program(Claim{Batches: first.Batches, Total: w.Data.Records, Bytes: weights[0].Bytes, Basis: form.Basis()})
	if err != nil {
		return "", experiment.Problemf(experiment.InTypes, "%v", err)
	}
	return program, nil
}
