package sample

import (
	"cmp"
	"slices"
)

// model is a case before it is text. Shrinking shares its parts, so none changes once made.
type model struct {
	java    bool
	prefix  string // of the package
	root    *typ
	classes []*class
	records []*value
	nulls   bool // whether shrinking may bring them in
	// dropped holds the fields that shrinking took out.
	dropped []*field
	// unused holds the variants that shrinking took out.
	unused []*typ
	// plain leaves out comments, methods and whatever else holds no data.
	plain bool
}

type typ struct {
	kind     Feature
	boxed    bool
	concrete bool // ArrayList rather than List
	args     []*typ
	class    *class

	// name is set for a library's type that kind does not name.
	name    string
	order   order
	grouped bool // an Iterable as groupByKey makes it
	extra   Extra
	// variable is the type parameter that stands for this type where it is declared.
	variable string
}

// role is what sets a class apart from those that are simply instantiated.
type role uint8

const (
	concrete role = iota
	trait         // or interface
	abstract
	module
	wrapper // a value class
	library // named in full, and not declared
)

type class struct {
	name string
	// flavor is Enum, JavaRecords, PlainClasses, or Object for a case class or a bean.
	flavor       Feature
	nested       bool // inside holder
	final        bool
	serializable bool
	uid          *int64
	super        *class
	fields       []*field // its own
	constants    []string
	decorated    bool // with members that hold no data
	role         role
	extra        Extra
	enumeration

	// isParent says that the type of this name is a union of the variants.
	isParent bool
	variants []*typ
	sealed   bool
	mixin    *class
	// bound has the inherited fields that the class gives a literal, and records nothing.
	bound map[*field]literal
	// overriding says that it takes inherited parameters as override val where it has the choice.
	overriding bool

	// A generic class has a copy for each list of args. Where that is not the first list, types
	// has the types of its own fields.
	parameters []*parameter
	args       []*typ
	types      map[*field]*typ
}

// holder is the object or class that nested classes are declared in.
const holder = "Model"

type field struct {
	name      string
	typ       *typ
	transient bool
	shared    bool
	modifier  string

	// initial is set for a field in a Scala body.
	initial literal
	untyped bool
	// optional says that records may leave the field out, and neverGiven that they all do.
	optional, neverGiven bool
}

// value is a scalar's text or a composite's items. Nil is null, and None. An object has an item
// for each of allFields, Some is its content, and a map's items alternate. A union has one item.
type value struct {
	text   string // as JSON spells it, without quotes
	quoted bool
	items  []*value
	// variant is the type of a union's item. An Either's text is its side.
	variant *typ
}

func (v *value) json() string { return when(v.quoted, `"`) + v.text + when(v.quoted, `"`) }

// with returns v with other items.
func (v *value) with(items []*value) *value {
	return &value{text: v.text, variant: v.variant, items: items}
}

func (t *typ) isRaw() bool { return t.kind.Any(Primitives) && !t.boxed }

func (t *typ) item(i int) *typ {
	if t.kind == Object {
		return t.class.typeOf(t.class.allFields()[i])
	}
	return t.args[i%len(t.args)]
}

func (c *class) allFields() []*field {
	if c == nil {
		return nil
	}
	return slices.Concat(c.super.allFields(), c.mixin.allFields(), c.fields)
}

func (c *class) typeOf(f *field) *typ { return cmp.Or(c.types[f], f.typ) }

// typ returns the type of c's name, with the arguments that it has.
func (c *class) typ() *typ {
	return &typ{kind: when(c.isParent, union) | when(!c.isParent, Object), class: c, args: mapped(c.args, (*typ).fixed)}
}

// path joins the class's name to its holder's.
func (c *class) path(separator string) string {
	if c.nested {
		return holder + separator + c.name
	}
	return c.name
}

// kept returns the fields that shrinking has left.
func (m *model) kept(fields []*field) []*field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return slices.Contains(m.dropped, f) })
}

