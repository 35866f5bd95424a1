package conf

import "strings"

// Effect is what some settings do to the figures, which these do not show.
type Effect struct {
	// Keys are separated by spaces, and lack "spark.". One that ends in * stands for all that start so.
	Keys string
	// Unless is the value at which there is no such effect.
	Unless string
	Text   string
}

const (
	comesAndGoes = "executors come and go, and take their cached blocks with them; the figures are for a fixed number"
	adapts       = "adaptive execution merges or splits reducers as it runs; the figures are for them as they are written"
	otherEngine  = "it can replace Spark's own cache or shuffle"
	otherCut     = "it changes how the input is cut into partitions; give their number"
)

// effects is searched in order. A row without a Text exempts its keys from a later row.
var effects = []Effect{
	{"dynamicAllocation.enabled", "false", comesAndGoes},
	{"dynamicAllocation.minExecutors dynamicAllocation.maxExecutors dynamicAllocation.initialExecutors dynamicAllocation.executorAllocationRatio " +
		"dynamicAllocation.executorIdleTimeout dynamicAllocation.cachedExecutorIdleTimeout", "", "under dynamic allocation, " + comesAndGoes},
	{"sql.adaptive.enabled sql.adaptive.coalescePartitions.enabled sql.adaptive.skewJoin.enabled sql.adaptive.localShuffleReader.enabled " +
		"sql.optimizer.canChangeCachedPlanOutputPartitioning", "false", adapts},
	{"sql.adaptive.logLevel", "", ""},
	{"sql.autoBroadcastJoinThreshold sql.adaptive.autoBroadcastJoinThreshold", "-1", "it decides whether a join broadcasts a table, in place of shuffling it"},
	{"sql.adaptive.advisoryPartitionSizeInBytes sql.adaptive.*", "", adapts},
	{"sql.files.minPartitionNum sql.files.maxPartitionNum sql.leafNodeDefaultParallelism hadoop.mapreduce.input.fileinputformat.split.* " +
		"hadoop.mapred.min.split.size hadoop.mapred.max.split.size hadoop.fs.local.block.size hadoop.fs.s3a.block.size hadoop.fs.gs.block.size", "", otherCut},
	{"kryo.registrator", "", "its classes, their order and their serializers are in its code; give that as the registrator"},
	{"kryoserializer.buffer.max", "", "a record or a broadcast's part that is larger fails the job"},
	{"sql.cache.serializer", "org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer", "it replaces the format of a Dataset's cached batches"},
	{"sql.defaultCacheStorageLevel", "", "it is the level of a Dataset's cache(); choose that level"},
	{"sql.ansi.enabled", "", "it decides whether a decimal that overflows is null, as in Spark 3, or fails the job, as in Spark 4"},
	{"sql.parquet.binaryAsString sql.parquet.mergeSchema", "false", "it changes the schema that a table is read with"},
	{"sql.session.timeZone", "UTC", "timestamps without a zone are read as UTC here, and other instants may compress otherwise"},
	{"shuffle.manager", "sort", otherEngine},
	{"plugins shuffle.sort.io.plugin.class", "", otherEngine},
	{"rapids.sql.enabled comet.enabled gluten.enabled databricks.photon.enabled", "false", otherEngine},
	{"io.encryption.enabled", "false", "each block of a shuffle or on disk grows by its cipher's header"},
	{"io.compression.zstd.workers", "0", "zstd cuts its frames otherwise on several threads"},
	{"io.compression.zstd.strategy", "", "it changes how hard zstd searches"},
	{"shuffle.spill.numElementsForceSpillThreshold shuffle.spill.maxSizeInBytesForSpillThreshold", "", "a map task that spills compresses its output in several pieces"},
	{"shuffle.push.enabled", "false", "blocks are also sent to the servers that merge them"},
	{"speculation", "false", "a task that runs twice can cache its block twice"},
	{"storage.decommission.enabled", "false", "an executor that leaves hands its blocks to the others"},
	{"storage.replication.policy", "", "it chooses the executors that hold a block's copies"},
	{"locality.wait", "3s", "it changes which executor runs a task, and so holds its block"},
}

// EffectOf returns the effect that a key has unmodelled, or false if it has none.
func EffectOf(key string) (Effect, bool) {
	name, found := strings.CutPrefix(key, "spark.")
	for _, e := range effects {
		for pattern := range strings.FieldsSeq(e.Keys) {
			if start, open := strings.CutSuffix(pattern, "*"); found && (name == pattern || open && strings.HasPrefix(name, start)) {
				return e, e.Text != ""
			}
		}
	}
	return Effect{}, false
}
