package schema

import "slices"

// subclasses returns the declarations that name d as a parent, in the order of the source.
func (b *builder) subclasses(d *decl) []*decl {
	if d.form != classForm && d.form != traitForm || d.class.Final {
		return nil
	}
	if b.children == nil {
		b.children = map[*decl][]*decl{}
		// An alias that only a stranger's parent goes through is no part of the schema.
		reached := b.reached
		b.reached = map[*decl]bool{}
		for _, child := range slices.Concat(prelude().decls, b.decls) {
			for _, e := range child.parents {
				if parent := b.resolve(e, child.header()).decl; parent != nil {
					b.children[parent] = append(b.children[parent], child)
				}
			}
		}
		b.reached = reached
	}
	return b.children[d]
}

// header returns the site of d's parents, where its type arguments do not matter.
func (d *decl) header() site { return d.siteWith(make([]*Type, len(d.params))) }

// addVariants fills a Union with the classes that have instances, from its parent down.
func (b *builder) addVariants(t *Type) {
	seen := map[*decl]bool{}
	var descend func(c *Class)
	descend = func(c *Class) {
		d := b.instances[c].decl
		if seen[d] = true; !c.Abstract {
			t.Args = append(t.Args, exactly(c))
		}
		for _, child := range b.subclasses(d) {
			if seen[child] || b.err != nil {
				continue
			}
			args, fits := b.argumentsBelow(child, c)
			if !fits {
				continue
			}
			if sub := b.instantiate(child, args); sub != nil {
				descend(sub)
			} else {
				b.causes[t] = errorAt(child.class.Line, "%s", growthCause(child))
			}
		}
	}
	descend(t.Class)
	if len(t.Args) == 0 && b.causes[t] == nil {
		b.causes[t] = errorAt(t.Class.Line, "%s has no concrete subclass in the sources; add those that its values have", t.Class.Title())
	}
}

// argumentsBelow returns the type arguments that make child a subclass of parent, if any do.
func (b *builder) argumentsBelow(child *decl, parent *Class) ([]*Type, bool) {
	for _, e := range child.parents {
		r := b.resolve(e, child.header())
		if r.decl != b.instances[parent].decl {
			continue
		}
		bound := map[*typeParam]*Type{}
		if len(r.args) == len(parent.Args) && !b.allConform(r, parent.Args, bound) {
			return nil, false
		}
		var args []*Type
		for _, param := range child.params {
			if bound[param] == nil {
				bound[param] = b.widest(child, param, child.header())
			}
			args = append(args, bound[param])
		}
		return args, true
	}
	return nil, false
}

func (b *builder) allConform(r referent, want []*Type, bound map[*typeParam]*Type) bool {
	for i, arg := range r.args {
		if i >= len(want) || !b.conforms(b.resolve(arg, r.at), want[i], bound) {
			return false
		}
	}
	return true
}

// conforms reports whether a written type can be one that is wanted, and binds the parameters in
// it. Every parameter is taken as covariant, since a variant too many changes no size.
func (b *builder) conforms(r referent, want *Type, bound map[*typeParam]*Type) bool {
	if r.param != nil {
		if bound[r.param.param] == nil {
			bound[r.param.param] = want
		}
		return true
	}
	switch t := modelled[r.name]; {
	case r.decl == nil && t.Kind == Union, want.Kind == Union && want.Class == nil:
		return true
	case r.decl != nil && want.Class != nil && r.decl.class.Name == want.Class.Name:
		return b.allConform(r, want.Class.Args, bound)
	case r.decl != nil:
		return want.Class != nil && (r.decl.enumeration == b.instances[want.Class].decl || b.descends(r.decl, b.instances[want.Class].decl, map[*decl]bool{}))
	default:
		return t.Kind == want.Kind && b.allConform(r, want.Args, bound)
	}
}

func (b *builder) descends(d, from *decl, seen map[*decl]bool) bool {
	if d == from || seen[from] {
		return d == from
	}
	seen[from] = true
	b.count(1, site{})
	return slices.ContainsFunc(b.subclasses(from), func(child *decl) bool { return b.descends(d, child, seen) })
}
