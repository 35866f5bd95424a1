package conf

import (
	"slices"
	"strings"
	"sync"
)

// withoutEffect has, without "spark.", everyday keys, and those of Spark's that lie near a modelled one.
const withoutEffect = `app.name app.id driver.cores driver.memoryOverhead driver.memoryOverheadFactor driver.minMemoryOverhead
	eventLog.enabled eventLog.dir eventLog.compress eventLog.logBlockUpdates.enabled network.timeout local.dir ui.enabled ui.port
	executor.heartbeatInterval executor.id shuffle.service.enabled shuffle.spill.compress shuffle.file.buffer checkpoint.compress
	dynamicAllocation.shuffleTracking.enabled task.maxFailures sql.broadcastTimeout sql.warehouse.dir sql.extensions yarn.queue
	kryoserializer.buffer kryo.pool serializer.extraDebugInfo memory.useLegacyMode rdd.checkpoint.cachePreferredLocsExpireTime
	io.compression.zstd.bufferPool.enabled io.compression.lzf.parallel.enabled sql.inMemoryColumnarStorage.partitionPruning
	sql.inMemoryColumnarStorage.enableVectorizedReader files.maxPartitionBytes files.openCostInBytes
	sql.inMemoryColumnarStorage.hugeVectorThreshold sql.inMemoryColumnarStorage.hugeVectorReserveRatio testing`

// closedFamilies are those of which known has every key.
var closedFamilies = []string{"spark.kryo.", "spark.kryoserializer.", "spark.io.compression.", "spark.sql.inMemoryColumnarStorage.", "spark.memory.offHeap."}

var known = sync.OnceValue(func() []string {
	names := slices.Concat(Inputs, JavaOptions, []string{Master})
	for _, key := range Keys {
		names = append(names, key.Name)
	}
	others := strings.Fields(withoutEffect)
	for _, e := range effects {
		others = append(others, strings.Fields(e.Keys)...)
	}
	for _, name := range others {
		if !strings.HasSuffix(name, "*") {
			names = append(names, "spark."+name)
		}
	}
	return names
})

// Meant returns the key that a misspelt one is nearest to, or "". Spark ignores a key that it does
// not know, and an application may have its own, so only a near miss counts.
func Meant(key string) string {
	const longest, slips = 100, 2
	if len(key) > longest || IsTaken(key) || slices.Contains(known(), key) {
		return ""
	}
	lower, meant, least := strings.ToLower(key), "", slips+1
	if slices.ContainsFunc(closedFamilies, func(family string) bool { return strings.HasPrefix(key, family) }) {
		least = longest
	}
	for _, name := range known() {
		other := strings.ToLower(name)
		ending, longer := strings.CutPrefix(lower, other)
		if IsTaken(name) && (isShortFor(lower, other) || longer && len(ending) <= len("ion")) {
			return name
		}
		// Two slips in a short name make another word.
		if len(lower)-len(other) < least && len(other)-len(lower) < least {
			if d := distance(lower, other); d < least && (d < slips || len(name) >= len(Serializer)) {
				meant, least = name, d
			}
		}
	}
	return meant
}

// isShortFor reports whether key is name without one of its inner parts or its first, or with its last part cut short.
func isShortFor(key, name string) bool {
	if rest, found := strings.CutPrefix(name, key); found {
		return strings.Count(key, ".") > 1 && !strings.Contains(rest, ".")
	}
	for start, end := 0, 0; end < len(name); end++ {
		if name[end] == '.' {
			if len(key) == len(name)-(end+1-start) && key == name[:start]+name[end+1:] {
				return true
			}
			start = end + 1
		}
	}
	return false
}

// distance counts the letters to add, drop, change or swap with the next.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(old[j], old[j+1], row[j]) + 1
			if a[i] == b[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
