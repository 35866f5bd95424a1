package report

// Selectable is a column that a DataFrame's job can drop, or flatten if it is a struct.
type Selectable struct {
	Name string `json:"name"`
	// Type is as Spark prints it: bigint, array<string>.
	Type      string `json:"type"`
	Struct    bool   `json:"struct,omitempty"`
	Dropped   bool   `json:"dropped,omitempty"`
	Flattened bool   `json:"flattened,omitempty"`
}

// ByColumn is what each column of a Dataset takes in the batches of cache(), whatever the job's level.
type ByColumn struct {
	// Verdict sets the files against the cache, and names what costs most.
	Verdict
	Basis Basis `json:"basis"`
	// Columns has those that the job selects, in its order.
	Columns []CachedColumn `json:"columns"`
	// OtherBytes is the objects around the columns. With theirs, it sums to CacheBytes.
	OtherBytes int64 `json:"other_bytes"`
	CacheBytes int64 `json:"cache_bytes"`
	// FileBytes sums the columns'. It is nil where the files do not tell, as text does not.
	FileBytes *int64 `json:"file_bytes"`
}

// CachedColumn is one column of the batches.
type CachedColumn struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// From is the Selectable that it comes from, which has another name only if that is flattened.
	From       string `json:"from"`
	FileBytes  *int64 `json:"file_bytes"`
	CacheBytes int64  `json:"cache_bytes"`
	// Encodings has Spark's names for those that it chose, that of the most batches first.
	Encodings []string `json:"encodings"`
	// Why says in a sentence or two what makes the column this large.
	Why string `json:"why"`
}
