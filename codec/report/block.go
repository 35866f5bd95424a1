package report

import (
	"fmt"
)

// Where is the place in which a block ends.
type Where string

// The places of a block.
const (
	Memory  Where = "memory"
	Disk    Where = "disk"
	Dropped Where = "dropped"
	Lost    Where = "lost" // with its executor, which only a log shows
)

// Reason says what became of a block's try for memory. A block that is in Memory for a reason
// other than Stored was promoted from disk afterwards, or else Recomputed.
type Reason string

// The reasons. A log may give none.
const (
	Stored    Reason = "stored"        // it unrolled, and stayed
	DiskLevel Reason = "disk-level"    // it never tried memory
	NoStart   Reason = "no-start"      // the reservation before its first record was refused
	NoRoom    Reason = "no-room"       // a later reservation was refused
	Evicted   Reason = "evicted"       // another RDD or a broadcast pushed it out
	Orphaned  Reason = "executor-lost" // its executor went
)

// Block is one cached partition, predicted or read from a log.
type Block struct {
	Index   int   `json:"index"`
	Records int64 `json:"records"`
	// Bytes is the size in its place; of a dropped block, what it would have taken in memory.
	// It is 0 where a log does not give it.
	Bytes  int64  `json:"bytes"`
	Where  Where  `json:"where"`
	Reason Reason `json:"reason"`
	// DiskCopy is the size of the file that a block in memory also has.
	DiskCopy int64 `json:"disk_copy_bytes,omitempty"`
	// Warned reports whether Spark logged that there was not enough space for it.
	Warned bool `json:"warned,omitempty"`
	// Recomputed says that a block in memory had been dropped or lost before.
	Recomputed bool `json:"recomputed,omitempty"`
	// Needed is the most that its unrolling asked to hold, and Room the most that it could have
	// had. Both are 0 in a log, and for a block that never unrolled.
	Needed int64 `json:"needed_bytes,omitempty"`
	Room   int64 `json:"room_bytes,omitempty"`
	// Replicas is nil for a block that has no further copies.
	Replicas *Replicas `json:"replicas,omitempty"`
}

// Replicas is the further copies of a block, on other executors.
type Replicas struct {
	InMemory int `json:"in_memory"`
	// Elsewhere counts those that are on disk, or were not kept.
	Elsewhere int `json:"elsewhere"`
	// Lost counts those that went with their executors.
	Lost        int   `json:"lost,omitempty"`
	MemoryBytes int64 `json:"memory_bytes"`
	DiskBytes   int64 `json:"disk_bytes"`
}

// Add counts one copy.
func (r *Replicas) Add(b Block) {
	switch b.Where {
	case Memory:
		r.InMemory, r.MemoryBytes = r.InMemory+1, r.MemoryBytes+b.Bytes
	case Disk:
		r.Elsewhere, r.DiskBytes = r.Elsewhere+1, r.DiskBytes+b.Bytes
	case Lost:
		r.Lost++
	default:
		r.Elsewhere++
	}
}

// Why says in a few sentences why the block went where it did.
func (b Block) Why() string {
	if b.Replicas != nil && b.Replicas.Elsewhere > 0 && b.Where == Memory {
		return b.fate() + " Another executor had no room in memory for its copy."
	}
	if b.Replicas != nil && b.Replicas.Lost > 0 && b.Reason != Orphaned {
		return b.fate() + " A copy was lost with its executor."
	}
	return b.fate()
}

func (b Block) fate() string {
	switch {
	case b.Reason == Stored && b.Needed == 0:
		return "There was room to unroll it, so it stayed in memory."
	case b.Reason == Stored:
		return fmt.Sprintf("Unrolling it reserved %s of the %s left, so it stayed in memory, at %s.",
			Amount(b.Needed), Amount(b.Room), Amount(b.Bytes))
	case b.Where == Lost:
		return "It was lost with its executor, and the next pass computes it again."
	case b.Recomputed:
		return b.cause() + " A later pass computed it again, and it stayed in memory."
	case b.Where == Memory:
		return b.cause() + " It went to disk, but there was room for it when it was read back, " +
			"so it is in memory after all, and keeps its copy on disk."
	case b.Where == Disk:
		return b.cause() + " Each later pass reads it from disk."
	default:
		return b.cause() + " It was dropped, and each later pass computes it again."
	}
}

func (b Block) cause() string {
	needed, room := Amount(b.Needed), Amount(b.Room)
	switch {
	case b.Reason == "":
		return "The log does not say why it was not in memory."
	case b.Reason == DiskLevel:
		return "It was written to disk without a try for memory."
	case b.Reason == Evicted:
		return "It was in memory until another RDD or a broadcast needed the room."
	case b.Reason == Orphaned:
		return "It was lost with its executor."
	case b.Reason == NoStart && b.Needed == 0:
		return "Spark could not reserve the memory that it asks for before a block's first record."
	case b.Reason == NoStart:
		return fmt.Sprintf("Spark reserves %s before any block's first record, and only %s was left.", needed, room)
	case b.Needed == 0:
		return "Memory ran out while it was being unrolled."
	case b.Bytes <= b.Room && b.Where != Disk:
		return fmt.Sprintf("Its %s would fit in the %s left, but Spark reserves ahead as it unrolls, and asked for %s.",
			Amount(b.Bytes), room, needed)
	default:
		return fmt.Sprintf("Unrolling it asked for %s, and only %s was left: an RDD never evicts its own blocks.", needed, room)
	}
}

// Placement is where the blocks of one RDD end.
type Placement struct {
	Partitions int `json:"partitions"`
	// Fits reports whether every block ends in memory. Outcome says the same in words.
	Fits    bool   `json:"fits"`
	Outcome string `json:"outcome"`
	// LowerBound says that the real blocks are larger, since fields are left out. Fits is then
	// false, and MayFit stands in its place. It does so too where the order of tasks decides.
	LowerBound bool `json:"lower_bound,omitempty"`
	MayFit     bool `json:"may_fit,omitempty"`
	// FirstShortage is the first block that ends outside memory, and FirstWarning the first of
	// which Spark warns. Both count from 0, and are nil if there is none.
	FirstShortage *int `json:"first_shortage"`
	FirstWarning  *int `json:"first_warning"`

	// Known is nil for a prediction. For a log it says which figures hold, and Figures words them so.
	Known *Known `json:"known,omitempty"`

	// InMemory, OnDisk, Dropped and Lost count the blocks by their place.
	InMemory int `json:"in_memory"`
	OnDisk   int `json:"on_disk"`
	Dropped  int `json:"dropped"`
	Lost     int `json:"lost,omitempty"`
	// These three are the columns of Spark's Storage tab. A block on disk counts as cached.
	FractionCached float64 `json:"fraction_cached"`
	SizeInMemory   int64   `json:"size_in_memory"`
	SizeOnDisk     int64   `json:"size_on_disk"`

	// Runs gives every block's place. A log may leave gaps between them.
	Runs []Run `json:"runs"`
	// Usage is the memory that cached blocks take after each task, thinned to a few hundred
	// points. Limit is the storage memory of all the executors, or 0 if a log does not give it.
	Usage []Usage `json:"usage"`
	Limit int64   `json:"limit"`

	Blocks []Block `json:"blocks"`
}

// Run is consecutive blocks in one place.
type Run struct {
	First int   `json:"first"`
	Count int   `json:"count"`
	Where Where `json:"where"`
}

// Usage is the memory in use after a task.
type Usage struct {
	Task  int   `json:"task"`
	Bytes int64 `json:"bytes"`
}
