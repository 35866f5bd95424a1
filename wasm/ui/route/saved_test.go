package route

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

const mine, theirs = "1,my own\n2,records\n", "id;name\n77;Another tab\n"

func wantSaved(t *testing.T, in *tab, parts ...string) {
	t.Helper()
	in.run()
	if got := in.saved(); !slices.EqualFunc(got, parts, strings.Contains) {
		t.Errorf("saved: %.200q, want %q", got, parts)
	}
}

func TestReloadsAndClicksKeepOneEntry(t *testing.T) {
	page := newTab(newShelf(), "")
	page.paste(mine)
	for i := range 3 {
		page.reload()
		page.app.Change(func(e *experiment.Experiment) { e.View.Record = int64(i) })
		page.reload()
		page.app.Change(func(e *experiment.Experiment) { e.Cache.Heap = fmt.Sprint(i+1, "g") })
	}
	page.app.OpenTypes("case class Mine(a: Int, b: String)")
	wantSaved(t, page, "3g")
}

func TestOnlyTypingMakesALessonSavedWork(t *testing.T) {
	page := newTab(newShelf(), "lesson=one")
	page.app.Change(func(e *experiment.Experiment) { e.Codecs = []string{"kryo"} })
	page.app.Attach(state.Bytes, state.NewText("kept", "block", false), state.Detected)
	wantSaved(t, page)
	page.paste(mine)
	page.app.Borrow(lesson, []state.Input{state.Records})
	wantSaved(t, page, "my own")
	if page.Undo(); !strings.Contains(page.history[page.at].fragment, "lesson") {
		t.Error("undo has left the lesson")
	}
	if page.run(); page.records() != mine {
		t.Errorf("undo gives %q", page.records())
	}
}

func TestLeavingALessonAfterAReloadReturnsToTheTabsOwn(t *testing.T) {
	page := newTab(newShelf(), "")
	page.paste(mine)
	page.follow("lesson=one")
	page.app.Change(func(e *experiment.Experiment) { e.Codecs = []string{"kryo"} })
	newTab(page.store, "").paste(theirs)
	page.reload()
	if page.follow(""); page.records() != mine {
		t.Errorf("got %q", page.records())
	}
}

func TestOnlyTheUserDeletesTheirWork(t *testing.T) {
	const count = maxUnlisted + 20
	page := newTab(newShelf(), "")
	for i := range count {
		page.app.OpenExample(examples.All[0].Experiment(), nil)
		page.paste(fmt.Sprint(i, ",work"))
	}
	page.reload()
	if len(page.Drafts()) != count || len(page.store.drafts) != count+maxUnlisted {
		t.Errorf("%d are listed, of %d", len(page.Drafts()), len(page.store.drafts))
	}
}

func TestLargeUnlistedDraftsPushOnlyEachOtherOut(t *testing.T) {
	all := []Label{{ID: "work", Bytes: maxFileBytes, Worked: true}}
	for i := range maxUnlistedBytes/maxFileBytes + 1 {
		all = append(all, Label{ID: fmt.Sprint(i), Bytes: maxFileBytes})
	}
	want := []string{all[len(all)-1].ID}
	if got := surplus(append(all, Label{ID: "small", Bytes: 1000})); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDeletingAnEntryTakesItsEarlierVersions(t *testing.T) {
	page := newTab(newShelf(), "")
	page.paste(theirs)
	page.paste(mine)
	page.reload()
	page.app.TypeRecords(state.Typing{Text: mine + "3,more"})
	undo, err := page.Delete(page.Drafts()[0].ID)
	if wantSaved(t, page, "Another"); err != nil || len(page.store.drafts) != 1 {
		t.Errorf("%d drafts are left: %v", len(page.store.drafts), err)
	}
	undo()
	wantSaved(t, page, "3,more", "Another")
}

func TestDraftsOfTheFirstReleaseOpenWhole(t *testing.T) {
	store, example := newShelf(), examples.All[0].Experiment()
	store.drafts["old"] = shelved{
		`{"id":"old","title":"","excerpt":"1 a","bytes":11,"saved":-1,"worked":true,"aside":false}`,
		`{"experiment":{"types":` + marshal(example.Types) + `,"cache":{"heap":"2gib"}},"file_name":"","preview":""}`,
		Parts{state.Records: state.NewText("", "1\ta\t男\t\\N", false)},
	}
	page := newTab(store, "")
	if e := page.app.Experiment(); e.Records != "1\ta\t男\t\\N" || e.Types != example.Types || e.Cache.Heap != "2g" {
		t.Fatalf("got %+v", e)
	}
	page.app.Change(func(e *experiment.Experiment) { e.View.Tab = "cache" })
	wantSaved(t, page, "2g")
	if page.paste(mine); page.app.Declares() || page.app.Experiment().Cache.Heap != "2g" {
		t.Errorf("new records have %+v", page.app.Experiment())
	}
}
