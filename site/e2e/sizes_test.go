package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

func TestChineseRecordsGiveSparksSizes(t *testing.T) {
	p := openWithUserInfo(t)
	p.Fill(recordsBox, vector(t, "userinfo-five/records.tsv"))
	want := sparkSizes(t, "userinfo-five", "4.1")
	p.WaitSizes(want)
	p.WaitText("#read", "5 rows")
	p.WaitText(`[data-codec=java] [data-label="Spark encode"] span`, "≈")
	p.WaitText(`[data-codec=java] [data-label="Spark encode"] small`, "s")
	p.WaitText(".scatter figcaption", "Spark's estimated time")
	p.Click(`[name=whose-time][value=here]`)
	p.WaitText(".scatter figcaption", "in this browser")
	p.WaitText("#timings-note", "in this browser")

	p.Click(`[data-class="com.ctao.test.kryo.UserInfo"] input`)
	p.WaitSizes(map[string]int64{"kryo-registered": want["kryo"]})
	p.Click(`[data-class="com.ctao.test.kryo.UserInfo"] input`)
	p.WaitSizes(want)

	// An Int is four bytes narrower than a Long, in Java's stream and in Kryo's unsafe one.
	p.Fill(typesBox, strings.Replace(p.Text(typesBox), "id: Long", "id: Int", 1))
	p.WaitSizes(map[string]int64{"java": want["java"] - 5*4, "kryo-registered": want["kryo-registered"] - 5*4})
}

func TestVersionAndSettingsGiveSparksSizes(t *testing.T) {
	p := openFirstExample(t)
	p.Set("#spark", "3.5")
	p.WaitSizes(sparkSizes(t, "userinfo", "3.5"))
	p.Click(`[name="spark.kryo.unsafe"]`)
	p.WaitSizes(sparkSizes(t, "userinfo-safe-io", "3.5"))
	chooseExample(p, "qualify")
	p.WaitSizes(sparkSizes(t, "qualify", "4.1"))
}

func TestHiddenClassesAreFoundAndRegistered(t *testing.T) {
	const order, address, item, items = "com.shop.model.Order", "com.shop.model.Address", "com.shop.model.Item", "[Lcom.shop.model.Item;"
	row := func(class string) string { return `[data-class="` + class + `"]` }
	p := openFirstExample(t)
	p.Fill(typesBox, vector(t, "nested/types.scala"))
	p.Fill(recordsBox, vector(t, "nested/records.jsonl"))
	p.WaitText(row(items), "hidden")
	p.WaitText(row(items), "history")

	p.ClickText("None")
	p.Click(row(order) + " input")
	p.WaitSizes(sparkSizes(t, "nested-partly-registered", "4.1"))
	p.Click(`[name="spark.kryo.registrationRequired"]`)
	p.WaitText("[data-codec=kryo-registered]", "register")
	p.Wait(`document.querySelectorAll("[data-class] .warning").length === 1`)

	for _, class := range []string{address, items, item} {
		waitAnswered(p)
		p.Click(row(class) + " input")
	}
	p.WaitSizes(map[string]int64{"kryo-registered": sparkSizes(t, "nested", "4.1")["kryo-registered"]})

	waitAnswered(p)
	firstID, _, _ := strings.Cut(p.Text(row(order)+" .hint"), "·")
	p.Click(row(items) + " .up")
	p.Wait(`document.activeElement.id === "up-` + items + `"`)
	p.Press(kb.Enter)
	p.WaitText(row(items)+" .hint", firstID)
	got := browsertest.Eval[[]string](p, `[...document.querySelectorAll("[data-class]")].map(row => row.dataset.class)`)
	if want := []string{items, order, address, item}; !slices.Equal(got, want) {
		t.Errorf("the order is %q, want %q", got, want)
	}
}

