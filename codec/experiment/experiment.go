// Package experiment is all that a user chose, as plain data, and the link that stores it.
package experiment

import "github.com/kryoscope/kryoscope/codec/conf"

// Experiment is everything that a user chose. In each field the zero value is the default.
type Experiment struct {
	Title string `json:"title"`
	// Records is the text of the records, unless they come from a file.
	Records string  `json:"records"`
	Reading Reading `json:"reading"`
	// MadeUp says that the records were made up from the types.
	MadeUp bool `json:"made_up"`
	// Table is set where the records are a sample that a link took of a table.
	Table *Table `json:"table,omitempty"`

	// Types holds the declarations. Blank means that they are inferred.
	Types string `json:"types"`
	// Root is the type of one record: a class, or such as "(Long, String)". Empty means a guess.
	Root string `json:"root"`
	// RootByTypes keeps the guess that an older link or saved work was made with: by the
	// declarations alone, and never Row. It belongs to these Types, and goes with them.
	RootByTypes bool `json:"root_by_types"`
	// LeftOut names the fields, by Field.ID, that are measured as null.
	LeftOut []string `json:"left_out"`
	// Shared names the fields, by Field.ID, in which equal values are one object.
	Shared []string `json:"shared"`
	// Dropped names the columns of a DataFrame that its job does not select, and Flattened the
	// structs of which it selects each field as a column.
	Dropped   []string `json:"dropped,omitempty"`
	Flattened []string `json:"flattened,omitempty"`

	// Codecs lists the chosen codec IDs. Nil means those of the API.
	Codecs []string `json:"codecs"`
	// API is the ID of the job's. Empty means dataset for a DataFrame's schema and for a job that
	// caches in columns, and otherwise rdd.
	API string `json:"api"`
	// Current is the ID of the codec that the job caches with. Empty means the first chosen one
	// that Spark can cache with.
	Current string `json:"current"`
	// Register lists the classes of kryo-registered in ID order, as Class.getName names them.
	// Nil means all that the records need; empty means none.
	Register []string          `json:"register"`
	Spark    conf.Version      `json:"spark"`
	Conf     map[string]string `json:"conf"`

	Cache CacheInputs `json:"cache"`
	// Shuffle takes the size of the data and of the cluster from Cache.
	Shuffle ShuffleInputs `json:"shuffle,omitzero"`
	View    View          `json:"view"`
}

// Reading says how text becomes records. An empty field is detected from the text.
type Reading struct {
	// Format is "delimited", "json", "show" (a table as df.show(), psql or pandas draws it),
	// "printed" (records as a shell prints them) or "lines" (one value a line).
	Format string `json:"format"`
	// Separator is the text between cells, or "spaces" for runs of spaces.
	Separator string `json:"separator"`
	// Header and Quotes are "yes" or "no".
	Header string `json:"header"`
	Quotes string `json:"quotes"`
	// SkipLines is the number of title lines above the table, in digits.
	SkipLines string `json:"skip_lines"`
	// Decimal is the decimal mark: "." or ",".
	Decimal string `json:"decimal"`
	// DateOrder is "dmy" or "mdy", for dates such as 01/02/2024.
	DateOrder string `json:"date_order"`
	// Encoding is the character encoding of a file. Empty means UTF-8, or what a BOM says.
	Encoding string `json:"encoding"`
	// NullMarker reads \N in a String field as null.
	NullMarker bool `json:"null_marker"`
	// EmptyCells says what an empty cell is in a String field: "text" or "null". Empty means what
	// the reader of the job's API makes of it.
	EmptyCells string `json:"empty_cells"`
}

// CacheInputs describes the job whose cache is predicted.
type CacheInputs struct {
	// Rows or FileBytes sizes the whole data set, of which the records are a sample. With
	// neither, the records are the whole data set.
	Rows      int64 `json:"rows"`
	FileBytes int64 `json:"file_bytes"`
	// Partitions is what textFile is asked for. Without it, the reader of the job's API chooses.
	Partitions int `json:"partitions"`
	// BlockSize is the file system's, which caps a split. Empty means a local file's 32m.
	BlockSize string `json:"block_size"`
	// Heap is one executor's, as Spark reads it: 4g, 512m.
	Heap string `json:"heap"`
	// Collector is "g1", "serial" or "parallel".
	Collector string `json:"collector"`
	// StorageBytes, if set, is the storage limit before broadcasts, in place of Heap.
	StorageBytes int64 `json:"storage_bytes"`
	Executors    int   `json:"executors"`
	Cores        int   `json:"cores"`
	// Level is named as in the job's API.
	Level string `json:"level"`
	// AfterShuffle says that the job caches the result of Experiment.Shuffle, and not what it reads.
	AfterShuffle bool `json:"after_shuffle,omitempty"`
}

// View is what the page shows.
type View struct {
	// Tab is "sizes", "bytes", "cache", "shuffle", "apply" or "log".
	Tab string `json:"tab"`
	// Codecs lists the one or two codecs of the Bytes view.
	Codecs []string `json:"codecs"`
	// Record and Path are the record, from 0, and the value selected in the Bytes view.
	Record int64  `json:"record"`
	Path   string `json:"path"`
	// Span is the chosen part of that value's bytes. It is zero where all of the value is chosen.
	Span Span `json:"span,omitzero"`
	// Reducer is set where the Bytes view explains a block that the shuffle writes for it.
	Reducer *int `json:"reducer,omitempty"`
	// Given holds bytes from elsewhere, which the Bytes view explains in place of the records' own.
	// They are text that spells bytes if Pasted, and otherwise a file. Only a link sets these.
	Given  string `json:"-"`
	Pasted bool   `json:"pasted,omitempty"`
}

// Span is a range of the bytes of one of View.Codecs, at a depth of their structure.
type Span struct {
	Side  int   `json:"side"`
	Start int64 `json:"start"`
	End   int64 `json:"end"`
	Depth int   `json:"depth"`
}
