package schema

import (
	"cmp"
	"slices"
	"strconv"
)

// placed is a member at the site of the class or trait that declares it.
type placed struct {
	*member
	at *site
}

// ownMembers returns the members that are fields of the class itself: those that it declares, and
// then those of its traits that nothing overrides.
func (in *instance) ownMembers() (own []placed) {
	own = make([]placed, len(in.members))
	for i, m := range in.members {
		own[i] = placed{m, &in.at}
	}
	if in.mixed == len(in.ancestors) {
		return own
	}
	overridden := map[string]bool{}
	for _, m := range in.members {
		overridden[m.field.Name] = overridden[m.field.Name] || !m.private
	}
	for _, a := range slices.Backward(in.ancestors[in.mixed:]) {
		for _, m := range a.members {
			if a.decl == in.decl || m.private || !overridden[m.field.Name] {
				own = append(own, placed{m, &a.at})
			}
			overridden[m.field.Name] = overridden[m.field.Name] || !m.private
		}
	}
	return own
}

func (b *builder) addFields(c *Class, in *instance) {
	own := in.ownMembers()
	if c.Super != nil {
		c.Fields = slices.Clone(c.Super.Fields)
	}
	if b.fields += len(c.Fields) + len(own); b.fields > MaxFields {
		b.fail(c.Line, "the classes have more than %d fields in all", MaxFields)
		return
	}
	b.arrange(in, b.instances[c.Super])
	names := &inference{builder: b, instance: in, own: own}
	var lazy []*Field
	transientLazy, taken := 0, make(map[string]bool, len(own))
	for _, m := range own {
		if taken[m.field.JVMName] {
			in.causes = append(in.causes, errorAt(m.field.Line, "%s has two fields named %s; rename one", in.name(), m.field.Name))
		}
		if taken[m.field.JVMName] = true; in.aliases[m.field.Name] != nil && !m.field.InBody {
			continue
		}
		f := m.field
		f.Owner = c
		at := *m.at
		at.scope, at.subject, at.line, at.depth = m.scope, "field "+f.ID(), f.Line, 0
		typ := names.typeOf(m, 0)
		if m.idle {
			in.idle = append(in.idle, idle{f.Name, b.rawKind(typ, at)})
			if m.lazy {
				transientLazy++
			}
			continue
		}
		b.setType(&f, m.member, typ, at)
		if c.Fields = append(c.Fields, &f); m.lazy {
			lazy = append(lazy, &f)
		}
		in.index[m.member] = len(c.Fields) - 1
	}
	c.Idle = append(c.Idle, lazyFlags(transientLazy)...)
	in.passValues(c)
	c.addFlags(lazy)
}

// idle is a field that only takes heap.
type idle struct {
	name string
	kind Kind
}

// rawKind returns Object for a type that is no primitive proper, or is not known.
func (b *builder) rawKind(e *typeExpr, at site) Kind {
	if e != nil {
		if t := modelled[b.resolve(e, at).name]; t.IsRaw() {
			return t.Kind
		}
	}
	return Object
}

func (b *builder) setType(f *Field, m *member, e *typeExpr, at site) {
	class := erased{}
	if e == nil {
		f.Type = b.failAt(at, "its type is not declared, and is not plain from its value; write the type after its name")
	} else {
		r := b.resolve(e, at)
		f.Type, class = b.typeFor(r), b.erase(r)
		if f.Owner.Specialised != "" {
			f.Specialised = suffix(b.specialisedIn(b.instances[f.Owner].decl, r))
		}
		switch wrapper := f.Type.Class; {
		case r.param != nil && f.Type.IsRaw() && class.name == boxName(f.Type.Kind) && at.language == Scala:
			class.implied = true // as in T <: Int
		case wrapper != nil && wrapper.Flavor == ValueClass && class.name == wrapper.Name:
			class = b.unwrap(f, r)
		case class.name == "" && !class.implied && b.needs(f.Type, func(*Class) {}) == nil:
			f.Type = b.failAt(at, "the bound of its type is neither declared here nor imported by name")
		}
		b.setRuntime(f.Type, m, at)
	}
	if !class.implied {
		f.Erasure = class.name
	}
	if f.Type.IsRaw() && f.Erasure != "" && f.Specialised == "" && f.Wrapper == nil && f.InBody && (m.lazy || m.value == nil) {
		// An erased field is null until it is set.
		f.Type = new(modelled[boxName(f.Type.Kind)])
	}
	if b.leaveOut(f) {
		f.Erasure = cmp.Or(class.name, javaObject)
	}
	if f.InBody {
		f.initialize(m.value)
	}
}

// unwrap makes f hold what its value class wraps. Where that is a type parameter, the compiler
// erases the field to the argument, boxed.
func (b *builder) unwrap(f *Field, r referent) erased {
	wrapper := b.instances[f.Type.Class]
	if len(wrapper.members) != 1 || wrapper.members[0].typ == nil {
		f.Type = b.failAt(r.at, "the value class %s needs one val", wrapper.name())
		return erased{}
	}
	at := wrapper.at
	at.subject, at.line = r.at.subject, r.at.line
	inner := b.resolve(wrapper.members[0].typ, at)
	f.Wrapper, f.Type = f.Type.Class, b.typeFor(inner)
	if inner.param != nil && len(r.args) == len(wrapper.params) {
		return erased{name: b.erase(b.resolve(r.args[slices.Index(wrapper.params, inner.param.param)], r.at)).name}
	}
	return b.erase(inner)
}

// lazyFlags returns the fields in which Scala marks which of n lazy vals have been computed.
func lazyFlags(n int) []Kind {
	switch {
	case n == 0:
		return nil
	case n == 1:
		return []Kind{Boolean}
	case n <= 8:
		return []Kind{Byte}
	case n <= 32:
		return []Kind{Int}
	default:
		return slices.Repeat([]Kind{Long}, (n+flagBits-1)/flagBits)
	}
}

const flagBits = 64

func (c *Class) addFlags(lazy []*Field) {
	first := len(c.Fields)
	for i, kind := range lazyFlags(len(lazy)) {
		name := "bitmap$" + strconv.Itoa(i)
		c.Fields = append(c.Fields, &Field{Name: name, JVMName: name, Type: &Type{Kind: kind}, Owner: c, Line: c.Line, InBody: true, Synthetic: true})
	}
	for i, f := range lazy {
		f.Flags, f.Flag = c.Fields[first+i/flagBits], i%flagBits
	}
}
