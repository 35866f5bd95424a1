package sample

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
)

func (m model) render(seed uint64) Case {
	c := Case{Seed: seed, Java: m.java, Has: m.features(), Extras: m.extrasUsed(), Unordered: m.isUnordered(), model: m}
	instances, held := m.mentioned(m.root), declarations(m.walk(m.root, func(*typ) {}))
	classes := declarations(instances)
	body := m.source(classes)
	hash := fnv.New64a()
	hash.Write([]byte(body))
	pkg := fmt.Sprintf("%sp%010x", m.prefix, hash.Sum64()>>24)
	if len(classes) > 0 {
		c.Types = "package " + pkg + when(m.java, ";") + "\n\n" + body
	}
	c.Root = scalaType(m.root, pkg+".")
	for _, class := range classes {
		c.Classes = append(c.Classes, pkg+"."+class.binaryName())
		if class.lacksUID() {
			c.WithoutUID = append(c.WithoutUID, pkg+"."+class.binaryName())
		}
	}
	for _, class := range held {
		for _, f := range m.kept(class.fields) {
			if f.shared {
				c.Shared = append(c.Shared, class.path(".")+"."+f.name)
			}
		}
	}
	for _, class := range instances {
		name := pkg + "." + class.binaryName() + class.specialisedSuffix()
		if class.lacksUID() && !slices.Contains(c.WithoutUID, name) {
			c.WithoutUID = append(c.WithoutUID, name)
		}
	}
	var lines strings.Builder
	for _, record := range m.records {
		m.writeJSON(&lines, m.root, record)
		lines.WriteByte('\n')
	}
	c.Records = lines.String()
	return c
}

// declarations leaves one of each generic class, and none of the library's.
func declarations(instances []*class) (classes []*class) {
	for _, c := range instances {
		if c.role != library && !slices.ContainsFunc(classes, func(other *class) bool { return other.name == c.name }) {
			classes = append(classes, c)
		}
	}
	return classes
}

func (c *class) binaryName() string {
	return c.path("$") + when(c.role == module || c.extra == Enumerations, "$")
}

// lacksUID reports whether a Java stream would hold a serialVersionUID that was computed for c.
// A trait has one where a ClassTag names it.
func (c *class) lacksUID() bool {
	described := c.flavor.Any(Object|PlainClasses) && c.role != library || c.extra == Enumerations
	return described && c.uid == nil
}

func (m *model) source(classes []*class) string {
	imports, declare, open := scalaImports, m.scalaClass, "object "
	if m.java {
		imports, declare, open = javaImports, m.javaClass, "class "
	}
	var top, nested string
	for _, c := range classes {
		if c.nested {
			nested += "  " + strings.ReplaceAll(declare(c), "\n", "\n  ") + "\n"
		} else {
			top += "\n" + declare(c) + "\n"
		}
	}
	for _, pkg := range []string{"immutable", "mutable"} {
		imports += when(strings.Contains(top+nested, pkg+"."), "import "+anyCollection+pkg+"\n")
	}
	return imports + top + when(nested != "", "\n"+open+holder+" {\n"+nested+"}\n")
}

func (m *model) writeJSON(w *strings.Builder, t *typ, v *value) {
	switch {
	case v == nil:
		w.WriteString("null")
	case t.kind == Option:
		m.writeJSON(w, t.args[0], v)
	case t.kind.Any(Scalars | opaque):
		w.WriteString(v.json())
	case t.kind == union && t.class == nil:
		w.WriteString(`{"` + v.text + `":`)
		m.writeJSON(w, v.variant, v.items[0])
		w.WriteByte('}')
	case t.kind == union && v.variant.class.role == module:
		w.WriteString(`"` + v.variant.class.name + `"`)
	case t.kind == union:
		m.writeObject(w, v.variant.class, v.items[0], `"@type":"`+v.variant.class.name+`"`)
	case t.isWrapper():
		m.writeJSON(w, t.item(0), v.items[0])
	case t.kind == Object:
		m.writeObject(w, t.class, v, "")
	case t.kind.Any(Maps):
		m.writeMap(w, t, v)
	default:
		m.writeArray(w, t, v.items)
	}
}

func (m *model) writeArray(w *strings.Builder, t *typ, items []*value) {
	w.WriteByte('[')
	for i, item := range items {
		w.WriteString(when(i > 0, ","))
		m.writeJSON(w, t.item(i), item)
	}
	w.WriteByte(']')
}

// writeObject puts the tag first, but last for some classes.
func (m *model) writeObject(w *strings.Builder, c *class, v *value, tag string) {
	first, last := when(!c.decorated, tag), when(c.decorated, tag)
	w.WriteString("{" + first)
	separator := when(first != "", ",")
	for i, f := range c.allFields() {
		if given := !c.isBound(f) && (!f.optional || v.items[i] != nil); given && !slices.Contains(m.dropped, f) {
			w.WriteString(separator + `"` + f.name + `":`)
			m.writeJSON(w, c.typeOf(f), v.items[i])
			separator = ","
		}
	}
	w.WriteString(when(last != "", separator+last) + "}")
}

func (m *model) writeMap(w *strings.Builder, t *typ, v *value) {
	entries := slices.Collect(slices.Chunk(v.items, 2))
	asObject := t.args[0].kind.Any(Scalars) && !slices.ContainsFunc(entries, func(e []*value) bool { return e[0] == nil })
	brackets := "[]"
	if asObject {
		brackets = "{}"
	}
	w.WriteByte(brackets[0])
	for i, entry := range entries {
		w.WriteString(when(i > 0, ","))
		if asObject {
			w.WriteString(`"` + entry[0].text + `":`)
			m.writeJSON(w, t.args[1], entry[1])
		} else {
			m.writeArray(w, t, entry)
		}
	}
	w.WriteByte(brackets[1])
}
