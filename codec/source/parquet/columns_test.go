package parquet

import (
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/internal/tables"
	"github.com/kryoscope/kryoscope/codec/source"
)

func checkColumns(t *testing.T, given source.Folder, want string) {
	t.Helper()
	if table, err := openTable(given); err != nil {
		t.Errorf("%s: %v", want, err)
	} else if got := simpleString(table.Columns()); got != "struct<"+want+">" {
		t.Errorf("the columns are %s, want %s", got, want)
	}
}

func TestParquetsTypesAreSparks(t *testing.T) {
	const twoRows = "0:2=1 1:2=2 0:1"
	micros := format.TimeUnit{Value: &format.MicroSeconds{}}
	list := func(inner field) field { return groupOf(optional, "c", inner).as(deprecated.List) }
	for _, c := range []struct {
		column     field
		ddl, value string
	}{
		{one("c", format.Boolean, "1"), "boolean", "(true)"},
		{one("c", format.Int32, "-3").as(deprecated.Int8), "tinyint", "(-3)"},
		{one("c", format.Int32, "255").as(deprecated.Uint8), "smallint", "(255)"},
		{one("c", format.Int32, "65535").as(deprecated.Uint16), "int", "(65535)"},
		{one("c", format.Int32, "-1").as(deprecated.Uint32), "bigint", "(4294967295)"},
		{one("c", format.Int64, "-1").as(deprecated.Uint64), "decimal(20,0)", "(18446744073709551615)"},
		{one("c", format.Float, "-1.5"), "float", "(-1.5)"},
		{one("c", format.Int32, "-5").decimal(9, 2), "decimal(9,2)", "(-0.05)"},
		{one("c", format.Int64, "12345").decimal(18, 4), "decimal(18,4)", "(1.2345)"},
		{one("c", format.FixedLenByteArray, "0xffffff000000000000000000").decimal(28, 1), "decimal(28,1)", "(-472236648286964521369.6)"},
		{one("c", format.ByteArray, "0x0080").decimal(4, 0), "decimal(4,0)", "(128)"},
		{one("c", format.Int32, "-1").as(deprecated.Date), "date", "(1969-12-31)"},
		{one("c", format.Int64, "-1").as(deprecated.TimestampMillis), "timestamp", "(1969-12-31 23:59:59.999)"},
		{one("c", format.Int64, "1").logical(&format.TimestampType{Unit: micros}), "timestamp_ntz", "(1970-01-01T00:00:00.000001)"},
		{one("c", format.Int96, "0xcf070000000000008d3d2500"), "timestamp", "(1970-01-02 00:00:00.000001)"},
		{one("c", format.ByteArray, "A").as(deprecated.Enum), "string", "(A)"},
		{one("c", format.ByteArray, "{}").as(deprecated.Json), "string", "({})"},
		{one("c", format.ByteArray, "0x01ff"), "binary", "([1 -1])"},
		{oneText("c", "0x61ffe282"), "string", "(a???)"},
		{leafOf(optional, "c", format.Int32, "0:0").logical(&format.NullType{}), "int", "(null)"},

		{leafOf(repeated, "c", format.Int32, "0:1=1 1:1=2 0:0"), "array<int>", "([1 2]); ([])"},
		{groupOf(repeated, "c", leafOf(optional, "x", format.Int32, "0:2=1 1:1 0:0")), "array<struct<x:int>>", "([(1) (null)]); ([])"},
		{list(leafOf(repeated, "element", format.Int32, twoRows+" 0:0")), "array<int>", "([1 2]); ([]); (null)"},
		{list(groupOf(repeated, "bag", leafOf(required, "x", format.Int32, twoRows))), "array<int>", "([1 2]); ([])"},
		{list(groupOf(repeated, "array", leafOf(required, "x", format.Int32, twoRows))), "array<struct<x:int>>", "([(1) (2)]); ([])"},
		{list(groupOf(repeated, "c_tuple", leafOf(required, "x", format.Int32, twoRows))), "array<struct<x:int>>", "([(1) (2)]); ([])"},
		{list(groupOf(repeated, "e", leafOf(required, "x", format.Int32, twoRows), leafOf(required, "y", format.Int64, twoRows))), "array<struct<x:int,y:bigint>>", "([(1 1) (2 2)]); ([])"},
		{list(groupOf(repeated, "array", leafOf(repeated, "array", format.Int32, "0:3=1 2:3=2 1:2 1:3=3")).as(deprecated.List)), "array<array<int>>", "([[1 2] [] [3]])"},
		{groupOf(optional, "c", groupOf(repeated, "map", leafOf(required, "k", format.Int32, twoRows), leafOf(optional, "v", format.Int32, "0:3=7 1:2 0:1"))).as(deprecated.MapKeyValue),
			"map<int,int>", "([1 7 2 null]); ([])"},
	} {
		checkColumns(t, crafted(c.column), "c:"+c.ddl)
		checkRows(t, crafted(c.column), "", "", c.value)
	}
}

