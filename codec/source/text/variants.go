package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// typeKey is the key that names the class of an object.
const typeKey = "@type"

// variants knows the classes of a Union by their names and by their fields.
type variants struct {
	t *schema.Type
	// exact and loose give a variant's index, or -1 for a name that two of them have.
	exact, loose map[string]int
	// tagKeys are those whose value must name a variant.
	tagKeys []string
	// fieldNames lists the fields of all the variants, and holders, for each, where it stands.
	fieldNames []string
	fields     *names
	holders    [][]holder
	// needs counts each variant's fields by their need.
	needs   [][needLevels]int
	scratch []byte
	ballot
}

// holder is a field in one variant.
type holder struct {
	variant int
	field   *schema.Field
	need    need
	sorts   valueSort
}

// need says how badly a record should have a field.
type need uint8

const (
	needsNothing need = iota
	mayBeOmitted
	mayBeNull
	needsValue
	needLevels
)

func needOf(f *schema.Field) need {
	switch {
	case omissionOf(f) != 0:
		return needsNothing
	case f.Type.Kind == schema.Option || f.Default != "":
		return mayBeOmitted
	case !f.Type.IsRaw():
		return mayBeNull
	}
	return needsValue
}

// hasParent reports whether t is a Union whose declared class has objects of its own.
func hasParent(t *schema.Type) bool {
	return t.Kind == schema.Union && t.Class != nil && len(t.Args) > 0 && t.Args[0].Kind == schema.Object && t.Args[0].Class.Name == t.Class.Name
}

// isHierarchy reports whether t is a Union that variants serves.
func isHierarchy(t *schema.Type) bool {
	return t != nil && t.Kind == schema.Union && !isAny(t) && !isVector(t)
}

// isSide reports whether t is Left or Right.
func isSide(t *schema.Type) bool {
	return t.Kind == schema.Object && (t.Class.Name == "scala.util.Left" || t.Class.Name == "scala.util.Right")
}

func newVariants(t *schema.Type) *variants {
	u := &variants{t: t, exact: map[string]int{}, loose: map[string]int{}, tagKeys: []string{typeKey, "@class", "@c"}}
	u.needs, u.tallies = make([][needLevels]int, len(t.Args)), make([]tally, len(t.Args))
	indexOf := map[string]int{}
	for i, variant := range t.Args {
		c := variant.Class
		u.addNames(i, c.SimpleName(), strings.Join(c.Path, "."), strings.Join(c.Path, "$"), c.Name, strings.ReplaceAll(strings.TrimSuffix(c.Name, "$"), "$", "."))
		if isSide(variant) {
			u.addNames(i, strings.ToLower(c.SimpleName()[:1])) // as Jackson writes it
		}
		if c.TagKey != "" && !slices.Contains(u.tagKeys, c.TagKey) {
			u.tagKeys = append(u.tagKeys, c.TagKey)
		}
		if variant.Kind != schema.Object {
			continue
		}
		for _, member := range newLayout(c).orders[0].members {
			f := c.Fields[member]
			if _, known := indexOf[f.Name]; !known {
				indexOf[f.Name], u.fieldNames, u.holders = len(u.holders), append(u.fieldNames, f.Name), append(u.holders, nil)
			}
			u.holders[indexOf[f.Name]] = append(u.holders[indexOf[f.Name]], holder{i, f, needOf(f), sortsOf(f.Type)})
			u.needs[i][needOf(f)]++
		}
	}
	for i, variant := range t.Args {
		u.exact[variant.Class.Name] = i // which no other can have, though it may be another's simple name
		if tag := variant.Class.Tag; tag != "" {
			u.addNames(i, tag)
			u.exact[tag] = i
		}
	}
	u.fields = namesFrom(u.fieldNames)
	return u
}

func (u *variants) addNames(variant int, list ...string) {
	add := func(to map[string]int, name string) {
		if other, taken := to[name]; taken && other != variant {
			to[name] = -1
		} else if name != "" {
			to[name] = variant
		}
	}
	for _, name := range list {
		add(u.exact, name)
		add(u.loose, schema.LooseName(name))
	}
}

func (b *builder) variantsOf(t *schema.Type) *variants {
	u := b.unions[t]
	if u == nil {
		u = newVariants(t)
		b.unions[t] = u
	}
	return u
}

// find returns the variant of that name, in any case and with any dashes, or -1.
func (u *variants) find(name []byte) int {
	if i, ok := u.exact[string(name)]; ok {
		return i
	}
	if len(name) > longestName {
		return -1
	}
	u.scratch = u.scratch[:0]
	for _, r := range string(name) {
		if r = schema.LooseRune(r); r >= 0 {
			u.scratch = utf8.AppendRune(u.scratch, r)
		}
	}
	if i, ok := u.loose[string(u.scratch)]; ok {
		return i
	}
	return -1
}

// findClass is find for what is surely a class's name, whose package the types may not show.
func (u *variants) findClass(name []byte) int {
	if i := u.find(name); i >= 0 {
		return i
	}
	return u.find(simpleName(trimDollar(name)))
}

func (u *variants) titles(keep func(i int) bool) string {
	var list []string
	for i, variant := range u.t.Args {
		if keep == nil || keep(i) {
			list = append(list, strings.Join(variant.Class.Path, "."))
		}
	}
	return listed(list)
}

func (u *variants) noSuchClass(name []byte) *Error {
	switch _, shared := u.exact[string(name)]; {
	case len(u.t.Args) == 0:
		return errorf("the types have no class that extends %s; add its declaration, or leave the field out", u.t)
	case shared:
		return errorf("%s names several classes of %s; write its qualified name", quote(name), u.t)
	case isSide(u.t.Args[0]):
		return errorf(`%s is not %s; write it as {"Left": …} or {"Right": …}`, quote(name), aType(u.t))
	}
	return errorf("%s names no class of %s (%s); change the value, or add the class to the types", quote(name), u.t, u.titles(nil))
}

// outline returns a class with a text field for each key that the records are likely to have.
func (u *variants) outline(withClasses bool) *schema.Type {
	c := &schema.Class{Path: []string{u.t.String()}}
	keys := slices.Concat(u.fieldNames, []string{typeKey, "type"}, u.tagKeys[3:])
	for _, variant := range u.t.Args {
		if withClasses || isSide(variant) {
			keys = append(keys, variant.Class.SimpleName())
		}
	}
	for _, key := range keys {
		c.Fields = append(c.Fields, &schema.Field{Name: key, Owner: c, Type: &schema.Type{Kind: schema.String}})
	}
	return &schema.Type{Kind: schema.Object, Class: c}
}

// taking returns the variant for n values without names.
func (b *builder) taking(u *variants, n int, text []byte) (int, *Error) {
	takes := func(i int) bool {
		variant := u.t.Args[i]
		return variant.Kind == schema.Object && b.layoutOf(variant.Class).taking(n) != nil
	}
	chosen, count := 0, 0
	for i := len(u.t.Args) - 1; i >= 0; i-- {
		if takes(i) {
			chosen, count = i, count+1
		}
	}
	switch {
	case count == 1 || hasParent(u.t) && chosen == 0:
		return chosen, nil
	case count == 0:
		return 0, u.noSuchClass(text)
	}
	return 0, errorf("%s fits %s equally; put the name of its class first, or write the records as JSON with %q", quote(text), u.titles(takes), typeKey)
}

// isConstant reports whether a name alone stands for a value of this variant.
func isConstant(t *schema.Type) bool { return t.Kind == schema.Enum || t.Class.Flavor == schema.Module }
