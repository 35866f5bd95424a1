package schema

import (
	"cmp"
	"strconv"
	"strings"
)

const (
	maxTuple   = 22
	javaObject = "java.lang.Object"
	sparkRow   = "org.apache.spark.sql.Row"
)

// The Runtime of Scala's usual collections. Each stands for the classes that it has by size.
const (
	ScalaList   = immutable + "List"
	ScalaVector = immutable + "Vector"
	ScalaSet    = immutable + "Set"
	ScalaMap    = immutable + "Map"
)

// The Runtime of the collections that only Spark makes.
const (
	// Grouped is what groupByKey gives as an Iterable.
	Grouped = "org.apache.spark.util.collection.CompactBuffer"
	// RowArray is an array column's value in a Row.
	RowArray = mutable + "ArraySeq$ofRef"
)

const (
	collection = "scala.collection."
	immutable  = collection + "immutable."
	mutable    = collection + "mutable."
)

// named lists the types that have a Name, by the class that ordinary code builds for them. Where
// that is left out, each is its own.
var named = []struct {
	kind           Kind
	runtime, names string
}{
	{Seq, ScalaList, "Seq List Iterable " + collection + "Seq " + immutable + "Seq " + immutable + "Iterable"},
	{Seq, ScalaVector, "Vector IndexedSeq " + collection + "IndexedSeq " + immutable + "IndexedSeq"},
	{Set, ScalaSet, "Set " + collection + "Set"},
	{Map, ScalaMap, "Map " + collection + "Map"},
	{Set, immutable + "TreeSet", immutable + "TreeSet " + immutable + "SortedSet " + collection + "SortedSet"},
	{Map, immutable + "TreeMap", immutable + "TreeMap " + immutable + "SortedMap " + collection + "SortedMap"},

	{Seq, mutable + "ArrayBuffer", mutable + "ArrayBuffer " + mutable + "Buffer " + mutable + "Seq " + mutable + "IndexedSeq"},
	{Seq, "", mutable + "ListBuffer"},
	{Set, mutable + "HashSet", mutable + "HashSet " + mutable + "Set"},
	{Map, mutable + "HashMap", mutable + "HashMap " + mutable + "Map"},
	{Set, "", mutable + "LinkedHashSet"},
	{Map, "", mutable + "LinkedHashMap"},
	{Set, mutable + "TreeSet", mutable + "TreeSet " + mutable + "SortedSet"},
	{Map, mutable + "TreeMap", mutable + "TreeMap " + mutable + "SortedMap"},

	{Seq, "java.util.ArrayList", "java.util.ArrayList java.util.List java.util.Collection java.lang.Iterable"},
	{Seq, "java.util.LinkedList", "java.util.LinkedList java.util.Queue"},
	{Seq, "java.util.ArrayDeque", "java.util.ArrayDeque java.util.Deque"},
	{Set, "java.util.HashSet", "java.util.HashSet java.util.Set"},
	{Map, "java.util.HashMap", "java.util.HashMap java.util.Map"},
	{Set, "", "java.util.LinkedHashSet"},
	{Map, "", "java.util.LinkedHashMap"},
	{Set, "java.util.TreeSet", "java.util.TreeSet java.util.SortedSet java.util.NavigableSet"},
	{Map, "java.util.TreeMap", "java.util.TreeMap java.util.SortedMap java.util.NavigableMap"},

	{UtilDate, "", "org.joda.time.DateTime org.joda.time.Instant"},
	{LocalDate, "", "org.joda.time.LocalDate"},
	{LocalDateTime, "", "org.joda.time.LocalDateTime"},
	{Temporal, "", `java.time.LocalTime java.time.OffsetTime java.time.OffsetDateTime java.time.ZonedDateTime
		java.time.Duration java.time.Period java.time.Year java.time.YearMonth java.time.MonthDay
		java.time.ZoneOffset java.time.ZoneId`},
}

// scalars lists the types that say little about their values, by the JSON scalars that each can hold.
var scalars = []struct {
	names string
	kinds []Kind
}{
	{"Any AnyRef Serializable java.io.Serializable java.lang.Comparable " + javaObject, []Kind{Boolean, Int, Long, JavaBigInteger, Double, String}},
	{"AnyVal", []Kind{Boolean, Int, Long, Double}},
	{"java.lang.Number", []Kind{Int, Long, JavaBigInteger, Double}},
	{"java.lang.CharSequence", []Kind{String}},
	{"Nothing Null", nil},
}

// aliases has the other qualified names of modelled types.
var aliases = map[string]string{
	immutable + "List": "scala.List", immutable + "Vector": "scala.Vector", collection + "Iterable": "scala.Iterable",
	immutable + "Set": "scala.Set", "scala.Predef.Set": "scala.Set", immutable + "Map": "scala.Map", "scala.Predef.Map": "scala.Map",
}

