package conf

import (
	"slices"
	"strings"
)

// Spark's names for what an experiment holds outside its settings.
const (
	Serializer        = "spark.serializer"
	ClassesToRegister = "spark.kryo.classesToRegister"
	Registrator       = "spark.kryo.registrator"
	Master            = "spark.master"
	DeployMode        = "spark.submit.deployMode"
	ExecutorMemory    = "spark.executor.memory"
	DriverMemory      = "spark.driver.memory"
	ExecutorCores     = "spark.executor.cores"
	ExecutorInstances = "spark.executor.instances"
	TotalCores        = "spark.cores.max"
	TaskCPUs          = "spark.task.cpus"

	ExecutorOptions        = "spark.executor.extraJavaOptions"
	ExecutorDefaultOptions = "spark.executor.defaultJavaOptions"
	DriverOptions          = "spark.driver.extraJavaOptions"
	DriverDefaultOptions   = "spark.driver.defaultJavaOptions"
)

// Inputs lists the keys that are taken as an experiment's own inputs, and so are not in Keys.
var Inputs = []string{Serializer, ClassesToRegister, DeployMode, ExecutorMemory, DriverMemory, ExecutorCores, ExecutorInstances, TotalCores, TaskCPUs}

// JavaOptions lists the keys that hold a JVM's options.
var JavaOptions = []string{ExecutorDefaultOptions, ExecutorOptions, DriverDefaultOptions, DriverOptions}

// OldNames has, for some of Keys, the name that Spark still reads where the key itself is not set.
var OldNames = map[string]string{
	Overhead: "spark.yarn.executor.memoryOverhead", OffHeapEnabled: "spark.unsafe.offHeap",
	LZ4BlockSize: "spark.io.compression.lz4.block.size", SnappyBlockSize: "spark.io.compression.snappy.block.size",
}

// Find returns the key of a name, or false if that is not in Keys.
func Find(name string) (Key, bool) {
	if i := slices.IndexFunc(Keys, func(k Key) bool { return k.Name == name }); i >= 0 {
		return Keys[i], true
	}
	return Key{}, false
}

// IsTaken reports whether all of a key's value is taken. Any other value may be a secret.
func IsTaken(key string) bool {
	return slices.Contains(Inputs, key) || key != "" && slices.ContainsFunc(Keys, func(k Key) bool { return k.Name == key || OldNames[k.Name] == key })
}

// Kept returns all that may be kept of a setting: a value that is taken, the kind of a master
// without its address, the JVM's options that act on the heap, and a value that switches off
// what is not modelled. Of any other setting it keeps the key alone.
func Kept(key, value string) Setting {
	value = strings.TrimSpace(value)
	switch effect, _ := EffectOf(key); {
	case IsTaken(key):
		value = firstWord(value)
	case key == Master:
		value = kindOfMaster(value)
	case slices.Contains(JavaOptions, key):
		value = heapOptions(value)
	case strings.EqualFold(value, effect.Unless):
		value = effect.Unless
	default:
		value = ""
	}
	return Setting{key, value}
}

// More ends a value that is taken, in place of further words. Those are a comment, or another
// setting that a missing quote or line break has joined to it.
const More = " …"

// firstWord takes a list with spaces around its commas as one word.
func firstWord(value string) string {
	var word strings.Builder
	for part := range strings.FieldsSeq(value) {
		if word.Len() > 0 && part[0] != ',' && !strings.HasSuffix(word.String(), ",") {
			return word.String() + More
		}
		word.WriteString(part)
	}
	return word.String()
}

func kindOfMaster(master string) string {
	for _, local := range []string{"local-cluster", "local"} {
		if rest, found := strings.CutPrefix(master, local); found && strings.Trim(rest, "[]0123456789*, ") == "" {
			return master
		}
	}
	for _, kind := range []string{"yarn", "k8s://", "spark://", "mesos://"} {
		if strings.HasPrefix(master, kind) {
			return kind
		}
	}
	return ""
}

// The JVM's options that choose a collector, and those that change the layout of objects or of the heap.
var (
	CollectorOptions = []string{"-XX:+UseG1GC", "-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseParallelOldGC",
		"-XX:+UseZGC", "-XX:+UseShenandoahGC", "-XX:+UseConcMarkSweepGC"}
	layoutOptions = []string{"-XX:+UseCompressedOops", "-XX:-UseCompressedOops", "-XX:-CompactStrings", "-XX:+UseCompactObjectHeaders"}
	sizedOptions  = []string{"-XX:ObjectAlignmentInBytes=", "-Xmn", "-XX:NewRatio=", "-XX:SurvivorRatio=", "-XX:NewSize=", "-XX:MaxNewSize="}
)

func heapOptions(options string) string {
	var kept []string
	for _, option := range strings.Fields(options) {
		option = strings.Trim(option, `"'`)
		if slices.Contains(CollectorOptions, option) || slices.Contains(layoutOptions, option) ||
			slices.Contains(sizedOptions, strings.TrimRight(option, "0123456789kmgKMG")) {
			kept = append(kept, option)
		}
	}
	return strings.Join(kept, " ")
}
