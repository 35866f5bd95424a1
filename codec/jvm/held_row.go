package jvm

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// This file has the Row that df.rdd gives, with the schema that each one refers to.

const sqlTypes = "org.apache.spark.sql.types."

func planRow(m *Model, n *Node) (*Class, composer) {
	c, values := m.composed("org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema").with(Items, "values"), m.Library(objectArray)
	structure := m.structType(n.Type, !n.inRow, n.inRow)
	return c, func(k *maker) *Part {
		return k.object(c).link("values", k.items(values, k.value.Len(), 0)).link("schema", structure)
	}
}

// structType returns a new StructType, as an encoder makes one each time that it is asked. Compiling
// the query has hashed that of each row inside the record, and those inside an array's or a map's type.
func (m *Model) structType(t *schema.Type, isRoot, hashed bool) *Part {
	fields := m.constant(m.Library("[L" + sqlTypes + "StructField;"))
	for _, f := range t.Class.Fields {
		if _, known := m.columnNames[f]; !known {
			m.columnNames[f] = m.ownString(f.Name)
		}
		field := m.constant(m.composed(sqlTypes+"StructField")).put("name", m.columnNames[f]).link("dataType", m.dataType(f.Type, hashed))
		// Spark 3.5 parses each column of a schema's text into a Metadata of its own.
		field.put("nullable", nullable(f.Type)).link("metadata", m.metadata(isRoot && m.Scala212))
		fields.Slots = append(fields.Slots, Slot{Part: field})
	}
	p := m.constant(m.composed(sqlTypes+"StructType")).link("fields", fields)
	if hashed {
		p.set("hashCode", int(int32(m.typeHash(t)))).set("bitmap$0", 1<<p.Class.slot("hashCode"))
	}
	return p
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

func (m *Model) dataType(t *schema.Type, hashed bool) *Part {
	if t.Kind == schema.Object {
		return m.structType(t, false, hashed)
	}
	if m.dataTypes[t] == nil {
		m.dataTypes[t] = m.newDataType(t)
	}
	return m.dataTypes[t]
}

func (m *Model) newDataType(t *schema.Type) *Part {
	newType := func(name string) *Part { return m.constant(m.composed(sqlTypes + name)) }
	switch t.Kind {
	case schema.Seq:
		return newType("ArrayType").link("elementType", m.dataType(t.Args[0], true)).put("containsNull", nullable(t.Args[0]))
	case schema.Map:
		p := newType("MapType").link("keyType", m.dataType(t.Args[0], true))
		return p.link("valueType", m.dataType(t.Args[1], true)).put("valueContainsNull", nullable(t.Args[1]))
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
