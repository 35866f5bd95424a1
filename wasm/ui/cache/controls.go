package cache

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/choose"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Use is what a job does with its data, which decides the controls that it has.
type Use int

// The uses.
const (
	ToCache Use = iota
	ToShuffle
	// ToDeal is the shuffle before a cache, whose own controls stand beside these.
	ToDeal
)

// Controls edits the job.
type Controls struct {
	state.Wired
	Use   Use
	Found Found
	// typed has what was typed into each knob, which stays as typed while the knob has the value that it left.
	typed map[state.Input]typed
	// typing names the knob that was last used.
	typing state.Input
}

type typed struct{ text, left string }

func (c *Controls) refusal(k knob) state.Refusal { return c.App.Work().Refused[k.input] }

func (c *Controls) text(k knob) string {
	value := k.get(c.App.Experiment())
	if refusal := c.refusal(k); refusal.Problem != nil {
		return refusal.Text
	}
	if last, known := c.typed[k.input]; known && last.left == value {
		return last.text
	}
	return value
}

// value is what a knob's slider stands for.
func (c *Controls) value(k knob) string {
	if text := k.get(c.App.Experiment()); text != "" || k.stops[0] == "" {
		return text
	}
	return k.usual(c.Found)
}

// problem waits for a pause in the typing, since "500 mil" is on its way to a number.
func (c *Controls) problem(k knob) *experiment.Problem {
	if c.App.Typing() && c.typing == k.input {
		return nil
	}
	return c.refusal(k).Problem
}

func (c *Controls) typeInto(k knob, event vugu.DOMEvent) {
	text := dom.Value(event)
	c.enter(k, text)
	if c.refusal(k).Problem == nil {
		c.typed[k.input] = typed{text, k.get(c.App.Experiment())}
	}
}

func (c *Controls) slide(k knob, event vugu.DOMEvent) {
	stop, _ := strconv.Atoi(dom.Value(event))
	c.enter(k, k.stops[min(max(stop, 0), len(k.stops)-1)])
}

func (c *Controls) enter(k knob, text string) {
	if c.typing = k.input; c.typed == nil {
		c.typed = map[state.Input]typed{}
	}
	delete(c.typed, k.input)
	c.App.Enter(k.input, text, func(e *experiment.Experiment) error { return k.set(e, strings.TrimSpace(text)) })
}

// lacks reports whether the job has no use for a knob.
func (c *Controls) lacks(k knob) bool {
	switch c.Use {
	case ToShuffle:
		return k.pool == offHeap || k.id == "fraction"
	case ToDeal:
		return k.input != reducers
	default:
		return k.input == reducers || k.pool != "" && (k.pool == offHeap) != c.App.Level().OffHeap
	}
}

func (c *Controls) problemID() string {
	if c.Use == ToDeal {
		return "reducers-problem"
	}
	return "cache-problem"
}

func (c *Controls) knobs() []knob {
	used := slices.DeleteFunc(slices.Clone(knobs), c.lacks)
	for i, k := range used {
		if k.id == "partitions" && (c.Use == ToShuffle || c.App.Experiment().Cache.AfterShuffle) {
			used[i].label, used[i].term = "Map tasks", "map task"
		}
		// A link's sample has no files to cut, so its partitions are taken as given.
		if other, differs := ofTable[k.id]; differs && c.App.OfTable() && (k.id != "partitions" || c.App.Experiment().Table == nil) {
			used[i].label, used[i].term = other[0], other[1]
		}
	}
	return used
}

// choices lists those that the job has a use for. Spark SQL cuts a file by its own settings.
func (c *Controls) choices() []choose.Choice {
	choices := []choose.Choice{choose.Level, choose.Serializer, choose.Collector}
	switch {
	case c.Use == ToDeal:
		return nil
	case c.Use == ToShuffle && c.App.API().SQL:
		choices = nil
	case c.Use == ToShuffle:
		choices = []choose.Choice{choose.Serializer}
	}
	if !c.App.OfTable() && (!c.App.API().SQL || c.App.Experiment().Cache.Partitions > 0) {
		choices = append(choices, choose.BlockSize)
	}
	return choices
}
