package steps

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Registration lists the classes of kryo-registered, to tick and reorder.
type Registration struct {
	state.Wired
	answer state.Answer[report.Registrations]
	classList
	shown       page
	sparkOpen   bool
	registrator Registrator
}

// classList is the engine's list in the order of the user's latest choice, so that a tick or a
// move shows at once.
type classList struct {
	// own has the registered classes in order, and then the missing ones.
	own        []report.Class
	registered []string
	bySpark    []report.Class
}

func newClassList(classes []report.Class, register []string) (list classList) {
	byName := map[string]report.Class{}
	list.registered = append([]string{}, register...)
	for _, class := range classes {
		byName[class.Name] = class
		if register == nil && class.Registered {
			list.registered = append(list.registered, class.Name)
		}
	}
	for _, name := range list.registered {
		if class, known := byName[name]; known {
			class.Registered = true
			list.own = append(list.own, class)
			delete(byName, name)
		}
	}
	var missing []report.Class
	for _, class := range classes {
		_, left := byName[class.Name]
		switch class.Registered = false; {
		case !left || class.Unused:
		case class.BySpark:
			list.bySpark = append(list.bySpark, class)
		default:
			missing = append(missing, class)
		}
	}
	// The engine's order of these changes as classes are ticked, which would move rows twice.
	order.Sort(missing, func(a, b report.Class) int { return cmp.Compare(a.Name, b.Name) })
	list.own = append(list.own, missing...)
	return list
}

// Compute is called before each render.
func (r *Registration) Compute() {
	r.answer = state.Ask(r.App, protocol.Registrations, protocol.None{})
	r.classList = newClassList(r.answer.Get().Classes, r.App.Experiment().Register)
	r.registrator.list = r
}

func (r *Registration) set(register []string) {
	r.App.Change(func(e *experiment.Experiment) { e.Register = register })
}

func (r *Registration) tick(name string, event vugu.DOMEvent) {
	r.set(toggled(r.registered, name, dom.Checked(event)))
	dom.Focus("register-" + name)
}

func (r *Registration) canMove(name string, by int) bool {
	from := slices.Index(r.registered, name)
	return from >= 0 && from+by >= 0 && from+by < len(r.registered)
}

func (r *Registration) move(name string, m move) {
	if !r.canMove(name, m.by) {
		return
	}
	order := slices.Clone(r.registered)
	from := slices.Index(order, name)
	order[from], order[from+m.by] = order[from+m.by], order[from]
	r.set(order)
	dom.Focus(m.name + "-" + name)
}

type move struct {
	name string
	by   int
}

var moves = []move{{"up", -1}, {"down", 1}}

// describe gives a class's ID, its field and its saving.
func (r *Registration) describe(class report.Class) string {
	id := "by name"
	if class.ID >= 0 {
		id = "ID " + strconv.Itoa(class.ID)
	}
	fromTypes, saving := r.answer.Get().FromTypes, present.Qualified(r.App.Caveats(), words.Number(class.Saves)+" B")
	text := id + " · " + cmp.Or(class.Field, "the root")
	switch {
	case class.Unused && fromTypes:
		return id + " · not in these types"
	case class.Unused:
		return id + " · not in these records"
	case fromTypes && class.Field == "" && class.Hidden:
		return id
	case fromTypes, class.BySpark && !class.Registered:
		return text
	case class.Registered:
		return text + " · saves " + saving
	default:
		return text + " · would save " + saving
	}
}
