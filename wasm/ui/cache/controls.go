package cache

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	store "github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Controls edits the job.
type Controls struct {
	state.Wired
	report experiment.Cache
	draft  draft
}

// draft is what the user last typed. It stays as typed while its knob has the value that it left.
type draft struct {
	knob, text, left string
	problem          *experiment.Problem
}

func (c *Controls) drafting(k knob) bool {
	return c.draft.knob == k.id && c.draft.left == k.get(c.App.Experiment())
}

func (c *Controls) text(k knob) string {
	if c.drafting(k) {
		return c.draft.text
	}
	return k.get(c.App.Experiment())
}

// value is what a knob's slider stands for.
func (c *Controls) value(k knob) string {
	if text := k.get(c.App.Experiment()); text != "" || k.stops[0] == "" {
		return text
	}
	return k.usual(c.report)
}

func (c *Controls) problem() *experiment.Problem {
	if slices.ContainsFunc(knobs, c.drafting) {
		return c.draft.problem
	}
	return nil
}

func (c *Controls) typeInto(k knob, event vugu.DOMEvent) {
	c.draft = draft{knob: k.id, text: dom.Value(event)}
	c.App.Type(func(e *experiment.Experiment) { errors.As(k.set(e, strings.TrimSpace(c.draft.text)), &c.draft.problem) })
	c.draft.left = k.get(c.App.Experiment())
}

func (c *Controls) slide(k knob, event vugu.DOMEvent) {
	stop, _ := strconv.Atoi(dom.Value(event))
	c.draft = draft{}
	c.App.Change(func(e *experiment.Experiment) { _ = k.set(e, k.stops[min(max(stop, 0), len(k.stops)-1)]) }) // every stop is valid
}

// choice is a part of the job that is picked from a list.
type choice struct {
	id, label, term string
	options         []string
	field           func(*experiment.CacheInputs) *string
}

var choices = []choice{
	{"level", "Storage level", "storage level", levelNames(), func(in *experiment.CacheInputs) *string { return &in.Level }},
	{"block-size", "Largest split", "split", []string{"32m", "64m", "128m", "256m"}, func(in *experiment.CacheInputs) *string { return &in.BlockSize }},
}

func levelNames() (names []string) {
	for _, level := range store.Levels {
		names = append(names, level.Name)
	}
	return names
}

func (c *Controls) chosen(ch choice) string {
	in, defaults := c.App.Experiment().Cache, experiment.DefaultCacheInputs
	return cmp.Or(*ch.field(&in), *ch.field(&defaults))
}

// options adds a value that a link brought, so that the list shows what is in force.
func (c *Controls) options(ch choice) []string {
	if slices.Contains(ch.options, c.chosen(ch)) {
		return ch.options
	}
	return append(slices.Clone(ch.options), c.chosen(ch))
}

func (c *Controls) choose(ch choice, event vugu.DOMEvent) {
	c.App.Change(func(e *experiment.Experiment) { *ch.field(&e.Cache) = dom.Value(event) })
}
