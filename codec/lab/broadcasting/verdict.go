package broadcasting

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/broadcast"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

func (s subject) report(o outcome) *report.Broadcast {
	if o.err != nil {
		return &report.Broadcast{Error: o.err.Error(), Verdict: report.Say("Spark cannot broadcast these records.", words.Capital(o.err.Error())+".")}
	}
	caveats := s.Caveats()
	named := func(size report.BroadcastSize, id, title string, limit int64, limitTitle string) report.BroadcastSize {
		size.ID, size.Title, size.Basis, size.Limit = id, title, caveats.Basis(size.Basis), limit
		if limit > 0 {
			size.LimitTitle = limitTitle
		}
		return size
	}
	b := &report.Broadcast{Records: o.rows, Notes: slices.Concat(o.doubts, o.notes), Sizes: []report.BroadcastSize{
		named(o.results, report.TaskResults, "Task results, to the driver", s.Settings.MaxResultSize, conf.MaxResultSize),
		named(o.sent, report.BroadcastBlocks, "Blocks, to each executor", 0, ""),
		named(o.heap, report.BroadcastHeap, "On each executor's heap", s.scale.Shape(api.Storage{}).Limit, "its storage memory"),
	}}
	mostRows := int64(broadcast.MostElements)
	if s.Route == nil {
		b.Notes.Add(report.OfJob, "These are the sizes of sc.broadcast(rdd.collect()) under "+s.Serializer.Title+". The driver holds the objects too, and a map made of them takes more.")
	} else {
		mostRows, b.Sizes[1] = o.relation.MostRows(), named(o.sent, report.DataSize, "Data size, on the driver", broadcast.MostBytes, "Spark's cap")
		b.Notes.Add(report.OfJob, s.relationNote(o.relation), "Spark broadcasts by itself what it takes to be under spark.sql.autoBroadcastJoinThreshold, "+
			"10 MiB by default, judging by the files and not by the data size. Ask with broadcast(df).")
	}
	var lead string
	lead, b.Fits = verdict(b, mostRows, o.doubts != nil || len(caveats.LeftOut) > 0)
	b.Verdict = report.Say(caveats.Head(lead))
	return b
}

func (s subject) relationNote(relation broadcast.Relation) string {
	note := fmt.Sprintf("A join on %s leaves out the rows with a null key, and broadcasts the rest as one %s.", s.Route.Key, relation)
	switch relation {
	case broadcast.PlainRows:
		return "Without a key, a join broadcasts an " + string(relation) + ". Choose the key for a hash join."
	case broadcast.ByRow:
		note += " That grows by pages of " + report.Amount(s.pageSize) + ", if the driver has an executor's heap and cores."
	}
	return note
}

// verdict names the first limit that is passed, or else the first that may be.
func verdict(b *report.Broadcast, mostRows int64, doubtful bool) (sentence string, fits bool) {
	amount := func(s report.BroadcastSize) string { return s.Basis.Mark(report.Amount(s.Bytes)) }
	takes := map[string]string{report.TaskResults: "the tasks send the driver ", report.DataSize: "its data size is ", report.BroadcastHeap: "each executor holds "}
	if b.Records >= mostRows {
		return fmt.Sprintf("This is too large to broadcast: it has %s, and Spark takes fewer than %s.", words.Count(b.Records, "row"), words.Number(mostRows)), false
	}
	for _, s := range b.Sizes {
		if s.Limit == 0 || s.High < s.Limit {
			continue
		}
		reason := fmt.Sprintf(" too large to broadcast: %s%s, and %s is %s.", takes[s.ID], amount(s), s.LimitTitle, report.Amount(s.Limit))
		if s.Low > s.Limit {
			return "This is" + reason, false
		} else if sentence == "" {
			sentence = "This may be" + reason
		}
	}
	if sentence != "" {
		return sentence, false
	}
	if sentence = "This is"; doubtful {
		sentence = "This may be"
	}
	results, heap := b.Sizes[0], b.Sizes[2]
	return sentence + " small enough to broadcast: " + takes[results.ID] + amount(results) + ", and " + takes[heap.ID] + amount(heap) + ".", !doubtful
}
