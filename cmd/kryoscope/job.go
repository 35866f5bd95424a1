package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/codec/report"
)

// jobFlags are those that give Spark's settings. They are taken together, before any other flag.
type jobFlags struct {
	path  *string
	confs *[]string
}

func (f *experimentFlags) addJobFlags() {
	f.job.path = f.flags.String("job", "", "a `FILE` with the job's spark-submit line, spark-defaults.conf, SparkConf code, Environment tab or event log; other flags override it")
	f.addLeadFlags()
	f.job.confs = f.flags.StringArray("conf", nil, "a Spark setting, as `KEY=VALUE`; repeatable")
}

// takeJob gives the request's experiment what --job and --conf know, and says what became of each setting.
func (f *experimentFlags) takeJob(ctx context.Context, c *console, r *request) (err error) {
	var job report.RealJob
	if _, _, err := f.namedLead(); err != nil {
		return err
	}
	if f.flags.Changed("job") {
		if job, err = f.readAnyJob(ctx, c, r, *f.job.path); err != nil {
			return fmt.Errorf("--job: %s%w", inFile(*f.job.path), err)
		}
	}
	for _, setting := range *f.job.confs {
		if err := override(&job, setting); err != nil {
			return err
		}
	}
	// What a setting means depends on these two.
	if names, _ := f.flags.GetStringArray("spark"); len(names) > 0 {
		job.Spark = names[len(names)-1]
	}
	if ids, _ := f.flags.GetStringArray("api"); len(ids) > 0 {
		if a, err := api.Find(ids[len(ids)-1]); err == nil { // Otherwise the flag's own edit refuses it.
			job.API = a.ID
		}
	}
	if !f.flags.Changed("job") && len(job.Settings) == 0 {
		return nil
	}
	var takeover report.Takeover
	if r.experiment, takeover, err = launch.Take(r.experiment, job); err != nil {
		return err
	}
	took := func(key string) bool {
		return slices.ContainsFunc(takeover.Taken, func(s conf.Setting) bool { return s.Key == key })
	}
	r.jobLists, r.jobRegisters = took(conf.ClassesToRegister), job.Registers && !f.flags.Changed("register")
	if took(conf.Serializer) && r.experiment.Current == api.Kryo && (f.flags.Changed("register") || f.flags.Changed("registrator")) {
		r.experiment.Current = api.KryoRegistered
	}
	if !f.flags.Changed("job") {
		takeover.Changed, takeover.Taken = nil, nil
	}
	for _, paragraph := range takeover.Paragraphs() {
		c.warn(paragraph)
	}
	return nil
}

// readJob also returns the user's text, which may hold secrets.
func readJob(c *console, path string) (job report.RealJob, text string, err error) {
	if text, err = readText(c, path, launch.MaxText); err == nil {
		job, err = launch.Parse(text)
	}
	return job, text, err
}

// override gives a job a setting of --conf, which beats its own, and what its run saw.
func override(job *report.RealJob, setting string) error {
	key, value, paired := strings.Cut(setting, "=")
	if key = strings.TrimSpace(key); !paired || key == "" || strings.ContainsAny(key, " \t:") {
		return usagef("a --conf has no key or no value; write KEY=VALUE")
	}
	if meant := conf.Meant(key); meant != "" {
		return fmt.Errorf("--conf: Spark has no setting %q; the nearest is %s", key, meant)
	}
	same := func(s conf.Setting) bool { return s.Key == key }
	job.Settings, job.Unread = append(slices.DeleteFunc(job.Settings, same), conf.Kept(key, value)), slices.DeleteFunc(job.Unread, same)
	switch key {
	case conf.ExecutorMemory, conf.DriverMemory, conf.MemoryFraction, conf.OffHeapSize, conf.TestingMemory, conf.ReservedMemory:
		job.StorageBytes = 0
	case conf.ExecutorCores, conf.TaskCPUs:
		job.Cores = 0
	case conf.ExecutorInstances:
		job.Executors = 0
	case conf.TotalCores:
		if launch.CoresDecideExecutors(job.Settings) {
			job.Executors = 0
		}
	case conf.ShufflePartitions, conf.Parallelism:
		if a, err := api.Find(job.API); err == nil && a.SQL == (key == conf.ShufflePartitions) {
			job.Reducers = 0
		}
	}
	return nil
}
