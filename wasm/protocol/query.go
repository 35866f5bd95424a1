package protocol

// Scope says how much of the records a query reads when there are too many to answer at once.
type Scope int

// The scopes of a query.
const (
	// Start reads only the first records.
	Start Scope = iota
	// StartThenAll answers from the first records, and then again from all.
	StartThenAll
	// All answers only from all the records, unless the user stops it.
	All
	// DrawnOrAll is as Start for a table, which gives records from all through it at once, and
	// DrawnThenAll as StartThenAll. For other records both are as All.
	DrawnOrAll
	DrawnThenAll
	// Nothing does not depend on the experiment, so no edit asks it again.
	Nothing
	// Opened is as Nothing, for a query about what another has opened. It is still shown the
	// experiment, so that a restarted engine can open that again.
	Opened
)

// FollowsEdits reports whether a query of this scope reads the records anew after each edit.
func (s Scope) FollowsEdits() bool { return s != Nothing && s != Opened }

// For returns the scope that holds for a table, or for other records.
func (s Scope) For(table bool) Scope {
	switch {
	case s != DrawnOrAll && s != DrawnThenAll:
		return s
	case !table:
		return All
	case s == DrawnOrAll:
		return Start
	default:
		return StartThenAll
	}
}

// Query names a question whose argument is an A and whose answer is an R.
type Query[A, R any] struct {
	Name  string
	Scope Scope
	// UsesScale is set if the answer depends on Experiment.Shuffle, or on more of Cache than its level. Other
	// queries are not shown those fields, nor asked again when they change.
	UsesScale bool
	// ScaleInArgs is set if it takes those fields as its argument instead.
	ScaleInArgs bool
	// Later makes the query wait for the others, and for a pause in the user's typing.
	Later bool
	// Timed is set if the answer has times, which only the user's own browser can measure.
	Timed bool
	// Leads marks a view's own question. Of the answers from all of a table, it comes first.
	Leads bool
	// Slot tells apart two uses of one query, with different arguments, at the same time.
	Slot string
}

// None is the argument of a query that takes none.
type None struct{}
