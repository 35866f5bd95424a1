package shuffling

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// verdict says how much moves, under which codec least, and whether one reducer gets too much.
func verdict(answer *report.Shuffle, caveats report.Caveats) report.Verdict {
	own := &answer.Codecs[0]
	least := own
	for i := range answer.Codecs {
		if row := &answer.Codecs[i]; row.Error == "" && (least.Error != "" || row.Bytes < least.Bytes) {
			least = row
		}
	}
	amount := func(row *report.ShuffleRow) string {
		switch {
		case caveats.LeftOut != nil:
			return "at least " + report.Amount(row.Bytes) + " " + row.Form
		case row.Basis != report.Exact:
			return "about " + report.Amount(row.Bytes) + " " + row.Form
		default:
			return report.Amount(row.Bytes) + " " + row.Form
		}
	}
	if own.Error != "" {
		instead := ""
		if least.Error == "" {
			instead = "It would move " + amount(least) + "."
		}
		return report.Say("This shuffle cannot be predicted as it is: "+own.Error+".", instead)
	}
	lead := "This shuffle moves " + amount(own)
	switch {
	case least.Bytes == own.Bytes && len(answer.Codecs) > 1:
		lead += ", and no other codec moves less"
	case least == own:
	case (own.Basis != report.Exact || least.Basis != report.Exact) && compress.Ties(own.Bytes, least.Bytes):
		lead += ", and no other codec moves clearly less"
	default:
		lead += ", and would move least, " + amount(least)
	}
	return report.Say(lead+balance(own)+".", combining(answer), doubt(own))
}

func balance(r *report.ShuffleRow) string {
	largest := r.Reducers[r.Largest]
	switch {
	case len(r.Reducers) == 1:
		return "; one reducer gets it all"
	case !r.Skewed:
		return "; no reducer gets too much"
	}
	text := fmt.Sprintf("; reducer %d gets too much, %s of the records", r.Largest, words.Percent(float64(largest.Records)/float64(r.Records)))
	if r.Median.Bytes > 0 {
		text += " and " + words.Tenths(float64(largest.Bytes)/float64(r.Median.Bytes)) + " times the median's bytes"
	}
	var keys []string
	for _, k := range r.Behind() {
		if k.Records*5 >= largest.Records {
			keys = append(keys, k.Text)
		}
	}
	switch len(keys) {
	case 0:
		return text
	case 1:
		return text + ", for the key " + keys[0]
	default:
		return text + ", for the keys " + words.List(keys)
	}
}

func combining(answer *report.Shuffle) string {
	own := &answer.Codecs[0]
	share := func(records int64) string { return words.Percent(float64(records) / float64(max(answer.Records, 1))) }
	switch p := own.Projection; {
	case !answer.Inputs.Combine:
		return ""
	case p != nil && share(p.LowRecords) != share(p.HighRecords):
		return "The combine leaves " + share(p.LowRecords) + " to " + share(min(p.HighRecords, answer.Records)) + " of the records; the sample cannot tell more closely how many keys there are."
	default:
		return "The combine leaves " + share(own.Records) + " of the records."
	}
}

func doubt(own *report.ShuffleRow) string {
	if own.Projection != nil && own.Projection.CannotTell {
		return "The whole data set may well differ from this sample."
	}
	return ""
}
