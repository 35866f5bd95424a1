package conf

import (
	"strings"
	"testing"
)

func TestParseAppliesValuesOverDefaults(t *testing.T) {
	got, err := Parse("", map[string]string{
		KryoUnsafe: " FALSE ", ObjectStreamReset: "-1", LZ4BlockSize: "64k",
		CompressionCodec: "org.apache.spark.io.ZStdCompressionCodec",
	})
	want := Default(Spark41)
	want.KryoUnsafe, want.ObjectStreamReset, want.LZ4BlockSize, want.CompressionCodec = false, -1, 65536, "zstd"
	if err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestParseRefusesByName(t *testing.T) {
	for _, tc := range []struct {
		version          Version
		key, value, want string
	}{
		{"2.4", KryoUnsafe, "true", `"2.4" is not a modelled Spark version`},
		{Spark35, "spark.kryo.pool", "true", `"spark.kryo.pool" is not modelled`},
		{Spark41, KryoUnsafe, "yes", `spark.kryo.unsafe: "yes" is not true or false`},
		{Spark41, MemoryFraction, "NaN", "is not a number from"},
		{Spark41, CompressionCodec, "lzf", "choose from lz4, snappy, zstd"},
		{Spark41, UnrollCheckPeriod, "0", "a whole number from 1"},
	} {
		_, err := Parse(tc.version, map[string]string{tc.key: tc.value})
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s=%s: got %v, want %q", tc.key, tc.value, err, tc.want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{"4g": 4 << 30, "512M": 512 << 20, "2kb": 2048, "7b": 7, "1024": 1 << 30} {
		if got, err := ParseSize(text, 1<<20); err != nil || got != want {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "g", "1.5g", "-1g", "4 g", "4x", "9000000p"} {
		if got, err := ParseSize(text, 1); err == nil {
			t.Errorf("%q: got %d, want an error", text, got)
		}
	}
}

func TestFormatSizeAsSparkLogsIt(t *testing.T) {
	for bytes, want := range map[int64]string{
		0: "0.0 B", 2047: "2047.0 B", 2048: "2.0 KiB", 2304: "2.3 KiB", 1806594: "1764.3 KiB", 455501414: "434.4 MiB",
	} {
		if got := FormatSize(bytes); got != want {
			t.Errorf("%d: got %s, want %s", bytes, got, want)
		}
	}
}

func TestValuesAreReadAsSparkReadsThem(t *testing.T) {
	for setting, taken := range map[Setting]bool{
		{UnrollThreshold, "2m"}: false, {UnrollThreshold, "+2097152"}: true, {TestingMemory, "1g"}: false,
		{LZ4BlockSize, "64kib"}: false, {LZ4BlockSize, " 64KB "}: true, {LZ4BlockSize, "64 k"}: false,
		{MemoryFraction, "0.5f"}: true, {MemoryFraction, "0x1p-1"}: false, {StorageFraction, "1"}: false,
		{CompressionCodec, "ZSTD"}: true, {CompressionCodec, "org.apache.spark.io.ZStdCompressionCodec"}: true,
		{CompressionCodec, "LZ4CompressionCodec"}: false, {OffHeapEnabled, "true"}: false,
	} {
		if _, err := Parse("", map[string]string{setting.Key: setting.Value}); (err == nil) != taken {
			t.Errorf("%v: %v", setting, err)
		}
	}
}
