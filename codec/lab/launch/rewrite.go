package launch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/order"
)

// Rewritten is the user's own text with changes made. It may hold secrets, so it is only ever shown.
type Rewritten struct {
	// Title names its form, to follow "your": "spark-submit line".
	Title string
	Text  string
	// Changed lists what it now sets otherwise.
	Changed []conf.Setting
}

// Rewrite returns a text that Parse takes, changed as little as will start the job of an experiment.
// For a piece of advice, give its Apply and its Settings, which have the classes to register.
func Rewrite(text string, e experiment.Experiment, settings []conf.Setting) (Rewritten, error) {
	d, err := read(text)
	if err != nil {
		return Rewritten{}, err
	}
	job := d.realJob()
	job.API, job.Spark = "", ""
	own, _, err := Take(experiment.Experiment{API: e.API, Spark: e.Spark}, job)
	if err != nil {
		return Rewritten{}, err
	}
	entries := map[string]entry{}
	for _, e := range d.counting() {
		entries[e.key] = e
	}
	r := Rewritten{Title: d.title, Changed: slices.Concat(serializerChanges(own, e, settings, job.Registers, entries), keyChanges(own, e), clusterChanges(own.Cache, e.Cache, entries))}
	var edits []edit
	var added []conf.Setting
	for _, s := range r.Changed {
		if old := entries[s.Key]; old.spell != nil {
			edits = append(edits, edit{old.start, old.end, old.spell(s.Value)})
		} else {
			added = append(added, s)
		}
	}
	if added != nil {
		edits = append(edits, d.add(added)...)
	}
	for i, s := range r.Changed {
		r.Changed[i] = conf.Kept(s.Key, s.Value)
	}
	if r.Text = edited(d.text, edits); strings.Contains(text, "\r\n") {
		r.Text = strings.ReplaceAll(r.Text, "\n", "\r\n")
	}
	return r, nil
}

// edited leaves out an edit within another, as that of a call within a value.
func edited(text string, edits []edit) string {
	order.Sort(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	at := 0
	for _, e := range edits {
		if e.start >= at {
			out.WriteString(text[at:e.start] + e.with)
			at = e.end
		}
	}
	return out.String() + text[at:]
}

func serializerChanges(own, e experiment.Experiment, settings []conf.Setting, registers bool, entries map[string]entry) (changed []conf.Setting) {
	was, now := serializerOf(own), serializerOf(e)
	if now == api.Java && was != api.Java {
		changed = append(changed, conf.Setting{Key: conf.Serializer, Value: javaSerializer})
	} else if now != api.Java && was == api.Java {
		changed = append(changed, conf.Setting{Key: conf.Serializer, Value: kryoSerializer})
	}
	classes, advised := e.Register, slices.IndexFunc(settings, func(s conf.Setting) bool { return s.Key == conf.ClassesToRegister })
	if advised >= 0 {
		classes = strings.Split(settings[advised].Value, ",")
	}
	_, hasRegistrator := entries[conf.Registrator]
	switch {
	case now == api.Kryo && own.Register != nil:
		changed = append(changed, conf.Setting{Key: conf.ClassesToRegister})
	case now != api.KryoRegistered, len(classes) == 0, slices.Equal(classes, own.Register):
	case entries[conf.ClassesToRegister].unread != "", (registers || hasRegistrator) && advised < 0:
		// The job has its list elsewhere.
	default:
		changed = append(changed, conf.Setting{Key: conf.ClassesToRegister, Value: strings.Join(classes, ",")})
	}
	return changed
}

// keyChanges leaves a key that has no default as it is, where the experiment does not set it.
func keyChanges(own, e experiment.Experiment) []conf.Setting {
	var base conf.Settings
	values := valuesOf(e, own.Conf)
	for _, key := range conf.Keys {
		_ = key.Set(&base, values[key.Name]) // Take has checked them.
	}
	return conf.Changed(base, valuesOf(e, e.Conf))
}

// clusterChanges leaves what the experiment does not set.
func clusterChanges(own, in experiment.CacheInputs, entries map[string]entry) (changed []conf.Setting) {
	set := func(key, value string) { changed = append(changed, conf.Setting{Key: key, Value: value}) }
	master := entries[conf.Master].value
	heapKey, _, optionsKey := jvmKeys(master)
	if heap, err := conf.ParseSize(in.Heap, 1<<20); err == nil && in.StorageBytes == 0 && conf.SizeText(heap) != own.Heap {
		set(heapKey, conf.SizeText(heap))
	}
	perTask, _ := strconv.Atoi(entries[conf.TaskCPUs].value)
	cores := strconv.Itoa(cmp.Or(in.Cores, own.Cores) * max(perTask, 1))
	moreCores, moreExecutors := in.Cores > 0 && in.Cores != own.Cores, in.Executors > 0 && in.Executors != own.Executors
	switch total := entries[conf.TotalCores]; {
	case isLocal(master):
		if moreCores {
			set(conf.Master, "local["+cores+"]")
		}
	case total.value != "" && own.Cores > 0 && (moreCores || moreExecutors) && !strings.HasPrefix(master, "yarn") && !strings.HasPrefix(master, "k8s"):
		set(conf.TotalCores, strconv.Itoa(cmp.Or(in.Executors, own.Executors)*cmp.Or(in.Cores, own.Cores)*max(perTask, 1)))
	case moreExecutors:
		set(conf.ExecutorInstances, strconv.Itoa(in.Executors))
	}
	if moreCores && !isLocal(master) {
		set(conf.ExecutorCores, cores)
	}
	if old := entries[optionsKey]; in.Collector != "" && in.Collector != cmp.Or(own.Collector, experiment.DefaultCacheInputs.Collector) && old.unread == "" {
		if i := slices.IndexFunc(conf.CollectorOptions, func(option string) bool { return collectors[option] == in.Collector }); i >= 0 {
			options := old.value
			for _, option := range conf.CollectorOptions {
				options = strings.ReplaceAll(strings.ReplaceAll(options, option+" ", ""), option, "")
			}
			set(optionsKey, strings.TrimSpace(strings.TrimSpace(options)+" "+conf.CollectorOptions[i]))
		}
	}
	return changed
}
