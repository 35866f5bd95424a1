package launch

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// report puts each setting into one of the three lists.
func (t *taking) report(before experiment.Experiment) report.Takeover {
	r := report.Takeover{Changed: changes(before, t.e), Taken: []conf.Setting{}, NoEffect: []string{}, NotModelled: []report.UnmodelledKey{}, Notes: t.notes}
	listed := map[string]bool{}
	for _, s := range t.job.Settings {
		if listed[s.Key] {
			continue
		}
		listed[s.Key] = true
		effect, acts := conf.EffectOf(s.Key)
		switch value, meant := t.values[s.Key], conf.Meant(s.Key); {
		case t.taken[s.Key]:
			r.Taken = append(r.Taken, conf.Setting{Key: s.Key, Value: value})
		case t.effects[s.Key] != "":
			r.NotModelled = append(r.NotModelled, report.UnmodelledKey{Key: s.Key, Effect: t.effects[s.Key]})
		case meant != "":
			r.NoEffect, r.Notes = append(r.NoEffect, s.Key), append(r.Notes, fmt.Sprintf("Spark ignores %s. Did you mean %s?", s.Key, meant))
		case acts && value == "" && !t.isSwitchedOff(s.Key):
			r.NotModelled = append(r.NotModelled, report.UnmodelledKey{Key: s.Key, Effect: effect.Text})
		default:
			r.NoEffect = append(r.NoEffect, s.Key)
		}
	}
	for _, s := range t.job.Unread {
		r.NotModelled = append(r.NotModelled, report.UnmodelledKey{Key: s.Key, Effect: "its value comes from " + s.Value + ", and so is not known; write it out"})
	}
	return r
}

// isSwitchedOff reports whether the job turns off the feature that a key tunes.
func (t *taking) isSwitchedOff(key string) bool {
	return t.values[key[:strings.LastIndexByte(key, '.')]+".enabled"] == "false" ||
		strings.HasPrefix(key, "spark.sql.adaptive.") && t.values["spark.sql.adaptive.enabled"] == "false"
}

// changes lists the inputs that differ, with their defaults spelled out.
func changes(before, after experiment.Experiment) []report.Changed {
	changed := []report.Changed{}
	was := inputsOf(before)
	for i, now := range inputsOf(after) {
		if now.Value != was[i].Value {
			changed = append(changed, report.Changed{Input: now.Key, From: was[i].Value, To: now.Value})
		}
	}
	from, to := valuesOf(after, before.Conf), valuesOf(after, after.Conf)
	for _, key := range conf.Keys {
		var a, b conf.Settings
		if key.Set(&a, from[key.Name]) != nil || key.Set(&b, to[key.Name]) != nil || a != b {
			changed = append(changed, report.Changed{Input: key.Name, From: cmp.Or(from[key.Name], notSet), To: cmp.Or(to[key.Name], notSet)})
		}
	}
	return changed
}

const notSet = "not set"

// valuesOf returns some settings over the defaults of an experiment's job.
func valuesOf(e experiment.Experiment, set map[string]string) map[string]string {
	a, _ := api.Find(e.API)
	return cmp.Or(a, api.RDD).Conf(e.Spark, set)
}

func inputsOf(e experiment.Experiment) []conf.Setting {
	in, usual := e.Cache, experiment.DefaultCacheInputs
	number := func(n int64) string {
		if n == 0 {
			return notSet
		}
		return words.Number(n)
	}
	heap := cmp.Or(in.Heap, usual.Heap)
	if bytes, err := conf.ParseSize(heap, 1<<20); err == nil {
		heap = conf.SizeText(bytes)
	}
	classes := "all that the records need"
	if e.Register != nil {
		classes = cmp.Or(strings.Join(e.Register, ", "), "none")
	}
	return []conf.Setting{
		{Key: "Spark", Value: string(cmp.Or(e.Spark, conf.Versions[0]))},
		{Key: "API", Value: cmp.Or(e.API, notSet)},
		{Key: "Storage level", Value: cmp.Or(in.Level, notSet)},
		{Key: "Serializer", Value: serializerOf(e)},
		{Key: "Registered classes", Value: classes},
		{Key: "Heap", Value: heap},
		{Key: "Storage bytes", Value: number(in.StorageBytes)},
		{Key: "Collector", Value: cmp.Or(in.Collector, usual.Collector)},
		{Key: "Executors", Value: words.Number(cmp.Or(in.Executors, usual.Executors))},
		{Key: "Cores", Value: words.Number(cmp.Or(in.Cores, usual.Cores))},
		{Key: "Rows", Value: number(in.Rows)},
		{Key: "File bytes", Value: number(in.FileBytes)},
		{Key: "Partitions", Value: number(int64(in.Partitions))},
		{Key: "Reducers", Value: number(int64(e.Shuffle.Reducers))},
	}
}