func TestBrokenInputIsKeptAndRecoveredFrom(t *testing.T) {
	p := openWithUserInfo(t)
	good, five := sparkSizes(t, "userinfo", "4.1"), vector(t, "userinfo-five/records.tsv")
	broken := strings.Replace(five, "3\t", "12a\t", 1)
	p.Fill(recordsBox, broken)
	p.WaitText("#records-problem", "ine 3, field id")
	p.WaitText("#stale", "last good result")
	p.WaitSizes(good)
	if got := p.Text(recordsBox); got != broken {
		t.Errorf("the box holds %q", got)
	}
	p.Screenshots("error", 1440, 380)
	p.CheckAccessibility()
	p.ClickText("Go to line 3")
	p.Wait(`getSelection().toString().startsWith("12a")`)

	p.Fill(recordsBox, five)
	p.WaitSizes(sparkSizes(t, "userinfo-five", "4.1"))
	p.Wait(`!document.querySelector(".problem, .stale")`)

	p.Fill(`[name="spark.serializer.objectStreamReset"]`, strings.Repeat("often", 5000))
	p.WaitText("#settings-problem", "often")
	p.ClickText("Back to defaults")
	p.Fill(typesBox, "case class Box[T](value: T)")
	p.WaitText("#types-problem", "Box")
	p.ClickText("Back to inferred")
	p.WaitText("#types-origin", "inferred")
	p.Wait(`!document.querySelector(".problem, .stale")`)
}

func TestOwnRecordsGetInferredTypesThatCanBeEdited(t *testing.T) {
	p := openFirstExample(t)
	p.Fill(recordsBox, "city;zip;rain\n上海;007;1,5\nOslo;0150;2,25\n")
	inferred := p.WaitText(typesBox, "zip: String")
	p.WaitText("#read", "2 rows")

	p.Click("#reading .fold")
	p.WaitText("#separator option", "semicolon")
	p.Set("#header", "no")
	p.WaitText("#read", "3 rows")
	p.Set("#header", "")
	p.WaitText(typesBox, inferred)

	before := p.Sizes()
	p.Fill(typesBox, "package a.b\n"+inferred)
	p.WaitSizes(map[string]int64{"kryo": before["kryo"] + 2*int64(len("a.b."))})
	p.Fill(typesBox, "")
	p.WaitSizes(before)
	if got := p.Text(typesBox); got != "" {
		t.Errorf("the box was refilled under the user's hands: %q", got)
	}
	p.Press(kb.Tab)
	p.WaitText(typesBox, inferred)
}

func TestSharedValuesAndRootChangeTheSizes(t *testing.T) {
	p := openFirstExample(t)
	java := func(relation string, bytes int64) {
		p.Wait(`Number(document.querySelector("[data-codec=java]").dataset.bytes) ` + relation + strconv.FormatInt(bytes, 10))
	}
	before := p.Sizes()["java"]
	p.Click("#shared .fold")
	p.Click(`#shared input[value$="gender"]`)
	java("<", before)
	p.Click(`#shared input[value$="gender"]`)
	java("==", before)
	p.Click("#roots .fold")
	p.Fill("#root", "(Long, String, String, String)")
	java(">", before)
	p.WaitText("#roots .fold", "(Long, String, String, String)")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	p := openWithUserInfo(t)
	p.Fill(recordsBox, "1\ta\tb\tc\n"+markup+"\ta\tb\tc\n")
	p.WaitText("#records-problem", markup)

	p.Fill(typesBox, "root\n |-- <b>bold</b>: string (nullable = true)\n |-- n: long (nullable = true)\n")
	p.Fill(recordsBox, markup+"\t1\n"+markup+"\t2\n")
	p.WaitText("#read", "2 rows")
	p.Click("#codec-avro")
	p.Click("[data-definition] .fold")
	p.Click("#shared .fold")
	p.WaitText("#shared", "<b>bold</b>")
	for _, tab := range tabsOf(p) {
		p.Click("#" + tab)
		waitAnswered(p)
		p.Wait(`!document.querySelector("#app img") && ![...document.querySelectorAll("#app b")].some(b => b.textContent === "bold")`)
	}
}
