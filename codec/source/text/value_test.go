package text_test

import (
	"bytes"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// cells makes one example of each cell and the value, or the start of the error, that it gives.
func cells(typ string, o text.Options, pairs ...string) (examples []example) {
	o.Format, o.Header = "lines", "no"
	for i := 0; i < len(pairs); i += 2 {
		e := example{name: typ + " " + pairs[i], types: typ, options: o, written: pairs[i], want: pairs[i+1]}
		if fault, ok := strings.CutPrefix(e.want, "!"); ok {
			e.fault = fault
		}
		e.name = e.name[:min(len(e.name), 60)]
		examples = append(examples, e)
	}
	return examples
}

func TestNumbers(t *testing.T) {
	var none text.Options
	check(t, cells("Long", none,
		"-9223372036854775808", "-9223372036854775808", "9223372036854775808", "!out of range for a Long",
		"18446744073709551617", "!out of range", " +007 ", "7", "−5", "-5", "12.0", "12", "1.2e1", "12", "1e3", "1000",
		"1,234", "1234", "12,34,567", "1234567", "1'234", "1234", "1\u00a0234", "1234", "1.234.567", "1234567",
		"1.000", "!unless its point marks thousands", "1.5", "!is not a Long", "1.23457E+11", "!write all its digits",
		"1,23,4", "!is not a Long", "12a", `!line 1: "12a" is not a Long; change the value`, "-", "!is not a Long", "0x10", "!is not a Long"))
	check(t, cells("Byte", none, "-128", "-128", "128", "!out of range for a Byte"))
	check(t, cells("Int", none, "2147483648", "!out of range for an Int"))
	check(t, cells("Double", none,
		".5", "0.5", "-0", "-0", "1E-7", "1e-07", "1,5", "1.5", "1.234", "1.234", "1.234,5", "1234.5", "1,234.5", "1234.5", "0,125", "0.125",
		"1,234", "!could have thousands or decimals", "NaN", "NaN", "-inf", "-Infinity", "1e999", "!out of range",
		"1_0", "!is not a Double", "1e", "!is not a Double", strings.Repeat("1", text.MaxDigits+1), "!longer than the limit"))
	check(t, cells("Double", text.Options{Decimal: ","}, "1,234", "1.234", "1.234", "1234"))
	check(t, cells("Double", text.Options{Decimal: "."}, "1,234", "1234", "1,5", "!set the decimal mark"))
	// Rounding to a Double first would give 1.
	check(t, cells("Float", none, "1.00000005960464477539062500001", "1.0000001", "1e39", "!out of range for a Float"))
	check(t, cells("BigDecimal", none,
		"1.50", "1.50", "-0.001", "-0.001", "1e3", "1E+3", "123456789012345678901234567890.123", "123456789012345678901234567890.123",
		"1e10001", "!past the limit", "1e-99999999999999999999", "!past the limit", "NaN", "!is not a BigDecimal"))
	check(t, cells("Boolean", none, "TRUE", "true", "False", "false", "1", "true", "no", "false", "maybe", "!is not a Boolean"))
	check(t, cells("Char", none, "中", "中", "ab", "!is not a Char", "😀", "!is not a Char"))
	check(t, cells("java.util.UUID", none,
		"F8664AA5-cded-4407-87f1-cfc72a16e890", "f8664aa5-cded-4407-87f1-cfc72a16e890", "f8664aa5", "!is not a"))
}

func first(t *testing.T, types, written string) (*record.Batch, record.Value) {
	t.Helper()
	s := parse(t, types)
	b := new(record.Batch)
	if err := open(t, written, s).Next(b); err != nil {
		t.Fatal(err)
	}
	return b, b.Records[0]
}

func TestNaNHasTheBitsOfTheJVM(t *testing.T) {
	b, v := first(t, "(Float, Double)", "NaN,NaN")
	if got := b.Items(v); got[0] != 0x7fc00000 || got[1] != 0x7ff8000000000000 {
		t.Errorf("got %x", got)
	}
}

func TestBigIntegersTakeTheFewestBytes(t *testing.T) {
	for _, n := range []int64{0, 1, -1, 127, 128, -128, -129, 32767, 32768, 1 << 55, math.MaxInt64, math.MinInt64} {
		b, v := first(t, "BigInt", big.NewInt(n).String())
		if want := b.AddBigInt(big.NewInt(n)); !bytes.Equal(b.Bytes(v), b.Bytes(want)) {
			t.Errorf("%d is %x, want %x", n, b.Bytes(v), b.Bytes(want))
		}
	}
}

func TestDatesAndTimes(t *testing.T) {
	var none text.Options
	var days []string
	for _, written := range []string{
		"2024-01-31", "2024/1/31", "2024.01.31", "20240131", "2024年1月31日", "31/01/2024", "1/31/2024", "31.01.2024", "31-Jan-24",
		"31 January 2024", "Jan 31, 2024", "Wednesday, January 31st, 2024", "2024-01-31 00:00:00", "2024-01-31T00:00:00.000Z",
	} {
		days = append(days, written, "2024-01-31")
	}
	check(t, cells("java.sql.Date", none, days...))
	check(t, cells("java.time.LocalDate", none,
		"01/02/2024", "!day and month could swap", "02/02/2024", "2024-02-02", "01.02.2024", "2024-02-01", "-0044-03-15", "-0044-03-15",
		"+12024-01-01", "12024-01-01", "2023-02-29", "!no day of the calendar", "13/13/2024", "!no day of the calendar",
		"2024-01-31 10:00", "!has a time of day", "45322", "!write it as 2024-01-31", "2024-01", "!is not a"))
	check(t, cells("java.sql.Date", text.Options{DateOrder: "mdy"}, "01/02/2024", "2024-01-02", "31/01/2024", "!in the date order mdy"))
	var times []string
	for _, written := range []string{
		"2024-01-31T13:05:00Z", "2024-01-31 13:05", "2024-01-31T15:05:00+02:00", "2024-01-31 07:35:00 -0530", "2024-01-31 13:05:00+00",
		"1/31/2024 1:05 PM", "Jan 31, 2024, 1:05:00\u202fPM", "Wed, 31 Jan 2024 13:05:00 GMT", "Wed Jan 31 13:05:00 UTC 2024",
		"31/Jan/2024:14:05:00 +0100", "1706706300", "1706706300000",
	} {
		times = append(times, written, "2024-01-31T13:05:00Z")
	}
	check(t, cells("java.time.Instant", none, times...))
	check(t, cells("java.sql.Timestamp", none,
		"1969-12-31 23:59:59.123456789", "1969-12-31 23:59:59.123456789", "2024-01-31 12:30 am", "2024-01-31 00:30:00",
		"2024-01-31 25:00", "!is not a", "2024-01-31 10:00 CST", "!is not a", "2024-01-31 10:00:00.1234567891", "!is not a"))
	check(t, cells("java.util.Date", none, "1969-12-31T23:59:59.9999Z", "1969-12-31T23:59:59.999Z"))
	check(t, cells("java.time.LocalDateTime", none, "2024-01-31T10:00+02:00", "!has a zone"))
	check(t, []example{
		{name: "one date tells the order", types: "java.sql.Date", written: "01/02/2024\n01/13/2024", want: "2024-01-02 2024-01-13"},
		{name: "in JSON too", types: "case class A(d: java.sql.Date)", written: `{"d":"01/02/2024"} {"d":"13/01/2024"}`, want: "(2024-02-01) (2024-01-13)"},
		{name: "inference asks too", written: "1,01/02/2024\n2,03/04/2024", fault: "line 1, field field2: day and month could swap"},
	})
}

func TestJSON(t *testing.T) {
	const order = "case class Item(sku: String, n: Int)\ncase class Order(id: Long, note: Option[String], items: List[Item])"
	const bean = "enum Level { LOW, NA }\nclass A { Level level; Integer n; }"
	check(t, []example{
		{name: "nested", types: order, written: `{"id":"7","note":"","items":[{"sku":1.50,"n":2},["b",3]]}`, want: "(7,(''),(('1.50',2),('b',3)))"},
		{name: "missing keys", types: order, written: `{"id":1}`, want: "(1,(),null)"},
		{name: "missing number", types: order, written: "{\"id\":1}\n{\"id\":2,\"items\":[{}]}", fault: "line 2, field items[0].n: the key is missing"},
		{name: "null number", types: order, written: `{"id":null}`, fault: "field id: the value is null"},
		{name: "extra key", types: order, written: `{"id":1,"x":{"y":[1]}}`, want: "(1,(),null)", note: `Left out the key "x", for which Order has no field`},
		{name: "repeated key", types: order, written: `{"id":1,"id":2,"ID":3}`, want: "(2,(),null)", note: "twice"},
		{name: "wrong shape", types: order, written: "{\n\"id\":1,\n\"items\":{}\n}", fault: `line 3, field items: "{}" is not a List[Item]`},
		{name: "short array", types: order, written: "[1,null]\n[2,null]", fault: "the array has 2 elements, but an Order takes 3"},
		{name: "no JSON in a cell", types: order, written: "1\t\ta|b", fault: "write the cell as JSON"},
		{name: "in a cell", types: order, written: "1\t\t[{\"sku\":\"a\",\"n\":2}]", want: "(1,(),(('a',2)))"},
		{name: "in a quoted cell", types: order, written: `1,x,"[{""sku"":""a"",""n"":2}]"`, want: "(1,('x'),(('a',2)))"},
		{name: "enum", types: bean, written: `{"level":"low","n":""} {"level":"NA"}`, want: "(LOW,null) (NA,null)"},
		{name: "unknown constant", types: bean, written: `{"level":"MID"}`, fault: `"MID" is no constant of Level (LOW, NA)`},
		{name: "surrogates", types: "(String, Char)", written: `["\ud83d\ude00\ud800\/","\udc00"]`, want: "('😀\xed\xa0\x80/',\xed\xb0\x80)"},
		{name: "not finite", types: "Array[Double]", written: `[NaN,"Infinity",-Infinity]`, want: "(NaN,Infinity,-Infinity)"},
		{name: "Spark's tuples and binary", types: "(Int, Array[Byte])", written: `{"_1":1,"_2":"AP8="}`, want: "(1,(0,-1))"},
		{name: "keys of a type", types: "(Int, Map[Int, String])", written: `[0,{"1":"a","-2":null}]`, want: "(0,(1,'a',-2,null))"},
		{name: "keys as pairs", types: "(Int, Map[(Int, Int), Int])", written: `[0,[[[1,2],3]]]`, want: "(0,((1,2),3))"},
		{name: "records whose first field is an object", types: "case class B(n: Int)\ncase class A(b: B)", written: `[{"b":{"n":1}}]`, want: "((1))"},
		{name: "no records", types: order, written: "[]", want: ""},
		{name: "cut line", types: order, written: "{\"id\":1}\n{\"id\":2,\n{\"id\":3}", fault: "line 2: the JSON needs a key"},
		{name: "cut string", written: "{\"a\":\"b}\n{\"a\":1}", fault: "line 1: the JSON string is not closed"},
		{name: "cut array", written: "[{\"a\":1},\n{\"a\":2}", fault: "line 2: the JSON stops before its array is closed"},
		{name: "single quotes", written: `{"a": 1, 'b': 2}`, fault: "a key in double quotes"},
		{name: "bare word", written: `{"a": True}`, fault: `needs a value where it has "True}"`},
		{name: "bad escape", written: `{"a": "C:\x"}`, fault: "starts no escape"},
	})
}

func TestSetsAndMapsFollowTheEqualityOfTheJVM(t *testing.T) {
	scala := func(typ, written, want string) example {
		types := "case class P(x: Double)\nclass Q(val x: Int)\ncase class A(v: " + typ + ", p: P, q: Q)"
		return example{name: typ, types: types, written: `{"v":` + written + "}", want: "(" + want + ",null,null)"}
	}
	java := func(typ, written, want string) example {
		return example{name: typ, types: "class A { " + typ + " v; }", written: `{"v":` + written + "}", want: "(" + want + ")"}
	}
	check(t, []example{
		scala("Set[String]", `["b","a","b",null,"",null]`, "('b','a',null,'')"),
		scala("Map[Int, Int]", `{"2":1,"1":2,"02":3}`, "(2,3,1,2)"),
		scala("Set[Double]", `[0.0,-0.0,NaN,NaN]`, "(0,NaN,NaN)"),
		scala("Set[BigDecimal]", `[1.0,1.00,10,1e1,0,0.0]`, "(1.0,10,0)"),
		scala("Set[java.math.BigDecimal]", `[1.0,1.00,1.0]`, "(1.0,1.00)"),
		scala("Set[Array[Int]]", `[[1],[1]]`, "((1),(1))"),
		scala("Set[Set[Int]]", `[[1,2],[2,1],[1]]`, "((1,2),(1))"),
		scala("Set[P]", `[[0.0],[-0.0]]`, "((0))"),
		scala("Set[Q]", `[[1],[1]]`, "((1),(1))"),
		java("java.util.Set<Double>", `[0.0,-0.0,NaN,NaN]`, "(0,-0,NaN)"),
	})
}
