package advice

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// tryNarrowerTypes narrows every field whose values, in all the records and as far as they can be
// foreseen in the whole data set, allow it.
func (a *adviser) tryNarrowerTypes() {
	if a.err != nil || a.now.failed {
		return
	}
	s, seen := a.Data.Schema(), a.extents()
	tied := tiedTypes(s)
	changes := map[*schema.Field]*schema.Type{}
	var fields []*schema.Field
	for _, f := range s.Fields() {
		isColumn := f.Owner == s.Root.Class
		if to := seen[f].narrower(f.Type); to != nil && standsAlone(f) && !tied[f.Type] && (isColumn || !a.DataFrame) {
			changes[f], fields = to, append(fields, f)
		}
	}
	if len(changes) == 0 || a.err != nil {
		return
	}
	e := a.Spelled()
	var err error
	if e.Types, err = schema.Retype(a.Declarations, changes); err != nil {
		return
	}
	e.Root, e.Shared = s.RootName(), sharedExcept(s, changes)
	t := &trial{id: "narrow", steps: []step{a.narrowing(fields, changes)}}
	if t.work, err = a.Open(e); err != nil {
		a.err = a.ctx.Err() // otherwise the records do not read as the new types, which rules them out
		return
	}
	a.judge(new(forecast.Memo), []*trial{t})
	a.cards = append(a.cards, []*trial{t})
}

// tiedTypes returns the types of the fields that a constructor fills from, or passes on to, another.
// Those of a Scala superclass may all be.
func tiedTypes(s *schema.Schema) map[*schema.Type]bool {
	tied := map[*schema.Type]bool{}
	for _, c := range s.Classes {
		for i, f := range c.Fields {
			if f.Same != nil {
				tied[f.Type], tied[f.Same.Type] = true, true
			}
			if f.Owner != c && (c.Language != schema.Java || f != c.Super.Fields[i]) {
				tied[f.Type] = true
			}
		}
	}
	return tied
}

// standsAlone reports whether a field holds data, and its declared type is that of no other values.
// A generic class, a value class and a trait spell a type once for all the places that use them.
func standsAlone(f *schema.Field) bool {
	return f.CanRetype() && !f.Transient && !f.InBody && f.Wrapper == nil && f.Erasure == "" &&
		len(f.Owner.Args) == 0 && f.Owner.Flavor != schema.ValueClass
}

// narrowing words the change.
func (a *adviser) narrowing(fields []*schema.Field, changes map[*schema.Field]*schema.Type) step {
	const mostNamed = 3
	var names, lines []string
	var kinds []schema.Kind
	for _, f := range fields {
		names, lines = append(names, f.Name), append(lines, fmt.Sprintf("%s: %s in place of %s", f.ID(), changes[f], f.Type))
		kinds = append(kinds, withoutOption(changes[f]).Kind)
	}
	if len(names) > mostNamed {
		names = []string{words.Count(len(names), "field")}
	}
	s := step{
		title: "narrow the type of " + words.List(names), code: strings.Join(lines, "\n"),
		cost: fmt.Sprintf("Each value in these %s allows it, but a later one may not: check the whole data set first.", words.Count(a.Data.Records, "record")),
	}
	if a.DataFrame {
		s.code = a.caching(a.Level).Cast(fields, kinds)
	}
	return s
}

// sharedExcept lists the shared fields that are still objects after these changes.
func sharedExcept(s *schema.Schema, changes map[*schema.Field]*schema.Type) (ids []string) {
	for _, f := range s.Fields() {
		if to := changes[f]; f.Shared && (to == nil || !to.IsRaw()) {
			ids = append(ids, f.ID())
		}
	}
	return ids
}