// walk visits t and every type that its values hold, and returns the classes met.
func (m *model) walk(t *typ, visit func(*typ)) []*class { return m.follow(t, visit, false) }

// mentioned adds to those the classes that are only a type argument which no field uses.
func (m *model) mentioned(t *typ) []*class { return m.follow(t, func(*typ) {}, true) }

func (m *model) follow(t *typ, visit func(*typ), typeArguments bool) []*class {
	var met []*class
	var descend func(*typ)
	var meet func(*class)
	meet = func(c *class) {
		if c == nil || slices.Contains(met, c) {
			return
		}
		met = append(met, c)
		for _, arg := range when(typeArguments, c.args) {
			descend(arg)
		}
		for _, f := range m.kept(c.fields) {
			descend(c.typeOf(f))
		}
		meet(c.mixin)
		meet(c.super)
	}
	var opened []*class
	descend = func(t *typ) {
		visit(t)
		for _, arg := range when(typeArguments || t.class == nil, t.args) {
			descend(arg)
		}
		meet(t.class)
		if t.kind == union && t.class != nil && !slices.Contains(opened, t.class) {
			opened = append(opened, t.class)
			for _, variant := range m.variants(t.class) {
				descend(variant)
			}
		}
	}
	descend(t)
	return met
}

// hashesByAddress reports whether the hash of a value of type t may differ from run to run.
func (m *model) hashesByAddress(t *typ) (found bool) {
	m.walk(t, func(t *typ) {
		switch t.kind {
		case Object:
			found = found || !t.isWrapper() && (m.java && t.class.flavor == Object || t.class.flavor == PlainClasses)
		case Enum:
			found = found || t.class.extra != Enumerations
		default:
			found = found || t.kind == Array || t.isDeque()
		}
	})
	return found
}

// isUnordered reports whether the order of some set or map may differ from run to run.
func (m *model) isUnordered() (found bool) {
	m.walk(m.root, func(t *typ) {
		found = found || t.kind.Any(Sets|Maps) && t.order == hashed && m.hashesByAddress(t.args[0])
	})
	return found
}

// reachesAny reports whether t leads to one of the classes.
func (m *model) reachesAny(t *typ, classes []*class) bool {
	return slices.ContainsFunc(m.mentioned(t), func(met *class) bool { return slices.Contains(classes, met) })
}

// features returns what the declarations use.
func (m *model) features() Feature {
	has := when(m.java, Java) | when(!m.java, Scala) | when(m.root.kind != Object, OtherRoots)
	classes := m.walk(m.root, func(t *typ) {
		has |= t.kind&^(union|opaque) | when(t.boxed, Boxes)
		if t.kind.Any(Sets | Maps) {
			key := t.args[0]
			has |= when(t.order != sorted && m.hashesByAddress(key), IdentityKeys) | when(key.kind.Any(Composites|union), CompositeKeys) |
				when(t.kind.Any(Maps) && key.kind != String, OtherKeys)
		}
	})
	for _, c := range classes {
		if c.flavor == Enum || c.role == trait || c.role == library {
			continue
		}
		has |= c.flavor | when(m.java && c.super != nil && c.super.role != trait, Inheritance) | when(!c.serializable, NotSerializable) |
			when(c.uid == nil, MissingUID) | when(len(m.kept(c.allFields())) == 0 && c.role == concrete, EmptyClasses)
		for _, f := range m.kept(c.fields) {
			has |= when(f.transient, Transient) | when(f.shared, SharedFields) | when(!slices.Contains(plainNames, f.name), OddNames)
			m.walk(f.typ, func(t *typ) { has |= when(t.class == c, Recursion) })
		}
	}
	return has
}

// when returns v if the condition holds, and otherwise nothing.
func when[T any](condition bool, v T) (zero T) {
	if condition {
		return v
	}
	return zero
}
