package sample

import (
	"slices"
	"strconv"
	"strings"
)

const (
	anyCollection = "scala.collection."
	immutable     = anyCollection + "immutable."
	mutable       = anyCollection + "mutable."
	javaUtil      = "java.util."
)

// order is that in which a collection gives its keys.
type order uint8

const (
	hashed order = iota
	linked
	sorted
)

// collections has a row for each class that is built, with the names that it can be declared by.
var collections = []struct {
	kind  Feature
	order order
	names []string
}{
	{Seq, hashed, []string{"Iterable", anyCollection + "Iterable", immutable + "Iterable", anyCollection + "Seq", immutable + "Seq"}},
	{Vector, hashed, []string{"IndexedSeq", anyCollection + "IndexedSeq", immutable + "IndexedSeq"}},
	{Set, hashed, []string{anyCollection + "Set"}},
	{Map, hashed, []string{anyCollection + "Map"}},
	{Set, sorted, []string{immutable + "TreeSet", immutable + "SortedSet", anyCollection + "SortedSet"}},
	{Map, sorted, []string{immutable + "TreeMap", immutable + "SortedMap", anyCollection + "SortedMap"}},

	{Seq, hashed, []string{mutable + "ArrayBuffer", mutable + "Buffer", mutable + "Seq", mutable + "IndexedSeq"}},
	{Seq, hashed, []string{mutable + "ListBuffer"}},
	{Set, hashed, []string{mutable + "HashSet", mutable + "Set"}},
	{Map, hashed, []string{mutable + "HashMap", mutable + "Map"}},
	{Set, linked, []string{mutable + "LinkedHashSet"}},
	{Map, linked, []string{mutable + "LinkedHashMap"}},
	{Set, sorted, []string{mutable + "TreeSet", mutable + "SortedSet"}},
	{Map, sorted, []string{mutable + "TreeMap", mutable + "SortedMap"}},

	{JavaList, hashed, []string{javaUtil + "Collection", "java.lang.Iterable"}},
	{JavaList, hashed, []string{javaUtil + "LinkedList", javaUtil + "Queue"}},
	{JavaList, hashed, deques},
	{JavaSet, linked, []string{javaUtil + "LinkedHashSet"}},
	{JavaMap, linked, []string{javaUtil + "LinkedHashMap"}},
	{JavaSet, sorted, []string{javaUtil + "TreeSet", javaUtil + "SortedSet", javaUtil + "NavigableSet"}},
	{JavaMap, sorted, []string{javaUtil + "TreeMap", javaUtil + "SortedMap", javaUtil + "NavigableMap"}},
}

var deques = []string{javaUtil + "ArrayDeque", javaUtil + "Deque"}

// isDeque reports whether t is an ArrayDeque, which takes no null and hashes by address.
func (t *typ) isDeque() bool { return slices.Contains(deques, t.name) }

// collection returns nil if the one that it draws cannot stand here.
func (g *generator) collection(x Extra, s scope) *typ {
	row := pick(g, collections...)
	for row.kind.Any(javaCollections) != (x == JavaCollections) {
		row = pick(g, collections...)
	}
	t := &typ{kind: row.kind, name: pick(g, row.names...), order: row.order, extra: x}
	if (g.Without | s.without).Any(t.kind) || t.isDeque() && s.byValue() {
		return nil
	}
	g.addArgs(t, s)
	return t
}

// sortedKey returns a type with a natural order.
func (g *generator) sortedKey(java bool) *typ {
	kinds := Primitives | String | ScalaBigDecimal | ScalaBigInt
	if java {
		kinds = Scalars &^ (ScalaBigDecimal | ScalaBigInt)
	}
	if kinds &= g.allowed; kinds == 0 || g.oneIn(3) {
		return &typ{kind: String}
	}
	t := g.typeOfKind(pick(g, each(kinds)...), scope{})
	t.boxed = java && t.kind.Any(Primitives) && g.sometimes(Boxes, 2)
	return t
}

