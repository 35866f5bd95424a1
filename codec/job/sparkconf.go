package job

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// SparkConf returns what the job must set: its serializer, its registrations, and each setting that
// differs from its API's default. A Dataset needs no word of the default serializer.
func (w Work) SparkConf() (settings []conf.Setting) {
	if !w.API.SQL || w.Serializer.ID != Baseline.ID {
		settings = append(settings, conf.Setting{Key: conf.Serializer, Value: w.Serializer.Serializer})
	}
	if w.Serializer.Registration == wire.Registered {
		if classes := w.Completed().Registered(); len(classes) > 0 {
			settings = append(settings, conf.Setting{Key: conf.ClassesToRegister, Value: strings.Join(classes, ",")})
		}
	}
	return append(settings, w.Changed()...)
}

// Changed lists the settings whose value is not the default of the job's API.
func (j Job) Changed() []conf.Setting {
	defaults, _ := conf.Parse(j.Settings.Spark, j.API.Conf(j.Settings.Spark, nil)) // the defaults are valid
	return conf.Changed(defaults, j.Experiment.Conf)
}

// JVMConf is SparkConf for a program in Scala or Java that is to cache as the job does.
func (w Work) JVMConf() []conf.Setting {
	if w.API.Language == api.InPython {
		w.Experiment.Conf, w.API = w.API.Conf(w.Settings.Spark, w.Experiment.Conf), api.Dataset
	}
	return w.SparkConf()
}

// ConfSince returns what to set to get from another job to this one.
func (w Work) ConfSince(before Work) []conf.Setting {
	was, is := before.SparkConf(), w.SparkConf()
	settings := slices.DeleteFunc(is, func(s conf.Setting) bool {
		return s.Key != conf.Serializer && s.Key != conf.ClassesToRegister || slices.Contains(was, s)
	})
	return append(settings, conf.Changed(before.Settings, w.API.Conf(w.Settings.Spark, w.Experiment.Conf))...)
}
