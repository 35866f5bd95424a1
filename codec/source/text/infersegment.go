package text

import "slices"

// A survey absorbs a helper's only where that gives just what reading on would. Whatever depends on
// the order of the records, or needs their line numbers, it sees for itself. That is soon all seen.

// surveyed is what a survey has learnt: of a table, or else of nested records.
type surveyed struct {
	Records int64
	Columns []columnSurvey
	Widest  int
	Root    shape
}

func (s *tableSurvey) learnt() surveyed { return surveyed{Columns: s.columns, Widest: s.widest} }

func (s *tableSurvey) absorb(other *surveyed) bool {
	for i, theirs := range other.Columns {
		if ours := s.columns[i]; ours.isOpen() && (theirs.Texts > 0 || theirs.Unclear != nil && ours.Unclear == nil) {
			return false
		}
	}
	for i, theirs := range other.Columns {
		if ours := &s.columns[i]; ours.isOpen() {
			ours.Traits, ours.Values = ours.Traits|theirs.Traits, ours.Values+theirs.Values
		}
	}
	s.widest = max(s.widest, other.Widest)
	return true
}

func (s *shapes) learnt() surveyed { return surveyed{Root: s.root} }

func (s *shapes) absorb(other *surveyed) bool {
	if other.Root.Traits&^s.root.Traits != 0 || !s.root.covers(&other.Root) {
		return false
	}
	s.root.merge(&other.Root)
	return true
}

// covers reports whether other has no key, map, form or list where s has none. Either may be nil.
func (s *shape) covers(other *shape) bool {
	switch {
	case other == nil:
		return true
	case s == nil, other.Objects > 0 && (s.Objects == 0 || s.Form != other.Form):
		return false
	}
	return s.Element.covers(other.Element) && s.Values.covers(other.Values) && !slices.ContainsFunc(other.Fields, func(theirs *fieldShape) bool {
		if ours := s.byKey[theirs.Key]; ours != nil {
			return !ours.covers(&theirs.shape)
		}
		return !s.Values.covers(&theirs.shape)
	})
}
