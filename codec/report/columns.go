package report

// Selectable is a column that a DataFrame's job can drop, or flatten if it is a struct.
type Selectable struct {
	Name string `json:"name"`
	// Type is as Spark prints it: bigint, array<string>.
	Type      string `json:"type"`
	Struct    bool   `json:"struct,omitempty"`
	Dropped   bool   `json:"dropped,omitempty"`
	Flattened bool   `json:"flattened,omitempty"`
	// Fields has those of a struct.
	Fields []StructField `json:"fields,omitempty"`
}

// StructField is a field of a struct, and the name of the column that flattening makes of it.
type StructField struct {
	Name   string `json:"name"`
	Column string `json:"column"`
}

// Selected is a column that a job selects.
type Selected struct {
	Name string
	// Path is the Selectable that it comes from, and then the field if that is flattened.
	Path []string
}

// Selection lists the columns that are left after dropping and flattening, in order.
func Selection(columns []Selectable) (selected []Selected) {
	for _, c := range columns {
		switch {
		case c.Dropped:
		case c.Flattened:
			for _, f := range c.Fields {
				selected = append(selected, Selected{f.Column, []string{c.Name, f.Name}})
			}
		default:
			selected = append(selected, Selected{c.Name, []string{c.Name}})
		}
	}
	return selected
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
	// FileBytes sums the columns', and those of the flattened structs, which the files do not divide.
	// It is nil where the files do not tell, as text does not.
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

// Choices names the columns that are dropped, and those that are flattened.
func Choices(columns []Selectable) (dropped, flattened []string) {
	for _, c := range columns {
		if c.Dropped {
			dropped = append(dropped, c.Name)
		} else if c.Flattened {
			flattened = append(flattened, c.Name)
		}
	}
	return dropped, flattened
}
