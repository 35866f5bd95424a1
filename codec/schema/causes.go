package schema

import (
	"slices"
	"strings"
)

// isConcreteParent reports whether t is a Union whose first variant is its declared class.
func (t *Type) isConcreteParent() bool { return t.Kind == Union && t.Class != nil && !t.Class.Abstract }

// drop takes from a concrete parent the subclasses that have a fault. A field may well hold just
// its declared class, so they are no reason to refuse it.
func (b *builder) drop(t *Type, fault func(variant *Type) string) {
	variants := t.Args
	kept := slices.Clone(variants[:1])
	for _, variant := range variants[1:] {
		if why := fault(variant); why == "" {
			kept = append(kept, variant)
		} else {
			b.remarks[t] = append(b.remarks[t], "No "+t.Class.Title()+" is taken to be a "+variant.Class.Title()+": "+why+".")
		}
	}
	if t.Args = kept; len(kept) == 1 {
		t.Kind, t.Args = Object, nil
	}
}

// needs visits the classes without which t has no values, and returns the first cause in t itself.
func (b *builder) needs(t *Type, visit func(*Class)) *Error {
	cause := b.causes[t]
	if t.Class != nil {
		visit(t.Class)
	}
	if t.isConcreteParent() {
		return nil
	}
	for _, arg := range t.Args {
		if inner := b.needs(arg, visit); cause == nil {
			cause = inner
		}
	}
	return cause
}

// broken returns a cause for each class that has one, or needs a class that does.
func (b *builder) broken() map[*Class]*Error {
	broken := map[*Class]*Error{}
	var queue []*Class
	mark := func(c *Class, cause *Error) {
		if cause != nil && broken[c] == nil {
			broken[c], queue = cause, append(queue, c)
		}
	}
	for _, c := range b.classes {
		if causes := b.instances[c].causes; len(causes) > 0 {
			mark(c, causes[0])
		}
		for _, f := range c.OwnFields() {
			if !f.Transient {
				mark(c, b.needs(f.Type, func(*Class) {}))
			}
		}
		for _, f := range c.Fields {
			mark(c, b.stateCause(c, f))
		}
	}
	if queue == nil {
		return nil
	}
	users := b.users()
	for i := 0; i < len(queue); i++ {
		for _, user := range users[queue[i]] {
			mark(user, broken[queue[i]])
		}
	}
	return broken
}

// users lists, for each class, those that need it.
func (b *builder) users() map[*Class][]*Class {
	users := map[*Class][]*Class{}
	for _, c := range b.classes {
		use := func(other *Class) { users[other] = append(users[other], c) }
		use(c.Super)
		for _, f := range c.OwnFields() {
			if !f.Transient {
				_ = b.needs(f.Type, use)
			}
		}
	}
	return users
}

// stateCause refuses a field of an object whose value only running the code would give.
func (b *builder) stateCause(c *Class, f *Field) *Error {
	if c.Flavor != Module || f.Transient || f.Flags != nil || f.LeftOut || f.Literal || f.InBody && f.Default == "" {
		return nil
	}
	e := errorAt(c.Line, "the object %s computes its field %s, which is not modelled", c.Title(), f.Name)
	e.Field = f.Owner.Title() + "." + strings.ReplaceAll(f.Name, "super.", "")
	return e
}

// prune takes out what is not modelled and can be done without: subclasses of concrete parents,
// and the values of transient fields.
func (b *builder) prune() {
	broken := b.broken()
	for _, t := range b.unions {
		if t.isConcreteParent() {
			delete(b.causes, t)
			b.drop(t, func(variant *Type) string {
				if cause := broken[variant.Class]; cause != nil {
					return cause.Message
				}
				return ""
			})
		}
	}
	isIdle := func(f *Field) bool {
		needsBroken := false
		return f.Transient && (b.needs(f.Type, func(c *Class) { needsBroken = needsBroken || broken[c] != nil }) != nil || needsBroken)
	}
	for _, c := range b.classes {
		in := b.instances[c]
		for _, f := range c.OwnFields() {
			if isIdle(f) {
				in.idle = append(in.idle, idle{f.Name, Object})
			}
		}
		in.addIdle(c)
	}
	for _, c := range b.classes {
		c.Fields, c.Parameters = slices.DeleteFunc(c.Fields, isIdle), slices.DeleteFunc(c.Parameters, isIdle)
		for _, f := range c.Fields {
			if f.Same != nil && isIdle(f.Same) {
				f.Same = nil
			}
		}
	}
}

func (in *instance) addIdle(c *Class) {
	var kinds []Kind
	var names []string
	for _, f := range in.idle {
		if kinds = append(kinds, f.kind); f.kind == Object {
			names = append(names, f.name)
		}
	}
	if c.Idle = append(kinds, c.Idle...); names != nil {
		in.notes = append(in.notes, "No serializer writes "+clip(strings.Join(names, ", "))+" of "+in.name()+". The size as objects counts each as a null reference.")
	}
}
