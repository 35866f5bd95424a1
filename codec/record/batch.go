package record

import "slices"

// Batch is some records and the storage behind them. The zero value is empty and ready to use.
// After Reset it reuses its storage, so a loop over batches does not allocate.
type Batch struct {
	Records []Value
	items   []Value
	bytes   []byte
}

// Reset empties the batch, which invalidates its references.
func (b *Batch) Reset() {
	b.Records, b.items, b.bytes = b.Records[:0], b.items[:0], b.bytes[:0]
}

// Mark is how full a batch's storage was.
type Mark struct{ items, bytes int }

// Mark returns what Rewind goes back to.
func (b *Batch) Mark() Mark { return Mark{len(b.items), len(b.bytes)} }

// Rewind drops all that was stored after a mark.
func (b *Batch) Rewind(m Mark) { b.items, b.bytes = b.items[:m.items], b.bytes[:m.bytes] }

// Clone returns a copy in which b's references are valid too.
func (b *Batch) Clone() *Batch {
	return &Batch{slices.Clone(b.Records), slices.Clone(b.items), slices.Clone(b.bytes)}
}

// Footprint returns the bytes that the batch's contents take.
func (b *Batch) Footprint() int { return 8*(len(b.Records)+len(b.items)) + len(b.bytes) }

// Items returns the items behind v. Writes to the slice are lost once the batch grows: use Set.
func (b *Batch) Items(v Value) []Value { return b.items[v.offset():][:v.Len()] }

// Item returns the i-th item behind v.
func (b *Batch) Item(v Value, i int) Value { return b.items[v.offset()+i] }

// Bytes returns the bytes behind v.
func (b *Batch) Bytes(v Value) []byte { return b.bytes[v.offset():][:v.Len()] }

// Short is the bytes of a short String, and whatever follows them. Its size is fixed, so it is
// copied and examined as two words, with no call and no loop.
type Short [MaxShort]byte

// MaxShort is the most bytes that a Short holds.
const MaxShort = 16

// IsShort reports whether v has from 1 to MaxShort bytes, and lies clear of the storage's end.
func (b *Batch) IsShort(v Value) bool {
	return uint(v.Len()-1) < MaxShort && v.offset()+MaxShort <= cap(b.bytes)
}

// Short returns the bytes behind a value that IsShort.
func (b *Batch) Short(v Value) *Short { return (*Short)(b.bytes[v.offset() : v.offset()+MaxShort]) }

// AddShort adds the first size bytes of s as a String, and returns the batch's copy too.
func (b *Batch) AddShort(s *Short, size int) (Value, *Short) {
	start := len(b.bytes)
	b.bytes = append(b.bytes, s[:]...)
	added := (*Short)(b.bytes[start : start+MaxShort])
	b.bytes = b.bytes[:start+size]
	return reference(start, size), added
}

// New adds a composite of n items, all Null until Set.
func (b *Batch) New(n int) Value {
	start := len(b.items)
	if n <= 4 { // most are, and a fixed size is cleared without a call
		b.items = append(b.items, Null, Null, Null, Null)
		b.items = b.items[:start+n]
	} else {
		b.items = append(b.items, make([]Value, n)...)
	}
	return reference(start, n)
}

// Set stores the i-th item of a composite.
func (b *Batch) Set(v Value, i int, item Value) { b.items[v.offset()+i] = item }

// Add adds a composite with these items.
func (b *Batch) Add(items ...Value) Value {
	start := len(b.items)
	b.items = append(b.items, items...)
	return reference(start, len(items))
}

// AddBytes adds a String or a big integer.
func (b *Batch) AddBytes(p []byte) Value {
	start := len(b.bytes)
	b.bytes = append(b.bytes, p...)
	return reference(start, len(p))
}

// AddString adds a String.
func (b *Batch) AddString(s string) Value {
	start := len(b.bytes)
	b.bytes = append(b.bytes, s...)
	return reference(start, len(s))
}
