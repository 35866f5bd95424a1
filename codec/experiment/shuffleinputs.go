package experiment

// MaxReducers is the limit on ShuffleInputs.Reducers.
const MaxReducers = MaxPartitions

// ShuffleInputs describes the shuffle that is predicted.
type ShuffleInputs struct {
	// Key names fields, as in id or address.city. Without one, the records go round robin.
	Key []string `json:"key,omitempty"`
	// Combine says that each map task sends one pair for each key, as in reduceByKey.
	Combine bool `json:"combine,omitempty"`
	// Reducers is by default spark.sql.shuffle.partitions for a Dataset, and for an RDD the number
	// of map tasks.
	Reducers int `json:"reducers,omitempty"`
}

// IsSet reports whether the user has described a shuffle at all.
func (in ShuffleInputs) IsSet() bool { return len(in.Key) > 0 || in.Combine || in.Reducers != 0 }
