package sample

import "slices"

// Extra is a set of things that a case holds only if Options.With asks for them.
type Extra uint32

// The extras. Those of Scala alone come second.
const (
	Hierarchies     Extra = 1 << iota // a trait, an interface or a parent class as a value's type
	Parents                           // abstract and generic superclasses, and all of Scala's
	Generics                          // classes with type parameters
	Anything                          // Any, AnyRef and Object
	JavaCollections                   // linked, sorted and other collections of java.util
	Temporals                         // ZonedDateTime, Duration and the rest of java.time
	CalendarEnums                     // DayOfWeek and Month
	Joda
	MLlib // vectors and LabeledPoint

	Modules // objects in a hierarchy
	Mixins  // traits that add fields to a class
	BodyFields
	Eithers
	Pairs       // more pairs of primitives than chance gives, since most are specialised
	Specialised // classes with a @specialized type parameter
	ValueClasses
	Enumerations
	ScalaCollections // mutable and sorted ones, IndexedSeq and Iterable
	Groups           // a root (K, Iterable[V]), as groupByKey gives it
	Edges            // GraphX's

	AllExtras = Edges<<1 - 1

	javaExtras  = Modules - 1
	classExtras = Parents | Generics | Specialised | Mixins | BodyFields
	notInKeys   = Temporals | Joda | MLlib
	// manySided are those of many classes, which are drawn more often.
	manySided = JavaCollections | ScalaCollections | Temporals | Hierarchies
)

// Any reports whether x and other have an extra in common.
func (x Extra) Any(other Extra) bool { return x&other != 0 }

// chooseExtras takes a few of those that were asked for, so that each is met often within a case,
// and a fault in one spoils few cases.
func (g *generator) chooseExtras() {
	for _, x := range each(g.With &^ when(g.java, ^javaExtras)) {
		g.extras |= when(x == g.With || g.oneIn(3) || x == ScalaCollections && g.oneIn(3), x)
	}
}

// extra is true once in n times, if the case takes one of these extras.
func (g *generator) extra(x Extra, n int) bool { return g.extras.Any(x) && g.oneIn(n) }

// extraType mostly returns nil, and always does in a case without extras.
func (g *generator) extraType(s scope) *typ {
	if s.owner != nil && len(s.owner.parameters) > 0 && g.oneIn(3) {
		return pick(g, s.owner.parameters...).typ
	}
	extras := g.extras &^ Groups &^ when(s.inKey, notInKeys)
	if !g.extra(extras, 2) {
		return nil
	}
	kinds := ^g.Without &^ s.without
	nests := s.depth < maxTypeDepth && kinds.Any(Object)
	declares := nests && !g.full()
	switch x := pick(g, slices.Concat(each(extras), slices.Repeat(each(extras&manySided), 3))...); {
	case x.Any(Hierarchies|Modules) && declares && (!g.java || !s.byValue() || kinds.Any(JavaRecords)):
		return g.hierarchy(s.inside(Object))
	case x.Any(classExtras) && nests && (!g.java || !s.byValue()):
		return g.typeOfKind(Object, s)
	case x == ValueClasses && declares:
		return g.valueClass(s)
	case x == Enumerations && kinds.Any(Enum):
		return &typ{kind: Enum, class: g.enumeration()}
	case x == CalendarEnums && kinds.Any(Enum) && !s.byValue():
		return &typ{kind: Enum, class: pick(g, calendarEnums...)}
	case x == Eithers && nests:
		return &typ{kind: union, name: "Either", args: []*typ{g.typeIn(s.inside(Object)), g.typeIn(s.inside(Object))}}
	case x == Pairs && nests && kinds.Any(Tuple) && kinds.Any(Primitives):
		primitives := each(kinds & Primitives)
		return &typ{kind: Tuple, args: []*typ{{kind: pick(g, primitives...)}, {kind: pick(g, primitives...)}}, extra: Pairs}
	case x == Edges && nests:
		return edgeOf(g.typeIn(s.inside(Object)))
	case x == MLlib && nests && g.oneIn(2):
		return labeledPoint(pick(g, mllibPackages...))
	case x.Any(JavaCollections|ScalaCollections) && s.depth < maxTypeDepth:
		return g.collection(x, s)
	default:
		return g.libraryScalar(x)
	}
}

// extrasUsed returns those that the declarations use.
func (m *model) extrasUsed() (has Extra) {
	classes := m.walk(m.root, func(t *typ) {
		has |= t.extra | when(t.grouped, Groups)
		if t.kind == union {
			has |= when(t.class == nil, Eithers) | when(t.class != nil, Hierarchies)
		}
	})
	for _, c := range classes {
		has |= c.extra | when(c.role == module, Modules) | when(c.mixin != nil, Mixins) |
			when(len(c.parameters) > 0 && c.role != library, Generics) | when(c.specialisedSuffix() != "", Specialised) |
			when(slices.ContainsFunc(m.kept(c.fields), (*field).inBody), BodyFields)
	}
	return has
}
