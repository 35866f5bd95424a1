package jvm

import (
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// erasures has the classes that Scala's names stand for without an import, in Scala 2.13 and, where
// it differs, in 2.12.
var erasures = map[string][2]string{
	"Any": {objectName}, "AnyRef": {objectName}, "AnyVal": {objectName},
	"Nothing": {"scala.runtime.Nothing$"}, "Null": {"scala.runtime.Null$"},
	"Serializable": {"java.io.Serializable", "scala.Serializable"},
	"Iterable":     {"scala.collection.Iterable"},
	"Seq":          {Immutable + "Seq", "scala.collection.Seq"},
	"IndexedSeq":   {Immutable + "IndexedSeq", "scala.collection.IndexedSeq"},
	"List":         {schema.ScalaList}, "Vector": {schema.ScalaVector}, "Set": {schema.ScalaSet}, "Map": {schema.ScalaMap},
}

// declared returns the erasure of a type.
func (m *Model) declared(t *schema.Type) *Class {
	switch k := t.Kind; {
	case t.Name != "":
		return m.Library(m.erasure(t.Name))
	case t.Class != nil:
		return m.declaredClass(t.Class)
	case t.IsRaw():
		return m.Library(primitives[k].name)
	case k == schema.Union:
		return m.Library(objectName)
	case k == schema.Array:
		return m.ArrayOf(m.declared(t.Args[0]))
	case k == schema.Tuple:
		return m.Library("scala.Tuple" + strconv.Itoa(len(t.Args)))
	case k == schema.Option:
		return m.Library("scala.Option")
	default:
		return m.Library(scalarName(k))
	}
}

func (m *Model) erasure(name string) string {
	names, isAlias := erasures[name]
	switch {
	case !isAlias:
		return name
	case m.Scala212 && names[1] != "":
		return names[1]
	}
	return names[0]
}

func (m *Model) declaredClass(c *schema.Class) *Class {
	switch {
	case c.Flavor == schema.Row:
		return m.Library("org.apache.spark.sql.Row")
	case c.Flavor == schema.Enumeration:
		return m.Library("scala.Enumeration$Value")
	case c.Library && c.Flavor != schema.JavaEnum:
		return m.Library(c.Name)
	}
	return m.user(c)
}

// user returns a class of the user's. All the type arguments of a generic class give the same.
func (m *Model) user(user *schema.Class) *Class {
	if known := m.users[user.Name]; known != nil {
		return known
	}
	c := m.add(&Class{Name: user.Name, Kind: schema.Object, Form: Abstract, Final: user.Final, User: user, Serializable: user.Serializable})
	m.users[user.Name] = c
	// Enums and records have 0 by default.
	if c.DerivesUID = user.UID == nil && user.Flavor != schema.JavaEnum && user.Flavor != schema.JavaRecord; user.UID != nil {
		c.UID = *user.UID
	}
	m.unfinished = append(m.unfinished, c)
	return c
}

// finish gives the user's classes their fields. It waits until now because a class's fields may lead to
// its own subclass.
func (m *Model) finish(c *Class) {
	if m.finished[c] {
		return
	}
	m.finished[c] = true
	user := c.User
	switch user.Flavor {
	case schema.JavaEnum:
		c.Kind, c.UID = schema.Enum, 0
		c.extend(m.Library("java.lang.Enum"))
	case schema.Enumeration:
		m.finishEnumeration(c)
		return
	case schema.Module:
		user = user.State
	}
	if user.Super != nil {
		super := m.declaredClass(user.Super)
		if super.User != nil {
			m.finish(super)
		}
		if c.extend(super); super.User == nil {
			c.takeItems(user)
		}
	}
	if c.User.Flavor == schema.Module && !m.Scala212 { // there an object's own fields are static
		return
	}
	own := user.OwnFields()
	c.Fields = slices.Grow(c.Fields, len(own))
	for i, f := range own {
		field := m.fieldOf(f)
		field.Item = len(user.Fields) - len(own) + i
		c.Fields = append(c.Fields, field)
	}
	for _, k := range user.Idle {
		idle := Field{Type: objectName, Transient: true, Item: Unused}
		if k.IsPrimitive() {
			idle.Type, idle.Primitive = string(Code(k)), k
		}
		c.Fields = append(c.Fields, idle)
	}
}

func (m *Model) fieldOf(f *schema.Field) Field {
	field := Field{Name: f.JVMName, Type: m.erasure(f.Erasure), Transient: f.Transient}
	switch {
	case f.Erasure != "":
	case f.Type.IsRaw():
		field.Type, field.Primitive = string(Code(f.Type.Kind)), f.Type.Kind
	default:
		field.Type = m.declared(f.Type).Name
	}
	return field
}

// objectClass returns the runtime class of a place of the kind Object.
func (m *Model) objectClass(user *schema.Class) *Class {
	c := m.declaredClass(user)
	if !user.Library {
		if m.finish(c); user.Specialised != "" {
			c = m.specialise(c, user)
		}
	} else if c = m.Library(user.Name + user.Specialised); c.Form == Abstract {
		c.takeItems(user)
	}
	c.Kind, c.Form = schema.Object, Plain
	return c
}

// specialise returns the subclass that @specialized makes. It inherits the generic fields, and leaves
// them null.
func (m *Model) specialise(generic *Class, user *schema.Class) *Class {
	name := user.Name + user.Specialised
	if known := m.users[name]; known != nil {
		return known
	}
	c := m.add(&Class{Name: name, User: user, Serializable: generic.Serializable, UID: generic.UID, DerivesUID: generic.DerivesUID})
	m.users[name], m.finished[c] = c, true
	c.extend(generic)
	for i, inherited := range generic.Fields {
		if inherited.Item == Unused || user.Fields[inherited.Item].Specialised == "" {
			continue
		}
		f := *user.Fields[inherited.Item]
		f.JVMName, f.Erasure = f.JVMName+f.Specialised, ""
		own := m.fieldOf(&f)
		own.Item, c.Fields[i].Item = inherited.Item, Unused
		c.Fields = append(c.Fields, own)
	}
	return c
}

// takeItems finds the fields that records fill among those that the catalog gave c.
func (c *Class) takeItems(user *schema.Class) {
	for i := range c.Fields {
		c.Fields[i].Item = slices.IndexFunc(user.Fields, func(f *schema.Field) bool { return f.JVMName+f.Specialised == c.Fields[i].Name })
	}
}
