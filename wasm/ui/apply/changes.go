package apply

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Changes has a card for each piece of advice. The element around it has the ID "advice".
type Changes struct {
	state.Wired
	Advice state.Answer[report.Advice]
	// Leads is set where the advice's verdict is the page's headline.
	Leads bool
	// Placed is a problem that the view shows elsewhere.
	Placed *experiment.Problem
	// Said has notes that the view shows elsewhere.
	Said report.Notes
	// variant names the one that the user has picked.
	variant string
	// rewritten is the ID of the change that is shown in the user's own text.
	rewritten string
}

func (c *Changes) notes() []string {
	said := c.Said.Texts()
	return slices.DeleteFunc(c.Advice.Value.Notes.Texts(), func(note string) bool { return slices.Contains(said, note) })
}

// shown returns the variant of a change that the user has picked.
func (c *Changes) shown(change report.Change) report.Change {
	for _, variant := range change.Variants {
		if variant.Variant == c.variant {
			return variant
		}
	}
	return change
}

// rewrites reports whether a card shows the user's own text: the first does, until another is asked to.
func (c *Changes) rewrites(card report.Change) bool {
	changes := c.Advice.Value.Changes
	at := slices.IndexFunc(changes, func(other report.Change) bool { return other.ID == c.rewritten })
	if at < 0 {
		at = slices.IndexFunc(changes, c.canRewrite)
	}
	return c.canRewrite(card) && changes[at].ID == card.ID
}

func (c *Changes) canRewrite(card report.Change) bool {
	change, now := c.shown(card), c.App.Experiment().Cache
	return c.App.Work().Settings != nil && (change.Settings != nil || change.Apply.Cache.Heap != now.Heap || change.Apply.Cache.Executors != now.Executors)
}

// variants lists the ways to make a change, if there are several.
func variants(change report.Change) []report.Change {
	if change.Variants == nil {
		return nil
	}
	return append([]report.Change{change}, change.Variants...)
}

func (c *Changes) apply(change report.Change) {
	if !c.Advice.Current() {
		return // It would undo the edits made since.
	}
	c.App.Apply(func(e *experiment.Experiment) { *e = state.Adopted(*e, change.Apply) })
	dom.Focus("advice")
}

func saving(change report.Change) string {
	if change.Goal == report.Runs {
		return "Runs"
	}
	return change.Basis.OfRatio().Mark("−" + words.Percent(change.Percent/100))
}

func outcomeClass(change report.Change) string {
	return present.Class("outcome", "fits", change.Fits != nil && *change.Fits)
}

// saved words a saving, which bounds nothing where fields are left out.
func (c *Changes) saved(change report.Change) string {
	text := "saves " + words.Number(change.Saves) + "\u00a0B"
	switch change.Goal {
	case report.Runs:
		return ""
	case report.FewerBytes, report.SmallerReducer:
		text = "saves " + report.Amount(change.Saves) + change.Goal.Of()
	}
	if c.App.Caveats().LeftOut != nil {
		text += " on the other fields"
	}
	return text
}
