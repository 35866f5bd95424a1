//go:build conformance

package conformance

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// tableCase is a table for Tables.scala to write, and the job that reads it.
type tableCase struct {
	Name, Format string
	Rows, Files  int
	// Columns are expressions over the id of a range.
	Columns, PartitionBy []string
	// Options are the writer's and the reader's. SparkOnly has the settings that are not modelled as such.
	Options, Conf, SparkOnly map[string]string
	Cores, Partitions        int
	// Select is what Dropped and Flattened come to.
	Select, Dropped, Flattened []string
	// As reads the table as objects of the class Record in Types.
	As    bool
	Types string
}

// tableDraw makes up expressions whose values follow from a row's id.
type tableDraw struct {
	*rand.Rand
	// inText keeps to the values that CSV and JSON give back as they were.
	inText bool
}

func oneOf[T any](d tableDraw, choices ...T) T { return choices[d.IntN(len(choices))] }

// below is a number from 0 up to n: at random, in runs, or from a few.
func (d tableDraw) below(n int64) string {
	return fmt.Sprintf("pmod(xxhash64(%s, %d), %d)", oneOf(d, "id", "id", "id div 40", "id % 7"), d.Uint32(), n)
}

func (d tableDraw) scalar() string {
	const year, micros = 365 * 86_400, 1_000_000
	signed := func(n int64) string { return fmt.Sprintf("(%s - %d)", d.below(2*n), n) }
	moment := "timestamp_micros(" + signed(60*year*micros) + ")"
	if d.inText {
		moment = "timestamp_millis(" + signed(60*year*1000) + ")"
	}
	precision := oneOf(d, 4, 9, 10, 18, 19, 38)
	choices := []string{
		d.below(2) + " = 0", "tinyint" + signed(128), "smallint" + signed(30_000), "int" + signed(oneOf[int64](d, 5, 1<<31)), signed(1 << 61), "id",
		"float(" + signed(1000) + " / 8)", "double(" + signed(1<<40) + " / 7)",
		fmt.Sprintf("cast(%s * 0.01 as decimal(%d, %d))", signed(int64(oneOf(d, 99, min(precision*precision*precision, 9999)))), precision, 2+d.IntN(precision-3)),
		"date_from_unix_date(int" + signed(25_000) + ")", moment, "cast(" + moment + " as timestamp_ntz)",
		"concat('k', " + d.below(1<<40) + ")", "elt(int(1 + " + d.below(5) + "), '', 'a, \"b\"', 'é😀', 'plain', repeat('long', 30))",
	}
	if !d.inText {
		choices = append(choices, "unhex(hex("+d.below(1<<50)+"))", fmt.Sprintf("cast(%s as decimal(38, 0)) * 1000000000000", signed(1<<61)),
			"date_from_unix_date(int"+signed(700_000)+")", "timestamp_seconds("+signed(1900*year)+")")
	}
	return oneOf(d, choices...)
}

func (d tableDraw) value(depth int) string {
	v := d.scalar()
	switch some := "int(" + d.below(3) + ")"; {
	case depth == 0 || d.IntN(2) == 0:
	case d.IntN(3) == 0:
		item := d.value(depth - 1)
		v = "slice(array(" + item + ", if(id % 5 = 0, null, " + item + ")), 1, " + some + ")"
	case d.IntN(2) == 0:
		item := d.value(depth - 1)
		v = "map_filter(map('1', " + item + ", '2', " + item + "), (k, v) -> int(k) <= " + some + ")"
	default:
		v = d.structOf(depth - 1)
	}
	if d.IntN(2) == 0 {
		v = "if(" + d.below(4) + " = 0, null, " + v + ")"
	}
	return v
}

func (d tableDraw) structOf(depth int) string {
	return "named_struct('a', " + d.value(depth) + ", 'b', " + d.value(0) + ")"
}

var partitionValues = []string{
	"id % 3", "if(id % 3 = 0, null, 5000000000 + id % 3)", "id % 2 / 4", "date_from_unix_date(int(id % 2))", "timestamp_seconds(id % 2 * 4000)",
	"elt(int(1 + id % 3), 'a b', 'x/y=z', '')", "id % 2 = 0",
}

func randomTable(seed uint64) tableCase {
	c := tableCase{Format: []string{"parquet", "csv", "parquet", "json", "parquet", "parquet", "lines", "parquet"}[seed%8], Options: map[string]string{}}
	d := tableDraw{rand.New(rand.NewPCG(seed, 14)), c.Format != "parquet"}
	c.Name, c.Rows, c.Files, c.Cores = fmt.Sprintf("seed %d, %s", seed, c.Format), 300+d.IntN(2500), 1+d.IntN(3), oneOf(d, 1, 2, 3, 8)
	c.Conf = map[string]string{conf.MaxPartitionBytes: oneOf(d, "9000", "30000", "128m"), conf.OpenCost: oneOf(d, "0", "3000", "20000", "4m")}
	c.SparkOnly = map[string]string{"spark.sql.leafNodeDefaultParallelism": strconv.Itoa(c.Cores)}
	depth := map[string]int{"parquet": 3, "json": 2}[c.Format]
	c.Columns = []string{"concat('r', " + d.below(1<<30) + ") key"}
	for i := range 2 + d.IntN(4) {
		c.Columns = append(c.Columns, d.value(depth)+" c"+strconv.Itoa(i))
	}
	if d.inText && d.IntN(3) == 0 {
		c.Options["compression"] = "gzip"
	}
	switch c.Format {
	case "lines":
		c.Partitions = 1 + d.IntN(7)
		return c
	case "csv":
		c.Options["header"] = oneOf(d, "true", "false")
	case "parquet":
		d.parquetSettings(&c)
	}
	for i := range oneOf(d, 0, 0, 1, 1, 2) {
		name := "p" + strconv.Itoa(i)
		c.Columns, c.PartitionBy = append(c.Columns, oneOf(d, partitionValues...)+" "+name), append(c.PartitionBy, name)
	}
	if depth > 0 && d.IntN(3) == 0 {
		d.selection(&c)
	}
	return c
}

