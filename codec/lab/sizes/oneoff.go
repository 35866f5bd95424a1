package sizes

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// oneOffBytes returns what a block of these records spends once, however many more follow: the
// stream's header, and descriptors that later records only refer to.
//
// It writes the first records, and then the same ones again and again in that stream. What the
// first round cost above the later ones is one-off. Descriptors that Java writes anew after each
// reset thus count as a cost of the records, as they are in a large block.
func oneOffBytes(form measure.Form, sample measure.Sample) float64 {
	const mostRecords, laterRecords, laterBytes = 200, 1000, 1 << 20
	first, codec := *sample.Batches[0], form.Codec
	if form.Batches {
		first.Records = first.Records[:1]
		return batchHeaderBytes(codec, &first)
	}
	first.Records = first.Records[:min(len(first.Records), mostRecords)]

	var out wire.Output
	encoder := codec.NewEncoder()
	encodeRound := func() (ok bool) {
		for _, v := range first.Records {
			out.Drain() // Only the length is wanted.
			if encoder.Encode(&out, &first, v) != nil {
				return false
			}
		}
		return true
	}
	if !encodeRound() {
		return 0
	}
	firstRound, rounds := out.Len(), 0
	for ; rounds == 0 || rounds*len(first.Records) < laterRecords && out.Len() < laterBytes; rounds++ {
		if !encodeRound() {
			return 0
		}
	}
	return max(float64(firstRound)-float64(out.Len()-firstRound)/float64(rounds), 0)
}

// batchHeaderBytes returns what a batch of one row spends on anything but values. Repeated rows
// would say nothing here, since columns compress them away.
func batchHeaderBytes(codec wire.Codec, oneRow *record.Batch) float64 {
	var out wire.Output
	var notes wire.Notes
	if wire.EncodeBlock(codec, &out, []*record.Batch{oneRow}) != nil || wire.DecodeBlock(codec, out.Bytes, &notes) != nil {
		return 0
	}
	return float64(out.Len() - notes.Total[wire.Value])
}

// oneOffNote warns where headers are a large part of some codec's block.
func oneOffNote(rows []report.Size, records int64) string {
	const largeShare = 0.1
	var worst report.Size
	share := 0.0
	for _, r := range rows {
		if r.NextRecord > 0 && 1-r.NextRecord/r.PerRecord > share {
			worst, share = r, 1-r.NextRecord/r.PerRecord
		}
	}
	if share < largeShare {
		return ""
	}
	return fmt.Sprintf("This sample is so small that one-off headers dominate: with %s they are %s of the bytes of %s. Go by the cost of one more record (%.1f bytes, against an average of %.1f), or add records.",
		words.Count(records, "record"), words.Percent(share), worst.Title, worst.NextRecord, worst.PerRecord)
}
