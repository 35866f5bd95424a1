package sample

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

var (
	// Kryo writes a name of 64 characters or more in another way than a shorter one.
	packagePrefixes = []string{"", "demo.", "com.acme.", "org.example.warehouse.analytics.pipeline.model."}
	classNames      = strings.Fields("Order Item Event Node User Place Trip Sensor Page Stock Level Colour A B2")
	constantNames   = strings.Fields("LOW HIGH RED GREEN NEW PAID x Ünknown")
	plainNames      = strings.Fields(`id name tags count score at kind owner next price qty sku note city flag
		amount total left right a b z Z aa aB a1 a_b URL userId zip items key data size2 b10 b9`)
	oddJavaNames  = strings.Fields("名字 größe é _x x_1_ a$b type val object Ω")
	oddScalaNames = []string{"名字", "größe", "é", "_x", "type", "class", "first-name", "two words", "a+b", "2nd", "x%", "a/b", "q?"}
)

const (
	maxTypeDepth = 3
	maxClasses   = 5
	extraClasses = 3
	// crowded is the number of fields at which names run short.
	crowded = 28
)

// scope is where a type will stand.
type scope struct {
	depth int
	// without is what may not appear here or anywhere inside.
	without Feature
	// open lists the classes whose declarations lie around it.
	open []*class
	// optional says that a value can be left out here, which lets a recursion end.
	optional bool
	// inKey says that it is part of a hashed key.
	inKey bool
	// owner is the class whose type parameters can be used, or nil.
	owner *class
}

// inside returns the scope of what a value of this kind holds.
func (s scope) inside(kind Feature) scope {
	s.depth++
	s.optional = s.optional || !kind.Any(Tuple|Object)
	return s
}

// within returns the scope of c's fields.
func (s scope) within(c *class) scope {
	s.open = append(slices.Clip(s.open), c)
	return s
}

// byValue reports whether nothing here may hash by address.
func (s scope) byValue() bool { return s.without.Any(IdentityKeys) }

func (s scope) isRoot() bool { return s.depth == 0 }

// full reports whether the case has classes enough.
func (g *generator) full() bool {
	return len(g.classes) >= maxClasses+when(g.extras != 0, extraClasses)
}

func (g *generator) schema() model {
	g.java = g.allowed.Any(Java) && (!g.allowed.Any(Scala) || g.IntN(5) < 2)
	g.allowed &^= when(g.java, scalaOnly) | when(!g.java, javaOnly)
	if !g.java && !g.oneIn(5) {
		g.allowed &^= javaCollections
	}
	g.prefix, g.nulls = pick(g, packagePrefixes...), g.allowed.Any(Nulls)
	switch g.chooseExtras(); {
	case g.allowed.Any(OtherRoots) && g.extra(Groups, 3):
		g.root = g.groups()
	case g.extra(Hierarchies|Modules, 6):
		g.root = g.hierarchy(scope{})
	case !g.java && g.sometimes(OtherRoots, 5):
		g.root = g.otherRoot()
		g.root.markGroups()
	default:
		g.root = g.class(scope{})
	}
	return g.model
}

func (g *generator) otherRoot() *typ {
	kinds := []Feature{Tuple, Tuple, Tuple, Array, Array, String, pick(g, each(Primitives)...)}
	kind := pick(g, kinds...)
	if !g.allowed.Any(kind) {
		kind = String
	}
	return g.typeOfKind(kind, scope{})
}

func (g *generator) newClass(flavor Feature) *class {
	c := &class{flavor: flavor, nested: g.oneIn(4), serializable: true, decorated: g.oneIn(3)}
	for c.name == "" || slices.ContainsFunc(g.classes, func(other *class) bool { return other.name == c.name }) {
		c.name = pick(g, classNames...) + when(len(g.classes) >= 10, strconv.Itoa(len(g.classes)))
	}
	g.classes = append(g.classes, c)
	return c
}

func (g *generator) enum() *class {
	if i := slices.IndexFunc(g.classes, func(c *class) bool { return c.flavor == Enum }); i >= 0 && (len(g.classes) > maxClasses || g.oneIn(2)) {
		return g.classes[i]
	}
	return g.newEnum()
}

