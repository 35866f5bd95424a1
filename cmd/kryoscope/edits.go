package main

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// edit adds a flag that calls apply for each value given.
func (f *experimentFlags) edit(name, usage string, apply func(*experiment.Experiment, string) error) {
	values := f.flags.StringArray(name, nil, usage)
	f.edits = append(f.edits, func(e *experiment.Experiment) error {
		for _, value := range *values {
			if err := apply(e, value); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f *experimentFlags) text(name, usage string, field func(*experiment.Experiment) *string) {
	f.edit(name, usage, func(e *experiment.Experiment, value string) error {
		*field(e) = value
		return nil
	})
}

func (f *experimentFlags) toggle(name, usage string, field func(*experiment.Experiment) *bool) {
	on := f.flags.Bool(name, false, usage)
	f.edits = append(f.edits, func(e *experiment.Experiment) error {
		if f.flags.Changed(name) {
			*field(e) = *on
		}
		return nil
	})
}

// list adds a flag of comma-separated names. An empty value gives an empty list, not the default.
func (f *experimentFlags) list(name, usage string, field func(*experiment.Experiment) *[]string) {
	names := []string{}
	f.edit(name, usage, func(e *experiment.Experiment, value string) error {
		for _, part := range splitNames(value) {
			if part = strings.TrimSpace(part); part != "" {
				names = append(names, part)
			}
		}
		*field(e) = names
		return nil
	})
}

// splitNames cuts at commas, but for those between type arguments, as in Pair[A, B].left. An
// array's class starts with a bracket that never closes.
func splitNames(value string) (names []string) {
	start, depth := 0, 0
	for i, r := range value {
		switch {
		case r == '[' && strings.Trim(value[start:i], " [") != "":
			depth++
		case r == ']':
			depth--
		case r == ',' && depth <= 0:
			names, start, depth = append(names, value[start:i]), i+1, 0
		}
	}
	return append(names, value[start:])
}

// apply changes e as the flags say.
func (f *experimentFlags) apply(e *experiment.Experiment) error {
	for _, edit := range f.edits {
		if err := edit(e); err != nil {
			return err
		}
	}
	return nil
}
