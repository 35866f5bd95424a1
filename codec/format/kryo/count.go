package kryo

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func counter(settings conf.Settings) wire.Counter {
	return func(counts *wire.Counts, term *wire.Term, bytes []byte) {
		switch term {
		case classIDTerm:
			counts[wire.ClassLookups]++
		case nameTerm:
			counts[wire.NamedLookups]++
		case classNameTerm:
			counts[wire.ClassNames]++
			counts[wire.ClassNameBytes] += float64(len(bytes))
		case notNullTerm:
			if settings.ReferenceTracking {
				counts[wire.TrackedObjects]++
			}
		case referenceTerm:
			counts[wire.BackReferences]++
		case nullTerm:
			counts[wire.Nulls]++
		case asciiTerm:
			counts[wire.Strings]++
			counts[wire.ASCIIBytes] += float64(len(bytes))
		case utf8Term:
			counts.AddString(bytes)
		case lengthTerm:
			counts[wire.ArrayObjects]++
		case nameIDTerm, nameLengthTerm, charCountTerm:
		default:
			if term.Bits == wire.Opaque {
				counts[wire.Primitives]++
			} else {
				counts[wire.Varints]++
			}
		}
	}
}
