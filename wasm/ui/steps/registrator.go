package steps

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Registrator takes a job's own registrations, and shows what they lack.
type Registrator struct {
	state.Wired
	list *Registration
	box  intake.FoldedBox
	read state.Answer[report.Registrator]
}

// Init is called before the first render.
func (r *Registrator) Init() { r.box.Wire(r.App, state.Registrator, r.App.TypeRegistrator) }

// Compute is called before each render.
func (r *Registrator) Compute() {
	r.box.Follow(r.App.Work().Registrator)
	r.read = r.App.ReadRegistrator()
}

// problem leaves to the other steps what is wrong with the records or the types.
func (r *Registrator) problem() *experiment.Problem {
	switch {
	case r.read.Value != nil && r.read.Current() && !r.understood():
		return &experiment.Problem{Message: "The list is left as it was, since Kryo's figures would not be this job's."}
	case r.App.Measured().Problem == nil:
		return r.read.Problem
	default:
		return nil
	}
}

// understood reports whether the text has been read, and its list could be taken.
func (r *Registrator) understood() bool {
	return r.read.Value != nil && r.read.Problem == nil && r.read.Value.Obstacle() == nil
}

func (r *Registrator) notes() []string {
	if r.read.Problem != nil {
		return nil
	}
	return r.read.Get().Notes()
}

// lacks is of the list as it now is, unless the text's could not be taken.
func (r *Registrator) lacks() []string {
	switch {
	case r.understood():
		return r.list.answer.Get().Lacks
	case r.read.Problem == nil:
		return r.read.Get().Lacks
	default:
		return nil
	}
}

func (r *Registrator) hint() string {
	switch {
	case len(r.lacks()) > 0:
		return "lacks " + words.Count(len(r.lacks()), "class")
	case r.box.Text == "":
		return "none"
	default:
		return ""
	}
}

// outcome is "" while there is something to mend, or to wait for.
func (r *Registrator) outcome() string {
	switch {
	case !r.understood() || r.lacks() != nil || !r.list.answer.Current() || r.App.Work().Unread:
		return ""
	case slices.Equal(r.list.registered, r.read.Value.Register):
		return "The list above has these registrations, and lacks no class that the job can meet."
	default:
		return "The list above now lacks no class that the job can meet. Export it to replace this text in your job."
	}
}

func (r *Registrator) addLacking() {
	register := r.list.registered
	for _, name := range r.lacks() {
		if !slices.Contains(register, name) {
			register = append(register, name)
		}
	}
	r.list.set(register)
	dom.Focus("registrator")
}

// spelled writes an array of objects as Java's source and Kryo's errors do.
func spelled(name string) string {
	element, isArray := strings.CutSuffix(strings.TrimLeft(name, "["), ";")
	if !isArray {
		return name
	}
	return strings.TrimPrefix(element, "L") + strings.Repeat("[]", strings.Count(name, "["))
}
