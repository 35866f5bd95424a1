package conf

import "testing"

func TestContainer(t *testing.T) {
	for _, tc := range []struct {
		version Version
		heap    int64
		python  bool
		values  map[string]string
		want    string
	}{
		{Spark41, 1024, false, nil, "a container of 1408m with 384m of overhead"},
		{Spark41, 4096, false, nil, "a container of 4505m with 409m of overhead"},
		{Spark41, 4096, false, map[string]string{Overhead: "1024", OverheadFactor: "0.5"}, "a container of 5g with 1g of overhead"},
		{Spark41, 4096, false, map[string]string{Overhead: "0"}, "a container of 4g with no overhead"},
		{Spark41, 4096, false, map[string]string{KubernetesFactor: "0.4"}, "a container of 5734m with 1638m of overhead"},
		{Spark33, 4096, false, map[string]string{KubernetesFactor: "0.4", OverheadFactor: "0.25"}, "a container of 5g with 1g of overhead"},
		{Spark32, 4096, false, map[string]string{OverheadFactor: "0.25"}, "a container of 4505m with 409m of overhead"},
		{Spark40, 1024, false, map[string]string{LeastOverhead: "1g"}, "a container of 2g with 1g of overhead"},
		{Spark35, 1024, false, map[string]string{LeastOverhead: "1g"}, "a container of 1408m with 384m of overhead"},
		{Spark41, 1024, false, map[string]string{OffHeapSize: "1g", PythonMemory: "1g"}, "a container of 1408m with 384m of overhead"},
		{Spark41, 1024, true, map[string]string{OffHeapEnabled: "true", OffHeapSize: "2g", PythonMemory: "512m"},
			"a container of 3968m with 384m of overhead, 2g off the heap and 512m for Python"},
	} {
		s, err := Parse(tc.version, tc.values)
		if got := s.Container(tc.heap<<20, tc.python).String(); err != nil || got != tc.want {
			t.Errorf("%s, %dm, %v: got %s, %v; want %s", tc.version, tc.heap, tc.values, got, err, tc.want)
		}
	}
}

func TestMeant(t *testing.T) {
	for key, want := range map[string]string{
		"spark.executor.memroy": ExecutorMemory, "spark.executors.memory": ExecutorMemory, "spark.executor.mem": ExecutorMemory,
		"sprak.rdd.compress": RDDCompress, "rdd.compress": RDDCompress, "spark.rdd.compression": RDDCompress, "spark.serialiser": Serializer,
		"spark.kryo.referencetracking": ReferenceTracking, "spark.kryo.registration.required": RegistrationRequired,
		"spark.shuffle.partitions": ShufflePartitions, "spark.memory.offheap.size": OffHeapSize, "spark.kryo.unsafeIO": KryoUnsafe,
		"spark.executor.memory.overhead": Overhead, "spark.sql.adaptive.enabeld": "spark.sql.adaptive.enabled",
		ExecutorMemory: "", "spark.kryo.pool": "", "spark.app.id": "", "spark.myapp.date": "", "spark.hadoop.fs.s3a.secret.key": "",
		"spark.executorEnv.HOME": "", "spark.driver.memoryOverhead": "", "spark.driver.cores": "", "spark.driver.port": "",
	} {
		if got := Meant(key); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestParseVersion(t *testing.T) {
	for name, want := range map[string]Version{
		"": Spark41, "4.0.0-preview2": Spark40, "3.4.1": Spark34, "3.5.0-amzn-1": Spark35, "Spark 3.2": Spark32, "3.3.2.3.3.7190.0-91": Spark33,
		"3.1.3": "", "3.55": "", "4.2": "", "3": "", " ": "",
	} {
		if got, err := ParseVersion(name); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", name, got, err, want)
		}
	}
	if Default(Spark33).KryoUnsafe || !Default(Spark34).KryoUnsafe {
		t.Error("Kryo's unsafe output is the default from Spark 3.4 on")
	}
}
