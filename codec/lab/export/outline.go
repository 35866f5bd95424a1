package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// outline is a tree of the packages, and of the classes and objects that nest in them.
type outline struct {
	name string
	// class is nil for a package, or for what only encloses a class. Scala's object of the same name,
	// if the records reach it, is module.
	class, module *schema.Class
	// traits and moduleTraits have the traits that those two stand for at some place.
	traits, moduleTraits []*schema.Class
	children             []*outline
	byName               map[string]*outline
}

// packagesOf returns an outline for each package that has a class of the user's. It reports false
// if the classes cannot be declared anew without changing their bytes.
func packagesOf(s *schema.Schema) (packages []*outline, ok bool) {
	var root outline
	byName := map[string]instances{}
	for _, c := range s.Classes {
		byName[c.Name] = append(byName[c.Name], c)
	}
	ok = true
	inherits := slices.ContainsFunc(s.Classes, inheritsParameters)
	for _, c := range s.Classes {
		if c.Library || c.Flavor == schema.Row {
			continue
		}
		if all := byName[c.Name]; all[0] == c {
			declared := all.declaration()
			root.at(c).set(declared)
			ok = ok && declared != nil
		}
		ok = ok && canDeclare(c) && isJava(c) == (s.Language == schema.Java)
	}
	eachType(s, func(t *schema.Type) {
		if (t.Kind == schema.Set || t.Kind == schema.Map) && !t.Args[0].Kind.IsScalar() {
			ok = ok && !inherits
		}
		if t.Kind != schema.Union || t.Class == nil || t.Class.Library || t.Class.Flavor != schema.Trait {
			return
		}
		root.at(t.Class).set(t.Class)
		for _, variant := range t.Args {
			root.at(variant.Class).mixIn(variant.Class, t.Class)
			ok = ok && variant.Class.Flavor != schema.ValueClass
		}
	})
	return root.children, ok
}

// canDeclare is false where more than fields would have to be declared: the compiler makes the
// subclasses of @specialized, an object's constructor sets its fields, and a parent of the
// library's has abstract methods.
func canDeclare(c *schema.Class) bool {
	state := cmp.Or(c.State, c)
	return c.Specialised == "" && (state.Super == nil || !state.Super.Library) && (state == c || len(state.Fields) == 0)
}

// inheritsParameters reports whether a case class leaves a parameter in its parent's field. Declared
// anew it has the same bytes, but another equality and other columns.
func inheritsParameters(c *schema.Class) bool {
	return slices.ContainsFunc(c.Parameters, func(f *schema.Field) bool { return f.Owner != c })
}

// eachType visits every place in a schema.
func eachType(s *schema.Schema, visit func(*schema.Type)) {
	var walk func(*schema.Type)
	walk = func(t *schema.Type) {
		visit(t)
		for _, arg := range t.Args {
			walk(arg)
		}
	}
	walk(s.Root)
	for _, f := range s.Fields() {
		walk(f.Type)
	}
}

func (o *outline) at(c *schema.Class) *outline {
	o = o.child(c.Package)
	for _, name := range nestedPath(c) {
		o = o.child(name)
	}
	return o
}

func (o *outline) set(c *schema.Class) {
	if c != nil && isObject(c) {
		o.module = c
	} else {
		o.class = c
	}
}

func (o *outline) mixIn(c, trait *schema.Class) {
	traits := &o.traits
	if isObject(c) {
		traits = &o.moduleTraits
	}
	if !slices.ContainsFunc(*traits, func(other *schema.Class) bool { return other.Name == trait.Name }) {
		*traits = append(*traits, trait)
	}
}

func (o *outline) child(name string) *outline {
	if o.byName[name] == nil {
		if o.byName == nil {
			o.byName = map[string]*outline{}
		}
		o.byName[name] = &outline{name: name}
		o.children = append(o.children, o.byName[name])
	}
	return o.byName[name]
}

// nestedPath is c.Path, behind the object that holds a Scala package's own members if c is one.
func nestedPath(c *schema.Class) []string {
	if c.Path[0] != "package" && strings.Contains(c.Name, ".package$") {
		return append([]string{"package"}, c.Path...)
	}
	return c.Path
}

func fullPath(c *schema.Class) []string {
	if c.Package == "" {
		return c.Path
	}
	return slices.Concat(strings.Split(c.Package, "."), c.Path)
}

func isJava(c *schema.Class) bool { return c.Language == schema.Java }

// isObject reports whether source names the one instance of c, and not c itself.
func isObject(c *schema.Class) bool {
	return c.Flavor == schema.Module || c.Flavor == schema.Enumeration
}
