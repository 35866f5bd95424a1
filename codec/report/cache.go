package report

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
)

// Cache predicts where Spark's cache puts each partition.
type Cache struct {
	Job Job `json:"job"`
	// Inputs has the defaults filled in.
	Inputs experiment.CacheInputs `json:"inputs"`
	// Shuffle is set where the cache comes after one, whose reducers are then the partitions.
	Shuffle *experiment.ShuffleInputs `json:"shuffle,omitempty"`
	// Basis is Exact for the whole data set, and Projected for a sample of it.
	Basis Basis `json:"basis"`
	Verdict
	Notes Notes `json:"notes,omitempty"`
	// Warnings say why a projection may be off.
	Warnings Notes `json:"warnings,omitempty"`

	Records int64 `json:"records"`
	// Partitions may exceed what textFile was asked for.
	Partitions int `json:"partitions"`
	// StorageBytes is one executor's storage memory, and Memory says where that lies.
	StorageBytes int64  `json:"storage_bytes"`
	Memory       string `json:"memory"`
	// Container is that around the heap. It is nil where the storage memory is given in its place.
	Container *conf.Container `json:"container,omitempty"`

	// Codecs starts with the job's own row.
	Codecs []CacheRow `json:"codecs"`
	// Objects is the same job without serialization. It is nil at DISK_ONLY, and where no row is an RDD's.
	Objects *CacheRow `json:"objects,omitempty"`
	// ByColumn divides the job's own row. It is nil unless that is a Dataset's, and works.
	ByColumn *ByColumn `json:"by_column,omitempty"`
}

// Objects is the ID of the row of plain objects.
const Objects = "objects"

// CacheRow is the prediction for one codec, or for plain objects.
type CacheRow struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Form says how its blocks hold the records, as in Held.
	Form string `json:"form"`
	// Error gives the cause and the remedy where Spark cannot cache so; the rest is then zero.
	Error string `json:"error,omitempty"`
	// Level is a name such as MEMORY_ONLY, and StorageLevel the Storage tab's words for it.
	Level        string `json:"level"`
	StorageLevel string `json:"storage_level"`
	Basis        Basis  `json:"basis"`
	Notes        Notes  `json:"notes,omitempty"`

	// Bytes is what all the blocks and their copies would take in memory, or on disk at DISK_ONLY.
	Bytes int64 `json:"bytes"`
	// Projection is nil unless the figures come from a sample.
	Projection *Projection `json:"projection,omitempty"`
	// Range is nil where one task runs at a time, and at DISK_ONLY. Placement is then the only
	// outcome, and otherwise a likely one, but for Fits, MayFit and Outcome, which speak for all.
	Range *Range `json:"range,omitempty"`
	// SmallestHeap is the least heap of one executor at which every block surely ends in memory, such
	// as 2654m, and ProtectedHeap the least at which they also outlast a shuffle. At OFF_HEAP the
	// other two stand in their place. Each is empty where no size would do.
	SmallestHeap     string `json:"smallest_heap,omitempty"`
	ProtectedHeap    string `json:"protected_heap,omitempty"`
	SmallestOffHeap  string `json:"smallest_off_heap,omitempty"`
	ProtectedOffHeap string `json:"protected_off_heap,omitempty"`
	// These are the containers around the two heaps.
	SmallestContainer  *conf.Container `json:"smallest_container,omitempty"`
	ProtectedContainer *conf.Container `json:"protected_container,omitempty"`
	// MostRows is about the most that fit in this memory, in as many partitions.
	MostRows int64 `json:"most_rows"`
	Placement
}

// Projection is how a sample was scaled up, and how far the result may be off.
type Projection struct {
	PerBlock  float64 `json:"bytes_per_block"`
	PerRecord float64 `json:"bytes_per_record"`
	// LowBytes and HighBytes bound CacheRow.Bytes.
	LowBytes  int64 `json:"low_bytes"`
	HighBytes int64 `json:"high_bytes"`
	// CannotTell says that the data set may well lie outside them, and Doubts why.
	CannotTell bool  `json:"cannot_tell"`
	Doubts     Notes `json:"-"`
	// Earliest and Latest bound the first shortage. Nil means that all fit at that end.
	Earliest *int `json:"earliest_shortage"`
	Latest   *int `json:"latest_shortage"`
}

// Rows returns the codecs' rows, and then that of plain objects.
func (c *Cache) Rows() []*CacheRow {
	rows := make([]*CacheRow, 0, len(c.Codecs)+1)
	for i := range c.Codecs {
		rows = append(rows, &c.Codecs[i])
	}
	if c.Objects != nil {
		rows = append(rows, c.Objects)
	}
	return rows
}
