package jvm

import (
	_ "embed" // for the catalog
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// catalog has a line for each class of a library that a value can be made of, as reflection gives it:
//
//	VERSION NAME -FLAGS UID SUPERCLASS FIELD...
//
// The version * is both. The flags are f for final, s for Serializable, w for a writeObject and x for
// Externalizable. A field is NAME:TYPE, behind ~ if it is transient; its type is Object if it has none.
//
//go:embed catalog.txt
var catalog string

// earlier has the lines in which an earlier release line differs from the last of its major version.
//
//go:embed catalog_earlier.txt
var earlier string

// catalogLines has the other words of each line, by its first two.
var catalogLines = sync.OnceValue(func() map[[2]string][]string {
	lines := map[[2]string][]string{}
	for line := range strings.Lines(catalog + earlier) {
		words := strings.Fields(line)
		lines[[2]string{words[0], words[1]}] = words[2:]
	}
	return lines
})

func catalogEntry(version conf.Version, name string) []string {
	for _, label := range []conf.Version{version, "*", version.Last()} {
		if entry := catalogLines()[[2]string{string(label), name}]; entry != nil {
			return entry
		}
	}
	return nil
}

const objectName = "java.lang.Object"

// Library returns a library's class, or an array of one. A class that the catalog lacks is taken to
// have no fields. It adds those that the schema does not bring in, so the model must not be shared yet.
func (m *Model) Library(name string) *Class {
	if known := m.library[name]; known != nil {
		return known
	}
	if element, isArray := strings.CutPrefix(name, "["); isArray {
		if len(element) == 1 {
			element = primitives[KindOf(element[0])].name
		}
		return m.ArrayOf(m.Library(strings.TrimSuffix(strings.TrimPrefix(element, "L"), ";")))
	}
	c := m.add(&Class{Name: name, Form: Abstract})
	m.library[name] = c
	entry := catalogEntry(m.version, name)
	if len(entry) == 0 {
		return c
	}
	has := func(flag string) bool { return strings.Contains(entry[0], flag) }
	c.Final, c.Serializable, c.WritesObject, c.Externalizable = has("f"), has("s"), has("w"), has("x")
	c.UID, _ = strconv.ParseInt(entry[1], 10, 64)
	if entry[2] != "-" {
		c.extend(m.Library(entry[2]))
	}
	c.Fields = slices.Grow(c.Fields, len(entry)-3)
	for _, word := range entry[3:] {
		word, transient := strings.CutPrefix(word, "~")
		name, class, typed := strings.Cut(word, ":")
		if !typed {
			class = objectName
		}
		c.Fields = append(c.Fields, newField(name, class, transient))
	}
	return c
}
