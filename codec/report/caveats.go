package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/words"
)

// Caveats is how the records that were measured differ from the job's. Each report is worked out
// as if they did not, and then passes through one of these methods, which label it.
type Caveats struct {
	// LeftOut has the IDs of the fields that were measured as null.
	LeftOut []string `json:"left_out,omitempty"`
	MadeUp  bool     `json:"made_up,omitempty"`
	// SampleOf is the number of rows in the table of which a link holds these records.
	SampleOf int64 `json:"sample_of,omitempty"`
	// Differs says what the job's release of Spark does otherwise than its model.
	Differs string `json:"release_differs,omitempty"`
}

func (c Caveats) lowerBound() bool { return len(c.LeftOut) > 0 }

// Basis returns what becomes of a figure's basis.
func (c Caveats) Basis(b Basis) Basis {
	switch {
	case c.MadeUp && c.lowerBound():
		return MadeUpAtLeast
	case c.MadeUp:
		return MadeUp
	case c.lowerBound():
		return AtLeast
	case c.Differs != "" && b == Exact:
		return Estimated
	default:
		return b
	}
}

// Label names the caveats in a few words, or is empty.
func (c Caveats) Label() string {
	const mostNamed = 2
	var parts []string
	if c.MadeUp {
		parts = append(parts, "made-up records")
	}
	if len(c.LeftOut) > mostNamed {
		parts = append(parts, "without "+words.Count(len(c.LeftOut), "field"))
	} else if c.lowerBound() {
		parts = append(parts, "without "+words.List(c.LeftOut))
	}
	return strings.Join(parts, ", ")
}

// Head puts the label before a sentence.
func (c Caveats) Head(sentence string) string {
	if label := c.Label(); label != "" && sentence != "" {
		return words.UpperFirst(label) + ": " + sentence
	}
	return sentence
}

// Notes says what the caveats mean.
func (c Caveats) Notes() (notes Notes) {
	if c.MadeUp {
		notes.Add(Caveat, "These records are made up from the types. Their figures say nothing of the size of real ones.")
	}
	if c.Differs != "" {
		notes.Add(Caveat, c.Differs)
	}
	if c.SampleOf > 0 {
		notes.Add(Caveat, "These records are a sample of the chosen columns, from all through a table of "+words.Count(c.SampleOf, "row")+
			". A link holds them, the schema and the row count, and not the table.")
	}
	if c.lowerBound() {
		notes.Add(Caveat, "Left out, and measured as null: "+words.List(c.LeftOut)+
			". Real records take at least these sizes, may rank the codecs otherwise, and may need more classes registered.")
	}
	return notes
}

func (c Caveats) label(v *Verdict, notes *Notes, more ...string) {
	*v, *notes = Say(c.Head(v.Lead), append([]string{v.Rest()}, more...)...), slices.Concat(c.Notes(), *notes)
}

// Sizes labels the sizes.
func (c Caveats) Sizes(s *Sizes) {
	for i := range s.Codecs {
		s.Codecs[i].Basis = c.Basis(s.Codecs[i].Basis)
	}
	s.Held.Basis, s.ObjectBasis = c.Basis(s.Held.Basis), c.Basis(Exact)
	c.label(&s.Verdict, &s.Notes, c.whole(s.Held))
}

func (c Caveats) whole(held Held) string {
	if !c.lowerBound() || held.Error != "" {
		return ""
	}
	return fmt.Sprintf("A whole record takes at least %s bytes %s.", words.Tenths(held.PerRecord), held.Form)
}

// Compression labels the grid.
func (c Caveats) Compression(grid *Compression) {
	for _, row := range grid.Rows {
		for i := range row.Cells {
			row.Cells[i].Basis = c.Basis(row.Cells[i].Basis)
		}
	}
	grid.Verdict, grid.Notes = c.Head(grid.Verdict), slices.Concat(c.Notes(), grid.Notes)
}

