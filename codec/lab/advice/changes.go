package advice

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab/export"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/text"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// tryRDDChanges tries each serializer, its settings and compression alone, then the best of them
// together, and then a Dataset. Where the job keeps objects, each starts with a serialized level.
func (a *adviser) tryRDDChanges() {
	persist := a.serialize()
	base := a.try(persist...)
	if persist != nil {
		a.offer("persist", nil, base)
	}
	a.trySettings(persist, base)
	a.tryDataset()
}

// trySettings builds on the trial of some first steps.
func (a *adviser) trySettings(persist []step, base *trial) {
	starts := []*trial{base}
	for _, f := range job.Serializers() {
		t := base
		if use, needed := a.use(f); needed {
			t = a.try(append(slices.Clone(persist), use)...)
			a.offer(f.Switch.ID, base, t)
		}
		starts = append(starts, t, a.tryTunings(f, t))
	}
	a.tryCompression(persist, base)
	a.tryCombinations(slices.Compact(starts))
}

// tryDatasetChanges leaves the serializer alone, which only copies a Dataset's columns.
func (a *adviser) tryDatasetChanges() {
	a.tryCompression(a.serialize(), nil)
	if !a.Settings.ColumnarCompressed {
		a.offer(conf.ColumnarCompressed, nil, a.try(set(conf.ColumnarCompressed, "true", "Building the cache takes more CPU.")))
	}
}

// serialize returns the step to the job's level in its serialized form, unless it is there.
func (a *adviser) serialize() []step {
	if a.Level.Serialized {
		return nil
	}
	storage := a.Level.Storage
	storage.Serialized = true
	level, _ := a.API.LevelFor(storage) // Every level has a serialized form.
	return []step{{
		title: "persist at " + level.Name, cost: "Every pass over the cache deserializes it.",
		code: a.caching(level).Persist(),
		edit: func(e *experiment.Experiment) { e.Cache.Level = level.Name },
	}}
}

func (a *adviser) caching(level api.Level) export.Caching {
	c := export.Caching{Language: a.Language(a.Data.Schema()), Variable: "rdd", Level: level.Name}
	if a.API.SQL {
		c.Variable = map[bool]string{true: "df", false: "ds"}[a.DataFrame]
		c.Columns = a.namedAsInFiles(a.Columns)
	}
	return c
}

// use returns the step to a serializer with all its classes registered, unless the job is there.
func (a *adviser) use(f wire.Format) (s step, needed bool) {
	s = step{title: f.Switch.Title, cost: f.Switch.Cost, edit: func(e *experiment.Experiment) { e.Current = f.ID }}
	if f.Registration != wire.Registered {
		return s, f.ID != a.Serializer.ID
	}
	// The user's own order is kept, where their job has one.
	w, missing := a.Work, a.Unregistered(a.Serializer)
	if w.Experiment.Register = nil; a.Serializer.ID == f.ID {
		w.Experiment.Register = slices.Concat(a.Registered(), missing)
	}
	register := w.Completed().Registered()
	s.edit = func(e *experiment.Experiment) { e.Current, e.Register = f.ID, register }
	if a.Serializer.Serializer != f.Serializer {
		return s, true
	}
	s.title = "register the missing classes"
	return s, missing != nil
}

// set returns the step that gives one key a value.
func set(key, value, cost string) step {
	return step{title: "set " + key + "=" + value, cost: cost, edit: func(e *experiment.Experiment) { e.Conf[key] = value }}
}

// then tries more steps on top of a trial.
func (a *adviser) then(t *trial, steps ...step) *trial {
	if t == nil {
		return nil
	}
	return a.try(slices.Concat(t.steps, steps)...)
}

// tryTunings offers each setting of a serializer that shrinks its bytes, and returns them together.
func (a *adviser) tryTunings(f wire.Format, base *trial) (tuned *trial) {
	tuned = base
	for _, tuning := range f.Tunings {
		turn := set(tuning.Key, "true", tuning.CostOn)
		if tuning.IsOn(a.Settings) {
			turn = set(tuning.Key, "false", tuning.CostOff)
		}
		a.offer(tuning.Key, base, a.then(base, turn))
		if together := a.then(tuned, turn); together.beats(tuned) {
			tuned = together
		}
	}
	return tuned
}

