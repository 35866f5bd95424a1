package sample

import (
	"iter"
	"math"
	"slices"
)

// Shrink returns a small case that still fails, given one that does.
func Shrink(c Case, fails func(Case) bool) Case {
	return ShrinkInBatches(c, 1, math.MaxInt, func(batch []Case) int { return slices.IndexFunc(batch, fails) })
}

// ShrinkInBatches is Shrink for a test that is costly to start. It calls firstFailing at most so
// many times, with up to size cases, for the index of the first that fails, or -1.
func ShrinkInBatches(c Case, size, calls int, firstFailing func([]Case) int) Case {
	for shrunk := true; shrunk && calls > 0; {
		shrunk = false
		for batch := range c.candidates(size) {
			if i := firstFailing(batch); i >= 0 {
				c, shrunk = batch[i], true
			}
			if calls--; shrunk || calls == 0 {
				break
			}
		}
	}
	return c
}

func (c Case) candidates(size int) iter.Seq[[]Case] {
	return func(yield func([]Case) bool) {
		var batch []Case
		for m := range c.model.smaller {
			if batch = append(batch, m.render(c.Seed)); len(batch) == size {
				if !yield(batch) {
					return
				}
				batch = nil
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}

// smaller yields the models that are one step simpler, the boldest steps first.
func (m model) smaller(yield func(model) bool) {
	const mostTriedAlone = 20
	for i := range when(len(m.records) > 2, min(len(m.records), mostTriedAlone)) {
		next := m
		if next.records = m.records[i : i+1]; !yield(next) {
			return
		}
	}
	for records := range shorter(m.records, 1) {
		next := m
		if next.records = records; len(records) > 0 && !yield(next) {
			return
		}
	}
	if unused := m.unusedVariants(); len(unused) > 0 {
		next := m
		if next.unused = slices.Concat(m.unused, unused); !yield(next) {
			return
		}
	}
	for _, c := range declarations(m.mentioned(m.root)) {
		// A trait or a module may be empty, and so may a class with a parent.
		mayBeEmpty := c.role == trait || c.role == abstract || c.role == module || len(m.kept(c.super.allFields())) > 0
		for drop := range droppable(m.kept(c.fields), mayBeEmpty) {
			next := m
			if next.dropped, next.plain = slices.Concat(m.dropped, drop), true; !yield(next) {
				return
			}
		}
	}
	for records := range m.simplerItems(m.records, false, func(int) *typ { return m.root }) {
		next := m
		if next.records = records; !yield(next) {
			return
		}
	}
}

// unusedVariants returns those that no record has, but leaves each parent a subclass.
func (m *model) unusedVariants() (unused []*typ) {
	used := map[*typ]bool{}
	var visit func(t *typ, v *value)
	visit = func(t *typ, v *value) {
		switch {
		case t == nil || v == nil:
		case t.kind == Option:
			visit(t.args[0], v)
		default:
			used[v.variant] = true
			for i, item := range v.items {
				visit(m.itemType(t, v, i), item)
			}
		}
	}
	for _, record := range m.records {
		visit(m.root, record)
	}
	for _, c := range m.mentioned(m.root) {
		subclasses := slices.DeleteFunc(m.variants(c), func(t *typ) bool { return t.class == c })
		idle := slices.DeleteFunc(slices.Clone(subclasses), func(t *typ) bool { return used[t] })
		unused = append(unused, idle[when(len(idle) > 0 && len(idle) == len(subclasses), 1):]...)
	}
	return unused
}

// droppable yields all the fields but one, and then single fields. Most classes keep one, since
// some formats refuse a class without.
func droppable(fields []*field, mayBeEmpty bool) iter.Seq[[]*field] {
	return func(yield func([]*field) bool) {
		if mayBeEmpty && len(fields) > 0 && !yield(fields) {
			return
		}
		for i := range when(len(fields) > 2, fields) {
			if !yield(slices.Concat(fields[:i], fields[i+1:])) {
				return
			}
		}
		for i := range when(len(fields) > 1, fields) {
			if !yield(fields[i : i+1]) {
				return
			}
		}
	}
}

// shorter yields items with a run of entries cut out: all of them, each half, each quarter, and so on.
func shorter(items []*value, width int) iter.Seq[[]*value] {
	const mostRuns = 32
	return func(yield func([]*value) bool) {
		entries := len(items) / width
		for run := entries; run > 0 && entries/run <= mostRuns; run /= 2 {
			for start := 0; start < entries; start += run {
				if !yield(slices.Concat(items[:start*width], items[min(start+run, entries)*width:])) {
					return
				}
			}
		}
	}
}

// simplerItems yields items with one of them simpler. It skips those for which typeOf gives nil.
func (m *model) simplerItems(items []*value, nullable bool, typeOf func(int) *typ) iter.Seq[[]*value] {
	return func(yield func([]*value) bool) {
		for i, item := range items {
			for simpler := range m.simpler(typeOf(i), item, nullable) {
				changed := slices.Clone(items)
				if changed[i] = simpler; !yield(changed) {
					return
				}
			}
		}
	}
}

// simpler leaves keys as they are, so that none comes to equal another.
func (m *model) simpler(t *typ, v *value, nullable bool) iter.Seq[*value] {
	return func(yield func(*value) bool) {
		switch {
		case t == nil || v == nil:
			return
		case t.kind == Option:
			m.simpler(t.args[0], v, nullable)(yield)
			return
		case t.kind.Any(Object|union) && m.nulls && nullable && !t.isWrapper() && !yield(nil):
			return
		case t.kind == String && len(v.text) > 1:
			yield(quoted("a"))
			return
		case t.kind.Any(Sequences | Maps):
			for items := range shorter(v.items, len(t.args)) {
				if (len(items) > 0 || !t.grouped) && !yield(v.with(items)) {
					return
				}
			}
		}
		takesNull := !t.isDeque() && (t.kind != union || t.class == nil)
		for items := range m.simplerItems(v.items, takesNull, func(i int) *typ { return m.changeable(t, v, i) }) {
			if !yield(v.with(items)) {
				return
			}
		}
	}
}

// changeable returns the type of a value's i-th item, or nil for a key or a dropped field.
func (m *model) changeable(t *typ, v *value, i int) *typ {
	isKey := t.kind.Any(Sets) || t.kind.Any(Maps) && i%2 == 0
	return when(!isKey, m.itemType(t, v, i))
}

// itemType returns the type of a value's i-th item, or nil for a dropped field.
func (m *model) itemType(t *typ, v *value, i int) *typ {
	if t.kind == union {
		return v.variant
	}
	return when(t.kind != Object || !slices.Contains(m.dropped, t.class.allFields()[i]), t.item(i))
}
