package report

// Sizes is the size of the records as one block, under each chosen codec.
type Sizes struct {
	Records int64 `json:"records"`
	Job     Job   `json:"job"`
	Verdict
	// Notes qualify it, such as that one-off headers dominate so small a sample.
	Notes  Notes  `json:"notes,omitempty"`
	Codecs []Size `json:"codecs"`
	// ObjectBytes is what the records take on the heap, unserialized, by Spark's SizeEstimator.
	ObjectBytes int64 `json:"object_bytes"`
	ObjectBasis Basis `json:"object_basis"`
	// Held is the block that the job itself keeps, at its level and under its serializer.
	Held Held `json:"held"`
	// JVMTiming is nil where no codec has a JVMTime.
	JVMTiming *JVMTiming `json:"jvm_timing,omitempty"`
}

// Held is the size of the records as one block of a job.
type Held struct {
	// Form says how the block holds them, inside a sentence: "as plain objects".
	Form string `json:"form"`
	// Error gives the cause and the remedy where Spark cannot cache so; the figures are then zero.
	Error     string  `json:"error,omitempty"`
	Bytes     int64   `json:"bytes"`
	PerRecord float64 `json:"bytes_per_record"`
	Basis     Basis   `json:"basis"`
}

// Size is one codec's row.
type Size struct {
	Codec
	// Error gives the cause and the remedy where this codec fails; the figures are then zero.
	Error string `json:"error,omitempty"`

	// Bytes is the size of the block. It is exact, or an estimate where spark.rdd.compress is on.
	Bytes     int64   `json:"bytes"`
	Basis     Basis   `json:"basis"`
	PerRecord float64 `json:"bytes_per_record"`
	// NextRecord is the cost of one more record, without the block's one-off headers. It is 0
	// under compression, where a record has no cost of its own.
	NextRecord float64 `json:"bytes_per_further_record"`
	// RatioToJava is 0 where Java serialization fails.
	RatioToJava float64 `json:"ratio_to_java"`

	JVMTime
	// The ratios are of that time to Java's, and 0 where either has none.
	EncodeToJava float64 `json:"jvm_encode_ratio_to_java,omitempty"`
	DecodeToJava float64 `json:"jvm_decode_ratio_to_java,omitempty"`

	// Kinds and Fields divide the uncompressed bytes.
	Kinds  Breakdown    `json:"kinds"`
	Fields []FieldBytes `json:"fields"`

	// Notes name stand-ins, values that a round trip loses, and orders that may differ.
	Notes Notes `json:"notes,omitempty"`
	// Definition is the derived schema of Avro or Protobuf.
	Definition string `json:"definition,omitempty"`
}

// Breakdown counts bytes by what they are spent on.
type Breakdown struct {
	Values  int64 `json:"values"`
	Names   int64 `json:"names"`   // class names and descriptors
	Markers int64 `json:"markers"` // markers and lengths
}

// Total returns the sum of the three kinds.
func (b Breakdown) Total() int64 { return b.Values + b.Names + b.Markers }

// FieldBytes is what one field costs, without the fields inside it. An empty ID stands for the
// bytes outside any field.
type FieldBytes struct {
	ID    string    `json:"id"`
	Kinds Breakdown `json:"kinds"`
}

// Timings is the speed of this program's codecs where it runs. It says nothing of a JVM's.
type Timings struct {
	// Records is how many were timed, drawn from all through the records.
	Records int `json:"records"`
	// Verdict names the fastest, or says that none leads by more than the spread.
	Verdict string   `json:"verdict"`
	Codecs  []Timing `json:"codecs"`
}

// Timing is one codec's speed. A codec that fails has none.
type Timing struct {
	ID     string   `json:"id"`
	Encode Duration `json:"encode"`
	Decode Duration `json:"decode"`
}

// Duration is nanoseconds per record: the median of several batches, and their quartiles.
type Duration struct {
	Median float64 `json:"median"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// Compression is the grid of codec by compression.
type Compression struct {
	Verdict string `json:"verdict"`
	// Notes give the error of the estimates, and warn where the sample is too small to say.
	Notes Notes `json:"notes,omitempty"`
	// Records is how many were compressed, drawn from all through the records and never repeated.
	Records int `json:"records"`
	// Methods names the columns: none, lz4, snappy, zstd, gzip.
	Methods []string         `json:"methods"`
	Rows    []CompressionRow `json:"rows"`
}

// CompressionRow is one codec under each method.
type CompressionRow struct {
	Codec
	// Error says why there are no cells, where the codec fails.
	Error string            `json:"error,omitempty"`
	Cells []CompressionCell `json:"cells"`
}

// CompressionCell is one codec under one method.
type CompressionCell struct {
	Bytes     int64   `json:"bytes"`
	PerRecord float64 `json:"bytes_per_record"`
	Basis     Basis   `json:"basis"`
	// Caches reports whether Spark can cache with this pair.
	Caches bool `json:"caches"`
	// Smallest marks the least that Spark can cache with, and all that tie with it.
	Smallest bool `json:"smallest"`
	JVMTime
	// Nanoseconds is this program's time per record to encode and compress, or 0 if it was not timed.
	Nanoseconds float64 `json:"ns_per_record,omitempty"`
}
