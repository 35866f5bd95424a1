package route

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

func (t *tab) questions() (ids []string) {
	t.settle()
	for _, q := range t.app.Questions() {
		ids = append(ids, q.ID)
	}
	return ids
}

func (t *tab) typeTypes(text string) {
	t.app.TypeTypes(cmp.Or(t.app.Experiment().Types, t.app.Inferred()), state.Typing{Text: text, Inserted: true})
	t.settle()
}

const priced = "id,name,price,date\n1001,François,56.92,2024-02-09\n"

func TestNothingOfAnExampleCapturesNewRecords(t *testing.T) {
	for _, example := range examples.All {
		if example.File != "" {
			continue // TestWhatBelongsToATableGoesWithIt has this one.
		}
		e := example.Experiment()
		link, _ := e.Link()
		for how, page := range map[string]*tab{"menu": newTab(newShelf(), ""), "link": newTab(newShelf(), link)} {
			if how == "menu" {
				page.app.OpenExample(e, nil)
				page.reload()
			}
			// Its own first line is other records too.
			for _, records := range []string{priced, e.Records[:strings.Index(e.Records, "\n")+1]} {
				page.paste(records)
				if got := page.app.Work().Differences(state.Work{Experiment: experiment.Experiment{Records: records}}); len(got) > 0 {
					t.Errorf("%s by its %s leaves %q", example.ID, how, got)
				}
				page.app.TypeRecords(state.Typing{Text: e.Records, Undone: true})
				if got := page.app.Work().Differences(state.Lend(e)); len(got) > 0 {
					t.Errorf("undo does not bring back %q of %s", got, example.ID)
				}
			}
		}
	}
}

func TestTheUsersClassStaysAndIsQuestionedWhereItDoesNotFit(t *testing.T) {
	page := newTab(newShelf(), "")
	class := page.app.Experiment().Types
	page.typeTypes(class)
	page.paste("5\tmine\t男\t\\N\n")
	if got := page.questions(); page.app.Experiment().Types != class || got != nil {
		t.Fatalf("asks %q of %q", got, page.app.Experiment().Types)
	}
	for _, records := range []string{priced, `{"id":1,"other":"key"}`} {
		if page.paste(records); !slices.Equal(page.questions(), []string{"types"}) {
			t.Fatalf("asks %q of %s", page.questions(), records)
		}
	}
	if page.app.Answer(page.app.Questions()[0], true); page.app.Declares() || page.questions() != nil {
		t.Errorf("still has %q", page.app.Experiment().Types)
	}
}

func TestReadingChoicesLastAsLongAsTheLayout(t *testing.T) {
	page, chosen := newTab(newShelf(), ""), experiment.Reading{Separator: ";", Header: "no"}
	page.paste("a;b\nc;d\n")
	page.app.Change(func(e *experiment.Experiment) { e.Reading, e.Cache.Rows = chosen, 500 })
	for _, c := range []struct {
		records   string
		reading   experiment.Reading
		questions []string
	}{
		{priced, experiment.Reading{}, []string{"set-aside", "size"}},
		{"left;right\nup;down\n", chosen, []string{"reading", "size"}},
	} {
		page.app.OpenRecords("", nil)
		page.paste(c.records)
		if got := page.questions(); page.app.Experiment().Reading != c.reading || !slices.Equal(got, c.questions) {
			t.Errorf("%q is read with %+v, and asks %q", c.records, page.app.Experiment().Reading, got)
		}
	}
	page.app.OpenRecords("", nil)
	page.app.Change(func(e *experiment.Experiment) { e.Reading.Header = "no" })
	if page.paste(priced); page.app.Experiment().Reading.Header != "no" {
		t.Error("a choice for the records to come was dropped")
	}
}

func TestGivenBytesGoWithTheirExperimentAndALogStays(t *testing.T) {
	for name, leave := range map[string]func(*tab){
		"paste":   func(page *tab) { page.paste(priced) },
		"example": func(page *tab) { page.app.OpenExample(examples.All[1].Experiment(), nil) },
	} {
		page := newTab(newShelf(), "")
		page.app.Attach(state.Bytes, state.NewText("", "aced0005", true), state.Chosen)
		page.app.Attach(state.Log, state.NewText("", "INFO", true), state.Chosen)
		leave(page)
		if page.reload(); page.app.Work().Bytes != nil || page.app.Work().Log.Text != "INFO" {
			t.Errorf("after %s: %+v", name, page.app.Work().Bytes)
		}
	}
}

func TestARootHoldsTheInferredClassUntilEitherGoes(t *testing.T) {
	page := newTab(newShelf(), "")
	page.paste(priced)
	page.settle()
	inferred := page.app.Inferred()
	page.app.TypeRoot("Rec")
	if page.settle(); page.app.Experiment().Types != inferred || inferred == "" {
		t.Errorf("under a root the types are %q", page.app.Experiment().Types)
	}
	page.app.TypeRoot("")
	page.settle()
	if page.app.Declares() || page.app.Inferred() != inferred {
		t.Errorf("without a root the types are %q", page.app.Experiment().Types)
	}
	for root, after := range map[string]string{"(Long, String)": "(Long, String)", "(Long, Record)": ""} {
		page = newTab(newShelf(), "")
		page.paste(priced)
		page.settle()
		page.app.TypeRoot(root)
		if page.paste(mine); page.app.Experiment().Types != "" || page.app.Experiment().Root != after {
			t.Errorf("new records have %+v", page.app.Experiment())
		}
	}
}

func TestRegistrationsFollowTheirClasses(t *testing.T) {
	const classes = "case class Item(n: Int)\ncase class Order(items: Array[Item], ids: Array[Int])"
	page := newTab(newShelf(), "")
	page.paste(`{"items":[{"n":1}],"ids":[2]}`)
	page.typeTypes("package a\n" + classes)
	page.app.Change(func(e *experiment.Experiment) { e.Register = []string{"[La.Item;", "a.Order", "[I", "java.util.Date"} })
	for _, c := range [][2]string{
		{"package shop.b\n" + classes, "[Lshop.b.Item; shop.b.Order [I java.util.Date"},
		{"pakage shop.b\n" + classes, "[Lshop.b.Item; shop.b.Order [I java.util.Date"},
		{classes, "[LItem; Order [I java.util.Date"},
		{strings.Replace(classes, "Order", "Sale", 1), "[LItem; Sale [I java.util.Date"},
	} {
		if page.typeTypes(c[0]); strings.Join(page.app.Experiment().Register, " ") != c[1] {
			t.Errorf("%.14q registers %q", c[0], page.app.Experiment().Register)
		}
	}
}