// Cache labels a prediction. What fits without some fields only may fit with them.
func (c Caveats) Cache(answer *Cache) {
	answer.Basis = c.Basis(answer.Basis)
	for _, row := range answer.Rows() {
		if row.Basis = c.Basis(row.Basis); !c.lowerBound() || row.Error != "" {
			continue
		}
		row.LowerBound, row.MayFit, row.Fits, row.Range = true, row.Fits || row.MayFit, false, nil
		if row.MayFit {
			row.Outcome = mayFit
		} else if row.FirstWarning != nil && *row.FirstShortage > 0 {
			row.Outcome = fmt.Sprintf("first shortage at task %d or sooner", *row.FirstShortage)
		}
		if row.Projection != nil {
			row.Projection.CannotTell = true
		}
	}
	if own := &answer.Codecs[0]; own.LowerBound {
		answer.Verdict = own.boundedVerdict()
	}
	c.label(&answer.Verdict, &answer.Notes)
}

const mayFit = "may fit"

func (r *CacheRow) boundedVerdict() Verdict {
	size := "It takes at least " + Amount(r.Bytes) + " " + r.Form + "."
	remedy := ""
	if r.Remedy() != "" {
		remedy = r.WithContainer("It needs at least " + r.Remedy() + ".")
	}
	switch p := r.Projection; {
	case r.MayFit:
		return Say("This job may fit in memory.", size, "Whether it does depends on what is left out.")
	case r.FirstWarning == nil && r.InMemory == 0 && remedy == "":
		return Say("This job keeps nothing in memory.", size)
	case p != nil && (p.Latest == nil || p.Doubts != nil):
		return Say("This job probably does not fit.", size, remedy)
	default:
		return Say("This job does not fit.", size, remedy)
	}
}

// Shuffle labels a prediction.
func (c Caveats) Shuffle(answer *Shuffle) {
	answer.Basis = c.Basis(answer.Basis)
	for i := range answer.Codecs {
		row := &answer.Codecs[i]
		if row.Basis = c.Basis(row.Basis); row.Projection != nil && c.lowerBound() {
			row.Projection.CannotTell = true
		}
	}
	c.label(&answer.Verdict, &answer.Notes)
}

// Advice labels the advice.
func (c Caveats) Advice(a *Advice) {
	c.promise(&a.Promise)
	c.changes(a.Changes)
	if c.lowerBound() {
		a.Verdict = a.boundedVerdict()
	}
	c.label(&a.Verdict, &a.Notes, c.whole(a.Held))
}

// ShuffleAdvice labels the advice on a shuffle.
func (c Caveats) ShuffleAdvice(a *Advice) {
	c.promise(&a.Promise)
	c.changes(a.Changes)
	c.label(&a.Verdict, &a.Notes)
}

func (c Caveats) changes(changes []Change) {
	for i := range changes {
		c.promise(&changes[i].Promise)
		c.changes(changes[i].Variants)
	}
}

func (c Caveats) promise(p *Promise) {
	if p.Basis = c.Basis(p.Basis); p.Fits == nil {
		return
	}
	if p.CacheBasis = c.Basis(p.CacheBasis); (*p.Fits || p.MayFit) && c.lowerBound() {
		p.Fits, p.MayFit, p.Outcome = new(false), true, mayFit
	}
}

func (a *Advice) boundedVerdict() Verdict {
	lead, fit := "None of the changes that were tried makes these records noticeably smaller.", ""
	if len(a.Changes) > 0 && !a.Changes[0].LosesData {
		lead = "The best change saves about " + words.Percent(a.Changes[0].Percent/100) + "."
	}
	switch {
	case a.Fits == nil:
	case a.MayFit:
		fit = "The job may fit in memory as it is."
	case slices.ContainsFunc(a.Changes, func(c Change) bool { return c.MayFit }):
		fit = "The job does not fit in memory as it is, and may after a change."
	default:
		fit = "No change that was tried makes the job fit in memory."
	}
	return Say(lead, fit)
}
