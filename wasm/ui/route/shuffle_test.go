package route

import (
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

func TestAKeyLastsAsLongAsItsTypes(t *testing.T) {
	for types, want := range map[string][]string{"": nil, "case class Word(n: Int, word: String)": {"word"}} {
		page := newTab(newShelf(), "")
		page.app.OpenRecords("n,word\n1,one\n2,two\n", nil)
		page.app.OpenTypes(types)
		page.app.ChooseKey("word", "")
		page.app.Change(func(e *experiment.Experiment) {
			e.Shuffle.Combine, e.Shuffle.Reducers, e.Shuffle.Salt = true, 7, &experiment.Salt{Ways: 7}
		})
		page.reload()
		page.app.OpenRecords(priced, nil)
		if got := page.app.Experiment().Shuffle; !slices.Equal(got.Key, want) || got.Combine != (want != nil) || got.Reducers != 7 || got.Salt != nil {
			t.Errorf("under the types %q, new records have %+v", types, got)
		}
	}
}

func TestTheShufflesInputsAskNothingOfOtherViews(t *testing.T) {
	page := newTab(newShelf(), "")
	page.settle()
	page.app.ChooseKey("no such field")
	if page.run(); len(page.requests) > 0 {
		t.Errorf("it asks for %s", page.requests[0].Query)
	}
}
