package text_test

import (
	"strings"
	"testing"
)

const (
	events = `package web
sealed trait Event
case class Click(url: String) extends Event
case class Buy(cents: Long, sku: String) extends Event
case object Leave extends Event
case class Visit(first: Event, rest: List[Event], outcome: Either[String, Int])`
	event = events + "\nroot Event"
	visit = events + "\nroot Visit"

	animal = `class Animal(val name: String, val age: Int) extends Serializable
class Dog(n: String, a: Int, val breed: String) extends Animal(n, a)
class Stray(n: String, a: Int) extends Animal(n, a)
root Animal`

	expression = `sealed trait E
case class Not(e: E) extends E
case class Neg(e: E) extends E
case class Whole(value: Int) extends E
case class Word(value: String) extends E
case object None extends E
case class Set(key: String, to: Int, note: Option[String]) extends E
case class Get(key: String) extends E
case class PeekAt(key: String, at: Option[Int]) extends E
root E`

	jackson = `@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "form")
@JsonSubTypes({@JsonSubTypes.Type(value = Circle.class, name = "round"), @JsonSubTypes.Type(value = Square.class, name = "Circle")})
interface Shape {}
class Circle implements Shape { int size; }
class Square implements Shape { int size; String form; }
enum Dot implements Shape { SMALL, LARGE }
root Shape`
)

// nestedUnions names each class last, so that the reader must look through all that it holds.
func nestedUnions(depth int) string {
	return strings.Repeat(`{"e":`, depth) + `{"value":1}` + strings.Repeat(`,"@type":"Not"}`, depth)
}