// modelled holds the library's types by qualified name, without their arguments.
var modelled = func() map[string]Type {
	types := map[string]Type{
		"java.lang.String":        {Kind: String},
		"scala.Predef.String":     {Kind: String},
		"java.math.BigDecimal":    {Kind: JavaBigDecimal},
		"java.math.BigInteger":    {Kind: JavaBigInteger},
		"scala.math.BigDecimal":   {Kind: ScalaBigDecimal},
		"scala.BigDecimal":        {Kind: ScalaBigDecimal},
		"scala.math.BigInt":       {Kind: ScalaBigInt},
		"scala.BigInt":            {Kind: ScalaBigInt},
		"java.util.UUID":          {Kind: UUID},
		"java.util.Date":          {Kind: UtilDate},
		"java.sql.Date":           {Kind: SQLDate},
		"java.sql.Timestamp":      {Kind: Timestamp},
		"java.time.Instant":       {Kind: Instant},
		"java.time.LocalDate":     {Kind: LocalDate},
		"java.time.LocalDateTime": {Kind: LocalDateTime},

		"scala.Option": {Kind: Option},
		"scala.Array":  {Kind: Array},
	}
	for _, row := range named {
		for _, name := range strings.Fields(row.names) {
			types[qualifiedName(name)] = Type{Kind: row.kind, Name: name, Runtime: cmp.Or(row.runtime, name)}
		}
	}
	for _, row := range scalars {
		var variants []*Type
		for _, k := range row.kinds {
			variants = append(variants, &Type{Kind: k, Boxed: k.IsPrimitive()})
		}
		for _, name := range strings.Fields(row.names) {
			types[qualifiedName(name)] = Type{Kind: Union, Name: name, Args: variants}
		}
	}
	for alias, name := range aliases {
		types[alias] = types[name]
	}
	delete(types, "scala.Set")
	delete(types, "scala.Map")
	for k := Boolean; k <= Double; k++ {
		types["scala."+scalaNames[k]] = Type{Kind: k}
		types[boxName(k)] = Type{Kind: k, Boxed: true}
	}
	for n := 1; n <= maxTuple; n++ {
		types[tupleName(n)] = Type{Kind: Tuple}
	}
	return types
}()

// qualifiedName gives a Type's Name its package.
func qualifiedName(name string) string {
	if strings.Contains(name, ".") {
		return name
	}
	return "scala." + name
}

func tupleName(members int) string { return "scala.Tuple" + strconv.Itoa(members) }

func boxName(k Kind) string {
	switch k {
	case Int:
		return "java.lang.Integer"
	case Char:
		return "java.lang.Character"
	default:
		return "java.lang." + scalaNames[k]
	}
}

var javaPrimitives = map[string]Kind{
	"boolean": Boolean, "byte": Byte, "short": Short, "char": Char,
	"int": Int, "long": Long, "float": Float, "double": Double,
}

// arity returns how many type arguments the modelled type of this name takes.
func arity(qualified string) int {
	switch k := modelled[qualified].Kind; {
	case k == Tuple:
		n, _ := strconv.Atoi(strings.TrimPrefix(qualified, "scala.Tuple"))
		return n
	case k.IsMap():
		return 2
	case k.IsScalar(), k == Union && qualified != "java.lang.Comparable":
		return 0
	default:
		return 1
	}
}

// shadowing lists what else a wildcard import brings that would hide a modelled name, or that
// leads to one.
var shadowing = func() map[string]bool {
	names := set(`java.lang java.math java.sql java.time java.util scala.collection scala.math scala.Product scala.Unit
		scala.collection.immutable scala.collection.mutable scala.collection.concurrent.Map scala.concurrent.duration.Duration
		java.util.Vector breeze.linalg.Vector breeze.linalg.DenseVector breeze.linalg.SparseVector ` + sparkRow)
	for prefix, simple := range map[string]string{
		mutable:          "Iterable Queue ArrayDeque LinkedList",
		immutable:        "HashSet HashMap Queue",
		"org.joda.time.": "Duration Period LocalTime YearMonth MonthDay",
	} {
		for _, name := range strings.Fields(simple) {
			names[prefix+name] = true
		}
	}
	return names
}()

func isLibraryName(qualified string) bool {
	return modelled[qualified].Kind != 0 || shadowing[qualified] || prelude().containers[qualified]
}

// implied lists, in order, the packages whose names need no import.
var implied = map[Language][]string{
	Scala: {"scala.Predef", "scala", "java.lang"},
	Java:  {"java.lang"},
}

// impliedName qualifies a name that needs no import, and returns "" for any other.
func impliedName(name string, language Language) string {
	for _, pkg := range implied[language] {
		if isLibraryName(pkg + "." + name) {
			return pkg + "." + name
		}
	}
	return ""
}

// customary lists the packages to try for a snippet that was pasted without its imports.
var customary = map[Language][]string{
	Java:  {"java.util.", "java.sql.", "java.time.", "java.math.", "java.io."},
	Scala: {"java.util.", "java.sql.", "java.time.", "java.math.", collection, mutable},
}

func set(words string) map[string]bool {
	members := map[string]bool{}
	for _, w := range strings.Fields(words) {
		members[w] = true
	}
	return members
}
