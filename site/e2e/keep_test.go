package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

const (
	myRecords    = "1\tmine\t男\t\\N\n"
	otherRecords = "2\ttheirs\t女\t\\N\n"
)

func storedDrafts(p *browsertest.Page) []string {
	return browsertest.Eval[[]string](p, "kryoscopeDrafts.list()")
}

func addressOf(p *browsertest.Page) string { return browsertest.Eval[string](p, "location.href") }

func TestNothingTypedIsLost(t *testing.T) {
	p := openFirstExample(t)
	home := addressOf(p)
	p.Fill("#records", myRecords)
	p.Set("#spark", "3.5")
	p.Reload()
	p.WaitText("#records", myRecords)
	wantText(t, p, "#spark", "3.5")

	for _, goBack := range []func(){
		p.Back,
		func() { p.ClickText("Undo") },
		func() { p.Press("z", chromedp.ModifierCtrl) },
	} {
		chooseExample(p, "qualify")
		p.WaitText("#types", "Qualify")
		goBack()
		p.WaitText("#records", myRecords)

		p.Go(home + fragmentOf(t, experiment.Experiment{Records: otherRecords}))
		p.WaitText("#news", "Your own is kept")
		wantText(t, p, "#records", otherRecords)
		goBack()
		p.WaitText("#records", myRecords)
	}

	p.Forward()
	p.WaitText("#records", otherRecords)
	p.Screenshots("opened-link", 1440, 380)
	p.Fill("#records", otherRecords+otherRecords)
	if got := addressOf(p); got != home {
		t.Errorf("an edited link keeps the address %.60s", got)
	}
	p.Reload()
	p.WaitText("#records", otherRecords+otherRecords)
	p.Back()
	p.WaitText("#news", "from the link")
	wantText(t, p, "#records", otherRecords)
	p.Back()
	p.WaitText("#records", myRecords)
}

func TestTabsKeepTheirOwnUntilAllIsCleared(t *testing.T) {
	first := openFirstExample(t)
	home := addressOf(first)
	first.Fill("#records", myRecords)

	second := first.NewTab()
	second.Go(home + fragmentOf(t, experiment.Experiment{Records: "from a mail"}))
	second.ClickText("Undo")
	second.WaitText("#records", myRecords)
	second.Fill("#records", otherRecords)
	first.Set("#spark", "3.5")
	second.Reload()
	wantText(t, second, "#records", otherRecords)
	wantText(t, second, "#spark", "4.1")

	second.Click("#saved")
	second.WaitText("#drafts", "theirs")
	second.CheckAccessibility()
	second.Screenshots("saved", 1440, 380)
	second.Click("#drafts li button") // The newest, which is the first tab's.
	second.WaitText("#records", myRecords)

	second.Wait("navigator.serviceWorker.controller")
	second.Click("#saved")
	second.ClickText("Clear all that is stored")
	second.WaitText("#saved-question", "Delete 2 experiments for good?")
	second.ClickText("Yes, clear all")
	second.WaitText("#saved-outcome", "Cleared")
	if left := append(storedDrafts(second), browsertest.Eval[[]string](second, "caches.keys()")...); len(left) > 0 {
		t.Errorf("still stored: %q", left)
	}
	second.Reload()
	second.WaitText("#records", "iris")

	first.Set("#spark", "4.1")
	first.Wait(`(await kryoscopeDrafts.load(history.state))[2]`)
	first.Reload()
	wantText(t, first, "#records", myRecords)
}

func TestAFileIsKeptOverAReload(t *testing.T) {
	p, rows := openFirstExample(t), manyRows(50)
	p.Upload("#open", writeTemp(t, "rows.tsv.gz", gzipped(rows)))
	p.WaitText("#read", "gzipped")
	want := p.Sizes()
	p.Reload()
	p.WaitText("#read", "gzipped")
	p.WaitSizes(want)
}

func TestFullStorageIsSaid(t *testing.T) {
	p := browsertest.NewProfile(t)
	address := browsertest.Serve(t, browsertest.Handler(t))
	setQuota := func(bytes float64) {
		browsertest.Call(p, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{
			Origin: strings.TrimSuffix(address, "/"), QuotaSize: &bytes,
		})
	}
	setQuota(1)
	p.Go(address)
	p.Fill("#records", myRecords)
	p.WaitText("#unsaved", "storage is full")
	setQuota(1e9)
	p.Set("#spark", "3.5")
	p.Wait(`!document.querySelector("#unsaved p")`)
	p.Reload()
	wantText(t, p, "#records", myRecords)
}

func TestBlockedStorageIsSaidAndBackStillWorks(t *testing.T) {
	p := browsertest.NewProfile(t)
	p.RunFirst(`IDBFactory.prototype.open = () => { throw new DOMException("denied", "SecurityError"); };`)
	p.Go(browsertest.Serve(t, browsertest.Handler(t)))
	p.Fill("#records", myRecords)
	p.WaitText("#unsaved", "storage is blocked")
	chooseExample(p, "qualify")
	p.WaitText("#types", "Qualify")
	p.Back()
	p.WaitText("#records", myRecords)
}
