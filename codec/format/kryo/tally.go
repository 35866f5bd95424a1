package kryo

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// tally splits the size of some records into what depends on the registrations, and the rest.
type tally struct {
	// contents counts every byte but those of classes.
	contents int64
	// nilBytes is the part of contents that goes once the user registers Nil, which has no fields.
	nilBytes int64
	uses     []*use // in the order of first use
	byClass  []*use
	byName   map[string]*use
}

// use is how much the records use one registration.
type use struct {
	class  *class
	field  *schema.Field
	writes int64
	// named is what those writes take by name, with a one-byte name ID each.
	named int64
}

// newCounter turns a plan over to counting: every class is watched, and is written as one byte.
func (p *plan) newCounter() *encoder {
	for _, c := range p.classes {
		if c.watched, c.id, c.shortID = true, 0, 0; c.name == jvm.Nil {
			c.serializer = countedNil
		}
	}
	e := p.newEncoder()
	e.stringUnmet = slices.ContainsFunc(p.model.Nodes, func(n *jvm.Node) bool { return n.Kind == schema.String })
	e.tally = &tally{byClass: make([]*use, len(p.classes)), byName: map[string]*use{}}
	return e
}

func (t *tally) count(c *class, n *jvm.Node, written, firstInRecord bool) {
	u := t.byClass[c.registration.ID]
	if u == nil {
		u = &use{class: c.registration, field: n.Field}
		t.add(u)
	}
	if written {
		t.contents--
		u.writes++
		if u.named += 2; firstInRecord {
			u.named += int64(len(c.spelled))
		}
	}
}

// clone serves any plan of the same model, since their classes have the same places.
func (t *tally) clone() *tally {
	twin := &tally{contents: t.contents, nilBytes: t.nilBytes, byClass: make([]*use, len(t.byClass)), byName: make(map[string]*use, len(t.uses))}
	for _, u := range t.uses {
		twin.add(new(*u))
	}
	return twin
}

func (t *tally) add(u *use) {
	t.uses, t.byClass[u.class.ID], t.byName[u.class.name] = append(t.uses, u), u, u
}

// changed returns t with the difference between two other tallies of the same records.
func (t *tally) changed(from, to *tally) *tally {
	if t == from {
		return to
	}
	sum := &tally{contents: t.contents + to.contents - from.contents, nilBytes: t.nilBytes + to.nilBytes - from.nilBytes, byName: map[string]*use{}}
	for _, term := range []struct {
		*tally
		sign int64
	}{{t, 1}, {to, 1}, {from, -1}} {
		for _, u := range term.uses {
			total := sum.byName[u.class.name]
			if total == nil {
				total = &use{class: u.class, field: u.field}
				sum.uses, sum.byName[u.class.name] = append(sum.uses, total), total
			}
			total.writes, total.named = total.writes+term.sign*u.writes, total.named+term.sign*u.named
		}
	}
	return sum
}

func (u *use) cost(id int) int64 {
	switch {
	case u == nil:
		return 0
	case id == unregistered:
		return u.named
	default:
		return u.writes * int64(varintLength(uint64(id+firstID)))
	}
}

func (t *tally) size(r registry) int64 {
	size := t.contents
	if r.isUsers(jvm.Nil) {
		size -= t.nilBytes
	}
	for _, u := range t.uses {
		size += u.cost(r.id(u.class.name))
	}
	return size
}

// widerIDs lists the IDs that take a byte more than the one before.
var widerIDs = [...]int{1<<7 - firstID, 1<<14 - firstID}

// saving returns Class.Saves for a class that Spark does not register. Its ID moves every later
// class by one, which changes the cost only of those that cross into a wider varint.
func (t *tally) saving(name string, r registry) int64 {
	id, crosses := r.id(name), 0
	if id == unregistered {
		id, crosses = r.usersEnd, -1
	}
	u := t.byName[name]
	saving := u.cost(unregistered) - u.cost(id)
	for _, wider := range widerIDs {
		if at := wider + crosses; id < wider && at < len(r.names) && t.byName[r.names[at]] != nil {
			saving -= t.byName[r.names[at]].writes
		}
	}
	return saving
}
