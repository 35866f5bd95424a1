package steps

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Refusal lists why the types are refused, and the fields that are left out to get past that.
type Refusal struct {
	state.Wired
	Problem *experiment.Problem
	GoTo    func(line int)
	causes  []cause
	shown   page
}

// cause is one reason, with all the fields that lead to it.
type cause struct {
	line    int
	message string
	fields  []string
}

// Compute is called before each render.
func (r *Refusal) Compute() { r.causes = causesOf(r.Problem) }

// causesOf is nil for a problem that its message tells well enough.
func causesOf(p *experiment.Problem) (causes []cause) {
	if p == nil || len(p.Causes) < 2 && p.Omissible() == nil {
		return nil
	}
	for _, c := range p.Causes {
		i := slices.IndexFunc(causes, func(other cause) bool { return other.line == c.Line && other.message == c.Message })
		if i < 0 {
			i, causes = len(causes), append(causes, cause{line: c.Line, message: c.Message})
		}
		if c.Field != "" && !slices.Contains(causes[i].fields, c.Field) {
			causes[i].fields = append(causes[i].fields, c.Field)
		}
	}
	return causes
}

func (r *Refusal) plain() *experiment.Problem {
	if r.causes != nil {
		return nil
	}
	return r.Problem
}

func (r *Refusal) leaveOut(fields ...string) {
	r.App.LeaveOut(true, fields...)
	dom.Focus("refusal")
}