func (g *generator) newEnum() *class {
	c := g.newClass(Enum)
	for _, i := range g.Perm(len(constantNames))[:1+g.IntN(len(constantNames))] {
		c.constants = append(c.constants, constantNames[i])
	}
	return c
}

// class declares a class, and returns its type.
func (g *generator) class(s scope) *typ {
	c := g.newConcrete(s, true)
	mayBeGeneric := !g.java || !s.isRoot() // a root's notation is Scala's
	switch {
	case g.extra(Parents, 2):
		g.addParent(c, s)
	case g.extra(Specialised, 2):
		g.parameterise(c, s, true)
	case mayBeGeneric && g.extra(Generics, 2):
		g.parameterise(c, s, false)
	}
	g.fill(c, s.within(c))
	return &typ{kind: Object, class: c, args: c.args}
}

func (g *generator) newConcrete(s scope, mayBeRecord bool) *class {
	flavor := Object
	switch {
	case g.java && mayBeRecord && (s.byValue() || g.sometimes(JavaRecords, 8)):
		flavor = JavaRecords
	case !s.byValue() && g.sometimes(PlainClasses, 8):
		flavor = PlainClasses
	}
	c := g.newClass(flavor)
	c.final = g.oneIn(4)
	c.serializable = !g.java && flavor == Object || !g.sometimes(NotSerializable, 15)
	return c
}

func (g *generator) addUID(c *class) {
	if !g.sometimes(MissingUID, 6) {
		c.uid = new(pick(g, 1, 2, 0, -1, math.MinInt64+1, g.Int64()))
	}
}

// fill gives a class its UID, superclasses and fields.
func (g *generator) fill(c *class, s scope) {
	g.addUID(c)
	if g.java && c.flavor == Object && c.super == nil && len(g.classes) < maxClasses && g.sometimes(Inheritance, 3) {
		c.super = g.newClass(Object)
		c.super.serializable = c.serializable && !g.sometimes(NotSerializable, 6)
		g.fill(c.super, s)
	}
	count := 1 + g.IntN(7-2*min(s.depth, 2))
	switch {
	case g.sometimes(EmptyClasses, 40):
		count = 0
	case s.depth == 0 && c.super == nil && g.oneIn(30):
		count = 23
	}
	s.owner = c
	for range count {
		c.fields = append(c.fields, g.field(c, s))
	}
	g.addBody(c, s)
}

func (g *generator) field(c *class, s scope) *field {
	f := &field{modifier: when(g.oneIn(8), "var ")}
	if g.java {
		f.modifier = pick(g, "", "private ", "private ", "public ", "protected ")
	}
	f.name = g.fieldName(c)
	s.optional = g.allowed.Any(Nulls)
	if s.owner.isPartlySpecialised() {
		// scalac cannot compile a case class in which one field's type has parameters of both sorts.
		s.owner = &class{parameters: []*parameter{pick(g, c.parameters...)}}
	}
	f.typ = g.typeIn(s)
	f.transient = c.flavor != JavaRecords && !s.without.Any(Transient) && g.sometimes(Transient, 14)
	f.shared = !f.typ.isRaw() && !f.typ.isWrapper() && len(c.parameters) == 0 && g.sometimes(SharedFields, 8)
	return f
}

func (g *generator) fieldName(c *class) (name string) {
	for name == "" || c.hasField(name) {
		switch {
		case g.extras != 0 && len(c.allFields()) >= crowded, len(c.allFields()) >= len(plainNames):
			name = "f" + strconv.Itoa(len(c.allFields()))
		case !g.sometimes(OddNames, 12):
			name = pick(g, plainNames...)
		case g.java:
			name = pick(g, oddJavaNames...)
		default:
			name = pick(g, oddScalaNames...)
		}
	}
	return name
}

// hasField ignores case, as Spark SQL does.
func (c *class) hasField(name string) bool {
	return slices.ContainsFunc(c.allFields(), func(f *field) bool { return strings.EqualFold(f.name, name) })
}

