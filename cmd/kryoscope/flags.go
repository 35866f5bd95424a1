package main

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
)

// experimentFlags are the flags that go with RECORDS. Each changes the experiment only if given.
type experimentFlags struct {
	flags *pflag.FlagSet
	link  *string
	job   jobFlags
	// types and registrators are paths.
	types, registrators *[]string
	madeUp              *int
	// recordsOptional is set by a command that can answer from the types alone.
	recordsOptional bool
	edits           []func(*experiment.Experiment) error
}

func addExperimentFlags(flags *pflag.FlagSet) *experimentFlags {
	f := &experimentFlags{flags: flags}
	f.link = flags.String("link", "", "in place of RECORDS, the experiment in a `URL`, a saved file, or - for standard input; other flags change it")
	f.madeUp = flags.Int("made-up", 0, "in place of RECORDS, this `NUMBER` of records that are made up from the types")
	f.types = flags.StringArray("types", nil, "the `PATH` of Scala or Java declarations, of a folder of them, or of a DataFrame's schema; repeatable (default: inferred)")
	f.text("root", "the `TYPE` of one record: a class, Row, or such as '(Long, String)' (default: guessed)",
		func(e *experiment.Experiment) *string { return &e.Root })
	f.list("leave-out", "the `FIELDS`, as Class.field, to measure without; every size is then a lower bound",
		func(e *experiment.Experiment) *[]string { return &e.LeftOut })
	f.list("drop", "the `COLUMNS` that a DataFrame does not select", func(e *experiment.Experiment) *[]string { return &e.Dropped })
	f.list("flatten", "the struct `COLUMNS` whose fields a DataFrame selects as columns", func(e *experiment.Experiment) *[]string { return &e.Flattened })
	f.edit("spark", "the Spark `VERSION`: from 3.2 to 4.1 (default), or a release such as 3.4.1", setSpark)
	f.edit("api", "the job's `API`: rdd, java-rdd, dataset or pyspark (default: dataset for Parquet or a DataFrame's schema, and otherwise rdd)", setAPI)
	f.text("level", "the storage `LEVEL`, as that API names it (default: MEMORY_AND_DISK_SER for an RDD, and that of cache() for a Dataset)",
		func(e *experiment.Experiment) *string { return &e.Cache.Level })
	f.addJobFlags()
	f.list("register", "the `CLASSES` of kryo-registered in ID order, as Class.getName names them (default: all that the records need)",
		func(e *experiment.Experiment) *[]string { return &e.Register })
	f.registrators = flags.StringArray("registrator", nil, "take those classes from `FILE`: a KryoRegistrator, a registerKryoClasses call, or a \"Class is not registered\" trace; repeatable")
	f.list("shared", "the `FIELDS`, as Class.field, in which equal values are one object",
		func(e *experiment.Experiment) *[]string { return &e.Shared })
	f.addReadingFlags()
	return f
}

func (f *experimentFlags) addReadingFlags() {
	reading := func(name, usage string, field func(*experiment.Reading) *string) {
		f.text(name, usage, func(e *experiment.Experiment) *string { return field(&e.Reading) })
	}
	reading("format", "the `FORMAT` of the records: delimited, json, show, printed or lines (default: detected)",
		func(r *experiment.Reading) *string { return &r.Format })
	reading("separator", "the `TEXT` between cells, or tab, ctrl-a or spaces (default: detected)",
		func(r *experiment.Reading) *string { return &r.Separator })
	reading("header", "whether the first row names the columns: `yes|no` (default: detected)",
		func(r *experiment.Reading) *string { return &r.Header })
	reading("quotes", "whether double quotes enclose cells: `yes|no` (default: detected)",
		func(r *experiment.Reading) *string { return &r.Quotes })
	reading("skip-lines", "the `NUMBER` of title lines above the table (default: detected)",
		func(r *experiment.Reading) *string { return &r.SkipLines })
	reading("decimal", "the decimal `MARK`: . or , (default: detected)",
		func(r *experiment.Reading) *string { return &r.Decimal })
	reading("date-order", "how to read 01/02/2024: `dmy|mdy`",
		func(r *experiment.Reading) *string { return &r.DateOrder })
	reading("encoding", "the `NAME` of the records' encoding, such as gbk (default: UTF-8, or as a BOM says)",
		func(r *experiment.Reading) *string { return &r.Encoding })
	reading("empty-cells", "what an empty cell is in a String field: `text|null` (default: text for an RDD, and null for a Dataset)",
		func(r *experiment.Reading) *string { return &r.EmptyCells })
	f.toggle("null-marker", `read \N in a String field as null`, func(e *experiment.Experiment) *bool { return &e.Reading.NullMarker })
}

// addCodecsFlag adds --codec for a command that takes several.
func (f *experimentFlags) addCodecsFlag() {
	f.list("codec", "the codec `IDS`, from "+codecIDs()+" (default: "+strings.Join(api.RDD.Codecs, ",")+" for an RDD)",
		func(e *experiment.Experiment) *[]string { return &e.Codecs })
	f.edits = append(f.edits, func(e *experiment.Experiment) error {
		if !f.flags.Changed("codec") {
			return nil
		}
		if len(e.Codecs) == 0 {
			return checkCodecs("")
		}
		return checkCodecs(e.Codecs...)
	})
}

// addCodecFlag adds --codec for a command that needs just one, and returns its checked value.
func (f *experimentFlags) addCodecFlag(required func() bool) *string {
	id := f.flags.String("codec", "", "the codec `ID`: one of "+codecIDs())
	f.edits = append(f.edits, func(*experiment.Experiment) error {
		if *id == "" && !required() {
			return nil
		}
		return checkCodecs(*id)
	})
	return id
}

func codecIDs() string {
	var ids []string
	for _, codec := range lab.Codecs() {
		ids = append(ids, codec.ID)
	}
	return strings.Join(ids, ", ")
}

func checkCodecs(ids ...string) error {
	for _, id := range ids {
		if id == "" {
			return usagef("name a codec with --codec: %s", codecIDs())
		}
		if _, err := job.Format(id); err != nil {
			return usageError{err}
		}
	}
	return nil
}

func setSpark(e *experiment.Experiment, name string) (err error) {
	if e.Spark, err = conf.ParseVersion(name); err != nil {
		return usagef("--spark %v", err)
	}
	return nil
}

func setAPI(e *experiment.Experiment, id string) error {
	if _, err := api.Find(id); err != nil {
		return usageError{err}
	}
	e.API = id
	return nil
}
