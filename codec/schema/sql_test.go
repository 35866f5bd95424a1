package schema

import (
	"strconv"
	"strings"
	"testing"
)

func TestSQL(t *testing.T) {
	const nested = "Record(id: Long, n: java.lang.Integer, ship$u0020to: Seq[ShipTo], m: Map[Int, java.lang.Double]) ShipTo(at: java.time.LocalDateTime, raw: Array[Byte])"
	checkReadings(t, SQL, []reading{
		{"a tree", `scala> df.printSchema()
root
 |-- id: long (nullable = false)
 |-- n: integer (nullable = true)
 |-- ship to: array (nullable = true)
 |    |-- element: struct (containsNull = true)
 |    |    |-- at: timestamp_ntz (nullable = true)
 |    |    |-- raw: binary (nullable = true)
 |-- m: map (nullable = true)
 |    |-- key: integer
 |    |-- value: double (valueContainsNull = true)

scala> `, nested},
		{"DDL", "id BIGINT NOT NULL COMMENT 'it''s, \\' here', n int,\n`ship to` ARRAY<STRUCT<at: TIMESTAMP_NTZ, raw BINARY>>, -- note\nm map<int,double>", nested},
		{"odd names in a tree", "|-- count(a: b): decimal(9,2) (nullable = true)\n|-- class A: varchar(5) (nullable = true)",
			"Record(count$u0028a$colon$u0020b$u0029: java.math.BigDecimal, class$u0020A: String)"},
		{"a tree in a notebook's comment", "# root\n#  |-- a: date (nullable = true)", "Record(a: java.sql.Date)"},
		{"names that are keywords elsewhere", "class STRING, record DECIMAL(5,1), `a``b` TIMESTAMP", "Record(class: String, record: java.math.BigDecimal, a$u0060b: java.sql.Timestamp)"},
		{"in quotes", `"a TINYINT"`, "Record(a: java.lang.Byte)"},
		{"one struct", "struct<a:smallint>", "Record(a: java.lang.Short)"},
		{"as a DataFrame shows itself", "DataFrame[a: real, b: boolean]", "Record(a: java.lang.Float, b: java.lang.Boolean)"},
		{"a table", "CREATE TABLE IF NOT EXISTS db.t (a STRING) PARTITIONED BY (day DATE) STORED AS ORC;", "Record(a: String, day: java.sql.Date)"},
		{"structs of one name", "string STRUCT<record: STRUCT<a: STRING>>", "Record(string: StringStruct) StringStruct(record: Record2) Record2(a: String)"},
	})
}

func TestDecimalsKeepTheirDigits(t *testing.T) {
	for source, want := range map[string][2]int{"a DECIMAL": {10, 0}, "a numeric(7)": {7, 0}, "a DEC(38, 38)": {38, 38}, "|-- a: decimal(12,3)": {12, 3}} {
		if typ := mustParse(t, source, "").Root.Item(0); typ.Precision != want[0] || typ.Scale != want[1] {
			t.Errorf("%s: decimal(%d,%d)", source, typ.Precision, typ.Scale)
		}
	}
}

func TestATreeInACommentIsNoSchema(t *testing.T) {
	checkReadings(t, Scala, []reading{{"block", "/*\nroot\n |-- b: long (nullable = true)\n*/\ncase class A(a: Int)", "A(a: Int)"}})
}

