// Package steps has the three inputs of an experiment: its records, its types and its codecs.
package steps

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// listLength is how many fields or classes are listed before the user asks for more.
const listLength = 40

// Shows reports whether a step shows the problem. Its element then has the ID of Problem.In.
func Shows(p *experiment.Problem) bool {
	return p != nil && slices.Contains([]experiment.Input{experiment.InRecords, experiment.InTypes, experiment.InSettings}, p.In)
}

func problemIn(app *state.App, in experiment.Input) *experiment.Problem {
	p := app.Measured().Problem
	if p == nil || p.In != in || in == experiment.InRecords && app.Empty() {
		return nil
	}
	return p
}

// toggled returns list with or without item. The result is never nil, which
// in an experiment would mean the default.
func toggled(list []string, item string, on bool) []string {
	list = slices.DeleteFunc(append([]string{}, list...), func(other string) bool { return other == item })
	if on {
		list = append(list, item)
	}
	return list
}

// page is the part of a long list that is shown.
type page struct{ extra int }

func (p *page) length(all int) int { return min(all, listLength+p.extra) }

func (p *page) more() { p.extra += 4 * listLength }
