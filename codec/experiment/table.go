package experiment

import "maps"

// Table is what a link keeps of a table that it has a sample of.
type Table struct {
	// Sampled is how many of its Rows the link was made with.
	Rows    int64 `json:"rows"`
	Sampled int64 `json:"sampled"`
	// Bytes is the length of all its files, and ColumnBytes what each column of the sample takes of that.
	Bytes       int64            `json:"bytes"`
	ColumnBytes map[string]int64 `json:"column_bytes"`
}

// Equal takes nil too.
func (t *Table) Equal(other *Table) bool {
	if t == nil || other == nil {
		return t == other
	}
	return t.Rows == other.Rows && t.Sampled == other.Sampled && t.Bytes == other.Bytes && maps.Equal(t.ColumnBytes, other.ColumnBytes)
}
