package choose

import (
	"slices"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Key chooses the fields of a shuffle's key, with a list for each and one for a further field.
type Key struct {
	state.Wired
	fields []string
}

// Compute is called before each render.
func (k *Key) Compute() { k.fields = state.Ask(k.App, protocol.KeyFields, protocol.None{}).Get() }

func (k *Key) inputs() experiment.ShuffleInputs { return k.App.Experiment().Shuffle }

// lists has the field of each list. The last is blank.
func (k *Key) lists() []string { return append(slices.Clone(k.inputs().Key), "") }

// options has the list's own field even if the records lack it, so that it can be taken out.
func (k *Key) options(chosen string) []Option {
	key := k.inputs().Key
	options := []Option{{"", "none, as in repartition"}}
	switch {
	case chosen == "" && len(key) > 0:
		options[0].Text = "and no other field"
	case len(key) > 1:
		options[0].Text = "without this field"
	}
	if chosen != "" && !slices.Contains(k.fields, chosen) {
		options = append(options, Option{chosen, chosen})
	}
	for _, field := range k.fields {
		if field == chosen || !slices.Contains(key, field) {
			options = append(options, Option{field, field})
		}
	}
	return options
}

func (k *Key) choose(list int, event vugu.DOMEvent) {
	lists := k.lists()
	lists[list] = dom.Value(event)
	k.App.ChooseKey(lists...)
}

func (k *Key) combine(event vugu.DOMEvent) {
	k.App.Change(func(e *experiment.Experiment) { e.Shuffle.Combine = dom.Checked(event) })
}

// canCombine is true of any combine that a link brought, so that it can be turned off.
func (k *Key) canCombine() bool {
	return k.inputs().Combine || len(k.inputs().Key) > 0 && !k.App.API().SQL
}
