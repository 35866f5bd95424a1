package intake

import (
	"encoding/binary"
	"path"
	"slices"
	"strings"
)

var (
	logLevels = []string{"INFO", "WARN", "ERROR", "DEBUG"}
	loggers   = []string{
		"MemoryStore", "BlockManager", "CacheManager", "SparkContext", "SparkEnv", "DAGScheduler", "TaskSetManager",
		"ExecutorBackend", "Executor:", "SecurityManager", "org.apache.spark",
	}
)

// isSparkLog asks most lines to be a log's unless the file is named as one, since records that a
// shell printed may have a few among them.
func isSparkLog(start string, named bool) bool {
	lines, logged, bySpark := 0, 0, false
	for line := range strings.Lines(start) {
		if lines++; containsAny(line, logLevels) {
			logged, bySpark = logged+1, bySpark || containsAny(line, loggers)
		}
	}
	return bySpark && (named || 2*logged > lines) || strings.HasPrefix(start, "Container: container_")
}

// isLogName also knows a rolled log, and what "yarn logs" is saved as.
func isLogName(name string) bool {
	return containsAny(strings.ToLower(name), []string{".log", "stderr", "application_", "container_"})
}

func isEventLog(start string) bool {
	return strings.Contains(start, `"Event"`) && containsAny(start, []string{`"SparkListener`, `"org.apache.spark.`})
}

// HasSettings reports whether a log may list a job's settings, with values that may be secrets.
func HasSettings(log string) bool {
	return containsAny(log, []string{`"Event"`, `"Spark Properties"`, "Spark configuration:", "-Dspark.", "--conf"})
}

// isZipOfLogs goes by the names of the first files in it.
func isZipOfLogs(name, start string) bool {
	const magic, lengthAt, nameAt = "PK\x03\x04", 22, 26
	if !strings.HasPrefix(start, magic) || path.Ext(name) != ".zip" && path.Ext(name) != "" {
		return false
	}
	for header := range strings.SplitSeq(start, magic) {
		if len(header) >= nameAt {
			length := int(binary.LittleEndian.Uint16([]byte(header[lengthAt:nameAt])))
			if isOtherInput(header[nameAt:min(len(header), nameAt+length)]) {
				return false
			}
		}
	}
	return true
}

// isOtherInput reports whether a path is plainly that of records or of a source.
func isOtherInput(name string) bool {
	ending := endingOf(name)
	return endings[ending] != "" || ending == ".parquet" || strings.HasPrefix(path.Base(name), "part-")
}

// liesBesideLogs knows the files that Spark, YARN and Hadoop leave in a folder of logs.
func liesBesideLogs(name string) bool {
	return slices.Contains([]string{".crc", ".jar", ".sh", ".py"}, path.Ext(name)) || strings.HasPrefix(name, "appstatus_")
}