func (a *adviser) compressWith(method string) step {
	key, cost, others := conf.RDDCompress, "Every pass over the cache decompresses it.", "shuffles"
	if a.shuffle != nil {
		key, cost, others = conf.ShuffleCompress, "Map tasks spend CPU to compress, and reducers to decompress.", "a compressed cache, spills"
	}
	if method == compress.Zstd {
		cost += " zstd takes more CPU than lz4."
	}
	if method != compress.LZ4 {
		cost += " The choice of codec also applies to " + others + " and broadcasts."
	}
	return step{title: "compress with " + method, cost: cost, edit: func(e *experiment.Experiment) {
		e.Conf[key], e.Conf[conf.CompressionCodec] = "true", method
	}}
}

// tryCompression makes one card of the methods, with Spark's default first.
func (a *adviser) tryCompression(persist []step, base *trial) {
	var variants []*trial
	for _, method := range conf.CompressionCodecs {
		if t := a.try(append(slices.Clone(persist), a.compressWith(method))...); t != nil {
			t.variant, variants = method, append(variants, t)
		}
	}
	a.offer("compress", base, variants...)
}

// tryCombinations offers the smallest mix of serializer, settings and compression, if it beats
// each single change.
func (a *adviser) tryCombinations(starts []*trial) {
	var best *trial
	for _, start := range starts {
		// Kryo's flushes can cost zstd more than lz4, which ignores them.
		for _, t := range []*trial{start, a.then(start, a.compressWith(compress.LZ4)), a.then(start, a.compressWith(compress.Zstd))} {
			if t.beats(best) {
				best = t
			}
		}
	}
	if !slices.ContainsFunc(slices.Concat(a.cards...), func(single *trial) bool { return !best.beats(single) }) {
		a.offer("combined", nil, best)
	}
}

// tryDataset turns the RDD into a Dataset, which keeps its partitions and its empty strings.
func (a *adviser) tryDataset() {
	s, storage := a.Data.Schema(), a.Level.Storage
	storage.Serialized = storage.OffHeap || !storage.Memory
	level, _ := api.Dataset.LevelFor(storage)
	var bean *schema.Class
	if s.Language == schema.Java || a.API.Language == api.InJava {
		if s.Root.Kind != schema.Object || s.Root.Class.Flavor != schema.JavaClass {
			return
		}
		bean = s.Root.Class
	}
	code := a.caching(level).AsDataset(bean)
	if c := s.Root.Class; c != nil && c.Flavor == schema.Row {
		code = a.caching(level).AsDataFrame()
	} else if c != nil && c.Flavor == schema.Enumeration || s.Root.Kind == schema.Union || isVectorClass(s.Root) {
		return // spark.implicits has no encoder for these
	}
	t := a.try(step{
		title: "cache a Dataset in place of the RDD, at " + level.Name, code: code,
		cost: "The job moves to the Dataset API, and a typed lambda builds each object again on every pass.",
		edit: func(e *experiment.Experiment) {
			if e.API, e.Cache.Level = api.Dataset.ID, level.Name; a.Serializer.ID == job.Baseline.ID {
				e.Current = job.Columnar.ID
			}
			e.Reading.EmptyCells = cmp.Or(e.Reading.EmptyCells, text.EmptyIsText)
			if e.Cache.Partitions == 0 && e.Cache.Rows > 0 {
				e.Cache.Partitions = min(a.partitions, experiment.MaxPartitions)
			} else if e.Cache.Partitions == 0 {
				e.Cache.Partitions = source.DefaultRequest
			}
		},
	})
	if lack := datasetLacks(s); lack == "" {
		a.offer(job.Columnar.ID, nil, t)
	} else if t.beats(a.now) {
		a.notes.Add(report.Withheld, fmt.Sprintf("A Dataset would take %.1f bytes a record, but %s.", t.promise.PerRecord, lack))
	}
}
