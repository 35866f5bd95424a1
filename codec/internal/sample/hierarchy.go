package sample

import "slices"

// hierarchy declares a parent with its subclasses, and returns the parent's type.
func (g *generator) hierarchy(s scope) *typ {
	role := pick(g, trait, trait, abstract, concrete)
	if s.byValue() && (g.java || role == concrete) || !g.mayInherit() {
		role = trait
	}
	parent := g.newParent(role, s)
	parent.sealed = !g.oneIn(3)
	if role == concrete {
		parent.variants = []*typ{{kind: Object, class: parent}}
	}
	parent.isParent = true
	inner := s.within(parent)
	g.fillParent(parent, inner)

	supers := []*class{parent}
	if g.oneIn(4) && g.mayInherit() && (!g.java || !s.byValue()) {
		middle := g.newBranch(abstract, parent)
		if role == trait && g.oneIn(2) {
			middle.role = trait
		}
		g.fillParent(middle, inner)
		supers = append(supers, middle, middle)
	}
	for range 1 + g.IntN(4) {
		parent.variants = append(parent.variants, &typ{kind: Object, class: g.subclass(pick(g, supers...), inner)})
	}
	if t := parent.typ(); !g.reachesAny(t, s.open) {
		g.finished = append(g.finished, parent)
		if c := pick(g, parent.variants...).class; c != parent && c.role != module {
			g.finished = append(g.finished, c)
		}
	}
	return parent.typ()
}

func (g *generator) mayInherit() bool {
	return !g.Without.Any(when(g.java, Inheritance) | when(!g.java, PlainClasses))
}

func (g *generator) newParent(role role, s scope) *class {
	c := g.newBranch(role, nil)
	if (!g.java || !s.isRoot()) && g.extra(Generics, 2) {
		s.owner = nil
		g.parameterise(c, s, false)
	}
	return c
}

// newBranch declares a class or trait that is there to be extended.
func (g *generator) newBranch(role role, super *class) *class {
	c := g.newClass(when(g.java, Object) | when(!g.java, PlainClasses))
	c.role, c.decorated = role, false
	// A parent often leaves Serializable to its subclasses.
	c.serializable = !g.sometimes(NotSerializable, 3) || role == concrete && !g.oneIn(5)
	g.extend(c, super)
	return c
}

// extend lets c either take its parent's type parameters or fix them.
func (g *generator) extend(c, super *class) {
	if c.super = super; super == nil {
		return
	}
	c.serializable = c.serializable || super.serializable
	if len(super.parameters) > 0 && c.role != module && !g.oneIn(3) {
		c.parameters, c.args = super.parameters, super.args
	}
}

// fillParent gives a parent a few fields. Those that a Scala trait's subclasses take as parameters
// are abstract in it.
func (g *generator) fillParent(c *class, s scope) {
	s.owner = c
	if c.role != trait {
		g.addUID(c)
	} else if g.java {
		return
	}
	for range g.IntN(3) {
		f := g.field(c, s)
		if !g.java {
			f.transient, f.shared, f.modifier = false, false, "val "
		}
		if c.role == trait {
			f.modifier = pick(g, "def ", "val ")
		}
		c.fields = append(c.fields, f)
	}
	g.addBody(c, s)
}

func (g *generator) subclass(super *class, s scope) *class {
	if g.extra(Modules, 2) && super.suitsModule() {
		return g.module(super, s)
	}
	s.depth++
	c := g.newConcrete(s, super.role == trait)
	g.inherit(c, super, s)
	g.fill(c, s.within(c))
	return c
}

// inherit makes c a subclass, which may settle some of its parent's fields with literals.
func (g *generator) inherit(c, super *class, s scope) {
	g.extend(c, super)
	if g.java {
		return
	}
	c.overriding, c.bound = g.oneIn(2), map[*field]literal{}
	for _, f := range when(!s.inKey, super.allFields()) {
		if l, ok := g.literal(f.typ); ok && f.canBeBound() && (c.role == module || f.typ.variable == "") && g.oneIn(4) {
			c.bound[f] = l
		}
	}
}

// addParent gives a class a parent that is no field's type.
func (g *generator) addParent(c *class, s scope) {
	role := pick(g, abstract, abstract, concrete, trait)
	if c.flavor == JavaRecords || !g.mayInherit() {
		role = trait
	}
	parent := g.newParent(role, s)
	parent.extra = Parents
	g.fillParent(parent, s)
	g.inherit(c, parent, s)
}

// suitsModule reports whether literals can fill all of c's fields.
func (c *class) suitsModule() bool {
	return !slices.ContainsFunc(c.allFields(), func(f *field) bool {
		if f.inBody() {
			return !f.optional
		}
		return f.typ.isWrapper()
	})
}

func (g *generator) module(super *class, s scope) *class {
	c := g.newClass(Object)
	c.role, c.decorated = module, false
	if !s.byValue() && g.sometimes(PlainClasses, 6) {
		c.flavor = PlainClasses
	}
	g.inherit(c, super, s)
	g.addUID(c)
	for _, f := range super.constructor() {
		l, ok := g.literal(f.typ)
		if !ok {
			l.source = "null"
		}
		c.bound[f] = l
	}
	if g.extra(BodyFields, 2) {
		c.fields = append(c.fields, g.literalField(c))
	}
	return c
}

// constructor lists the fields that a Scala class takes as parameters, its parent's first.
func (c *class) constructor() []*field {
	return slices.DeleteFunc(c.allFields(), func(f *field) bool { return f.inBody() || c.isBound(f) })
}

func (c *class) isBound(f *field) bool {
	_, bound := c.bound[f]
	return bound
}

// variants returns the types that the values of a parent's type have, as shrinking has left them.
func (m *model) variants(parent *class) []*typ {
	return slices.DeleteFunc(slices.Clone(parent.variants), func(t *typ) bool { return slices.Contains(m.unused, t) })
}