// groups returns the type of what groupByKey gives.
func (g *generator) groups() *typ {
	s := scope{}.inside(Tuple)
	values := &typ{kind: Seq, name: "Iterable", grouped: true, args: []*typ{g.typeIn(s)}}
	return &typ{kind: Tuple, args: []*typ{g.typeIn(s), values}}
}

// markGroups finds the pair that was drawn by chance.
func (t *typ) markGroups() {
	if t.kind == Tuple && len(t.args) == 2 && slices.Contains([]string{"Iterable", anyCollection + "Iterable"}, t.args[1].name) {
		t.args[1].grouped = true
	}
}

var calendarEnums = []*class{
	{name: "java.time.DayOfWeek", constants: strings.Fields("MONDAY TUESDAY SUNDAY"), flavor: Enum, role: library, extra: CalendarEnums},
	{name: "java.time.Month", constants: strings.Fields("JANUARY MAY AUGUST DECEMBER"), flavor: Enum, role: library, extra: CalendarEnums},
}

var mllibPackages = []string{"org.apache.spark.ml.", "org.apache.spark.mllib."}

func labeledPoint(pkg string) *typ {
	c := &class{name: pkg + "feature.LabeledPoint", flavor: Object, role: library, extra: MLlib}
	c.name = strings.Replace(c.name, "mllib.feature", "mllib.regression", 1)
	c.fields = []*field{{name: "label", typ: &typ{kind: Double}}, {name: "features", typ: &typ{kind: opaque, name: pkg + "linalg.Vector"}}}
	return c.typ()
}

func edgeOf(attribute *typ) *typ {
	attr := &parameter{typ: attribute.as("ED")}
	c := &class{name: "org.apache.spark.graphx.Edge", flavor: Object, role: library, extra: Edges, parameters: []*parameter{attr}, args: []*typ{attribute}}
	c.fields = []*field{{name: "srcId", typ: &typ{kind: Long}}, {name: "dstId", typ: &typ{kind: Long}}, {name: "attr", typ: attr.typ}}
	return &typ{kind: Object, class: c, args: c.args}
}

// libraryScalar returns a type whose values are not taken apart, or nil if x has none.
func (g *generator) libraryScalar(x Extra) *typ {
	t := &typ{kind: opaque, extra: x}
	switch x {
	case Anything:
		t.name = pick(g, "Any", "Any", "AnyRef", "Object")
		if g.java {
			t.name = "Object"
		}
	case Temporals:
		t.name = "java.time." + pick(g, temporalNames...)
	case Joda:
		t.name = "org.joda.time." + pick(g, "DateTime", "Instant", "LocalDate", "LocalDateTime")
	case MLlib:
		t.name = pick(g, mllibPackages...) + "linalg.Vector"
	default:
		return nil
	}
	return t
}

func (g *generator) opaque(t *typ) *value {
	simple := t.name[strings.LastIndex(t.name, ".")+1:]
	switch t.extra {
	case Anything:
		return g.anything()
	case Temporals:
		return quoted(g.temporal(simple))
	case Joda:
		return quoted(g.joda(simple))
	default:
		return &value{text: g.vector()}
	}
}

// anything makes one of JSON's scalars.
func (g *generator) anything() *value {
	switch kind := pick(g, Boolean, Int, Int, Long, JavaBigInteger, Double, String, String); kind {
	case JavaBigInteger:
		return &value{text: g.bigInteger()}
	case Double:
		text := g.finite(64).text
		return &value{text: text + when(!strings.ContainsAny(text, ".e"), ".0")}
	default:
		return g.scalar(kind)
	}
}

func (g *generator) vector() string {
	values, indices, size := make([]*value, g.size(0)), []int{}, 0
	for i := range values {
		values[i] = g.float(64)
		size += 1 + g.IntN(pick(g, 1, 5, 3000))
		indices = append(indices, size-1)
	}
	g.budget -= len(values)
	array := "[" + join(values, (*value).json) + "]"
	if g.oneIn(2) {
		return array
	}
	size = max(size+pick(g, 0, 1, 1<<18), 1)
	return `{"size":` + strconv.Itoa(size) + `,"indices":[` + join(indices, strconv.Itoa) + `],"values":` + array + "}"
}
