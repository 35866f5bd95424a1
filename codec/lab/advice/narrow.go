package advice

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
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
		to := seen[f].narrower(f.Type)
		isCast := to != nil && f.Owner == s.Root.Class && withoutOption(to).Kind != withoutOption(f.Type).Kind
		if to != nil && standsAlone(f) && !tied[f.Type] && (isCast || !a.DataFrame) {
			changes[f], fields = to, append(fields, f)
		}
	}
	if len(changes) == 0 || a.err != nil {
		return
	}
	types, err := schema.Retype(a.Declarations, changes)
	if err != nil {
		return
	}
	narrow := a.narrowing(fields, changes)
	narrow.edit = func(e *experiment.Experiment) {
		e.Types, e.Root, e.Shared = types, s.RootName(), sharedExcept(s, changes)
	}
	a.cards = append(a.cards, []*trial{a.reopen("narrow", narrow)})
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
	var names, lines []string
	var kinds []schema.Kind
	for _, f := range fields {
		names, lines = append(names, f.Name), append(lines, fmt.Sprintf("%s: %s in place of %s", f.ID(), changes[f], f.Type))
		kinds = append(kinds, withoutOption(changes[f]).Kind)
	}
	s := step{
		title: "narrow the type of " + some(names, "field"), code: strings.Join(lines, "\n"),
		cost: fmt.Sprintf("Each value in these %s allows it, but a later one may not: check the whole data set first.", words.Count(a.Data.Records, "record")),
	}
	if a.DataFrame {
		for i, name := range names {
			names[i] = a.inFiles(name)
		}
		s.code = a.caching(a.Level).Cast(names, kinds)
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
