// Package report is the answers about an experiment, as plain data. The page, the terminal and the
// exports all show these, and work out no figure of their own.
package report

import (
	"slices"
	"strings"
)

// Basis says how far a figure can be trusted.
type Basis string

// The bases of a figure.
const (
	Exact     Basis = "exact"
	Projected Basis = "projected" // from a sample
	Estimated Basis = "estimate"  // by a model with a known error

	// Caveats overrule those three.
	AtLeast       Basis = "at least" // fields are left out
	MadeUp        Basis = "made up"  // from records that were made up
	MadeUpAtLeast Basis = "made up, at least"
)

func (b Basis) isLowerBound() bool { return b == AtLeast || b == MadeUpAtLeast }

// Verdict is an answer in words.
type Verdict struct {
	// Lead is the answer itself. Text starts with it, and goes on to qualify it.
	Lead string `json:"verdict_lead"`
	Text string `json:"verdict"`
}

// Say makes a verdict of sentences, and leaves out the empty ones.
func Say(lead string, rest ...string) Verdict {
	return Verdict{lead, strings.Join(slices.DeleteFunc(slices.Insert(rest, 0, lead), func(s string) bool { return s == "" }), " ")}
}

// Rest returns what follows the lead.
func (v Verdict) Rest() string { return strings.TrimSpace(v.Text[len(v.Lead):]) }

// Job says whose answer a report is.
type Job struct {
	API   string `json:"api"`
	Level string `json:"level"`
	// Serializer is the ID of the codec that spark.serializer and the registrations make.
	Serializer string `json:"serializer"`
	// Words says the same for people.
	Words string `json:"words"`
	Caveats
}
