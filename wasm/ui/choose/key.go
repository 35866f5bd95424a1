package choose

import (
	"slices"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Key chooses the fields of a shuffle's key, with a list for each and one for a further field.
type Key struct {
	state.Wired
	fields *[]string
	key    []string
	// revision changes with either of those.
	revision int
}

// mostLists is how many of a key's lists offer other fields. A link may bring a thousand.
const mostLists = 32

// Compute is called before each render.
func (k *Key) Compute() {
	fields, key := state.Ask(k.App, protocol.KeyFields, protocol.None{}).Value, k.inputs().Key
	if fields != k.fields || !slices.Equal(key, k.key) || k.revision == 0 {
		k.fields, k.key = fields, key
		k.revision++
	}
}

func (k *Key) inputs() experiment.ShuffleInputs { return k.App.Experiment().Shuffle }

// lists has the field of each list. The last is blank.
func (k *Key) lists() []string { return append(slices.Clone(k.key), "") }

func (k *Key) fill(list int, element js.Value) {
	dom.FillList(element, k.revision, func(add func(text, value string)) string { return k.options(list, add) })
}

// options lists those of a list, and returns its field. That is among them even if the records lack
// it, so that it can be taken out.
func (k *Key) options(list int, add func(text, value string)) (chosen string) {
	chosen = k.lists()[list]
	switch {
	case chosen == "" && len(k.key) > 0:
		add("add a field", "")
	case len(k.key) > 1:
		add("take it out", "")
	default:
		add("none, as in repartition", "")
	}
	var fields []string
	if k.fields != nil && list < mostLists {
		fields = *k.fields
	}
	if chosen != "" && !slices.Contains(fields, chosen) {
		add(chosen, chosen)
	}
	for _, field := range fields {
		if field == chosen || !slices.Contains(k.key, field) {
			add(field, field)
		}
	}
	return chosen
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

func (k *Key) salted() string {
	salt := k.inputs().Salt
	return words.Count(len(salt.Hashes), "hot key") + ", salted " + words.Count(salt.Ways, "way") + "."
}

func (k *Key) unsalt() {
	k.App.ChooseKey(k.key...)
	dom.Focus("key-0")
}
