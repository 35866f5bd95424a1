package wire

import "github.com/kryoscope/kryoscope/codec/schema"

// Kind is what a byte is spent on.
type Kind uint8

// The kinds of byte.
const (
	Value  Kind = iota // the user's data
	Name               // class names and IDs, descriptors, field names and tags
	Marker             // markers, lengths, back-references, padding
	Kinds
)

// Bits says how a span's bits make its number, so that a view can open it.
type Bits uint8

// The layouts that open into bits.
const (
	Opaque       Bits = iota
	Varint            // seven bits a byte, the lowest first; the top bit says "more"
	ZigzagVarint      // a Varint whose lowest bit is the sign
	StringLength      // Kryo's: a UTF-8 flag, a "more" flag and six bits, then as Varint
)

// Term is a thing that a format's specification names. Formats declare theirs as variables.
type Term struct {
	Name string // as in the specification, such as TC_OBJECT
	Kind Kind
	Why  string // one plain sentence on why it is there
	Bits Bits
}

// Span is a range of bytes with one meaning, or a group of such ranges.
type Span struct {
	Start, End int64
	Term       *Term
	// Text is the decoded value.
	Text string
	// Path names the value that the bytes belong to, as in items[2].sku, and is "" for the record
	// itself. It counts the entries of a set or a map in the order of the stream.
	Path  string
	Depth int
	Group bool
	// Target is the offset that a back-reference points to, or -1.
	Target int64
	// FirstRow and Rows give the rows that a columnar span covers, counted within its batch.
	// Rows is 0 in a format that writes record by record.
	FirstRow, Rows int
}

// Tally counts bytes by kind.
type Tally [Kinds]int64

// Notes collects what a cursor's bytes are. It always counts them, which is cheap, and lists
// them as Spans if KeepSpans is set.
type Notes struct {
	KeepSpans bool
	// Spans is in stream order, each group before its members. Those that are no Group cover
	// every byte read exactly once.
	Spans []Span
	// Keep, if set, bounds the memory of Spans: Sift asks it about every SiftEvery of them.
	Keep   func(Span) bool
	sifted int

	// Each, if set, is told of every note with its bytes.
	Each func(*Term, []byte)

	Total Tally
	// ByField counts bytes under their innermost field, and under nil where there is none.
	ByField map[*schema.Field]*Tally

	// inner is the innermost open group, and outer has those around it.
	inner scope
	outer []scope
	// fields has the tallies of ByField, and latest is that of the last field to be opened.
	fields map[*schema.Field]*fieldTally
	latest *fieldTally
}

// scope is an open group, or the block outside all groups.
type scope struct {
	span  int
	tally *Tally
}

// fieldTally knows which field came after its own the last time. Records repeat that order, so
// most fields are found without a lookup.
type fieldTally struct {
	Tally
	field *schema.Field
	next  *fieldTally
}

// begin readies the zero value.
func (n *Notes) begin() {
	if n.latest == nil {
		n.ByField, n.fields = map[*schema.Field]*Tally{}, map[*schema.Field]*fieldTally{}
		n.latest = n.find(nil)
		n.inner.tally = &n.latest.Tally
	}
}

func (n *Notes) find(f *schema.Field) *fieldTally {
	t := n.fields[f]
	if t == nil {
		t = &fieldTally{field: f}
		t.next, n.fields[f], n.ByField[f] = t, t, &t.Tally
	}
	return t
}

// add lists a span in the innermost group, and stretches the open groups over it.
func (n *Notes) add(term *Term, start, end int64) *Span {
	if n.Keep != nil && len(n.Spans)-n.sifted >= SiftEvery {
		n.Sift()
	}
	s := Span{Start: start, End: end, Term: term, Depth: len(n.outer), Target: -1}
	if s.Depth > 0 {
		s.Path, n.Spans[n.inner.span].End = n.Spans[n.inner.span].Path, s.End
		for _, group := range n.outer[1:] {
			n.Spans[group.span].End = s.End
		}
	}
	n.Spans = append(n.Spans, s)
	return &n.Spans[len(n.Spans)-1]
}