func (g *generator) typeIn(s scope) *typ {
	if t := g.extraType(s); t != nil {
		return t
	}
	kinds := g.allowed &^ s.without
	if s.byValue() {
		kinds &^= Enum | Array | when(g.java && !kinds.Any(JavaRecords), Object)
	}
	switch {
	case s.depth < maxTypeDepth && kinds.Any(Object) && g.oneIn(7):
		kinds = Object
	case s.depth < maxTypeDepth && kinds.Any(Composites) && g.IntN(5+2*s.depth) < 2:
		kinds &= Composites
	case !kinds.Any(Scalars) || kinds.Any(String) && g.oneIn(5):
		kinds = String
	default:
		kinds &= Scalars
	}
	return g.typeOfKind(pick(g, each(kinds)...), s)
}

func (g *generator) typeOfKind(kind Feature, s scope) *typ {
	t := &typ{kind: kind, concrete: kind.Any(javaCollections) && g.oneIn(4)}
	switch {
	case kind.Any(Primitives):
		t.boxed = s.depth+len(s.open) > 0 && g.sometimes(Boxes, 4)
	case kind == Enum:
		t.class = g.enum()
	case kind == Object:
		return g.classType(s.inside(Object))
	default:
		g.addArgs(t, s)
	}
	return t
}

func (g *generator) addArgs(t *typ, s scope) {
	kind, inner := t.kind, s.inside(t.kind)
	switch {
	case t.order == sorted && kind.Any(Sets):
		t.args = []*typ{g.sortedKey(kind == JavaSet)}
	case t.order == sorted:
		t.args = []*typ{g.sortedKey(kind == JavaMap), g.typeIn(inner)}
	case kind == Tuple:
		for range pick(g, 2, 2, 2, 2, 2, 3, 3, 4, 7) {
			t.args = append(t.args, g.typeIn(inner))
		}
	case kind.Any(Sets):
		t.args = []*typ{g.key(inner)}
	case kind.Any(Maps) && !g.sometimes(OtherKeys, 2):
		t.args = []*typ{{kind: String}, g.typeIn(inner)}
	case kind.Any(Maps):
		t.args = []*typ{g.key(inner), g.typeIn(inner)}
	case kind.Any(Composites):
		t.args = []*typ{g.typeIn(inner)}
	}
	if g.java && kind != Array {
		g.box(t.args)
	}
}

// box makes types fit to be Java's type arguments.
func (g *generator) box(args []*typ) {
	for _, arg := range args {
		if arg.isRaw() && !g.allowed.Any(Boxes) {
			arg.kind = String
		}
		arg.boxed = arg.kind.Any(Primitives)
	}
}

func (g *generator) key(s scope) *typ {
	s.inKey, s.owner = true, nil
	s.without |= Recursion | Transient | when(!g.allowed.Any(CompositeKeys), Composites) | when(!g.sometimes(IdentityKeys, 3), IdentityKeys)
	if g.oneIn(3) {
		// These are the keys that can be made to collide.
		s.without |= (Scalars | Composites) &^ (String | Int | Long | UUID | Enum)
	}
	return g.typeIn(s)
}

// classType returns the type of a class around the place, of one declared before or of a new one,
// or else String.
func (g *generator) classType(s scope) *typ {
	if len(s.open) > 0 && s.optional && !s.without.Any(Recursion) && g.sometimes(Recursion, 3) {
		c := pick(g, s.open...)
		t := c.typ()
		if s.owner != nil && len(c.parameters) > 0 && slices.Equal(s.owner.parameters, c.parameters) {
			t.args = mapped(c.parameters, func(p *parameter) *typ { return p.typ })
		}
		return t
	}
	if len(g.finished) > 0 && s.without == 0 && g.oneIn(4) {
		return g.reuse(pick(g, g.finished...), s)
	}
	if g.full() {
		return &typ{kind: String}
	}
	t := g.class(s)
	if !g.reachesAny(t, s.open) {
		g.finished = append(g.finished, t.class)
	}
	return t
}
