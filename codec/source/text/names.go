package text

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// names finds a class's field, or an enum's constant, by the name that the records use.
type names struct {
	known map[string]match
	// loose is keyed by schema.LooseName, and holds -1 where two names share a key.
	loose map[string]int
	room  int // for further spellings in known
}

type match struct {
	index int
	exact bool
}

func newNames(c *schema.Class) *names {
	if c.Flavor != schema.JavaEnum && c.Flavor != schema.Enumeration {
		list := make([]string, len(c.Fields))
		for i, f := range c.Fields {
			if isNamed(f) {
				list[i] = f.Name
			}
		}
		return namesFrom(list)
	}
	n := namesFrom(c.Constants)
	for i, value := range c.Values {
		if _, taken := n.known[value.Label]; !taken {
			n.add(value.Label, i)
		}
	}
	return n
}

// isNamed reports whether records can name a field. They name an overridden one through its overrider.
func isNamed(f *schema.Field) bool { return !f.Synthetic && (f.Same == nil || f.Same.Name != f.Name) }

// namesFrom passes over empty names.
func namesFrom(declared []string) *names {
	const rememberedSpellings = 4096
	n := &names{known: map[string]match{}, loose: map[string]int{}, room: len(declared) + rememberedSpellings}
	for i, name := range declared {
		n.add(name, i)
	}
	return n
}

func (n *names) add(name string, i int) {
	if name == "" {
		return
	}
	n.known[name] = match{i, true}
	key := schema.LooseName(name)
	if other, taken := n.loose[key]; taken && other != i || key == "" {
		i = -1
	}
	n.loose[key] = i
}

// fieldNames lists the fields that records can name.
func fieldNames(c *schema.Class) (list []string) {
	for _, member := range newLayout(c).orders[0].members {
		list = append(list, c.Fields[member].Name)
	}
	return list
}

// find returns the index of the name, or -1. Failing an exact match, third_party finds thirdParty.
func (n *names) find(name []byte) (index int, exact bool) {
	m, _ := n.match(name)
	return m.index, m.exact
}

// match is find, and also reports whether the name is known from before.
func (n *names) match(name []byte) (m match, remembered bool) {
	m, ok := n.known[string(name)]
	if ok {
		return m, true
	}
	if m = n.known[fieldName(string(name))]; !m.exact {
		if m.index, ok = n.loose[schema.LooseName(string(name))]; !ok {
			m.index = -1
		}
	}
	if n.room > 0 && len(name) <= longestName {
		n.known[string(name)] = m
		n.room--
	}
	return m, false
}

const longestName = 200

// trimDollar takes from a name what the JVM adds to that of a Scala object.
func trimDollar(name []byte) []byte { return bytes.TrimSuffix(name, []byte("$")) }

// inheritedMembers are the members of every case class, which no field can be named after.
var inheritedMembers = strings.Fields(`_ clone finalize getClass hashCode notify notifyAll toString wait
	productArity productElementNames productIterator productPrefix`)

// fieldName returns the name of the field for a key or column: the same, if Scala allows it
// between backticks.
func fieldName(key string) string {
	if key == "" {
		return "_empty"
	}
	if slices.Contains(inheritedMembers, key) {
		return key + "_"
	}
	var name strings.Builder
	for p := []byte(key); len(p) > 0; {
		r, size := record.DecodeRune(p)
		if r == '`' || r == '\\' || !unicode.IsPrint(r) {
			fmt.Fprintf(&name, "_u%04X", r)
		} else {
			name.WriteRune(r)
		}
		p = p[size:]
	}
	return name.String()
}

// columnNames returns a different field name for each of n columns, from the header if it has one.
func columnNames(header []string, n int) []string {
	list, uses := make([]string, n), make(map[string]int, n)
	for i := range list {
		base := "field" + strconv.Itoa(i+1)
		if i < len(header) && header[i] != "" {
			base = fieldName(header[i])
		}
		list[i] = unique(base, uses)
	}
	return list
}

// unique returns base, with a number after it if that is in use, and counts the use.
func unique(base string, uses map[string]int) string {
	name := base
	for uses[name] > 0 {
		uses[base]++
		name = base + strconv.Itoa(uses[base])
	}
	uses[name] = 1
	return name
}

func memberName(t *schema.Type, i int) string {
	if t.Kind == schema.Object {
		return t.Class.Fields[i].Name
	}
	return "_" + strconv.Itoa(i+1)
}
