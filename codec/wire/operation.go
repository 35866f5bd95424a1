package wire

// Operation is a thing that a serializer or a compressor does on the JVM, and that takes it time.
type Operation uint8

// The operations. A format's Counter finds the first group in its bytes.
const (
	Objects Operation = iota
	ArrayObjects
	Primitives
	Varints
	Nulls
	Strings
	WideStrings // those that are not all ASCII
	ASCIIBytes
	WideBytes
	ClassLookups
	NamedLookups // of classes that have no ID
	ClassNames
	ClassNameBytes
	Descriptors
	DescribedFields
	TrackedObjects
	BackReferences
	WriteObjectCalls
	BlockData
	Proxies

	// These follow from the records, whatever the format.
	Records
	Fields
	Collections
	HashedCollections
	ScalaCollections // of either sort
	Items
	HashedItems
	PrimitiveItems // of arrays, which the JVM writes in bulk
	BigNumbers
	Times

	// These are the stream's, and a compressor's.
	Bytes
	Flushes
	CompressedBytes

	Operations
)

// Counts says how often each operation is done.
type Counts [Operations]float64

// Counter adds what Spark's serializer does for some bytes, which its decoder has noted as a term.
type Counter func(counts *Counts, term *Term, bytes []byte)

// AddString counts a string by its UTF-8.
func (c *Counts) AddString(text []byte) {
	wide := 0
	for _, b := range text {
		wide += int(b >> 7)
	}
	c[Strings]++
	c[WideStrings] += float64(min(wide, 1))
	c[ASCIIBytes] += float64(len(text) - wide)
	c[WideBytes] += float64(wide)
}
