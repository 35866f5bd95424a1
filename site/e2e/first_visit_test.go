package e2e

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/site/browsertest"
)

// holdBack serves the site, but the files with this suffix only once release is called.
func holdBack(t *testing.T, suffix string) (address string, release func()) {
	files, released := browsertest.Handler(t), make(chan struct{})
	release = sync.OnceFunc(func() { close(released) })
	address = browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, suffix) {
			<-released
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(release)
	return address, release
}

func openFirstScreen(t *testing.T, heldBack string) (p *browsertest.Page, release func()) {
	address, release := holdBack(t, heldBack)
	p = browsertest.NewProfile(t)
	p.Start(address)
	p.WaitSizes(sparkSizes(t, "userinfo", "4.1"))
	return p, release
}

// firstLook lists the place and the text, value or tick of all that is shown.
const firstLook = `[...document.querySelectorAll("#app *")].filter(e => e.checkVisibility()).map(e =>
	JSON.stringify([e.tagName, e.getBoundingClientRect(), e.value, e.checked, e.children.length || e.matches("textarea") || e.textContent]))`

func TestFirstScreenIsTakenOverWithoutAChange(t *testing.T) {
	p, release := openFirstScreen(t, ".wasm")
	p.WaitText("#early", "Loading")
	p.WaitText("#registration", "UserInfo")
	p.Screenshots("first-screen", 1440, 380)
	p.CheckAccessibility()
	if working := browsertest.Eval[[]string](p, `[...document.querySelectorAll(":enabled:not(.term *, fieldset, option)")].map(e => e.id)`); !slices.Equal(working, []string{"records", "types"}) {
		t.Errorf("the controls %q seem to work", working)
	}
	p.WaitText(`[data-codec=java] [data-label="Spark decode"]`, "≈")
	const showsTimes = `/here [\d.]+\s[nµm]s/.test(document.querySelector("#app").innerText)`
	if browsertest.Eval[bool](p, showsTimes) {
		t.Error("it shows times that this browser has not measured")
	}

	before := browsertest.Eval[[]string](p, firstLook)
	p.Run(`new MutationObserver(() => window.firstRender ??= ` + firstLook + `).observe(document.querySelector("#app"), {attributeFilter: ["data-early"]})`)
	release()
	p.WaitLive()
	after := browsertest.Eval[[]string](p, "firstRender")
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			t.Fatalf("the live page turned\n%s into\n%s", before[i], after[i])
		}
	}
	if len(before) != len(after) {
		t.Errorf("%d elements became %d", len(before), len(after))
	}
	p.Wait(showsTimes + ` && !document.querySelector("[data-waits]") && !document.querySelector("#early").innerText`)
	waitAnswered(p)
	p.Screenshots("first-screen-live", 1440, 380)
}

func TestEarlyTypingIsKept(t *testing.T) {
	// With the module there and the worker not, the page is running but has not yet rendered.
	for _, heldBack := range []string{".wasm", "/worker.js"} {
		t.Run(heldBack, func(t *testing.T) {
			p, release := openFirstScreen(t, heldBack)
			if heldBack != ".wasm" {
				p.Wait(`document.querySelector("#records")["kryoscope:box"]`)
			}
			types := userinfo.Types + "// mine"
			p.Fill(typesBox, types)
			p.Fill(recordsBox, "7\t1\t男\t2\n")
			p.Press("8")
			p.Press(kb.ArrowUp + kb.Home)
			p.WaitText("#early", "is kept")
			if text := p.Text("main"); strings.Contains(text, "smaller") || strings.Contains(text, "rows") {
				t.Errorf("the example's answer stands beside other records:\n%s", text)
			}
			p.Screenshots("first-screen-typed", 1440, 380)

			release()
			p.WaitLive()
			p.Press("4")
			wantText(t, p, recordsBox, "47\t1\t男\t2\n8")
			wantText(t, p, typesBox, types)
			p.Press(kb.ArrowDown + kb.End + kb.Backspace)
			want := nativeSizes(t, "47\t1\t男\t2\n")
			p.WaitSizes(want)
			p.Reload()
			p.WaitSizes(want)
		})
	}
}

func TestLargeEarlyPasteIsKept(t *testing.T) {
	p, release := openFirstScreen(t, ".wasm")
	records := userinfo.Rows(20_000)
	p.Fill(typesBox, userinfo.Types+"\n")
	p.Run(`(box => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + browsertest.Quote(records) + `);
		box.select();
		box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	})(document.querySelector("#records"))`)
	if preview := p.Text(recordsBox); len(preview) > 8<<10 || !strings.HasPrefix(records, preview) {
		t.Errorf("the box holds %d bytes", len(preview))
	}
	release()
	p.WaitSizes(nativeSizes(t, records))
}

func TestOnlyANewVisitorSeesTheFirstScreen(t *testing.T) {
	link := fragmentOf(t, experiment.Experiment{Records: otherRecords, Types: userinfo.Types})
	want := nativeSizes(t, otherRecords)
	address, release := holdBack(t, ".wasm")
	p := browsertest.NewProfile(t)
	const watch = `new MutationObserver(() => window.sawExample ||= !!document.querySelector("[data-early=example]")).observe(document, {subtree: true, childList: true})`
	wantOwn := func(p *browsertest.Page, what string) {
		t.Helper()
		if p.WaitSizes(want); browsertest.Eval[bool](p, "!!window.sawExample") {
			t.Errorf("%s showed the example first", what)
		}
	}

	p.RunFirst(watch)
	p.Start(address + link)
	p.WaitText("main", "Loading")
	p.Screenshots("loading", 1440, 380)

	late := browsertest.NewProfile(t)
	late.RunFirst(watch)
	late.Start(address)
	late.Wait("window.sawExample")
	late.Start(address + link)
	late.Wait(`!document.querySelector("#verdict")`)

	release()
	wantOwn(p, "a link")
	late.WaitSizes(want)

	p.Fill(typesBox, userinfo.Types+"\n")
	p.Wait(`(await kryoscopeDrafts.list()).length`)
	tab := p.NewTab()
	tab.RunFirst(watch)
	tab.Go(address)
	wantOwn(tab, "saved work")
}
