package e2e

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

func TestMainPathInFirefox(t *testing.T) {
	f := browsertest.OpenFirefox(t, browsertest.Serve(t, browsertest.Handler(t)))
	f.Sizes()
	records, want := vector(t, "userinfo-five/records.tsv"), sparkSizes(t, "userinfo-five", "4.1")
	f.Fill("#records", records)
	f.Fill("#types", userinfo.Types)
	f.WaitSizes(want)
	f.Wait(`/[nµm]s/.test(document.querySelector("[data-codec]").innerText)`)

	f.Fill("#records", records+"six\t\\N\t男\t\\N\n")
	f.WaitText("#records-problem", "six")
	f.Fill("#records", records)
	f.Wait(`(await kryoscopeDrafts.list()).length && navigator.serviceWorker.controller`)
	f.Reload()
	f.WaitSizes(want)
	wantText(t, f, "#records", records)

	f.ClickText("Share")
	link := f.WaitText("#link", "#v1.")
	f.ClickText("Close")
	f.Fill("#records", myRecords)
	f.WaitText("#read", "1 row")
	f.Go(link)
	f.WaitSizes(want)
	wantSizesInFreshProfile(t, link, want)
}

func TestHelpersReadALargeFileInFirefox(t *testing.T) {
	f := browsertest.OpenFirefox(t, browsertest.Serve(t, browsertest.Handler(t)))
	f.Sizes()
	wantHelpedSizes(t, &f.Tab, func(path string) { f.Upload("#open", path) })
}
