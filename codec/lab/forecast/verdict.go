package forecast

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// verdict answers for the job's own row, and then tells of the others where they differ.
func verdict(answer *report.Cache, w job.Work) report.Verdict {
	own := &answer.Codecs[0]
	size := report.Amount(own.Bytes)
	growth := againstFiles(answer.ByColumn, w, own.Bytes, own.Form)
	fitting, short := others(answer)
	if w.API.SQL {
		fitting, short = nil, nil // An RDD is no choice of this job's.
	}
	everything := !slices.ContainsFunc(answer.Rows(), func(row *report.CacheRow) bool { return !row.Fits })
	switch {
	case own.Error != "":
		return report.Say("Spark cannot cache these records as this job has them.", naming("They would fit ", fitting))
	case !w.Level.Memory:
		return report.Say(fmt.Sprintf("%s keeps nothing in memory. It takes %s on disk.", w.Level.Name, size))
	case own.Fits:
		return report.Say(fitsLead(own, everything), cmp.Or(growth, "It takes "+size+" "+own.Form+"."), naming("It would not fit ", short), caveat(own))
	}
	remedy, elsewhere := "", naming("In this memory it would fit ", fitting)
	if own.Remedy() != "" {
		start := "It would fit with "
		if own.MayFit {
			start = "To be sure that it fits, give it "
		}
		remedy = own.WithContainer(start + own.Remedy() + ".")
	}
	if own.MayFit {
		return report.Say("This job may fit in memory.", "It ends with "+own.Kept()+", "+dependsOn(own)+".", growth, remedy, elsewhere, caveat(own))
	}
	lead := "This job does not fit"
	if p := own.Projection; p != nil && (p.Latest == nil && own.Range == nil || p.CannotTell) {
		lead = "This job probably does not fit"
	}
	if own.Range != nil {
		return report.Say(lead+": it ends with "+own.Kept()+".", growth, remedy, elsewhere, caveat(own))
	}
	return report.Say(fmt.Sprintf("%s: memory runs short at task %d.", lead, *own.FirstShortage), growth, remedy, elsewhere, caveat(own))
}

func dependsOn(own *report.CacheRow) string {
	if own.Projection != nil {
		return "depending on the timing of its tasks and on its true size"
	}
	return "depending on the timing of its tasks"
}

// others names the forms of the other rows that fit, and of those that do not.
func others(answer *report.Cache) (fitting, short []string) {
	named := []string{answer.Codecs[0].Form}
	for _, row := range answer.Rows() {
		switch {
		case row.Error != "" || slices.Contains(named, row.Form):
			continue
		case row.Fits:
			fitting = append(fitting, row.Form)
		case !row.MayFit:
			short = append(short, row.Form)
		}
		named = append(named, row.Form)
	}
	return fitting, short
}

// fitsLead promises no more than the range and the other rows bear out.
func fitsLead(own *report.CacheRow, everything bool) string {
	switch p := own.Projection; {
	case p != nil && p.CannotTell:
		return "This job fits in memory, if the rest is like the sample."
	case p != nil && p.Earliest != nil && own.Range == nil:
		return "This job probably fits in memory."
	case everything:
		return "Everything fits in memory."
	default:
		return "This job fits in memory."
	}
}

func caveat(own *report.CacheRow) string {
	switch p := own.Projection; {
	case p == nil:
		return ""
	case p.CannotTell:
		return "The sample cannot tell for sure: see why below."
	case p.Earliest != nil && p.Latest == nil && own.Range == nil:
		return "The limit lies within the range of the projection."
	default:
		return ""
	}
}

func naming(start string, forms []string) string {
	if len(forms) == 0 {
		return ""
	}
	return start + words.Or(forms) + "."
}
