package schema

import "slices"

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
	w := &collector{builder: b, seen: make(map[*Class]bool, len(b.classes)), told: map[string]bool{}}
	if w.walk(b.schema.Root, nil); len(w.causes) > 0 {
		b.err = w.causes[0]
		b.err.Others = w.causes[1:]
	}
	for _, c := range b.classes {
		if c.Flavor == Module {
			c.separateState(b.instances[c].class.Flavor)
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
	in := w.instances[c]
	for _, cause := range in.causes {
		w.refuse(cause, holder)
	}
	fresh := !w.seen[c]
	if fresh {
		w.seen[c], w.schema.Classes = true, append(w.schema.Classes, c)
		w.note(in.notes)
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
func (c *Class) separateState(flavor Flavor) {
	state := *c
	state.Flavor, state.Fields = flavor, nil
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
