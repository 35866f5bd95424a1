package unsaferow

import "github.com/kryoscope/kryoscope/codec/format/internal/catalyst"

// JoinKey lays out the columns that a hash join looks rows up by.
type JoinKey = catalyst.JoinKey

// NewJoinKey returns that of these columns.
func (c *Columns) NewJoinKey() *JoinKey { return c.table.NewJoinKey(c.keys) }

// SizeWidth is what an encoder writes before each row.
const SizeWidth = lengthWidth
