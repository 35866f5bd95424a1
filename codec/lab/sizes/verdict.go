package sizes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// verdict answers for what the job holds. Only where that is the user's own records in a serializer
// of their choice is it a comparison of the serializers.
func verdict(w job.Work, s report.Sizes, java report.Size) report.Verdict {
	switch held := s.Held; {
	case len(s.Codecs) == 0:
		return report.Say("No codec is chosen.", "Choose one to see its size.")
	case w.API.SQL && held.Error != "":
		return report.Say("Spark cannot cache these records as a "+w.Subject()+".", words.Capital(held.Error)+".")
	case w.API.SQL:
		return report.Say(fmt.Sprintf("Cached, this %s takes %s a row.", w.Subject(), each(held)), "Spark keeps it "+held.Form+".", costliestColumn(w, s))
	case !w.Level.Serialized:
		return report.Say(fmt.Sprintf("At %s this job keeps plain objects, of %s a record.", w.Level.Name, each(held)),
			"The codecs apply only at a serialized level, and to what spills.")
	case w.SwitchNote() != "" && held.Error == "":
		return report.Say(fmt.Sprintf("This job caches %s a record.", each(held)), w.SwitchNote())
	}
	return compare(s.Codecs, java)
}

func each(held report.Held) string { return bytesEach(held.PerRecord, held.Basis) }

func bytesEach(perRecord float64, basis report.Basis) string {
	if basis != report.Exact {
		return fmt.Sprintf("about %.1f bytes", perRecord)
	}
	return fmt.Sprintf("%.1f bytes", perRecord)
}

// costliestColumn names the largest of several fields in a Dataset's uncompressed columns.
func costliestColumn(w job.Work, s report.Sizes) string {
	own := s.Codecs[0]
	fields := slices.DeleteFunc(slices.Clone(own.Fields), func(f report.FieldBytes) bool { return f.ID == "" })
	if own.ID != w.Own().ID || len(fields) < 2 || w.Held().Compression != "" {
		return ""
	}
	if outside := own.Fields[0]; outside.ID == "" && 2*outside.Kinds.Total() > own.Bytes {
		return "Most of that is the fixed cost of a batch, which more rows would share."
	}
	largest := slices.MaxFunc(fields, func(a, b report.FieldBytes) int { return cmp.Compare(a.Kinds.Total(), b.Kinds.Total()) })
	name := largest.ID // A library's field keeps the name of its class.
	for _, f := range w.Data.Schema().Fields() {
		if f.ID() == largest.ID {
			name = f.Name
		}
	}
	return fmt.Sprintf("The largest is %s, with %s of the bytes.", name, words.Percent(float64(largest.Kinds.Total())/float64(own.Bytes)))
}

// compare leads with the smallest codec that Spark can cache with, measured against Java.
func compare(rows []report.Size, java report.Size) report.Verdict {
	working := slices.DeleteFunc(slices.Clone(rows), func(r report.Size) bool { return r.Error != "" })
	if len(working) == 0 {
		return report.Say("None of the chosen codecs can write these records.", "Each row says why.")
	}
	order.Sort(working, func(a, b report.Size) int { return cmp.Compare(a.Bytes, b.Bytes) })
	best := working[max(slices.IndexFunc(working, func(r report.Size) bool { return r.Caches }), 0)]

	var rest []string
	if i := slices.IndexFunc(working, isUnregistered); java.Error != "" {
		rest = append(rest, "Java serialization fails on these records.")
	} else if i >= 0 && !isUnregistered(best) {
		rest = append(rest, unregisteredSentence(working[i], java, best))
	}
	if smallest := working[0]; smallest.ID != best.ID && !ties(smallest, best) {
		rest = append(rest, fmt.Sprintf("%s is smaller still, but Spark does not cache with it.", words.Capital(smallest.Title)))
	}
	return report.Say(leadSentence(best, java, working), rest...)
}

func isUnregistered(r report.Size) bool {
	f, _ := job.Format(r.ID) // Every row is a format's.
	return f.Registration == wire.Unregistered
}

func leadSentence(best, java report.Size, working []report.Size) string {
	title := words.Capital(best.Title)
	switch {
	case java.Error != "":
		return fmt.Sprintf("%s takes %.1f bytes a record.", title, best.PerRecord)
	case best.ID != java.ID:
		return fmt.Sprintf("%s is %s Java.", title, against(best, java))
	}
	rivals := slices.DeleteFunc(slices.Clone(working), func(r report.Size) bool { return !r.Caches || r.ID == best.ID })
	switch {
	case len(rivals) == 0 || isUnregistered(rivals[0]): // which has its own sentence
		return fmt.Sprintf("Java takes %.1f bytes a record.", best.PerRecord)
	case ties(best, rivals[0]):
		return fmt.Sprintf("Java is %s %s.", against(best, rivals[0]), rivals[0].Title)
	default:
		return fmt.Sprintf("Java is the smallest here, %s %s.", against(best, rivals[0]), rivals[0].Title)
	}
}

func unregisteredSentence(kryo, java, best report.Size) string {
	subject := "Unregistered Kryo is"
	if best.Registers {
		subject = "Unregistered, it is"
	}
	sentence := fmt.Sprintf("%s %s Java", subject, against(kryo, java))
	if kryo.Bytes > java.Bytes && !ties(kryo, java) && kryo.Kinds.Names > java.Kinds.Names {
		return strings.TrimSuffix(sentence, " than Java") + ": it writes class names again in every record."
	}
	return sentence + "."
}

func ties(a, b report.Size) bool {
	return a.Bytes == b.Bytes || (a.Basis != report.Exact || b.Basis != report.Exact) && compress.Ties(a.Bytes, b.Bytes)
}

// against completes "A is … B".
func against(a, b report.Size) string {
	ratio := float64(a.Bytes) / float64(b.Bytes)
	switch {
	case a.Bytes == b.Bytes:
		return "the same size as"
	case ties(a, b):
		return "tied, within the error of the estimate, with"
	case ratio < 1:
		return words.Percent(1-ratio) + " smaller than"
	case ratio < 2:
		return words.Percent(ratio-1) + " larger than"
	default:
		return fmt.Sprintf("%.1f times the size of", ratio)
	}
}
