package report

// Stream describes a block whose bytes are being explained. Spans describe uncompressed bytes.
type Stream struct {
	Codec
	Bytes int64 `json:"bytes"`
	// Records counts those that decode.
	Records int64 `json:"records"`
	// Fault is set where the stream is cut or corrupt. Record number Records is then the part
	// of it that could still be read.
	Fault  *Fault       `json:"fault,omitempty"`
	Notes  []string     `json:"notes,omitempty"`
	Kinds  Breakdown    `json:"kinds"`
	Fields []FieldBytes `json:"fields"`
}

// Fault says where and why a stream stops making sense.
type Fault struct {
	Offset int64  `json:"offset"`
	Cause  string `json:"cause"`
}

// Kind is what a byte is spent on, as in a Breakdown.
type Kind string

// The kinds of byte.
const (
	KindValues  Kind = "values"
	KindNames   Kind = "names"
	KindMarkers Kind = "markers"
)

// Bits says how a span's bits make its number.
type Bits string

// The layouts that open into bits.
const (
	Varint       Bits = "varint"
	ZigzagVarint Bits = "zigzag"
	StringLength Bits = "string-length" // Kryo's
)

// Term is a thing that a format's specification names.
type Term struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	Why  string `json:"why"`
	Bits Bits   `json:"bits,omitempty"`
}

// Span is a range of bytes with one meaning, or a group of such ranges.
type Span struct {
	Start int64 `json:"start"`
	End   int64 `json:"end"`
	// Term indexes Excerpt.Terms.
	Term int `json:"term"`
	// Text is the decoded value, cut short if it is long.
	Text string `json:"text,omitempty"`
	// Record and Path name the value that the bytes belong to, such as items[2].sku, or
	// stock{"pear"} for the entry of a map or a set. They read the same in every format. A columnar
	// span covers Rows records from there.
	Record int64  `json:"record"`
	Rows   int    `json:"rows,omitempty"`
	Path   string `json:"path,omitempty"`
	Depth  int    `json:"depth,omitempty"`
	Group  bool   `json:"group,omitempty"`
	// Target is the offset that a back-reference points to.
	Target *int64 `json:"target,omitempty"`
}

// Excerpt is some of a block's bytes, with what they mean.
type Excerpt struct {
	Start int64  `json:"start"`
	Data  []byte `json:"data"`
	Terms []Term `json:"terms"`
	// Spans is in stream order, each group before its members. The first and last may reach
	// past Data.
	Spans []Span `json:"spans"`
}

// Bytes returns as much of a span as the excerpt holds.
func (e *Excerpt) Bytes(s Span) []byte {
	clamp := func(offset int64) int64 { return min(max(offset-e.Start, 0), int64(len(e.Data))) }
	return e.Data[clamp(s.Start):clamp(s.End)]
}

// RecordBytes is one record, as values and as bytes.
type RecordBytes struct {
	// Index counts from 0.
	Index int64 `json:"index"`
	// Size is the number of bytes in its spans. In a columnar block some serve other rows too.
	Size int64 `json:"size"`
	// Values is empty where the stream is read without types, or the record does not decode.
	Values []Value `json:"values"`
	Excerpt
	// Cut is set where the record is too large for all its values and spans to be listed.
	Cut bool `json:"cut,omitempty"`
}

// Value is one line of a record laid out as a tree.
type Value struct {
	// Path is as in a Span.
	Path string `json:"path"`
	// Counted is set in the entry of a map or a set. It is the path by position, which a link may hold.
	Counted string `json:"counted,omitempty"`
	Depth   int    `json:"depth"`
	Label   string `json:"label"`
	Type    string `json:"type"`
	Text    string `json:"text"`
}