func (d tableDraw) parquetSettings(c *tableCase) {
	c.Options = map[string]string{
		"compression": oneOf(d, "snappy", "zstd", "gzip", "uncompressed", "lz4", "lz4_raw"), "parquet.writer.version": oneOf(d, "v1", "v1", "v2"),
		"parquet.block.size": oneOf(d, "2000", "10000", "134217728"), "parquet.page.size": oneOf(d, "500", "1048576"), "parquet.enable.dictionary": oneOf(d, "true", "true", "false"),
	}
	if c.Options["parquet.writer.version"] == "v2" { // Spark 4.1.2's vectorized reader can zero the prefix of a delta-encoded string.
		c.SparkOnly["spark.sql.parquet.enableVectorizedReader"] = "false"
	}
	c.SparkOnly["spark.sql.parquet.writeLegacyFormat"] = oneOf(d, "false", "false", "true")
	c.SparkOnly["spark.sql.parquet.outputTimestampType"] = oneOf(d, "INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS")
	c.SparkOnly["spark.sql.parquet.datetimeRebaseModeInWrite"] = "CORRECTED"
	c.SparkOnly["spark.sql.parquet.int96RebaseModeInWrite"] = "CORRECTED"
	if d.IntN(4) == 0 {
		c.Partitions = 1 + d.IntN(6)
		c.SparkOnly["spark.sql.files.minPartitionNum"] = strconv.Itoa(c.Partitions)
	}
}

// selection adds a struct, flattens it, and drops some of the other columns.
func (d tableDraw) selection(c *tableCase) {
	c.Columns, c.Flattened = append([]string{"if(id % 9 = 0, null, " + d.structOf(1) + ") s"}, c.Columns...), []string{"s"}
	c.Select = []string{"s.a s_a", "s.b s_b"}
	for _, column := range c.Columns[1:] {
		if name := column[strings.LastIndexByte(column, ' ')+1:]; d.IntN(3) == 0 {
			c.Dropped = append(c.Dropped, name)
		} else {
			c.Select = append(c.Select, name)
		}
	}
}

// classCases are read with as[T], from one file so that the order is certain.
func classCases() (cases []tableCase) {
	for _, c := range []struct{ name, fields, columns string }{
		{"scalars", "n: Long, s: String, o: Option[Int], box: java.lang.Integer, wide: Double, p: Int", "elt(int(1 + id % 3), '', 'a', null) s; id N; if(id % 2 = 0, null, int(id * 40)) o; int(id * 40) box; float(id) wide; 0 unused"},
		{"times and decimals", "d: java.sql.Date, t: java.sql.Timestamp, i: java.time.Instant, m: BigDecimal, j: java.math.BigDecimal, p: String",
			"date_from_unix_date(int(id % 2)) d; timestamp_seconds(id % 2) t; timestamp_micros(id) i; cast(id % 3 as decimal(9, 2)) m; cast(id % 3 as decimal(20, 0)) j"},
		{"collections", "seq: Seq[String], list: List[Int], array: Array[Long], set: Set[Int], map: Map[String, Int], raw: Array[Byte]",
			"slice(array('', 'a'), 1, int(id % 3)) seq; slice(array(1, 2), 1, int(id % 3)) list; slice(array(id), 1, int(id % 2)) array; slice(array(1, 2), 1, int(id % 3)) set; " +
				"map_filter(map('a', 1, 'b', 2), (k, v) -> v <= id % 3) map; unhex('ab') raw"},
		{"structs", "one: Option[Inner], many: Seq[Inner], pair: (Int, String)", "if(id % 2 = 0, null, named_struct('b', 'x', 'a', 1)) one; array(named_struct('a', 2, 'b', '')) many; named_struct('_1', 1, '_2', 'y') pair"},
	} {
		cases = append(cases, tableCase{
			Name: c.name, Format: "parquet", Rows: 6, Files: 1, As: true, Columns: append(strings.Split(c.columns, "; "), "7 p"), PartitionBy: []string{"p"},
			Types: fmt.Sprintf("package as%d\n@SerialVersionUID(1L) case class Record(%s)\n@SerialVersionUID(1L) case class Inner(a: Int, b: String)", len(cases), c.fields),
		})
	}
	return cases
}

func (c tableCase) root() string {
	if !c.As {
		return "Int"
	}
	return strings.Fields(c.Types)[1] + ".Record"
}
