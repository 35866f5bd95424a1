package protocol

import "github.com/kryoscope/kryoscope/codec/report"

// DeriveArgs says how the inputs that follow from others are to be worked out.
type DeriveArgs struct {
	// Project changes whenever the query's file does.
	Project int `json:"project"`
	// Guessed says that the experiment's root is only an earlier guess.
	Guessed bool `json:"guessed"`
}

// Derived is the types that a project's root reaches, and the records that are made up from the types.
type Derived struct {
	Types string `json:"types"`
	Root  string `json:"root"`
	// Records is empty unless they were asked for, and the types allow it.
	Records string `json:"records"`
	// Files counts the project's, and Roots lists its likely roots.
	Files int      `json:"files"`
	Roots []string `json:"roots"`
	// Rivals lists the roots to ask about, where the guess is a toss-up.
	Rivals []string `json:"rivals"`
}

// The queries about the types.
var (
	// Derive takes a project as its file: for each source its path, NUL, its size in digits, NUL, and its bytes.
	Derive = Query[DeriveArgs, Derived]{Name: "derive", Scope: Start}
	// Rivals is Summary.Rivals for an experiment that does not open.
	Rivals = Query[None, []string]{Name: "rivals", Scope: Start, Later: true}
	// Registrator reads the text of a job's own registrations.
	Registrator = Query[string, report.Registrator]{Name: "registrator", Scope: Start, Later: true}
)
