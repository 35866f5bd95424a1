package route

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/later/pageviews"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

func exampleTable(t *testing.T) *state.File {
	t.Helper()
	data, err := pageviews.Table()
	if err != nil {
		t.Fatal(err)
	}
	list := fmt.Sprintf("views.parquet\x00%d\x00", len(data))
	f := state.NewText("views.parquet", list+string(data), false)
	f.Parts = &state.Parts{ListBytes: int64(len(list)), Table: true}
	return f
}

// link answers the Share dialog's question, and no other.
func (t *tab) link() (made protocol.MadeLink) {
	for range 9 {
		t.app.Frame(func() {
			made = state.Ask(t.app, protocol.Link, protocol.LinkWanted{Settings: t.app.Experiment()}).Get()
		})
		if len(t.requests) > 0 && made.Fragment == "" {
			m := t.requests[0]
			t.requests = t.requests[1:]
			t.app.EngineReplied(ask(t.engine, m), nil)
		}
	}
	return made
}

func TestATableOutlastsAReloadAndBack(t *testing.T) {
	page := newTab(newShelf(), "")
	page.app.OpenRecords("", exampleTable(t))
	page.app.DropColumn("context_json", true)
	page.reload()
	page.paste(mine)
	page.Back()
	page.run()
	page.app.SetCounting(false)
	page.settle()
	e, summary := page.app.Experiment(), page.measured.Get().Summary
	if !summary.Table || e.View.Tab != "cache" || !slices.Equal(e.Dropped, []string{"context_json"}) || page.cache.Value == nil {
		t.Errorf("got %+v, read as %q: %v", e, summary.Read, page.measured.Problem)
	}
}

func TestWhatBelongsToATableGoesWithIt(t *testing.T) {
	opened, example := newTab(newShelf(), ""), newTab(newShelf(), "")
	opened.app.OpenRecords("", exampleTable(t))
	example.app.OpenExample(experiment.Experiment{Title: "Views"}, opened.app.Work().File)
	for _, page := range []*tab{opened, example} {
		page.app.DropColumn("context_json", true)
		page.app.FlattenColumn("device", true)
	}
	made := opened.link()
	linked := newTab(newShelf(), made.Fragment)
	if table := linked.app.Experiment().Table; !made.Sampled || table == nil || table.Rows != 60_000 || table.Sampled != made.Records {
		t.Fatalf("a link to %d records has %+v", made.Records, table)
	}
	for how, page := range map[string]*tab{"file": opened, "example": example, "link": linked} {
		page.reload()
		page.app.OpenRecords(priced, nil)
		if got := page.app.Work().Differences(state.Work{Experiment: experiment.Experiment{Records: priced}}); len(got) > 0 {
			t.Errorf("the %s leaves %q", how, got)
		}
	}
}