func TestUnionsInJSON(t *testing.T) {
	const click, leave = "Click('a')", "Leave()"
	check(t, []example{
		{name: "fields", types: visit, written: `{"first":"Leave","rest":[{"@type":"Click","url":"a"},null],"outcome":{"Right":3}}`, want: "(Leave(),(Click('a'),null),Right(3))"},
		{name: "names of a class", types: event, written: `{"url":"a","@type":"web.Click"} {"@type":"web.Leave$"} {"@class":"web.Leave"} {"@c":".Click","url":"a"}`, want: click + " Leave() Leave() " + click},
		{name: "escapes", types: event, written: `{"\u0040type":"Cl\u0069ck","\u0075rl":"a"}`, want: click},
		{name: "case objects", types: event, written: "\"Leave\"\n\"LEAVE\"\n{\"Leave\":{}}\n{\"leave\":null}\n{}", want: strings.Repeat(leave+" ", 4) + leave},
		{name: "an array of names", types: event, written: `["Leave",{"url":"a"}]`, want: leave + " " + click},
		{name: "wrappers", types: event, written: `{"Click":{"url":"a"}} {"Click":"a"} {"Buy":[1,"b"]}`, want: click + " " + click + " Buy(1,'b')"},
		{name: "wrapping array", types: visit, written: `{"first":["Click",{"url":"a"}],"rest":[[1,"b"]]}`, want: "(Click('a'),(Buy(1,'b')),null)"},
		{name: "circe's key", types: expression, written: `{"key":"k","op":"peek_at"} {"kind":"peek-at","key":"k","to":1}`, want: "PeekAt('k',()) PeekAt('k',())"},
		{name: "text that happens to name a class", types: event, written: `{"url":"a","note":"leave"}`, want: click, note: `Left out the key "note"`},
		{name: "a flat row", types: event, written: `{"url":"a","cents":null,"sku":null}`, want: click},
		{name: "the closest fields", types: expression, written: `{"key":"k"} {"key":"k","at":null} {"key":"k","to":1}`, want: "Get('k') PeekAt('k',()) Set('k',1,())"},
		{name: "the types of the fields", types: expression, written: `{"value":1} {"value":"1"}`, want: "Whole(1) Word('1')"},
		{name: "a tie", types: expression, written: "{\"value\":1}\n{\"e\":null}", fault: `line 2: the fields fit Not, Neg equally; add the key "@type"`},
		{name: "no field fits", types: event, written: `{"x":1}`, fault: "no key names a class of Event (Click, Buy, Leave)"},
		{name: "no such class", types: visit, written: `{"rest":[{"url":"a","@type":"Tap"}]}`, fault: `field rest[0]: "Tap" names no class of Event (Click, Buy, Leave)`},
		{name: "a name alone", types: visit, written: `{"first":"Click"}`, fault: "names a class that has fields"},
		{name: "broken ahead", types: event, written: "{\"url\":\"a\",\n\"x\":[1,,]}", fault: "line 2: the JSON needs a value"},
		{name: "a class named as a null is", types: expression, written: `{"Not":{"e":"None"}}`, want: "Not(None())"},
		{name: "deep", types: expression, written: nestedUnions(900), want: strings.Repeat("Not(", 900) + "Whole(1)" + strings.Repeat(")", 900)},
		{name: "too deep", types: expression, written: nestedUnions(1000), fault: "deeper than the limit"},
		{name: "past the window", types: event, written: strings.Repeat(`{"x":[`+strings.Repeat("1,", 999)+`1],"url":"a"}`+"\n", 500), want: strings.Repeat(click+" ", 499) + click},
		{name: "in an API's answer", types: event, written: `{"page":1,"data":[{"url":"a"},"Leave"]}`, want: click + " " + leave},
		{name: "wrappers in an API's answer", types: event, written: `{"type":"page","data":[{"Click":{"url":"a"}}]}`, want: click},
		{name: "an array in a field is no API's", types: "sealed trait T\ncase class N(a: Int, b: Int, c: Int) extends T\ncase class All(ts: List[T]) extends T\nroot T", written: `{"ts":[{"a":1,"b":2,"c":3}]}`, want: "All((N(1,2,3)))"},
		{name: "a case object's own type", types: events + "\nroot Seq[Leave.type]", written: `["Leave",{"@type":"web.Leave$"},{"Leave":{}},{"n":1}]`, want: "((),(),(),())", note: `Left out the key "n"`},
		{name: "Jackson's names", types: jackson, written: `{"size":1,"form":"round"} {"form":"Circle","size":2} "LARGE"`, want: "Circle(1) Square(2,'Circle') LARGE"},

		{name: "parent", types: animal, written: `{"name":"a","age":1,"x":2} {"name":"b","age":2,"breed":"c"} {"@type":"Stray","age":3} ["d",4]`, want: "Animal('a',1) Dog('b',2,'c') Stray(null,3) Animal('d',4)"},
		{name: "parent in an API's answer", types: animal, written: `{"animal":[{"age":1}]}`, want: "Animal(null,1)"},
		{name: "parent beside a foreign type", types: animal, written: `{"@type":"Thing","age":1}`, want: "Animal(null,1)", note: `Left out the key "@type"`},
		{name: "parent that no key fits", types: animal, written: `{"x":1}`, fault: "no key of the records names a field of Animal"},

		{name: "Either", types: "Either[String, Seq[Int]]", written: `{"Left":null} {"right":[1]} {"Left":{"value":"a"}} {"r":[]} {"@type":"Left","value":"b"}`, want: "Left(null) Right((1)) Left('a') Right(()) Left('b')"},
		{name: "Either of a class with a value", types: "case class V(value: Int)\nroot Either[V, Map[String, Int]]", written: `{"Left":{"value":1}} {"Right":{"value":2}}`, want: "Left((1)) Right(('value',2))"},
		{name: "no side", types: visit, written: `{"outcome":3}`, fault: `write it as {"Left": …} or {"Right": …}`},
		{name: "within a side", types: visit, written: `{"outcome":{"Right":"x"}}`, fault: `field outcome.Right: "x" is not an Int`},
	})
}

