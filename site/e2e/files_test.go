package e2e

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

// dropFile drags files or folders from the disk onto the middle of the results.
func dropFile(p *browsertest.Page, paths ...string) {
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		browsertest.Call(p, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: step, X: 900, Y: 400, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1},
		})
	}
}

// nativeSizes measures UserInfo records outside the browser.
func nativeSizes(t testing.TB, records string) map[string]int64 {
	t.Helper()
	return sizesOf(t, experiment.Experiment{Records: records, Types: userinfo.Types})
}

func sizesOf(t testing.TB, e experiment.Experiment) map[string]int64 {
	t.Helper()
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := l.Sizes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	sizes := map[string]int64{}
	for _, size := range report.Codecs {
		sizes[size.ID] = size.Bytes
	}
	return sizes
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text)) // A bytes.Buffer takes everything.
	_ = w.Close()
	return packed.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	five, want := vector(t, "userinfo-five/records.tsv"), sparkSizes(t, "userinfo-five", "4.1")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(five, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(five)
	if err != nil {
		t.Fatal(err)
	}
	p := openWithUserInfo(t)
	reset := func() {
		chooseExample(p, "userinfo")
		p.WaitSizes(sparkSizes(t, "userinfo", "4.1"))
		p.Fill(typesBox, userinfo.Types)
	}
	for name, content := range map[string]string{"bom.tsv": "\ufeff" + five, "excel.txt": utf16, "part.gz": gzipped(five), "excel.gz": gzipped(utf16)} {
		dropFile(p, writeTemp(t, name, content))
		p.WaitText("#source", name)
		p.WaitSizes(want)
		p.WaitText(recordsBox, "保密")
		reset()
	}

	p.Upload("#open", writeTemp(t, "gbk.tsv", gbk))
	p.WaitText("#records-problem", "UTF-8")
	p.Set("#encoding", "utf-16be")
	p.Set("#encoding", "gbk")
	p.WaitSizes(want)
	p.WaitText(recordsBox, "保密")
}

func TestLargePasteIsPreviewedAndCountedWhole(t *testing.T) {
	records := userinfo.Rows(30_000)
	p := openWithUserInfo(t)
	p.Run(`(box => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + browsertest.Quote(records) + `);
		box.select();
		box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
	})(document.querySelector("#records"))`)
	p.WaitSizes(nativeSizes(t, records))
	p.WaitText("#source", "only the start")
	if preview := p.Text(recordsBox); len(preview) > 8<<10 || !strings.HasPrefix(records, preview) {
		t.Errorf("the box holds %d bytes", len(preview))
	}
	p.ClickText("Clear")
	p.WaitText("#view", "Sizes need records")
	p.ClickText("Back to inferred")
	p.WaitText("#view", "as soon as there are records")
	p.Screenshots("empty", 1440, 380)
	p.CheckAccessibility()
}

func TestLargeFileIsCountedWithProgressAndCancel(t *testing.T) {
	records := userinfo.Rows(800_000)
	p := openWithUserInfo(t)
	dropFile(p, writeTemp(t, "users.tsv", records))
	p.WaitText("#extent", "From the first")
	p.Wait(`document.querySelector("#extent progress")?.position > 0`)
	p.ClickText("Cancel")
	p.WaitText("#extent", "only")
	p.Screenshots("large", 1440, 380)

	p.ClickText("Read them all")
	p.WaitSizes(nativeSizes(t, records))
	p.WaitText("#read", "800,000 rows")
}
