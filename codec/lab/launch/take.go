package launch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

// taking is an experiment as it takes a job.
type taking struct {
	e   experiment.Experiment
	job report.RealJob
	// values has the job's settings. Of these, taken has the keys that were used, and effects what others do unmodelled.
	values  map[string]string
	taken   map[string]bool
	effects map[string]string
	notes   []string
}

// Take returns the experiment with all that the job knows, and no other change. It fails, and changes
// nothing, on a value that Spark would not start with.
func Take(e experiment.Experiment, job report.RealJob) (experiment.Experiment, report.Takeover, error) {
	t := &taking{e: e, job: job, values: map[string]string{}, taken: map[string]bool{}, effects: map[string]string{}, notes: slices.Clone(job.Notes)}
	t.e.Conf = map[string]string{}
	if !job.Whole {
		maps.Copy(t.e.Conf, e.Conf)
	}
	for _, s := range job.Settings {
		t.values[s.Key] = conf.Kept(s.Key, s.Value).Value
		if first, more := strings.CutSuffix(t.values[s.Key], conf.More); more {
			return e, report.Takeover{}, experiment.Problemf(experiment.InSettings,
				"%s: more text follows %q, and Spark would take that as a part of the value; put a comment or another setting on a line of its own", s.Key, first)
		}
	}
	t.takeRelease()
	for _, step := range []func() error{t.takeAPI, t.takeKeys, t.takeSerializer, t.takeCluster} {
		if err := step(); err != nil {
			return e, report.Takeover{}, experiment.Problemf(experiment.InSettings, "%v", err)
		}
	}
	t.takeRun()
	if len(t.e.Conf) == 0 {
		t.e.Conf = nil
	}
	return t.e, t.report(e), nil
}

// use returns a setting's value, and counts it as taken.
func (t *taking) use(key string) (value string, given bool) {
	value = t.values[key]
	t.taken[key] = value != ""
	return value, value != ""
}

// leave counts a setting as not modelled.
func (t *taking) leave(key, effect string) { t.taken[key], t.effects[key] = false, effect }

func (t *taking) takeRelease() {
	if t.job.Spark == "" {
		return
	}
	line, err := conf.ParseVersion(t.job.Spark)
	if err != nil {
		t.notes = append(t.notes, fmt.Sprintf("Spark %s is not modelled, and its bytes may differ. The figures are those of Spark %s.", t.job.Spark, cmp.Or(t.e.Spark, conf.Versions[0])))
		return
	}
	if line != cmp.Or(t.e.Spark, conf.Versions[0]) {
		t.e.Spark = line
	}
}

// takeAPI keeps what the level does, under the name that it has in the new API.
func (t *taking) takeAPI() error {
	if t.job.API != "" && t.job.API != t.e.API {
		to, err := api.Find(t.job.API)
		if err != nil {
			return err
		}
		from, _ := api.Find(t.e.API)
		if level, err := cmp.Or(from, api.RDD).ParseLevel(t.e.Cache.Level); err == nil && t.e.Cache.Level != "" {
			level, _ = to.LevelFor(level.Storage)
			t.e.Cache.Level = level.Name
		}
		t.e.API = to.ID
	}
	t.e.Cache.Level = cmp.Or(t.job.Level, t.e.Cache.Level)
	return nil
}

func (t *taking) takeKeys() error {
	for _, key := range conf.Keys {
		if !t.e.Spark.Has(key.Name) {
			continue
		}
		value, given := t.use(key.Name)
		if !given {
			value, given = t.use(conf.OldNames[key.Name])
		}
		if !given {
			continue
		}
		switch err := key.Set(new(conf.Settings), value); {
		case err == nil:
			t.e.Conf[key.Name] = value
		case key.Name == conf.CompressionCodec && (strings.EqualFold(value, "lzf") || strings.Contains(value, ".")):
			t.leave(key.Name, "this codec compresses otherwise than "+cmp.Or(t.e.Conf[key.Name], key.Default)+", which the figures are for")
		case t.job.Whole, value == "auto": // Some Spark runs with it.
			t.leave(key.Name, "the figures are for "+cmp.Or(t.e.Conf[key.Name], key.Default, "its default")+", since "+strings.TrimPrefix(err.Error(), key.Name+": "))
		default:
			return err
		}
	}
	return nil
}

// serializerOf returns the codec that an experiment's spark.serializer and registrations make.
func serializerOf(e experiment.Experiment) string {
	for _, id := range slices.Concat([]string{e.Current}, e.Codecs) {
		switch id {
		case api.Kryo, api.KryoRegistered:
			return id
		case api.Java, api.Columnar:
			return api.Java
		}
	}
	return api.Java
}

func (t *taking) takeSerializer() error {
	was := serializerOf(t.e)
	class, given := t.use(conf.Serializer)
	kryo := class == kryoSerializer || !given && !t.job.Whole && was != api.Java
	switch {
	case !given, class == kryoSerializer, class == javaSerializer:
	case strings.HasPrefix(class, "org.apache.spark.serializer.") || !strings.Contains(class, "."):
		return fmt.Errorf("%s: %q is no serializer; write %s or %s", conf.Serializer, class, kryoSerializer, javaSerializer)
	default:
		t.leave(conf.Serializer, "this serializer writes other bytes than Java's and Kryo's")
		return nil
	}
	classes, listed := t.use(conf.ClassesToRegister)
	_, hasRegistrator := t.values[conf.Registrator]
	hidden := hasRegistrator || t.job.Registers || slices.ContainsFunc(t.job.Unread, func(s conf.Setting) bool { return s.Key == conf.ClassesToRegister })
	if listed {
		t.e.Register = strings.FieldsFunc(classes, func(r rune) bool { return r == ',' })
	}
	now := api.Java
	if kryo {
		now = api.Kryo
	}
	if kryo && (listed || hidden || was == api.KryoRegistered && !t.job.Whole && (!given || len(t.e.Register) > 0)) {
		now = api.KryoRegistered
	}
	if kryo && hidden && t.e.Register == nil && !t.job.Registers {
		t.notes = append(t.notes, "The figures assume that the job registers every class of its records, with Kryo's own serializers.")
	}
	if now != was {
		t.cacheWith(now)
	}
	return nil
}

// cacheWith changes the serializer of a job, which stays a Dataset if its codec made it one.
func (t *taking) cacheWith(id string) {
	own := slices.Concat([]string{t.e.Current}, t.e.Codecs)
	if i := slices.IndexFunc(own, func(id string) bool { return slices.Contains(api.Dataset.Codecs, id) }); t.e.API == "" && i >= 0 && own[i] == api.Columnar {
		t.e.API = api.Dataset.ID
	}
	if t.e.Current = id; t.e.Codecs != nil && !slices.Contains(t.e.Codecs, id) {
		t.e.Codecs = append(slices.Clone(t.e.Codecs), id)
	}
}

// takeRun takes what a log saw, which overrules the settings.
func (t *taking) takeRun() {
	in := &t.e.Cache
	if t.job.Rows > 0 {
		in.Rows, in.FileBytes = t.job.Rows, 0
	}
	in.Partitions, in.StorageBytes = cmp.Or(t.job.Partitions, in.Partitions), cmp.Or(t.job.StorageBytes, in.StorageBytes)
	in.Executors, in.Cores = cmp.Or(t.job.Executors, in.Executors), cmp.Or(t.job.Cores, in.Cores)
	t.e.Shuffle.Reducers = cmp.Or(t.job.Reducers, t.e.Shuffle.Reducers)
}
