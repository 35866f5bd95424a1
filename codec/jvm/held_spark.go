package jvm

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// This file has the objects that Spark itself makes: what groupByKey and df.rdd give.

// planGrouped plans a CompactBuffer, which keeps two elements in fields and the rest in an array.
func planGrouped(m *Model, n *Node) (*Class, composer) {
	const inFields, firstCapacity = 2, 8
	c := m.composed(schema.Grouped).with(Item, "element0", "element1").with(Items, "otherElements").with(Size, "curSize")
	tag, array := m.classTag(n.Items[0].Type, n.Items[0].Declared), m.ArrayOf(n.Items[0].Declared)
	return c, func(k *maker) *Part {
		p := k.object(c).link("evidence$1", tag).set("curSize", k.size())
		for i, name := range [inFields]string{"element0", "element1"} {
			if i < k.size() {
				p.put(name, k.item(i))
			}
		}
		if k.size() > inFields {
			p.link("otherElements", k.items(array, doubled(firstCapacity, k.size()-inFields), inFields))
		}
		return p
	}
}

func planRowArray(m *Model, n *Node) (*Class, composer) {
	element, name := n.Items[0], schema.RowArray
	component := element.Declared
	switch k := element.Kind; {
	case k == schema.Seq:
		component = m.Library("scala.collection.Seq")
	case k == schema.Map:
		component = m.Library("scala.collection.Map")
	case k.IsPrimitive() && element.Type.NotNull:
		component, name = m.Library(primitives[k].name), strings.TrimSuffix(name, "Ref")+TypeOf(k).String()
	}
	if m.Scala212 {
		name = strings.Replace(name, "ArraySeq", "WrappedArray", 1)
	}
	c, array, tag := m.composed(name).with(Items, "array"), m.ArrayOf(component), m.classTag(element.Type, component)
	c.Kryo = byDefault(Step{Op: Bare, Class: tag.Class}, c.writes("array"))
	return c, func(k *maker) *Part {
		p := k.object(c).link("array", k.items(array, k.size(), 0))
		p.Extra = tag
		return p
	}
}

const sqlTypes = "org.apache.spark.sql.types."

func planRow(m *Model, n *Node) (*Class, composer) {
	c, values := m.composed("org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema").with(Items, "values"), m.Library(objectArray)
	structure := m.structType(n.Type.Class, !n.inRow)
	if n.inRow { // compiling the query has hashed the schema of each struct inside a row
		structure.set("hashCode", int(int32(m.typeHash(n.Type))))
		structure.set("bitmap$0", 1<<structure.Class.slot("hashCode"))
	}
	return c, func(k *maker) *Part {
		return k.object(c).link("values", k.items(values, k.value.Len(), 0)).link("schema", structure)
	}
}

// structType returns a new StructType. Each place that has a struct has its own, with the same names.
func (m *Model) structType(class *schema.Class, isRoot bool) *Part {
	fields := m.constant(m.Library("[L" + sqlTypes + "StructField;"))
	for _, f := range class.Fields {
		if _, known := m.columnNames[f]; !known {
			m.columnNames[f] = m.ownString(f.Name)
		}
		field := m.constant(m.composed(sqlTypes+"StructField")).put("name", m.columnNames[f]).link("dataType", m.dataType(f.Type))
		// Spark 3.5 parses each column of a schema's text into a Metadata of its own.
		field.put("nullable", nullable(f.Type)).link("metadata", m.metadata(isRoot && m.Scala212))
		fields.Slots = append(fields.Slots, Slot{Part: field})
	}
	return m.constant(m.composed(sqlTypes+"StructType")).link("fields", fields)
}

func nullable(t *schema.Type) Slot { return Slot{Value: record.Bool(!t.NotNull)} }

// emptyMetadataHash is the hash code that an empty Metadata keeps.
const emptyMetadataHash int32 = -1609326920

func (m *Model) metadata(own bool) *Part {
	c := m.composed(sqlTypes + "Metadata")
	fill := func(p *Part) *Part {
		return p.set("hashCode", int(emptyMetadataHash)).set("bitmap$0", 1).put("map", m.empty(schema.Map, schema.ScalaMap))
	}
	if own {
		return fill(m.constant(c))
	}
	return m.static(c.Name, c, func(p *Part) { fill(p) })
}

// columnTypes names the DataTypes that are Scala objects.
var columnTypes = [...]string{
	schema.Boolean: "Boolean", schema.Byte: "Byte", schema.Short: "Short", schema.Int: "Integer", schema.Long: "Long",
	schema.Float: "Float", schema.Double: "Double", schema.String: "String", schema.Array: "Binary",
	schema.SQLDate: "Date", schema.Timestamp: "Timestamp", schema.LocalDateTime: "TimestampNTZ",
}

func (m *Model) dataType(t *schema.Type) *Part {
	newType := func(name string) *Part { return m.constant(m.composed(sqlTypes + name)) }
	switch t.Kind {
	case schema.Object:
		return m.structType(t.Class, false)
	case schema.Seq:
		return newType("ArrayType").link("elementType", m.dataType(t.Args[0])).put("containsNull", nullable(t.Args[0]))
	case schema.Map:
		return newType("MapType").link("keyType", m.dataType(t.Args[0])).link("valueType", m.dataType(t.Args[1])).put("valueContainsNull", nullable(t.Args[1]))
	case schema.JavaBigDecimal:
		return newType("DecimalType").set("precision", t.Precision).set("scale", t.Scale)
	}
	object := m.Module(sqlTypes + columnTypes[t.Kind] + "Type$")
	if object.Class.slot("constraint") >= 0 {
		object.link("constraint", m.Module(sqlTypes+"NoConstraint$"))
	}
	return object
}

// typeHash returns the hashCode of a column's DataType.
func (m *Model) typeHash(t *schema.Type) uint32 {
	product := func(name string, hashes ...uint32) uint32 {
		h := m.NewInspector().productStart(stringHash(name))
		for _, member := range hashes {
			h = mix(h, member)
		}
		return avalanche(h ^ uint32(len(hashes)))
	}
	flag := func(t *schema.Type) uint32 { return primitiveHash(schema.Boolean, nullable(t).Value, true) }
	switch k := t.Kind; {
	case k == schema.Object:
		h, metadata := uint32(1), emptyMetadataHash
		for _, f := range t.Class.Fields {
			h = 31*h + product("StructField", stringHash(f.Name), m.typeHash(f.Type), flag(f.Type), uint32(metadata))
		}
		return h
	case k == schema.Seq:
		return product("ArrayType", m.typeHash(t.Args[0]), flag(t.Args[0]))
	case k == schema.Map:
		return product("MapType", m.typeHash(t.Args[0]), m.typeHash(t.Args[1]), flag(t.Args[1]))
	case k == schema.JavaBigDecimal:
		return product("DecimalType", uint32(t.Precision), uint32(t.Scale))
	case k == schema.String && !m.Scala212: // that of its collation
		return 0
	}
	return stringHash(columnTypes[t.Kind] + "Type")
}
