package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

func openBytes(t *testing.T) *browsertest.Page {
	t.Helper()
	p := browsertest.Open(t, "")
	p.Sizes()
	p.Click("#tab-bytes")
	p.WaitText("#bytes-first-tree", "STREAM_MAGIC")
	return p
}

// waitMarked waits until the hex that is marked under a codec ends with want.
func waitMarked(p *browsertest.Page, codec, want string) {
	p.Wait(fmt.Sprintf(`[...document.querySelectorAll('[data-side=%q] .digits .marked')].map(run => run.textContent).join(" ").endsWith(%q)`, codec, want))
}

// waitHex waits until the rows that are drawn hold these bytes.
func waitHex(p *browsertest.Page, want string) {
	p.Wait(fmt.Sprintf(`[...document.querySelectorAll("#bytes-first-hex .digits .run")].map(run => run.textContent).join(" ").includes(%q)`, want))
}

func TestAFieldIsMarkedInTwoCodecs(t *testing.T) {
	p := openBytes(t)
	p.Screenshots("bytes", 1440, 380)
	p.Set("#bytes-beside", "kryo")
	p.WaitText("#bytes-second-tree", "UserInfo")
	p.Click(`#bytes-values [data-path="gender"]`)
	const secret = "e4 bf 9d e5 af 86" // 保密
	waitMarked(p, "java", "74 00 06 "+secret)
	waitMarked(p, "kryo", "01 83 "+secret)
	p.WaitText("#bytes-detail", "9 bytes under Java serialization and 8 bytes under unregistered Kryo")
	p.WaitText("#bytes-second-tree .marked", "gender")
	p.Screenshots("bytes-paired", 1440, 380)
	p.CheckAccessibility()

	// The choice follows the keyboard, and stays through a jump to another record.
	p.Press(kb.ArrowUp)
	waitMarked(p, "kryo", "69 72 69 f3")
	p.Set("#bytes-record", "1")
	waitMarked(p, "java", "74 00 05 61 6d 62 65 72")
}

func TestBytesLeadToTheirValueTheirBitsAndTheirTarget(t *testing.T) {
	p := openBytes(t)
	p.Set("#bytes-record", "249")
	p.WaitText(`#bytes-values [data-path="id"]`, "250")
	p.Click("#bytes-first-hex .digits .names:not(.elsewhere)")
	p.ClickText(p.WaitText("#bytes-detail .link", "Go to what it refers to"))
	p.WaitText("#bytes-detail strong", "TC_CLASSDESC")
	p.Wait(`document.querySelector("#bytes-record").value == "200"`)

	p.Set("#bytes-codec", "avro")
	waitHex(p, "92 03")
	p.Click(`#bytes-values [data-path="id"]`)
	p.Click("#bytes-first-hex .digits .marked")
	p.WaitText("#bytes-detail .bits", "make 402. Zigzag keeps the sign in the lowest bit, so that is 201.")
	p.Screenshots("bytes-bits", 1440, 380)
	p.Press(kb.ArrowRight)
	p.WaitText("#bytes-values .marked", "name")
}

func TestOneSideOutlivesChangesToTheOther(t *testing.T) {
	p := openBytes(t)
	p.Set("#bytes-beside", "kryo")
	p.WaitText("#bytes-second-tree", "UserInfo")
	p.Click("#bytes-second-hex .digits .names")
	for _, beside := range []string{"", "kryo", "avro", "json"} {
		p.Set("#bytes-beside", beside)
		p.Wait(`(document.querySelectorAll("[data-side]")[1]?.dataset.side ?? "") == ` + browsertest.Quote(beside))
	}
	p.Set("#bytes-record", "1")
	p.WaitText("#bytes-first-tree", "amber")
	p.WaitText("#bytes-second-tree", "amber")
}

