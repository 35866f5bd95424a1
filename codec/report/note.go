package report

import "slices"

// Code says what a note is about, so that no code need read its words.
type Code uint8

// The codes of notes.
const (
	OfInput     Code = iota // how the records or the types were understood
	OfFormat                // what a codec says of its own bytes
	OfJob                   // what Spark does for this API, level or cluster
	Loss                    // a round trip changes a value
	Extent                  // a figure is from fewer records than there are
	OneOff                  // headers dominate so few records
	Approximate             // a figure is an estimate
	SmallSample             // a sample is too small to say something
	Rising                  // a counter will have more digits
	Untypical               // a sample may be unlike the rest
	Withheld                // a change was not advised
	Caveat                  // the records are made up, or lack fields
	SmallBlocks             // a shuffle pays for its many blocks
	Spills                  // a task is large enough to spill
	PastLimit               // a partition or a block is too large for Spark
)

// Note is a sentence or two that qualify an answer. In JSON it is its text alone.
type Note struct {
	Code Code
	Text string
}

// MarshalText implements encoding.TextMarshaler.
func (n Note) MarshalText() ([]byte, error) { return []byte(n.Text), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *Note) UnmarshalText(text []byte) error {
	n.Text = string(text)
	return nil
}

// Notes is a list of notes.
type Notes []Note

// Add adds notes of one code, but for those that are empty or already there.
func (n *Notes) Add(code Code, texts ...string) {
	for _, text := range texts {
		n.Merge(Notes{{code, text}})
	}
}

// Merge is Add for notes that have their codes.
func (n *Notes) Merge(others Notes) {
	for _, note := range others {
		if note.Text != "" && !slices.Contains(*n, note) {
			*n = append(*n, note)
		}
	}
}

// Has reports whether some note has this code.
func (n Notes) Has(code Code) bool {
	return slices.ContainsFunc(n, func(note Note) bool { return note.Code == code })
}

// Texts returns the notes as they are shown.
func (n Notes) Texts() []string {
	texts := make([]string, len(n))
	for i, note := range n {
		texts[i] = note.Text
	}
	return texts
}
