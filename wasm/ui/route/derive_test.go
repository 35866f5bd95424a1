package route

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

var shopFiles = []schema.File{
	{Path: "Job.scala", Text: "package shop\nobject Job { val key = \"secret\" }"},
	{Path: "Order.scala", Text: "package shop\ncase class Order(sku: String, count: Int)"},
	{Path: "Refund.scala", Text: "package shop\ncase class Refund(cents: Long, reason: String)"},
	{Path: "Store.scala", Text: "package shop\ncase class Store(town: String, site: java.net.URL)"},
}

var shop = func() *state.File {
	var packed strings.Builder
	for _, f := range shopFiles {
		fmt.Fprintf(&packed, "%s\x00%d\x00%s", f.Path, len(f.Text), f.Text)
	}
	return state.NewText("shop", packed.String(), false)
}()

const (
	orders  = "sku,count\nbolt,2\n"
	refunds = `{"cents":250,"reason":"late"}`
)

func openShop(root string) *tab {
	page := newTab(newShelf(), "")
	page.app.OpenProject(shop)
	page.settle()
	page.app.TypeRoot(root)
	page.settle()
	return page
}

func (t *tab) wantOnly(test *testing.T, class string) {
	test.Helper()
	t.settle()
	if types := t.app.Experiment().Types; !strings.Contains(types, "class "+class) || strings.Count(types, "class ") != 1 || t.app.Root() != "shop."+class {
		test.Fatalf("for %s, the root is %s in %q", class, t.app.Root(), types)
	}
}

func TestAProjectIsGatheredAgainUntilItsTypesAreEdited(t *testing.T) {
	page := openShop("")
	if rivals := page.app.Rivals(); !page.app.TypesOnly() || !slices.Contains(rivals, "shop.Order") || !slices.Contains(rivals, "shop.Refund") {
		t.Fatalf("asks about %q", rivals)
	}
	page.paste(orders)
	page.wantOnly(t, "Order")
	page.app.OpenRecords("", nil)
	page.wantOnly(t, "Order")
	page.paste(refunds)
	if page.wantOnly(t, "Refund"); page.app.Rivals() != nil || page.questions() != nil {
		t.Errorf("asks %q and %q", page.app.Rivals(), page.questions())
	}

	page.app.TypeRoot("Refund")
	if page.wantOnly(t, "Refund"); page.app.Work().RootText() != "Refund" {
		t.Errorf("the root reads %q", page.app.Work().RootText())
	}
	page.paste(orders)
	if page.wantOnly(t, "Refund"); !slices.Equal(page.questions(), []string{"root"}) {
		t.Fatalf("asks %q", page.questions())
	}
	page.app.Answer(page.app.Questions()[0], true)
	page.wantOnly(t, "Order")

	edited := page.app.Experiment().Types + "// mine\n"
	page.typeTypes(edited)
	page.paste(refunds)
	if page.settle(); page.app.Experiment().Types != edited {
		t.Errorf("the edit became %q", page.app.Experiment().Types)
	}
}

func TestAProjectOverOwnWorkCanBeUndone(t *testing.T) {
	page := newTab(newShelf(), "")
	page.paste(orders)
	page.typeTypes("case class Mine(sku: String, count: Long)")
	page.app.OpenProject(shop)
	if page.wantOnly(t, "Order"); !page.CanUndo() {
		t.Fatal("gathering took the undo away")
	}
	page.Undo()
	if page.settle(); page.app.Root() != "Mine" || page.app.Work().Project != nil {
		t.Errorf("undo gives %q", page.app.Experiment().Types)
	}
}

func TestARootThatIsNotInTheProjectIsAnErrorInTheTypes(t *testing.T) {
	page := openShop("Ordr")
	if p := page.measured.Problem; p == nil || p.In != experiment.InTypes || page.measured.Pending {
		t.Fatalf("the status is %+v", page.measured.Status)
	}
	page.app.TypeRoot("Order")
	page.wantOnly(t, "Order")
}

func TestLeftOutFieldsGoWithTheirRootOrTypes(t *testing.T) {
	for name, replace := range map[string]func(*tab){
		"root":  func(page *tab) { page.app.TypeRoot("shop.Order") },
		"types": func(page *tab) { page.typeTypes("class Other(val town: String)") },
	} {
		page := openShop("shop.Store")
		page.app.LeaveOut(true, page.measured.Problem.Omissible()...)
		page.paste(`{"town":"Ely","site":"x"}`)
		page.reload()
		if page.settle(); page.measured.Get().Sizes.Held.Basis != report.AtLeast {
			t.Fatalf("the answer is %+v", page.measured)
		}
		if replace(page); page.app.Experiment().LeftOut != nil {
			t.Errorf("they outlast the %s", name)
		}
	}
}

