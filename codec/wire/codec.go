// Package wire is what all formats share: the Codec interface, the output that encoders append
// to, and the cursor through which decoders read and explain bytes.
package wire

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Role says what Spark can do with a format.
type Role uint8

// The roles of a format.
const (
	Comparison   Role = iota // Spark does not cache with it
	RDDCache                 // a serializer for the blocks of an RDD
	DatasetCache             // what Dataset.cache() holds
)

// Format is one way to write records.
type Format struct {
	ID    string
	Title string // its name inside a sentence, such as "registered Kryo"
	About string // one sentence
	Role  Role
	// Compile plans the format for one schema and its settings. Where the format cannot hold a
	// type, or Spark would throw, the error names the type, the cause and the remedy.
	Compile func(Spec) (Codec, error)

	// Magic starts every block of a format that describes itself, and Untyped reads such a block.
	Magic   string
	Untyped func() Decoder

	// The rest is for the role RDDCache.

	// Serializer is the class that spark.serializer names.
	Serializer   string
	Registration Registration
	// Batches plans the serializer for a Dataset's batches, and returns the way to start a block.
	Batches func(Spec) func() BatchEncoder
	// Counter says what the serializer does on the JVM, which is what its time is estimated from.
	Counter func(conf.Settings) Counter
	// Switch is the advice to take it up, and Tunings are the settings that may shrink its bytes.
	Switch  Advice
	Tunings []Tuning
}

// Registration says what a serializer does with the classes that a user lists.
type Registration uint8

// The ways with registrations.
const (
	NoRegistry   Registration = iota
	Unregistered              // it could take them, and is given none
	Registered
)

// Advice words a change inside a sentence, and what it costs.
type Advice struct{ ID, Title, Cost string }

// Tuning is a setting that is on or off, with the cost of turning it each way.
type Tuning struct {
	Key             string
	IsOn            func(conf.Settings) bool
	CostOn, CostOff string
}

// Spec is all that a format's bytes depend on, besides the records.
type Spec struct {
	Schema *schema.Schema
	Conf   conf.Settings
	// Register lists the user's Kryo registrations in order, as Class.getName names them.
	Register []string
	Nulls    record.Nulls
	// DataFrame says that the records are a DataFrame's rows, even where classes declare them.
	DataFrame bool
	// Whole asks JSON for the transient fields and lazy vals too, which its libraries leave out.
	Whole bool
}

// Codec is a format compiled for a Spec. It is safe for concurrent use; its encoders and
// decoders are not.
type Codec interface {
	// NewEncoder starts a block.
	NewEncoder() Encoder
	// NewDecoder starts reading a block.
	NewDecoder() Decoder
	// Facts says what a user should know about these bytes.
	Facts() Facts
}

// Facts is what a codec says about its bytes.
type Facts struct {
	// Notes are sentences, such as that a stand-in serialVersionUID was written.
	Notes []string
	// Differs says that Spark may write other bytes, though as many, which compress to another size.
	Differs bool
	// Definition is the derived schema, in the format's own notation, if it has one.
	Definition string
	// Loses says why a value at this place may not survive a round trip in the real format, or
	// returns "" if it must. Nil means that nothing is lost.
	Loses func(record.Place) string
	// Spoils has the places whose objects come back equal, yet unfit for use.
	Spoils map[record.Place]Loss
}

// Encoder writes one block.
type Encoder interface {
	// Encode appends one record, after the stream's header if it is the first. It does not keep
	// b, and once warm it does not allocate. It fails where Spark would throw on this record.
	Encode(out *Output, b *record.Batch, v record.Value) error
	// Close appends whatever ends the block, and the header if there was no record.
	Close(out *Output)
}

// Decoder reads one block. It trusts nothing: no input makes it panic, recurse without bound or
// allocate on the word of a length.
type Decoder interface {
	// Decode reads the next unit of the block: a record with whatever the stream puts around it,
	// a batch of columns, or stream markers alone. A unit never straddles two calls of Encode.
	// Call it while c.More(); c may move on to the block's next bytes between calls.
	//
	// The batch's Records are just that unit's. It belongs to the decoder, until the next call.
	Decode(c *Cursor) (*record.Batch, error)
	// Fork returns an independent decoder in the same state, to resume from this point later.
	Fork() Decoder
}
