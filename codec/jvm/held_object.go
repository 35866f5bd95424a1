package jvm

import (
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// This file has the user's Scala objects: case objects and Enumerations.

func planModule(m *Model, n *Node) (*Class, composer) {
	c, isNew := n.Declared, m.statics[n.Declared.Name] == nil
	m.finish(c)
	c.Form = Composed
	p := m.module(c)
	for i, f := range c.Fields {
		if isNew && f.Item != Unused {
			p.Slots[i] = m.initial(c.User.State.Fields[f.Item], f.Primitive != 0)
		}
	}
	n.constant, n.Shared = p.Constant, false
	return c, func(*maker) *Part { return p }
}

// initial returns a field's literal, or else zero or null.
func (m *Model) initial(f *schema.Field, unboxed bool) Slot {
	var bits record.Value
	switch k := f.Type.Kind; {
	case !f.Literal || k > schema.String:
		return Slot{}
	case k == schema.String:
		return m.literal(f.Default)
	case k == schema.Boolean:
		bits = record.Bool(f.Default == "true")
	case k == schema.Char:
		char, _ := record.DecodeRune([]byte(f.Default))
		bits = record.Int(int64(char))
	case k == schema.Float || k == schema.Double:
		number, _ := strconv.ParseFloat(f.Default, 64)
		if bits = record.Double(number); k == schema.Float {
			bits = record.Float(float32(number))
		}
	default:
		number, _ := strconv.ParseInt(f.Default, 10, 64)
		bits = record.Int(number)
	}
	if unboxed {
		return Slot{Value: bits}
	}
	return m.fixed(TypeOf(f.Type.Kind), bits)
}

func (m *Model) finishEnumeration(c *Class) {
	if c.extend(m.composed("scala.Enumeration")); m.Scala212 {
		for _, value := range c.User.Values {
			c.Fields = append(c.Fields, Field{Name: value.JVMName, Type: "scala.Enumeration$Value", Item: Unused})
		}
	}
}

func planEnumeration(m *Model, n *Node) (*Class, composer) {
	c, object := m.composed("scala.Enumeration$Val").with(Identity, "i"), m.user(n.Type.Class)
	c.Kryo = byDefault(c.writes("$outer"), c.writes("i"))
	values, isNew := make([]*Part, len(n.Type.Class.Values)), m.statics[object.Name] == nil
	for i := range values {
		values[i] = m.static(object.Name+strconv.Itoa(i), c, nil)
	}
	if n.constant, n.Shared = values[0].Constant, false; isNew {
		m.finish(object)
		object.Form, object.Serializable = Composed, true
		m.fillEnumeration(m.module(object), n.Type, values)
	}
	return c, func(k *maker) *Part { return values[k.batch.Item(k.value, 0)] }
}

// fillEnumeration leaves the object as its constructor does. Asking for a value's name changes it.
func (m *Model) fillEnumeration(object *Part, t *schema.Type, values []*Part) {
	var byID []record.Value
	top, bottom, next := t.Class.FirstID, min(t.Class.FirstID, 0), 0
	for i, value := range t.Class.Values {
		values[i].link("$outer", object).link("outerEnum", object).set("i", value.ID)
		if value.Label != "" {
			values[i].put("name", m.literal(value.Label))
		}
		if m.Scala212 {
			object.Slots[object.Class.Inherited()+i].Part = values[i]
		}
		byID = append(byID, record.Int(int64(value.ID)), m.Fixed.Add(record.Int(int64(i))))
		next = value.ID + 1
		top, bottom = max(top, next), min(bottom, value.ID)
	}
	const table = mutable + "HashMap"
	object.set("nextId", next).set("topId", top).set("bottomId", bottom).put("nmap", m.empty(schema.Map, table))
	object.put("vmap", m.fixed(&schema.Type{Kind: schema.Map, Name: table, Runtime: table, Args: []*schema.Type{TypeOf(schema.Int), t}}, m.Fixed.Add(byID...)))
}

func enumerationValue(n *Node, b *record.Batch, id int64) (record.Value, bool) {
	i := slices.IndexFunc(n.Type.Class.Values, func(v schema.EnumerationValue) bool { return int64(v.ID) == id })
	return b.Add(record.Int(int64(max(i, 0)))), i >= 0
}