func TestMadeUpRecordsFollowTheTypesUntilTheyAreTheUsers(t *testing.T) {
	page := openShop("shop.Order")
	want := func(madeUp bool, key string) {
		t.Helper()
		if page.settle(); !page.measured.Current() || page.app.Caveats().MadeUp != madeUp || !strings.Contains(page.records(), key) {
			t.Fatalf("made up is %v for %.60q, %v", page.app.Caveats().MadeUp, page.records(), page.measured.Problem)
		}
	}
	page.app.MakeUp()
	want(true, "sku")
	page.app.TypeRoot("shop.Refund")
	want(true, "cents")
	page.app.TypeTypes(page.app.Experiment().Types, state.Typing{Text: strings.Replace(page.app.Experiment().Types, "cents", "pence", 1)})
	page.reload() // before the engine has answered
	want(true, "pence")

	link, _ := page.app.Experiment().Link()
	page = newTab(newShelf(), link)
	want(true, "pence")
	made := page.records()
	for _, own := range []string{"pence,reason\n1,real\n", made + `{"pence":1,"reason":"real"}`} {
		page.paste(own)
		if want(false, "real"); page.questions() != nil {
			t.Errorf("asks %q", page.questions())
		}
		page.app.TypeRecords(state.Typing{Text: made, Undone: true})
		want(true, "pence")
	}
	page.app.OpenTypes("")
	if page.settle(); len(page.app.Work().Differences(state.Work{})) > 0 {
		t.Errorf("without types there is %+.60v", page.app.Experiment())
	}
}

func TestARegistratorSetsTheListOnceForEachSetOfTypes(t *testing.T) {
	page := newTab(newShelf(), "")
	want := func(list string) {
		t.Helper()
		if page.settle(); strings.Join(page.app.Experiment().Register, " ") != list {
			t.Fatalf("the list is %q", page.app.Experiment().Register)
		}
	}
	page.app.TypeRegistrator(state.Typing{Text: "conf.registerKryoClasses(Array(classOf[java.util.Locale], classOf[Order]))", Inserted: true})
	page.settle()
	page.app.OpenProject(shop)
	page.paste(orders)
	want("java.util.Locale shop.Order")
	page.app.Change(func(e *experiment.Experiment) { e.Register = []string{"shop.Order"} })
	page.reload()
	want("shop.Order")
	page.app.TypeRegistrator(state.Typing{Text: "java.lang.IllegalArgumentException: Class is not registered: shop.Order[]", Inserted: true})
	want("shop.Order [Lshop.Order;")
	page.app.TypeRegistrator(state.Typing{Text: "kryo.register(classOf[Order], new OrderSerializer)", Inserted: true})
	want("shop.Order [Lshop.Order;")
}

func TestAnExamplesRecordsAreQuestionedUnderAPastedClass(t *testing.T) {
	page := newTab(newShelf(), "")
	page.typeTypes("class Point(val x: Double, val y: Double)\n")
	if !slices.Equal(page.questions(), []string{"example"}) {
		t.Fatalf("asks %q", page.questions())
	}
	if page.app.Answer(page.app.Questions()[0], true); !page.app.TypesOnly() {
		t.Errorf("there is %+.60v", page.app.Experiment())
	}
}

func TestRowIsARootForInferredTypesAndForASchema(t *testing.T) {
	inferred, frame := newTab(newShelf(), ""), newTab(newShelf(), "")
	inferred.paste(orders)
	frame.app.OpenExample(examples.All[slices.IndexFunc(examples.All, func(x examples.Example) bool { return x.ID == "dataframe" })].Experiment(), nil)
	for _, page := range []*tab{inferred, frame} {
		page.settle()
		offered := page.app.Roots()
		page.app.TypeRoot(state.RowRoot)
		if page.settle(); !slices.Contains(offered, state.RowRoot) || !page.measured.Current() || page.app.API().SQL || page.app.Inferred()+page.app.Experiment().Types == "" {
			t.Errorf("of %q, Row gives %+v, %v", offered, page.measured.Get().Summary, page.measured.Problem)
		}
		page.app.TypeRoot(page.app.Roots()[0])
		if page.settle(); !page.measured.Current() || page.app.Root() != offered[0] {
			t.Errorf("the way back gives %s, %v", page.app.Root(), page.measured.Problem)
		}
	}
}

func TestOlderSavedWorkKeepsTheRootThatItHad(t *testing.T) {
	store := newShelf()
	store.Save("old", `{"id":"old","worked":true}`, `{"format":1,"experiment":{"types":"a INT, b STRING","api":"rdd"}}`, Parts{state.Records: state.NewText("", "1,x\n", false)})
	page := newTab(store, "")
	if page.settle(); !page.app.Experiment().RootByTypes || !page.measured.Current() {
		t.Fatalf("it opens as %+v", page.app.Experiment())
	}
	if page.typeTypes("case class Other(n: Long, s: String)"); page.app.Experiment().RootByTypes {
		t.Error("the old guess outlasts its types")
	}
}
