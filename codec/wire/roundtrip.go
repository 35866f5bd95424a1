package wire

import (
	"errors"
	"fmt"
	"maps"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// RoundTrip decodes a block as it is written, and compares the records with those that went in.
type RoundTrip struct {
	// Lost holds the places that came back changed, as the real format changes them.
	Lost map[record.Place]Loss

	root    *schema.Type
	decoder Decoder
	loses   func(record.Place) string
	// waiting holds the records not yet decoded, from index next of its first batch. A columnar
	// encoder holds rows back, so they can span batches.
	waiting []*record.Batch
	next    int
	checked int64
	fault   error
}

// Loss is how the values of a place come back changed.
type Loss struct {
	Reason string
	// Padded says that they differ only in the zeros that end a decimal.
	Padded bool
}

// NewRoundTrip checks one block of a codec that was compiled for this root type.
func NewRoundTrip(codec Codec, root *schema.Type) *RoundTrip {
	facts := codec.Facts()
	r := &RoundTrip{Lost: map[record.Place]Loss{}, root: root, decoder: codec.NewDecoder(), loses: facts.Loses}
	maps.Copy(r.Lost, facts.Spoils)
	return r
}

// Check takes the records that were just encoded, and a cursor on the bytes that they gave. For
// the bytes that end the block, b is nil. It does not keep b.
func (r *RoundTrip) Check(b *record.Batch, c *Cursor) error {
	if b != nil && len(b.Records) > 0 {
		r.waiting = append(r.waiting, b)
	}
	comparison := record.Comparison{
		Differs: func(at record.Place) { r.differs(at, false) }, Padded: func(at record.Place) { r.differs(at, true) },
		Lossy: func(at record.Place) bool { return r.reason(at) != "" },
	}
	for c.More() && r.fault == nil {
		decoded, err := r.decoder.Decode(c)
		if err != nil {
			return fmt.Errorf("record %d does not decode: %w", r.checked+1, err)
		}
		comparison.Got = decoded
		for _, got := range decoded.Records {
			if len(r.waiting) == 0 {
				return errors.New("more records were decoded than encoded")
			}
			comparison.Want = r.waiting[0]
			comparison.Compare(r.root, comparison.Want.Records[r.next], got)
			r.checked++
			if r.next++; r.next == len(comparison.Want.Records) {
				r.waiting, r.next = r.waiting[1:], 0
			}
		}
	}
	if last := len(r.waiting) - 1; last >= 0 && r.fault == nil {
		if b == nil {
			return fmt.Errorf("only %d records were decoded", r.checked)
		}
		if r.waiting[last] == b {
			r.waiting[last] = b.Clone()
		}
	}
	return r.fault
}

func (r *RoundTrip) reason(at record.Place) string {
	if r.loses == nil {
		return ""
	}
	return r.loses(at)
}

func (r *RoundTrip) differs(at record.Place, padded bool) {
	if loss, known := r.Lost[at]; known && (padded || !loss.Padded) || r.fault != nil {
		return
	}
	if reason := r.reason(at); reason != "" {
		r.Lost[at] = Loss{reason, padded}
		return
	}
	r.fault = fmt.Errorf("record %d decodes with a different %s", r.checked+1, at)
}
