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
	broken, users := map[*Class]*Error{}, map[*Class][]*Class{}
	var queue []*Class
	mark := func(c *Class, cause *Error) {
		if cause != nil && broken[c] == nil {
			broken[c], queue = cause, append(queue, c)
		}
	}
	for _, c := range b.classes {
		use := func(other *Class) { users[other] = append(users[other], c) }
		if use(c.Super); len(b.instances[c].causes) > 0 {
			mark(c, b.instances[c].causes[0])
		}
		for _, f := range c.OwnFields() {
			if !f.Transient {
				mark(c, b.needs(f.Type, use))
			}
		}
		for _, f := range c.Fields {
			mark(c, b.stateCause(c, f))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, user := range users[queue[i]] {
			mark(user, broken[queue[i]])
		}
	}
	return broken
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

// collector walks what the root reaches, for the Schema's lists and for every cause.
type collector struct {
	*builder
	seen   map[*Class]bool
	told   map[string]bool
	causes []*Error
}

// maxCauses is the most causes that an Error lists.
const maxCauses = 1000

func (b *builder) collect() {
	w := &collector{builder: b, seen: map[*Class]bool{}, told: map[string]bool{}}
	if w.walk(b.schema.Root, nil); len(w.causes) > 0 {
		b.err = w.causes[0]
		b.err.Others = w.causes[1:]
	}
	for _, c := range b.classes {
		if c.Flavor == Module {
			c.separateState()
		}
	}
}

// first reports whether this is news.
func (w *collector) first(text string) bool {
	told := w.told[text]
	w.told[text] = true
	return !told
}

func (w *collector) refuse(cause *Error, holder *Field) {
	if cause == nil || len(w.causes) >= maxCauses {
		return
	}
	e := *cause
	if e.Others = nil; e.Field == "" && holder != nil {
		e.Field = holder.ID()
	}
	if w.first(e.Field + "\n" + e.placed()) {
		w.causes = append(w.causes, &e)
	}
}

func (w *collector) note(notes []string) {
	for _, note := range notes {
		if w.first(note) {
			w.schema.Notes = append(w.schema.Notes, note)
		}
	}
}

// walk takes the nearest of the user's fields that holds t, or nil in the root.
func (w *collector) walk(t *Type, holder *Field) {
	w.refuse(w.builder.causes[t], holder)
	w.note(w.remarks[t])
	w.class(t.Class, holder)
	for _, arg := range t.Args {
		w.walk(arg, holder)
	}
}

func (w *collector) class(c *Class, holder *Field) {
	if c == nil {
		return
	}
	for _, cause := range w.instances[c].causes {
		w.refuse(cause, holder)
	}
	fresh := !w.seen[c]
	if w.seen[c] = true; fresh {
		w.schema.Classes = append(w.schema.Classes, c)
		w.note(w.instances[c].notes)
	}
	if w.class(c.Super, holder); !fresh {
		return
	}
	for _, f := range c.OwnFields() {
		if f.LeftOut {
			w.schema.LeftOut = append(w.schema.LeftOut, f.ID())
		}
		if c.Library {
			w.walk(f.Type, holder)
		} else {
			w.walk(f.Type, f)
		}
	}
	for _, f := range c.Fields {
		w.refuse(w.stateCause(c, f), holder)
	}
}

// separateState moves an object's fields, which records do not fill, into its State.
func (c *Class) separateState() {
	state := *c
	state.Fields = nil
	for _, f := range c.Fields {
		twin := *f
		if twin.Same = nil; twin.Flags != nil || !twin.Literal {
			twin.Default, twin.Literal = "", false
		}
		if twin.Owner == c {
			twin.Owner = &state
		}
		state.Fields = append(state.Fields, &twin)
	}
	for _, f := range state.Fields {
		if f.Flags != nil {
			f.Flags = state.Fields[slices.Index(c.Fields, f.Flags)]
		}
	}
	c.State, c.Super, c.Fields, c.Idle = &state, nil, nil, nil
}
