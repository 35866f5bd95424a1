package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

// writeProject spreads the types of the vector sealed over a project, among files that they do not need.
func writeProject(t testing.TB, fillers int) string {
	t.Helper()
	const main = "src/main/scala/"
	files := map[string]string{
		main + "web/Visit.scala":   "package web\n\ncase class Visit(first: Event, rest: List[Event], outcome: Either[String, Int])\n",
		main + "web/Event.scala":   "package web\r\n\r\nsealed trait Event\r\ncase class Click(url: String) extends Event\r\nfinal case class Buy(cents: Long, sku: String) extends Event\r\ncase object Leave extends Event\r\n",
		main + "bill/Bill.scala":   "package bill\n\nimport web.Event\n\ncase class Bill(payer: String, cause: Event)\n",
		main + "jobs/Keys.scala":   "package jobs\n\nobject Keys { val token = \"secret\" }\n",
		main + "jobs/Broken.scala": "package jobs\n\nobject Broken { def f( = \"\n",
		"target/Old.scala":         "package web\ncase class Built(first: Int, rest: Int, outcome: Int)\n",
		".git/Old.scala":           "package web\ncase class Hidden(first: Int, rest: Int, outcome: Int)\n",
		"data/users.csv":           "id\n1\n",
	}
	for i := range fillers {
		files[fmt.Sprintf("%sp%d/C%d.scala", main, i%40, i)] = fmt.Sprintf("package p%d\n\nobject C%d {\n%s}\n", i%40, i, strings.Repeat("  def twice(n: Int): Int = { n * 2 }\n", 80))
	}
	dir := filepath.Join(t.TempDir(), "clicks")
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const sealedRegistrator = `package jobs
import web._
class Registrator extends KryoRegistrator {
  def registerClasses(kryo: Kryo): Unit = {
    kryo.register(classOf[Visit]); kryo.register(classOf[Click]); kryo.register(classOf[Buy]); kryo.register(Leave.getClass)
  }
}`

func TestADroppedFolderWithASealedTraitGivesSparksSizes(t *testing.T) {
	p := openFirstExample(t)
	project := writeProject(t, 0)
	dropFile(p, project, writeTemp(t, "visits.jsonl", vector(t, "sealed/records.jsonl")), writeTemp(t, "README.md", "# Clicks"))
	p.WaitText("#roots", "web.Visit")
	p.WaitText("#sources", "5 files")
	dropFile(p, writeTemp(t, "Registrator.scala", sealedRegistrator))
	p.WaitText("#registrator-lacks", "web.Visit[]")
	p.WaitSizes(sparkSizes(t, "sealed", "4.1"))
	waitAnswered(p)
	p.Wait(`!document.querySelector("#caveats").checkVisibility() && !document.body.innerText.includes("at least")`)
	p.Screenshots("project", 1440, 380)
	p.CheckAccessibility()

	p.Click("#share")
	_, linked := linkOf(t, p)
	if shown := p.Text(typesBox); linked.Types != shown || !strings.Contains(shown, "sealed trait Event") || strings.Contains(shown, "secret") || strings.Contains(shown, "Bill") {
		t.Errorf("the box has %q, and the link %q", shown, linked.Types)
	}
	p.Press("\x1b")

	if err := os.RemoveAll(project); err != nil {
		t.Fatal(err)
	}
	p.Fill(recordsBox, `{"payer":"Al","cause":"Leave"}`)
	p.WaitText(typesBox, "case class Bill")
	p.Back()
	p.Reload()
	p.WaitSizes(sparkSizes(t, "sealed", "4.1"))
	wantText(t, p, "#registrator", sealedRegistrator)
}

func TestTypesAloneGiveRegistrationsAndMadeUpRecords(t *testing.T) {
	p := openFirstExample(t)
	p.Click("#sources .fold")
	p.Upload("#open-folder", writeProject(t, 0))
	p.WaitText("#rivals", "Which class is one record?")
	wantText(t, p, recordsBox, "")
	p.WaitText("#export", "classOf[")
	p.Screenshots("types-only", 1440, 380)
	p.CheckAccessibility()
	p.ClickText("bill.Bill")
	p.WaitText("#verdict", "A job of bill.Bill has 5 classes to register")
	p.WaitText("#export", "classOf[bill.Bill]")
	wantText(t, p, "#rivals", "")

	p.ClickText("Your job’s registrator\nnone")
	p.Fill("#registrator", "conf.registerKryoClasses(Array(classOf[Buy], classOf[Bill]))")
	p.WaitText("#verdict", "Your list lacks 3 of them")
	p.Screenshots("registrator", 1440, 380)
	p.ClickText("Add to the list")
	p.WaitText("#registrator-lacks", "now lacks no class")
	if first := browsertest.Eval[string](p, `document.querySelector("[data-class]").dataset.class`); first != "web.Buy" {
		t.Errorf("the list starts with %s", first)
	}

	p.ClickText("Make up records")
	p.WaitText("#sizes", "made up")
	waitAnswered(p)
	p.Screenshots("made-up", 1440, 380)
	p.Click("#roots .fold")
	p.Click(`[name=root][value="web.Event"]`)
	p.Wait(`document.querySelector("#records").value.startsWith('{"@type"')`)
	p.Reload()
	for _, tab := range []string{"bytes", "cache", "apply", "sizes"} {
		p.Click("#tab-" + tab)
		p.WaitText("#verdict", "Made-up records: ")
		p.WaitText("#caveats", "Made-up records: ")
	}
	p.Fill(recordsBox, `{"@type":"Click","url":"a"}`)
	p.WaitText("#sizes", "exact")
	p.Wait(`!/made.up/i.test(document.body.innerText)`)
}

func TestEveryCauseIsListedAndLeftOutFieldsBoundEachFigure(t *testing.T) {
	p := openFirstExample(t)
	p.Fill(recordsBox, strings.Repeat(`{"id":7,"home":"a","<b>":"b"}`+"\n", 30))
	p.Fill(typesBox, "case class Shop(id: Long,\n  home: java.net.URL,\n  `<b>`: org.example.Money)")
	p.WaitText("#types-problem", "Go to line 3")
	p.Screenshots("refused", 1440, 380)
	p.CheckAccessibility()
	p.ClickText("Leave out Shop.home")
	p.Wait(`document.querySelectorAll("#types-problem li").length === 1`)
	p.Click("#types-problem li button:not(.link)")
	for _, view := range []struct{ tab, figures string }{
		{"sizes", ".bars .figure, #sizes .total, .grid td"}, {"bytes", ".cost"}, {"apply", ".saving"}, {"cache", ".blocks-figures"},
	} {
		p.Click("#tab-" + view.tab)
		p.WaitText("#verdict", "Without Shop.home and Shop.")
		p.Wait(`(all => all.length && all.every(e => e.innerText.includes("at least")))([...document.querySelectorAll("` + view.figures + `")])`)
		waitAnswered(p)
		p.Screenshots("left-out-"+view.tab, 1440, 380)
	}
	p.WaitText("#verdict", "may fit")
	p.Wait(`!document.querySelector(".fits, #refusal b")`)
	p.Click(`[aria-label="Put back Shop.home"]`)
	p.WaitText("#types-problem", "java.net.URL")
	p.WaitText("#stale", "Stale")
}

// BenchmarkLargeProject drops 3,000 source files on the page. The stall is its longest task meanwhile.
func BenchmarkLargeProject(b *testing.B) {
	project, stall := writeProject(b, 3000), 0.0
	for b.Loop() {
		b.StopTimer()
		p := openFirstExample(b)
		waitAnswered(p)
		p.Run(`new PerformanceObserver(tasks => window.stall = Math.max(window.stall ?? 0, ...tasks.getEntries().map(t => t.duration))).observe({type: "longtask"})`)
		b.StartTimer()
		dropFile(p, project)
		p.WaitText("#sources", "3,005 files")
		stall = max(stall, browsertest.Eval[float64](p, "window.stall ?? 0"))
	}
	b.ReportMetric(stall, "stall-ms")
}