func TestStructTypes(t *testing.T) {
	const want = "Record(id: Long, é$u0020x: java.math.BigDecimal, a: Seq[Int], m: Map[String, M]) M(at: java.time.LocalDateTime)"
	const json = `{"fields":[{"metadata":{"n":-1.5e+3,"c":["it's",null]},"name":"id","nullable":false,"type":"long"},` +
		`{"metadata":{},"name":"\u00e9 x","nullable":true,"type":"decimal(9,2)"},` +
		`{"metadata":{},"name":"a","nullable":true,"type":{"type":"udt","class":"V","sqlType":{"containsNull":false,"elementType":"integer","type":"array"}}},` + "\n" +
		`{"metadata":{},"name":"m","nullable":true,"type":{"keyType":"string","type":"map","valueContainsNull":true,"valueType":` +
		`{"fields":[{"metadata":{},"name":"at","nullable":true,"type":"timestamp_ntz"}],"type":"struct"}}}],"type":"struct"}`
	const printed = "StructField(id,LongType,false),StructField(é x,DecimalType(9,2),true), StructField(a,ArrayType(IntegerType,false),true)," +
		"StructField(m,MapType(StringType,StructType(StructField(at,TimestampNTZType,true)),true),true)"
	oneLine := strings.ReplaceAll(json, "\n", "")
	checkReadings(t, SQL, []reading{
		{"JSON", json, want},
		{"JSON in Python's shell", ">>> df.schema.json()\n'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(oneLine) + "'\n>>> ", want},
		{"JSON in Scala's shell", "scala> df.schema.prettyJson\nval res0: String =\n" + json, want},
		{"JSON below a call", "df.schema.json\n" + json, want},
		{"JSON in code", `val s = DataType.fromJson("""` + json + `""")`, want},
		{"JSON in a Java string", strconv.Quote(oneLine), want},
		{"printed by Scala", "scala> df.schema\nres1: org.apache.spark.sql.types.StructType = StructType(" + printed + ")", want},
		{"printed by an old Python", "Out[3]: StructType(List(" + printed + "))", want},
		{"printed by Python", "StructType([StructField('id', LongType(), False), StructField('é x', DecimalType(9,2), True), StructField('a', ArrayType(IntegerType(), False), True), " +
			"StructField('m', MapType(StringType(), StructType([StructField('at', TimestampNTZType(), True)]), True), True)])", want},
		{"Python code", `from pyspark.sql.types import StructType, StructField
import pyspark.sql.types as T
# It's nested.
inner = StructType() \
    .add("at", "timestamp_ntz")
schema = T.StructType(fields=[
    T.StructField(name="id", dataType=T.LongType(), nullable=False),  # the user's
    StructField("é x", DecimalType(scale=2, precision=9), metadata={"a": 1}),
    StructField("a",ArrayType(IntegerType(), containsNull=False)),
    StructField("m", MapType(StringType(), inner)),
])
df = spark.read.schema(schema).csv("x")`, want},
		{"Scala code", `import org.apache.spark.sql.types._
object Job {
  val inner: StructType = StructType(StructField("at", TimestampNTZType) :: Nil)
  val schema = new StructType()
    .add("id", LongType, nullable = false) // key
    .add(StructField("é x", DecimalType(9, 2), true, Metadata.empty))
    .add("a", ArrayType(IntegerType, false))
    .add("m", MapType(StringType, inner))
}`, want},
		{"Java code", `StructType s = DataTypes.createStructType(new StructField[] {DataTypes.createStructField("id", DataTypes.LongType, false)});`, "Record(id: Long)"},
		{"printed names", "StructType(StructField(f(a,b),StringType,true),StructField(class it's,DateType,true),StructField(a=b,BinaryType,true))",
			"Record(f$u0028a$u002Cb$u0029: String, class$u0020it$u0027s: java.sql.Date, a$eqb: Array[Byte])"},
	})
	checkReadings(t, Scala, []reading{{"a class wins", "val s = StructType(names.map(n => StructField(n, LongType)))\ncase class A(a: Int)", "A(a: Int)"}})
}

func TestStructTypesThatAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		"StructType([\nStructField('v', VectorUDT(), True)])":                           "line 2: column v: the type VectorUDT is not modelled",
		"StructType(StructField(v,org.apache.spark.ml.linalg.VectorUDT@3bfc3ba7,true))": "column v: the type VectorUDT is not",
		`{"type":"struct","fields":[{"name":"v","type":"void"}]}`:                       "column v: the type void is not",
		`{"type":"struct","fields":[{"name":"v"}]}`:                                     "column v lacks a type",
		`'{"type":"struct","fields":[{"name":"v","ty`:                                   "never closed",
		"StructType(StructField(a,LongType,true),StructField(b,Str...":                  "found the end",
		"StructType([StructField(c, StringType()) for c in names])":                     "expected a comma or ]",
		"f = [StructField('a', LongType())]\nf.append(g)\ns = StructType(f)":            "line 3: f is put together",
		"val f = Seq(StructField(\"a\", LongType)) ++ g\nStructType(f)":                 "f is put together",
		"StructType([])": "no columns",
		"a = StructType([StructField('a', LongType())])\nb = StructType([StructField('b', LongType())])": "line 2: a second schema",
		"s = StructType([StructField('a', LongType())])\ns.add('b', LongType())":                         "line 2: a column is added",
		"s = StructType([StructField('a', s)])":                                                          "nest more than",
		"f = [f, f]\ns = StructType(f)":                                                                  "nest more than",
	} {
		if _, err := Parse(source, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", source, err, want)
		}
	}
}

func TestRetypeInAStructType(t *testing.T) {
	for source, want := range map[string]string{
		`'{"type":"struct","fields":[{"name":"a","type":"long"}]}'`:       `'{"type":"struct","fields":[{"name":"a","type":"integer"}]}'`,
		"StructType([StructField('a', T.LongType(), True)])":              "StructType([StructField('a', T.IntegerType(), True)])",
		"StructType(StructField(a,LongType,true))":                        "StructType(StructField(a,IntegerType,true))",
		`'{"type":"struct","fields":[{"name":"\\u00e9","type":"long"}]}'`: "",
		"StructType([StructField('a', DecimalType(5, 0))])":               "",
		`new StructType().add("a", "bigint")`:                             "",
		"n = LongType()\ns = StructType([StructField('a', n)])":           "",
	} {
		f := mustParse(t, source, "").Root.Class.Fields[0]
		if got, _ := Retype(source, map[*Field]*Type{f: {Kind: Int}}); got != want || f.CanRetype() != (want != "") {
			t.Errorf("%s became %q", source, got)
		}
	}
}

func TestJSONColumnsStandAlone(t *testing.T) {
	columns, err := JSONColumns(`{"type":"struct","fields":[{"name":"v","type":{"type":"array","elementType":"interval day"}},{"name":"\ud83d\ude00\/","type":"varchar(3)"}]}`)
	if err != nil || len(columns) != 2 || columns[0].Name != "v" || columns[0].Err == nil || columns[1] != (JSONColumn{Name: "😀/", Type: "STRING"}) {
		t.Errorf("%+v, %v", columns, err)
	}
}

func TestDDLReadsBackEveryName(t *testing.T) {
	for _, name := range []string{"", "create", "struct", "dataframe", "class", "not", "1a", "a`b``", "a\r\nb\r", "\x00", "x\n|-- y: long\n", "\nscala> a", `"`, "--", "/*", `\`, "é😀", "StructType(", "\n// file: A.scala\n"} {
		class := &Class{Fields: []*Field{{Name: name, Type: &Type{Kind: Long}}, {Name: "table", Type: &Type{Kind: Long}}}}
		outer := &Class{Fields: append(class.Fields[:2:2], &Field{Name: "s", Type: &Type{Kind: Object, Class: class}})}
		ddl := DDL(&Type{Kind: Object, Class: outer})
		if again := DDL(mustParse(t, ddl, "").Root); again != ddl {
			t.Errorf("%q came back as %q", ddl, again)
		}
	}
}