func TestDiscriminatorsAreNoMisfit(t *testing.T) {
	s := parse(t, event)
	for written, want := range map[string]bool{
		`{"type":"click","url":"a","sku":null}`: false, "type,url,cents,sku\nClick,a,,": false,
		`{"type":"click","url":"a","x":1}`: true, "type,url,cents,sku\nClick,a,1,": true,
	} {
		f := openFile(t, written, s)
		r, err := f.Records(s)
		if err == nil {
			_, _, err = drain(r, s)
		}
		if err != nil || f.Misfit() != want || (r.Notes() != nil) != want {
			t.Errorf("%q: misfit %t with the notes %q: %v", written, f.Misfit(), r.Notes(), err)
		}
	}
}

func TestUnionsInTables(t *testing.T) {
	const three = "Click('a') Buy(1,'b') Leave()"
	check(t, []example{
		{name: "cells", types: visit, written: "Leave\t[{\"url\":\"a\"}]\tRight(3)\nBuy(1,b)\t[]\t{\"Left\":\"x\"}\n\t[]\t", want: "(Leave(),(Click('a')),Right(3)) (Buy(1,'b'),(),Left('x')) (null,(),null)"},
		{name: "a cell of no class", types: visit, written: "Tap\t[]\t", fault: `field first: "Tap" names no class`},
		{name: "shown", types: visit, written: "+-+-+-+\n|first|rest|outcome|\n+-+-+-+\n|{1, b}|[Leave, Click(a)]|Left(x)|\n+-+-+-+", want: "(Buy(1,'b'),(Leave(),Click('a')),Left('x'))"},
		{name: "a column of classes", types: event, written: "url,cents,sku,event\na,,,click\n,1,b,buy\n,,,leave", want: three},
		{name: "a stranger in that column", types: event, written: "is,url,cents,sku\nClick,a,,\nLeave,,,\nTotal,,1,", fault: `line 4: "Total" names no class`},
		{name: "a stranger first", types: event, written: "Click,a\nLeave\n1,b", fault: `line 3: "1" names no class`},
		{name: "filled columns", types: event, written: "url;cents;sku\na;NA;\n;1;b", want: "Click('a') Buy(1,'b')"},
		{name: "filled columns, shown", types: event, written: "+-+-+-+\n|url|cents|sku|\n+-+-+-+\n|a|NULL|NULL|\n|NULL|1|b|\n+-+-+-+", want: "Click('a') Buy(1,'b')"},
		{name: "a tie of columns", types: event, written: "url,cents,sku\na,,\na,,b", want: "Click('a') Click('a')", note: `Left out the column "sku"`},
		{name: "no column for a value", types: event, written: "type,url,sku\nBuy,,b", fault: "has no column for cents of Buy"},
		{name: "the class first", types: event, written: "Click,a\nBuy,1,b\nLeave", want: three},
		{name: "the class first, padded", types: event, written: "Click,a,\nBuy,1,b\nLeave,,", want: three},
		{name: "by the number of cells", types: event, written: "a\n1\tb", want: "Click('a') Buy(1,'b')", note: "by the number of its cells"},
		{name: "too few cells", types: event, written: "Click,a\nBuy,1", fault: "line 2: the row has 1 value, but Buy takes 2"},
		{name: "names alone", types: event, written: "Leave\nLeave", want: "Leave() Leave()"},
		{name: "Either", types: "Either[String, Int]", written: "left,right\na,\n,2", want: "Left('a') Right(2)"},

		{name: "parent", types: animal, written: "dog,1\nb,2", want: "Animal('dog',1) Animal('b',2)"},
		{name: "parent by position", types: animal, written: "name,years\na,1", want: "Animal('a',1)", note: "by their positions"},
		{name: "parent and subclass", types: animal, written: "name,age,breed\na,1,\nb,2,c", want: "Animal('a',1) Dog('b',2,'c')"},
		{name: "parent and subclass in order", types: animal, written: "a,1,\nb,2,c\n,3,", want: "Animal('a',1) Dog('b',2,'c') Animal('',3)"},
		{name: "parent and a column of classes", types: animal, written: "name,age,is\na,1,Animal\nb,2,Stray", want: "Animal('a',1) Stray('b',2)"},
		{name: "parent with the class first", types: animal, written: "Animal,a,1\nStray,b,2", want: "Animal('a',1) Stray('b',2)"},
		{name: "parent with a short row", types: animal, written: "a,1\nb", fault: "line 2: the row has 1 value, but Animal takes 2"},
	})
}

