package shuffle

import "github.com/kryoscope/kryoscope/codec/format/unsaferow"

// NewJoinKey returns a Dataset's key as a hash join has it.
func (r *Route) NewJoinKey() *unsaferow.JoinKey { return r.columns.NewJoinKey() }