func TestAKeptBlockIsMisreadUnderAnotherOrder(t *testing.T) {
	p := browsertest.Open(t, "#lesson=registration/3")
	p.WaitText("#bytes-first-tree", "44: com.shop.model.Order")
	p.Click("#bytes-keep")
	p.WaitText(".inspector .alerts", "the bytes that registered Kryo wrote")
	p.Click(`[aria-label="Move Address up"]`)
	p.WaitText("#bytes-first-tree", "44: com.shop.model.Address")
	p.WaitText("#bytes-fault", "Reading stops at byte")
	p.Screenshots("bytes-misread", 1440)
}

func TestAChangeShowsTheBytesThatCameAndWent(t *testing.T) {
	p := openBytes(t)
	p.Set("#bytes-codec", "kryo")
	p.Wait(`!document.querySelector("#bytes-first-tree").innerText.includes("STREAM_MAGIC")`) // Java's tree names the class too.
	p.WaitText("#bytes-first-tree", "com.ctao.test.kryo.UserInfo")
	p.Set("#bytes-codec", "kryo-registered")
	p.WaitText("#bytes-changes", "29 bytes went and 1 came")
	p.WaitText("#bytes-changes .edit.came", "2e")
	p.Screenshots("bytes-changed", 1440, 380)
}

func TestOnlyAWindowOfALargeBlockIsDrawn(t *testing.T) {
	file := filepath.Join(t.TempDir(), "users.tsv")
	if err := os.WriteFile(file, []byte(userinfo.Rows(100_000)), 0o600); err != nil {
		t.Fatal(err)
	}
	p := openBytes(t)
	p.Fill(typesBox, userinfo.Types)
	p.Upload("#open", file)
	p.Wait(`document.querySelector("#bytes-record").max == "99999"`)
	p.Set("#bytes-record", "77776")
	p.WaitText(`#bytes-values [data-path="id"]`, "77777")
	p.Click(`#bytes-values [data-path="id"]`)
	waitMarked(p, "java", "01 2f d1")

	p.Run(`(pane => pane.scrollTop = pane.scrollHeight)(document.querySelector("#bytes-first-hex"))`)
	waitHex(p, "01 86 a0") // the last ID, 100,000
	if rows := browsertest.Eval[int](p, `document.querySelectorAll("#bytes-first-hex .row").length`); rows > 100 {
		t.Errorf("%d rows are drawn", rows)
	}
}

func TestBytesFromElsewhereAreExplainedUpToTheFault(t *testing.T) {
	stream, err := os.ReadFile(filepath.Join(browsertest.Root(t), "testdata/vectors/qualify/spark-4.1/java.bin"))
	if err != nil {
		t.Fatal(err)
	}
	p := openBytes(t)
	p.Fill("#bytes-given", base64.StdEncoding.EncodeToString(stream[:100]))
	p.WaitText("#bytes-first-tree", "Qualify")
	if fault := p.Text("#bytes-fault"); !strings.Contains(fault, "in record 1") || !strings.Contains(fault, "cut short") {
		t.Errorf("the fault reads: %s", fault)
	}
	p.Screenshots("bytes-given", 1440, 380)
	p.Fill("#bytes-given", "ac ed ?!")
	p.WaitText(".inspector .alerts .problem", "hex")
	p.ClickText("Back to the records' own bytes")
	p.WaitText("#bytes-first-tree", "com.ctao.test.kryo.UserInfo")
}

func TestTheDetailCardCoversNoPane(t *testing.T) {
	p := openBytes(t)
	p.Set("#bytes-beside", "kryo")
	p.Click(`#bytes-values [data-path="id"]`)
	p.WaitText("#bytes-detail", "unregistered Kryo")
	for _, size := range [][2]int{{1280, 800}, {1440, 700}, {1024, 768}} {
		p.ResizeTo(size[0], size[1])
		p.Run(`scrollTo(0, 0)`)
		p.Wait(`(card => [...document.querySelectorAll(".pane")].map(e => e.getBoundingClientRect()).every(pane =>
			pane.top >= card.bottom || pane.right <= card.left))(document.querySelector("#bytes-detail").getBoundingClientRect())`)
	}
}
