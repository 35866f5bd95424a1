package parquet

import (
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/schema"
)

func TestAClassIsFilledAsDatasetAsDoes(t *testing.T) {
	given := crafted(
		one("Id", format.Int32, "300"), oneText("name", "RED"), leafOf(optional, "none", format.Int64, "0:0"),
		one("price", format.Int32, "-1250").decimal(6, 2), one("day", format.Int32, "1").as(deprecated.Date),
		one("at", format.Int64, "1500").as(deprecated.TimestampMillis), one("ratio", format.Double, "12500000"), oneText("odd", "0x61ffe282"),
		groupOf(optional, "pair", leafOf(required, "a", format.Int32, "0:1=1"), leafOf(optional, "b", format.Int32, "0:1")),
		leafOf(repeated, "xs", format.Int32, "0:1=4 1:1=5 1:1=4"),
		groupOf(required, "m", groupOf(repeated, "kv", leafOf(required, "k", format.ByteArray, "0:1=a 1:1=b 1:1=a").as(deprecated.UTF8),
			leafOf(required, "v", format.Int32, "0:1=1 1:1=2 1:1=3"))).as(deprecated.Map),
	)
	for _, c := range []struct{ types, want string }{
		{"case class A(NAME: String, id: Int)", "(RED 300)"},
		{"case class A(id: Long, none: Option[Long], name: Option[String])", "(300 ? ?RED)"},
		{"case class A(id: Double, none: java.lang.Long)", "(300 null)"},
		{"case class A(id: BigDecimal, price: BigDecimal)", "(300.000000000000000000 -12.50)"},
		{"case class A(price: BigInt)", "(-12)"},
		{"case class A(id: String, price: String, day: String, at: String, ratio: String)", "(300 -12.50 1970-01-02 1970-01-01 00:00:01.5 1.25E7)"},
		{"case class A(day: java.time.Instant, at: Long)", "(1970-01-02T00:00:00Z 1)"},
		{"case class A(odd: String)", "(a\ufffd\ufffd)"},
		{"case class A(pair: P); case class P(b: Option[Int], a: Long)", "((? 1))"},
		{"case class A(pair: (Int, Option[Int]))", "((1 ?))"},
		{"case class A(xs: Array[Long], m: Map[String, Long])", "([4 5 4] [a 3 b 2])"},
		{"case class A(xs: Set[Int])", "([4 5])"},
		{"case class A(name: Color.Value); object Color extends Enumeration { val BLUE, RED = Value }", "(RED)"},
		{`case class A(id: Int) { val kind = "x"; var seen: List[Int] = Nil; lazy val text: String = "" + id }`, "(300 x [] null false)"},
		{"public class A { private String n; private int hidden; private java.util.List<Integer> xs; public String getName() { return n; } public java.util.List<Integer> getXs() { return xs; } }",
			"(RED 0 [4 5 4])"},
		{"record A(int id, Color name) {} enum Color { RED }", "(300 RED)"},
		{"id SMALLINT, price DECIMAL(9,4)", "(300 -12.5000)"},

		{"case class A(none: Long)", "error: a.parquet: column none holds a null, which Long cannot be; declare it as Option[Long]"},
		{"case class A(pair: (Int, Int))", "error: column pair.b holds a null"},
		{"case class A(id: Short)", "error: column Id is INT, which as[T] does not cast to Short; declare it as Int"},
		{"case class A(price: Double)", "error: declare it as java.math.BigDecimal"},
		{"case class A(name: Int)", "error: declare it as String"},
		{"case class A(at: java.sql.Date)", "error: declare it as java.sql.Timestamp"},
		{"case class A(xs: Int)", "error: declare it as a Seq"},
		{"case class A(id: Int, size: Int, age: Int)", "error: the table has no column for size and age of A; it has Id, name,"},
		{"case class A(pair: Option[A])", "error: column pair has no column for pair of A"},
		{"record A(Color name) {} enum Color { BLUE }", `error: column name holds "RED", which is no constant of Color`},
		{"case class A(id: Int) { val text: String = id.toString }", "error: A.text is computed"},
		{"id TINYINT", "error: column Id holds 300, which is too large for TINYINT"},
		{"price DECIMAL(5,2)", "error: column price is DECIMAL(6,2) in the files"},
	} {
		checkRows(t, given, c.types, "", c.want)
	}
	checkRows(t, given, "name STRING, pair STRUCT<a: INT>", "Row", "(RED (1))")
	checkRows(t, given, "", "(Int, String)", "error: the table has 11 fields, and the tuple (Int, String) has 2")
	checkRows(t, given, "", "Int", "error: filled from a single column, and the table has 11")
}

func TestRootsThatAreNoClass(t *testing.T) {
	xs := leafOf(repeated, "xs", format.Int32, "0:1=4 1:1=5 0:0")
	checkRows(t, crafted(xs), "", "Seq[Long]", "[4 5]; []")
	checkRows(t, crafted(leafOf(optional, "n", format.Int32, "0:1=4 0:0")), "", "Option[Int]", "?4; ?")
	checkRows(t, crafted(leafOf(required, "z", format.Int32, "0:0=1 0:0=2"), xs), "", "(Long, List[Int])", "(1 [4 5]); (2 [])")
}

// The lists are what UpCastRule.canUpCast of Spark 4.1.2 allows.
func TestCastsAreSparksUpCasts(t *testing.T) {
	const wide = "DECIMAL(20,0) DECIMAL(38,18) STRING"
	allowed := map[string]string{
		"BOOLEAN": "STRING", "FLOAT": "DOUBLE STRING", "DOUBLE": "STRING", "STRING": "", "BINARY": "STRING",
		"TINYINT":  "SMALLINT INT BIGINT FLOAT DOUBLE DECIMAL(10,0) DECIMAL(6,2) " + wide,
		"SMALLINT": "INT BIGINT FLOAT DOUBLE DECIMAL(10,0) " + wide,
		"INT":      "BIGINT FLOAT DOUBLE DECIMAL(10,0) " + wide,
		"BIGINT":   "FLOAT DOUBLE TIMESTAMP " + wide,

		"DECIMAL(10,0)": "BIGINT " + wide, "DECIMAL(20,0)": wide, "DECIMAL(6,2)": "DECIMAL(38,18) STRING", "DECIMAL(38,18)": "STRING",
		"DATE": "STRING TIMESTAMP TIMESTAMP_NTZ", "TIMESTAMP": "BIGINT STRING TIMESTAMP_NTZ", "TIMESTAMP_NTZ": "STRING TIMESTAMP",
	}
	parse := func(ddl string) *schema.Type { return must(schema.Parse("c "+ddl, ""))(t).Root.Item(0) }
	for from, list := range allowed {
		for to := range allowed {
			if got, want := castOf(parse(from), parse(to), false) != nil, from == to || slices.Contains(strings.Fields(list), to); got != want {
				t.Errorf("%s to %s: %t, want %t", from, to, got, want)
			}
		}
	}
}