func TestWhatSparkRefusesIsRefusedByName(t *testing.T) {
	nanos := &format.TimestampType{Unit: format.TimeUnit{Value: &format.NanoSeconds{}}}
	for want, columns := range map[string][]field{
		`a.parquet: column s.t is a timestamp in nanoseconds, which Spark refuses; write it in microseconds`: {groupOf(required, "s", one("t", format.Int64, "1").logical(nanos))},
		"(FLOAT16), which Spark refuses":        {one("h", format.FixedLenByteArray, "0x0000").logical(&format.Float16Type{})},
		"column t is a time of day":             {one("t", format.Int32, "1").as(deprecated.TimeMillis)},
		"(INTERVAL), which Spark refuses":       {one("i", format.FixedLenByteArray, "0x00").as(deprecated.Interval)},
		"with at most 38 digits":                {one("d", format.ByteArray, "1").decimal(50, 0)},
		"column m is a MAP of a layout":         {groupOf(required, "m", groupOf(repeated, "kv", one("key", format.Int32, "1"))).as(deprecated.Map)},
		"columns id and ID differ only in case": {one("id", format.Int32, "1"), one("ID", format.Int32, "1")},
	} {
		checkRows(t, crafted(columns...), "", "", "error: "+want)
	}
}

// Spark 4.1.2 wrote the files in testdata. The first has writeLegacyFormat, INT96 and Hadoop's lz4.
func TestSparksOwnSchemaIsTaken(t *testing.T) {
	legacy := tables.Folder(t, "testdata/legacy.parquet")
	checkRows(t, legacy, "b TINYINT, d1 DECIMAL(9,2), d3 DECIMAL(38,9), ts TIMESTAMP, req3 ARRAY<STRUCT<o: BIGINT>>, m MAP<BIGINT, STRUCT<x: BIGINT>>", "",
		"(0 null 0.000000000 1938-04-24 22:13:20 [(0)] [0 (0) 1 null]); "+
			"(1 0.14 -142857142857142.840000000 1938-05-06 08:34:14.321987 [(1)] [1 (1) 2 null]); "+
			"(2 0.29 -285714285714285.700000000 1938-05-17 18:55:08.643974 [(2)] [2 (0) 3 null])")
	intervals := tables.Folder(t, "testdata/intervals.parquet")
	checkColumns(t, intervals, "a:bigint,b:int")
	checkRows(t, intervals, "case class A(a: java.time.Duration, b: java.time.Period)", "", "(PT24H P1Y2M)")
	checkRows(t, tables.Folder(t, "testdata/variant.parquet"), "", "", "error: column a: the type variant is not modelled")
	vectors := tables.Folder(t, "testdata/vectors.parquet")
	checkRows(t, vectors, "", "", "((0 6 [5] [1])); ((1 null null [1 1 1 1 1 1]))")
	checkRows(t, vectors, "case class A(v: org.apache.spark.ml.linalg.Vector)", "", "((6 [5] [1])); (([1 1 1 1 1 1]))")
	checkRows(t, vectors, "case class A(v: org.apache.spark.ml.linalg.DenseVector)", "", "error: declare it as Vector")

	for json, want := range map[string]string{
		`{"type":"struct","fields":[{"name":"c","type":"varchar(5)","nullable":false,"metadata":{}}]}`: "c:string",
		`StructType(List(StructField(c`: "c:binary",
	} {
		data := crafter{footer: func(m *format.FileMetaData) {
			m.KeyValueMetadata = []format.KeyValue{{Key: "org.apache.spark.sql.parquet.row.metadata", Value: json}}
		}}.file(one("c", format.ByteArray, "x"))
		checkColumns(t, folderOf(fileOf("a.parquet", data)), want)
	}
}

func TestTheFirstFileGivesTheColumns(t *testing.T) {
	first := craft(one("id", format.Int64, "1"), groupOf(optional, "s", leafOf(required, "x", format.Int32, "0:1=5")), oneText("gone", "g"))
	later := craft(leafOf(optional, "new", format.Int32, "0:0 0:0"), groupOf(optional, "S", leafOf(repeated, "y", format.Int32, "0:2=1 1:2=2 0:0")), leafOf(optional, "ID", format.Int32, "0:1=2 0:1=3"))
	given := folderOf(fileOf("b.parquet", later), fileOf("a.parquet", first))
	checkColumns(t, given, "id:bigint,s:struct<x:int>,gone:string")
	checkRows(t, given, "", "", "(1 (5) g); (2 (null) null); (3 null null)")
	if read, notes := must(openTable(given))(t).Describe(); read != "Parquet, 2 files, uncompressed" || len(notes) != 1 || !strings.HasPrefix(notes[0], "Left out new,") {
		t.Errorf("described as %q, with %q", read, notes)
	}
	checkRows(t, folderOf(fileOf("a.parquet", later), fileOf("b.parquet", first)), "", "", "error: b.parquet: column ID is BIGINT here and INT in the table's first file")
}

func TestAPartitionColumnReplacesOneInTheFiles(t *testing.T) {
	data := craft(one("x", format.Int32, "1"), oneText("k", "stale"), one("y", format.Int32, "2"))
	given := folderOf(fileOf("k=7/day=2020-01-02/a.parquet", data), fileOf("k=__HIVE_DEFAULT_PARTITION__/day=2020-01-03/a.parquet", data))
	checkColumns(t, given, "x:int,k:int,y:int,day:date")
	checkRows(t, given, "", "", "(1 7 2 2020-01-02); (1 null 2 2020-01-03)")
	checkRows(t, given, "case class A(day: String, k: Option[Long])", "", "(2020-01-02 ?7); (2020-01-03 ?)")
	checkRows(t, given, "case class A(k: Int)", "", "error: a.parquet: column k holds a null")
	if columns := must(openTable(given))(t).Columns(); columns[1].Bytes != 0 || !columns[1].Partition || columns[0].Bytes == 0 || columns[0].Bytes != columns[2].Bytes {
		t.Errorf("the columns are %+v", columns)
	}
}
