package api

import (
	"strings"
	"testing"
)

func TestALevelMeansWhatItsAPISays(t *testing.T) {
	for _, c := range []struct {
		api        *API
		name, want string
	}{
		{RDD, " StorageLevel.memory_and_disk ", "Disk Memory Deserialized 1x Replicated"},
		{RDD, "", "Disk Memory Serialized 1x Replicated"},
		{JavaRDD, "MEMORY_ONLY_2", "Memory Deserialized 2x Replicated"},
		{Dataset, "", "Disk Memory Deserialized 1x Replicated"},
		{Dataset, "OFF_HEAP", "Disk Memory (off heap) Serialized 1x Replicated"},
		{PySpark, "", "Disk Memory Deserialized 1x Replicated"},
		{PySpark, "MEMORY_ONLY", "Memory Serialized 1x Replicated"},
		{PySpark, "DISK_ONLY_3", "Disk Serialized 3x Replicated"},
	} {
		if level, err := c.api.ParseLevel(c.name); err != nil || level.Description() != c.want {
			t.Errorf("%s %q is %q (%v), want %q", c.api.ID, c.name, level.Description(), err, c.want)
		}
	}
	if _, err := PySpark.ParseLevel("MEMORY_ONLY_SER"); err == nil || !strings.Contains(err.Error(), "MEMORY_AND_DISK_DESER") {
		t.Errorf("error = %v, want the allowed levels", err)
	}
}
