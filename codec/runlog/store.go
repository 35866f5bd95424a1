package runlog

// store is what an executor said of its own memory and disk. It knows of refusals and of blocks
// that return to memory, but gives no size on disk, and says nothing as it writes a DISK_ONLY block.
type store struct {
	// limit is 0 unless the log goes back to the store's start.
	limit int64
	// statedLimit is the same, as a warning gives it.
	statedLimit int64
	// worked is its last task or block. It was dismissed by the driver, or killed, or both.
	worked, dismissed, killed moment
	rdds                      map[int]*storedRDD
}

func newStore() *store { return &store{rdds: map[int]*storedRDD{}} }

func (s *store) absorb(other *store) {
	s.limit, s.worked = max(s.limit, other.limit), max(s.worked, other.worked)
	s.statedLimit = max(s.statedLimit, other.statedLimit)
	s.dismissed, s.killed = max(s.dismissed, other.dismissed), max(s.killed, other.killed)
	absorbAll(s.rdds, other.rdds, (*storedRDD).absorb)
}

func (s *store) hasEnded() bool { return s.dismissed > 0 || s.killed > 0 }

func (s *store) last() moment { return max(s.worked, s.dismissed, s.killed) }

// storedRDD is what an executor said of an RDD, with the blocks by index.
type storedRDD struct {
	span
	copies map[int]storedCopy
}

func (r *storedRDD) absorb(other *storedRDD) {
	r.span.absorb(other.span)
	for index, c := range other.copies {
		absorbInto(r.copies, index, c, storedCopy.absorb)
	}
}

// settleRenewal forgets the words before the renewal, and keeps only its second: finer moments
// mean nothing beside another executor's.
func (r *storedRDD) settleRenewal() {
	for index, c := range r.copies {
		r.copies[index] = c.after(r.renewal)
	}
	r.renewal = momentOf(r.renewal.second(), 0)
}

// act is what a store did with a block.
type act uint8

const (
	stored         act = iota // in memory
	refused                   // for want of memory
	warned                    // refused, with Spark's warning
	refusedAtStart            // before its first record
	spilled                   // written to disk
	evicted                   // from memory
	found                     // read, from either place
	acts
)

// storedCopy has when each thing was last done with a block.
type storedCopy struct {
	at         [acts]moment
	bytes      int64
	serialized bool
}

func (c storedCopy) absorb(other storedCopy) storedCopy {
	if other.at[stored] > c.at[stored] {
		c.bytes, c.serialized = other.bytes, other.serialized
	}
	for a, at := range other.at {
		c.at[a] = max(c.at[a], at)
	}
	return c
}

func (c storedCopy) after(start moment) storedCopy {
	for a, at := range c.at {
		c.at[a] = at.within(start, 0)
	}
	return c
}

// state reads what was said after the start of an RDD's time in the cache. fromStart says that
// the log has all that the store ever said.
func (c storedCopy) state(start moment, fromStart bool) (s state) {
	c = c.after(start)
	refusal := max(c.at[refused], c.at[warned], c.at[refusedAtStart])
	s.at = max(c.at[stored], refusal, c.at[spilled], c.at[evicted])
	s.inMemory, s.evicted = c.at[stored] > c.at[evicted], c.at[evicted] > 0
	s.refused, s.refusedAtStart = refusal > 0 || c.at[spilled] > 0 && !s.evicted, c.at[refusedAtStart] > 0
	s.warned = c.at[warned] > 0 || s.refusedAtStart
	// A block that is found while it is not in memory is on disk.
	s.onDisk = c.at[spilled] > 0 || !s.inMemory && c.at[found] > s.at && (s.at > 0 || fromStart)
	if s.onDisk {
		s.at = max(s.at, c.at[found])
	}
	if c.at[stored] > 0 {
		s.memoryBytes = c.bytes
	}
	// Serialized bytes pass between memory and disk as they are.
	if c.at[stored] > 0 && s.onDisk && c.serialized {
		s.diskBytes, s.diskIsSized = c.bytes, true
	}
	return s
}
