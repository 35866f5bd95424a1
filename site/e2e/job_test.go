package e2e

import (
	"strings"
	"testing"
)

func TestTheHeadlineAnswersTheOpenViewForTheChosenJob(t *testing.T) {
	p := openFirstExample(t)
	p.WaitText("#job", "Scala RDD · MEMORY_AND_DISK_SER · Java serialization")
	p.Click("#tab-cache")
	p.WaitText("#verdict", "Everything fits in memory.")

	p.Set("#cache-level", "MEMORY_ONLY_SER")
	p.Set("#api", "pyspark")
	p.WaitText("#job", "PySpark DataFrame · MEMORY_ONLY · Java serialization · lz4")
	p.Set("#cache-collector", "parallel")
	p.WaitText("#cache-job", "366.3 MiB of storage memory in a heap of 1g under the Parallel collector")
	p.Set("#cache-level", "OFF_HEAP")
	p.WaitText("#verdict", "does not fit")
	p.Fill("#cache-off-heap", "64m")
	p.WaitText("#verdict", "Everything fits in memory.")

	p.Click("#tab-sizes")
	if said := p.WaitText("#verdict", "Cached, this PySpark DataFrame takes"); strings.Contains(said, "Kryo") {
		t.Errorf("a DataFrame's user reads: %s", said)
	}
}

func TestAppliedAdviceFitsAsItPromised(t *testing.T) {
	p := openBenchmark(t)
	p.Set("#cache-level", "MEMORY_ONLY")
	p.Click("#tab-apply")
	p.WaitText("#verdict", "would make the job fit")
	const compress = `[data-change^="compress"]`
	p.Click(compress + ` label:has([value="lz4"])`)
	promise := p.WaitText(compress, "Persist at MEMORY_ONLY_SER and compress with lz4")
	p.Screenshots("apply", 1440, 380)
	p.CheckAccessibility()
	p.Click(compress + " > button")
	p.Click("#tab-cache")
	p.WaitText("#job", "MEMORY_ONLY_SER · Java serialization · lz4")
	waitAnswered(p)
	_, size, _ := strings.Cut(p.WaitText("#verdict", "fits in memory"), "It takes ")
	if size, _, _ = strings.Cut(size, " under"); !strings.Contains(promise, "All fit, with "+size) {
		t.Errorf("the cache takes %s, and the card said: %s", size, promise)
	}
}
