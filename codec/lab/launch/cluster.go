package launch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

// collectors has the ID of each of the JVM's options that chooses a modelled one.
var collectors = map[string]string{"-XX:+UseG1GC": "g1", "-XX:+UseSerialGC": "serial", "-XX:+UseParallelGC": "parallel", "-XX:+UseParallelOldGC": "parallel"}

// isLocal reports whether a master runs tasks in the driver, whose heap then holds the cache.
func isLocal(master string) bool { return master == "local" || strings.HasPrefix(master, "local[") }

// jvmKeys returns the keys of the heap and of the options of the JVM that holds the cache.
func jvmKeys(master string) (heap, defaultOptions, options string) {
	if isLocal(master) {
		return conf.DriverMemory, conf.DriverDefaultOptions, conf.DriverOptions
	}
	return conf.ExecutorMemory, conf.ExecutorDefaultOptions, conf.ExecutorOptions
}

func (t *taking) takeCluster() error {
	master, _ := t.use(conf.Master)
	heapKey, defaultOptions, options := jvmKeys(master)
	if heap, given := t.use(heapKey); given {
		bytes, err := conf.ParseSize(heap, 1<<20)
		if err != nil {
			return fmt.Errorf("%s: %w", heapKey, err)
		}
		t.e.Cache.Heap, t.e.Cache.StorageBytes = conf.SizeText(bytes), 0
	}
	if _, given := t.values[conf.DriverMemory]; given && master == "" && !t.taken[heapKey] {
		t.leave(conf.DriverMemory, "it is the heap that caches if the master is local, and these settings name no master")
	}
	t.takeJavaOptions(defaultOptions)
	t.takeJavaOptions(options)
	t.takeKubernetes(master)
	return t.takeSlots(master)
}

// count returns the number in a setting, or 0.
func (t *taking) count(key string, most int) (int, error) {
	text, given := t.use(key)
	n, err := strconv.Atoi(text)
	if given && (err != nil || n < 0 || n > most) {
		return 0, fmt.Errorf("%s: %q is not a whole number up to %d", key, text, most)
	}
	return n, nil
}

// CoresDecideExecutors reports whether spark.cores.max tells the number of executors under these settings.
func CoresDecideExecutors(settings []conf.Setting) bool {
	return slices.Contains(settings, conf.Setting{Key: conf.Master, Value: "spark://"}) &&
		slices.ContainsFunc(settings, func(s conf.Setting) bool { return s.Key == conf.ExecutorCores })
}

// takeSlots takes the executors, and how many tasks each runs at once.
func (t *taking) takeSlots(master string) error {
	var executors, cores, total int
	var errs [4]error
	_, inside, _ := strings.Cut(strings.TrimSuffix(strings.ReplaceAll(master, " ", ""), "]"), "[")
	numbers := append(strings.Split(inside, ","), "")
	switch {
	case isLocal(master):
		executors = 1
		if cores, _ = strconv.Atoi(cmp.Or(numbers[0], "1")); cores == 0 {
			t.notes = append(t.notes, master+" runs on all the cores of its machine, whose number is not known.")
		}
	case strings.HasPrefix(master, "local-cluster["):
		executors, _ = strconv.Atoi(numbers[0])
		cores, _ = strconv.Atoi(numbers[1])
	default:
		cores, errs[0] = t.count(conf.ExecutorCores, experiment.MaxCores)
		if master != "yarn" && master != "k8s://" {
			total, errs[1] = t.count(conf.TotalCores, experiment.MaxCores*experiment.MaxExecutors)
		}
		// A standalone master goes by the cores alone.
		if total > 0 && cores > 0 {
			executors = total / cores
		} else if executors, errs[2] = t.count(conf.ExecutorInstances, experiment.MaxExecutors); total > 0 {
			t.leave(conf.TotalCores, "without "+conf.ExecutorCores+", the workers decide how many executors these cores make")
		}
	}
	perTask, err := t.count(conf.TaskCPUs, experiment.MaxCores)
	switch errs[3] = err; {
	case perTask > 1 && cores == 0:
		t.leave(conf.TaskCPUs, "an executor runs fewer tasks at once than it has cores; give that number as its cores")
	case perTask > cores && cores > 0:
		errs[3] = fmt.Errorf("%s is %d, which is more than an executor's cores", conf.TaskCPUs, perTask)
	case perTask > 1:
		cores /= perTask
	}
	t.e.Cache.Executors, t.e.Cache.Cores = cmp.Or(executors, t.e.Cache.Executors), cmp.Or(cores, t.e.Cache.Cores)
	return cmp.Or(errs[:]...)
}

func (t *taking) takeJavaOptions(key string) {
	options, _ := t.use(key)
	var effects []string
	for _, option := range strings.Fields(options) {
		switch {
		case collectors[option] != "":
			t.e.Cache.Collector = collectors[option]
		case option == "-XX:+UseCompressedOops": // as it is by default, in a heap that is small enough
		case option == "-XX:+UseZGC":
			effects = append(effects, option+" makes references 8 bytes wide, so objects take more")
		case slices.Contains(conf.CollectorOptions, option):
			effects = append(effects, option+" may give Spark another share of the heap")
		case option == "-XX:-UseCompressedOops":
			effects = append(effects, option+" makes references 8 bytes wide in any heap, so objects take more")
		case strings.Contains(option, "Compact") || strings.Contains(option, "Alignment"):
			effects = append(effects, option+" changes the size of objects")
		default:
			effects = append(effects, option+" sizes the survivor space, which only G1 lets Spark count")
		}
	}
	if effects != nil {
		t.leave(key, strings.Join(effects, "; "))
	}
}

// takeKubernetes does as Spark does when it makes a driver's pod: it hands on a larger factor for Python.
func (t *taking) takeKubernetes(master string) {
	if master != "k8s://" {
		if master != "" {
			delete(t.e.Conf, conf.KubernetesFactor)
			t.taken[conf.KubernetesFactor] = false
		}
		return
	}
	if mode, _ := t.use(conf.DeployMode); mode != "client" && t.e.API == api.PySpark.ID && !t.taken[conf.KubernetesFactor] && !t.job.Whole {
		t.e.Conf[conf.KubernetesFactor] = "0.4"
	}
}
