package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

func TestAdviceIsAppliedWithOneClick(t *testing.T) {
	p := openFirstExample(t)
	p.Click("#tab-apply")
	p.WaitText("#advice", "for each pass to read")
	p.Set("#current", "kryo-registered")
	waitAnswered(p)
	id := browsertest.Eval[string](p, `[...document.querySelectorAll("[data-change]")]
		.find(change => change.innerText.includes("spark.kryo.unsafe=false") && !change.innerText.includes("compress")).dataset.change`)
	p.Click(`[data-change="` + id + `"] button`)
	p.Wait(`!document.querySelector('[name="spark.kryo.unsafe"]').checked`)
	p.Click("#tab-sizes")
	p.WaitSizes(sparkSizes(t, "userinfo-safe-io", "4.1"))
	if p.Text(recordsBox) != vector(t, "userinfo/records.tsv") {
		t.Error("the records changed")
	}
}

func TestExportsAreShownCopiedAndDownloaded(t *testing.T) {
	p := openFirstExample(t)
	download := func() string {
		content, err := os.ReadFile(p.Download(func() { p.ClickText("Download") }))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	p.Click("#tab-apply")
	shown := p.WaitText("#export", "KryoRegistrator")
	if saved := download(); strings.TrimSpace(saved) != strings.TrimSpace(shown) {
		t.Errorf("saved:\n%s\nshown:\n%s", saved, shown)
	}
	p.Run(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	p.ClickText("Copy")
	p.WaitText("#export-outcome", "Copied")
	p.Wait(`copied.includes("com.ctao.test.kryo.UserInfo")`)

	p.Click(`#exports label:has([value="block"])`)
	if download() != vector(t, "userinfo/spark-4.1/java.bin") {
		t.Error("the block is not the one that Spark wrote")
	}
}
