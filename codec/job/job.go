// Package job is the user's Spark job. It decides what a level's name means, which serializer and
// compression a block meets, how a file is cut and what an empty cell is.
package job

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Job is an experiment's choices about Spark, parsed.
type Job struct {
	// Experiment is what the job was parsed from.
	Experiment experiment.Experiment
	Types      Types
	API        *api.API
	// DataFrame marks a Dataset whose rows have no class of the user's.
	DataFrame bool
	Level     api.Level
	// Serializer is what spark.serializer and the registrations make together.
	Serializer wire.Format
	// Named is the format that the user named as the job's, or else its own.
	Named    wire.Format
	Settings conf.Settings
	// Codecs has the chosen formats, in the order of their rows.
	Codecs []wire.Format
}

// Types is what a job's defaults depend on, of where its types came from.
type Types int

// The origins of types.
const (
	Classes      Types = iota // the user declared them
	Columns                   // the user gave a table's schema
	Rows                      // the user gave a table's schema, for its Rows as objects
	Inferred                  // they were made up to fit the records
	TableClasses              // the user declared them, and a table's columns fill them
)

// Parse reads an experiment's job. A fault is an *experiment.Problem.
func Parse(e experiment.Experiment, types Types) (Job, error) {
	j, err := parse(e, types)
	if err != nil {
		return j, experiment.Problemf(experiment.InSettings, "%v", err)
	}
	return j, nil
}

func parse(e experiment.Experiment, types Types) (j Job, err error) {
	j = Job{Experiment: e, Types: types, Serializer: Baseline}
	if j.Codecs, err = findFormats(e.Codecs); err != nil {
		return j, err
	}
	own, err := ownFormat(e.Current, j.Codecs)
	if err != nil {
		return j, err
	}
	if own.Role == wire.RDDCache {
		j.Serializer = own
	}
	if j.API = api.RDD; types == Columns || types == TableClasses || own.Role == wire.DatasetCache {
		j.API = api.Dataset
	}
	if j.API, err = api.Find(cmp.Or(e.API, j.API.ID)); err != nil {
		return j, err
	}
	if j.Named = own; e.Current == "" {
		j.Named = j.Own()
	}
	j.DataFrame = j.API.SQL && (types != Classes && types != TableClasses || j.API.Language == api.InPython)
	if j.Level, err = j.API.ParseLevel(e.Cache.Level); err != nil {
		return j, err
	}
	if e.Codecs == nil {
		j.Codecs, _ = findFormats(j.API.Codecs)
	} else if i := slices.IndexFunc(j.Codecs, func(f wire.Format) bool { return f.Role == wire.DatasetCache }); i > 0 && j.API.SQL {
		j.Codecs = slices.Insert(slices.Delete(j.Codecs, i, i+1), 0, Columnar)
	}
	j.Settings, err = conf.Parse(e.Spark, j.API.Conf(e.Spark, e.Conf))
	return j, err
}

// ownFormat returns the format that the job is said to cache with, or else the first chosen one
// that it could.
func ownFormat(current string, chosen []wire.Format) (wire.Format, error) {
	if current == "" {
		if i := slices.IndexFunc(chosen, caches); i >= 0 {
			return chosen[i], nil
		}
		return Baseline, nil
	}
	f, err := Format(current)
	if err == nil && !caches(f) {
		err = fmt.Errorf("there is no such job: Spark does not cache with %s; choose from %s", f.ID, idsOf(caches))
	}
	return f, err
}

// Own returns the format that the job's records are written in.
func (j Job) Own() wire.Format {
	if j.API.SQL {
		return Columnar
	}
	return j.Serializer
}

// Spelled returns the experiment with the job's defaults written out, so that a change to one part
// of it moves no other. Its Conf is a copy, and never nil.
func (j Job) Spelled() experiment.Experiment {
	e := j.Experiment
	e.API, e.Cache.Level, e.Current, e.Conf = j.API.ID, j.Level.Name, j.Serializer.ID, map[string]string{}
	if maps.Copy(e.Conf, j.Experiment.Conf); j.API.SQL && j.Serializer.ID == Baseline.ID {
		e.Current = Columnar.ID
	}
	return e
}

// EmptyIsNull reports whether the job's reader makes an empty cell null, as Spark SQL's does.
// Splitting a line of textFile leaves an empty string.
func (j Job) EmptyIsNull() bool { return j.API.SQL }

// Language returns that of the job's code.
func (j Job) Language(s *schema.Schema) api.Language {
	if s.Language == schema.Java {
		return cmp.Or(j.API.Language, api.InJava)
	}
	return cmp.Or(j.API.Language, api.InScala)
}

// Subject names what is cached, as the job's code knows it.
func (j Job) Subject() string {
	switch {
	case j.API.Language == api.InPython:
		return j.API.Title + " DataFrame"
	case j.DataFrame:
		return "DataFrame"
	default:
		return j.API.Title
	}
}
