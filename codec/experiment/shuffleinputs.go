package experiment

// MaxReducers is the limit on ShuffleInputs.Reducers.
const MaxReducers = MaxPartitions

// ShuffleInputs describes the shuffle that is predicted.
type ShuffleInputs struct {
	// Key names fields, as in id or address.city. Without one, the records go round robin.
	Key []string `json:"key,omitempty"`
	// Combine says that each map task sends one pair for each key, as in reduceByKey.
	Combine bool `json:"combine,omitempty"`
	// Reducers is by default spark.sql.shuffle.partitions for a Dataset, and for an RDD
	// spark.default.parallelism or the number of map tasks.
	Reducers int `json:"reducers,omitempty"`
	// Salt does nothing in a round robin or a combine, which no key can skew.
	Salt *Salt `json:"salt,omitempty"`
}

// MaxSalt is the limit on a Salt's ways, and on its hashes.
const MaxSalt = 1000

// Salt adds a number to each key. For a hot key it counts a map task's records, so that they part
// so many ways, and for any other it is 0.
type Salt struct {
	Ways int `json:"ways"`
	// Hashes tells the hot keys, of whatever type: by hashCode in an RDD, and by hash() in Spark SQL.
	Hashes []int32 `json:"hashes"`
}

// HasShuffle reports whether the user has described one at all.
func (e Experiment) HasShuffle() bool {
	return len(e.Shuffle.Key) > 0 || e.Shuffle.Combine || e.Shuffle.Reducers != 0 || e.Cache.AfterShuffle
}
