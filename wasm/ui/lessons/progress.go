package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/site/course"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// control is how a reader knows one of the things that a step changes, and where it is.
type control struct{ name, selector string }

var controls = map[state.Input]control{
	state.Records: {"the records", "#records"},
	state.Types:   {"the types", "#types"},
	state.Root:    {"the root", "#roots button"},
	"shared":      {"the shared values", "#shared button"},
	"codecs":      {"the codecs", ".chips input"},
	"register":    {"the classes to register", "#registration input"},
	"conf":        {"the Spark settings", "#settings"},
	"key":         {"the key", "#key-0"},
	"combine":     {"the combine", "#combine"},
	"reducers":    {"the number of reducers", "#cache-reducers"},
	"api":         {"the API", "#api"},
	"spark":       {"the version of Spark", "#spark"},
}

func differences(a, b experiment.Experiment) []state.Input {
	a.Title = b.Title
	return state.Work{Experiment: a}.Differences(state.Work{Experiment: b})
}

// asked lists the inputs that a step has the reader change. It is empty if that is only the view.
func asked(step *course.Step) []state.Input { return differences(step.Before, step.After) }

func named(inputs []state.Input) string {
	var names []string
	for _, in := range inputs {
		names = append(names, cmp.Or(controls[in].name, "the "+strings.ReplaceAll(string(in), "_", " ")))
	}
	return words.List(names)
}

// selectorOf finds the control that a step names.
func selectorOf(step *course.Step) string {
	for key, value := range step.After.Conf {
		if step.Before.Conf[key] != value {
			return `[name="` + key + `"]`
		}
	}
	for _, id := range step.After.Codecs {
		if !slices.Contains(step.Before.Codecs, id) && slices.Contains(asked(step), "codecs") {
			return "#codec-" + id
		}
	}
	for _, in := range asked(step) {
		return cmp.Or(controls[in].selector, "#view input")
	}
	return "#view input"
}

// unmet says why the reader's experiment is not yet the step's, or is "" where they have done nothing.
func unmet(step *course.Step, e experiment.Experiment, problem *experiment.Problem) string {
	changed, wanted := differences(step.Before, e), asked(step)
	others := slices.DeleteFunc(slices.Clone(changed), func(in state.Input) bool { return slices.Contains(wanted, in) })
	untouched := slices.DeleteFunc(slices.Clone(wanted), func(in state.Input) bool { return slices.Contains(changed, in) })
	record := e.View.Record
	switch {
	case problem != nil:
		return "The step waits until the error is put right: " + problem.Message + "."
	case len(others) > 0 && len(untouched) > 0:
		return "You have changed " + named(others) + ", and this step is about " + named(untouched) + "."
	case len(others) > 0:
		return "You have changed " + named(others) + " as well, and the step's figures hold only without that."
	case len(changed) > 0 && len(differences(step.After, e)) > 0:
		return "You have changed " + named(changed) + ", but not just as the step says: that gives other bytes than it explains."
	case record != step.Before.View.Record && record != step.After.View.Record && step.Before.View.Record != step.After.View.Record:
		return fmt.Sprintf("This is record %d, and the step is about record %d.", record, step.After.View.Record)
	default:
		return ""
	}
}
