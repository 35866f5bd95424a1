package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

// linkDefaults holds the value of whatever a link's maker left unset, as it was at the time.
type linkDefaults struct {
	Spark  conf.Version      `json:"spark"`
	Codecs []string          `json:"codecs"`
	Conf   map[string]string `json:"conf"`
	Cache  CacheInputs       `json:"cache"`
	// Root says what a root is guessed by. The first links, which went by the types, lack it.
	Root string `json:"root"`
}

func currentDefaults() linkDefaults {
	return linkDefaults{conf.Versions[0], api.RDD.Codecs, conf.Defaults(), DefaultCacheInputs, "records"}
}

// apply makes a choice of each default that has changed since. The others stay unset, so that an
// experiment comes out of a link as it went in.
func (then linkDefaults) apply(e Experiment) Experiment {
	now := currentDefaults()
	keep(&e.Spark, then.Spark, now.Spark)
	keep(&e.Cache.Partitions, then.Cache.Partitions, now.Cache.Partitions)
	keep(&e.Cache.BlockSize, then.Cache.BlockSize, now.Cache.BlockSize)
	keep(&e.Cache.Executors, then.Cache.Executors, now.Cache.Executors)
	keep(&e.Cache.Cores, then.Cache.Cores, now.Cache.Cores)
	keep(&e.Cache.Collector, then.Cache.Collector, now.Cache.Collector)
	keep(&e.Cache.Level, then.Cache.Level, now.Cache.Level)
	if e.Cache.StorageBytes == 0 {
		keep(&e.Cache.Heap, then.Cache.Heap, now.Cache.Heap)
	}
	if e.Codecs == nil && !slices.Equal(then.Codecs, now.Codecs) {
		e.Codecs = then.Codecs
	}
	changed := maps.Clone(then.Conf)
	maps.DeleteFunc(changed, func(key, value string) bool { return value == now.Conf[key] })
	if len(changed) > 0 {
		maps.Copy(changed, e.Conf)
		e.Conf = changed
	}
	if then.Cache.Collector == "" {
		e = e.Respelled()
	}
	return e
}

func keep[T comparable](setting *T, then, now T) {
	if then != now {
		*setting = cmp.Or(*setting, then)
	}
}

// refuseAbsurd bounds what multiplies the work of opening a link. The bounds lie above the limits
// of the inputs themselves, so that a link can still show a mistake and its message.
func (e Experiment) refuseAbsurd() error {
	table := cmp.Or(e.Table, new(Table))
	for _, bound := range []struct {
		what        string
		count, most int64
	}{
		{"codecs", int64(len(e.Codecs)), 32},
		{"codecs side by side", int64(len(e.View.Codecs)), 2},
		{"registered classes", int64(len(e.Register)), 10_000},
		{"shared fields", int64(len(e.Shared)), 10_000},
		{"left-out fields", int64(len(e.LeftOut)), 10_000},
		{"dropped or flattened columns", int64(len(e.Dropped) + len(e.Flattened)), 20_000},
		{"rows of a table", table.Rows, 1e15},
		{"bytes of a table", table.Bytes, 1e18},
		{"Spark settings", int64(len(e.Conf)), 200},
		{"bytes of title", int64(len(e.Title)), 1000},
		{"rows", e.Cache.Rows, 1e15},
		{"bytes of input", e.Cache.FileBytes, 1e18},
		{"partitions", int64(e.Cache.Partitions), 10_000_000},
		{"fields in the key", int64(len(e.Shuffle.Key)), 1000},
		{"reducers", int64(e.Shuffle.Reducers), 10_000_000},
		{"executors", int64(e.Cache.Executors), 1_000_000},
		{"cores", int64(e.Cache.Cores), 100_000},
	} {
		if bound.count > bound.most {
			return fmt.Errorf("%w: %d %s, where the limit is %d", ErrLinkAbsurd, bound.count, bound.what, bound.most)
		}
	}
	return nil
}
