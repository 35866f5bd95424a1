package javaser

import "github.com/kryoscope/kryoscope/codec/wire"

// count is the wire.Counter of ObjectOutputStream and ObjectInputStream.
func count(counts *wire.Counts, term *wire.Term, bytes []byte) {
	switch term {
	case objectTerm, enumTerm:
		counts[wire.Objects]++
	case arrayTerm:
		counts[wire.ArrayObjects]++
	case classTerm:
		counts[wire.Proxies]++
	case nullTerm:
		counts[wire.Nulls]++
	case referenceTerm:
		counts[wire.BackReferences]++
	case utfTerm:
		counts.AddString(bytes)
	case classDescTerm:
		counts[wire.Descriptors]++
	case fieldNameTerm:
		counts[wire.DescribedFields]++
	case classNameTerm, signatureTerm:
		counts[wire.ClassNameBytes] += float64(len(bytes))
	case endTerm, noFieldsEndTerm:
		counts[wire.WriteObjectCalls]++
	case blockDataTerm, blockDataLongTerm:
		counts[wire.BlockData]++
	default:
		if term.Kind == wire.Value {
			counts[wire.Primitives]++
		}
	}
}