func TestPrintedUnions(t *testing.T) {
	const three = "Leave() Click('a') Buy(1,'b')"
	check(t, []example{
		{name: "fields", types: visit, written: "Visit(Leave,List(Click(a)),Right(3))\nVisit(null,List(Buy(1,b), Leave),Left(a=b, c))", want: "(Leave(),(Click('a')),Right(3)) (null,(Buy(1,'b'),Leave()),Left('a=b, c'))"},
		{name: "one a line", types: event, written: "Leave \r\nClick(a) \r\nBuy(1,b)", want: three},
		{name: "after prompts", types: event, written: "scala> a.foreach(println)\nLeave\nClick(a)\n\nscala> b.foreach(println)\nBuy(1,b)", want: three},
		{name: "a list", types: event, written: "res0: Array[Event] = Array(Leave, Click(a), Buy(1,b))", want: three},
		{name: "Java's", types: event, written: "Click[url=a]\nBuy{cents=1, sku='b'}", want: "Click('a') Buy(1,'b')"},
		{name: "Python's", types: event, written: "[{'type': 'Leave'}, Row(url='a', cents=None), {'Buy': {'cents': 1, 'sku': 'b'}}]", want: three},
		{name: "named as the library's", types: expression, written: "Not(None)\nSet(k,1,Some(n))", want: "Not(None()) Set('k',1,('n'))"},
		{name: "no such class", types: visit, written: "Visit(Tap(a),List(),Right(3))", fault: `field first: "Tap" names no class`},
		{name: "a tie", types: expression, written: "Not((1))", fault: "fits Not, Neg, Whole, Word, Get equally"},
		{name: "too deep", types: expression, written: strings.Repeat("Not(", 200) + "None" + strings.Repeat(")", 200), fault: "deeper than the limit"},
		{name: "parent", types: animal, written: "Animal(a,1)\nDog(b,2,c)\nPet(d,3)", want: "Animal('a',1) Dog('b',2,'c') Animal('d',3)"},
	})
}

func TestAny(t *testing.T) {
	const field = "case class A(id: Int, x: Any)"
	check(t, []example{
		{name: "JSON", types: "Seq[Any]", written: `[true,2147483647,2147483648,9223372036854775808,1.0,1e2,"1","null","",null]`,
			want: "(Boolean:true,Int:2147483647,Long:2147483648,9223372036854775808,Double:1,Double:100,'1','null','',null)"},
		{name: "keys", types: "Map[Any, Object]", written: `{"1":-2147483649}`, want: "('1',Long:-2147483649)"},
		{name: "nested", types: field, written: `{"id":1,"x":[1]}`, fault: `field x: "[1]" is an array or an object`},
		{name: "cells", types: field, written: "1\t2\n2\t007\n3\t2.5\n4\tTRUE\n5\t[INFO] a\n6\t", want: "(1,Int:2) (2,'007') (3,Double:2.5) (4,Boolean:true) (5,'[INFO] a') (6,null)"},
		{name: "decimal commas", types: field, written: "1;2,5\n2;3", want: "(1,Double:2.5) (2,Int:3)"},
		{name: "nested in a cell", types: field, written: "1\t{\"a\":1}", fault: "is an array or an object"},
		{name: "printed", types: field, written: "A(1,2)\nA(2,a)\nA(3,)\nA(4,null)", want: "(1,Int:2) (2,'a') (3,'') (4,null)"},
		{name: "printed list", types: field, written: "A(1,List(1))", fault: "is an array or an object"},
		{name: "root", types: "Any", written: "1\n\"a\"\n2.5", want: "Int:1 'a' Double:2.5"},
	})
}
