package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Call runs one command of the DevTools protocol in the tab.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, Patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	p.check(command.Method, err)
	return result
}

// Go opens address, as if it were typed into the address bar, and waits until the page is live.
func (p *Page) Go(address string) {
	p.t.Helper()
	p.Start(address)
	p.WaitLive()
}

// WaitLive waits until the outline or the first screen has been taken over.
func (p *Tab) WaitLive() {
	p.t.Helper()
	p.Wait("!" + find("[data-early]"))
}

// Start is Go without that wait.
func (p *Page) Start(address string) {
	p.t.Helper()
	p.AllowOrigin(address)
	if result := Call(p, page.Navigate, page.NavigateParams{URL: address}); result.ErrorText != "" {
		p.t.Fatalf("open %.100s: %s", address, result.ErrorText)
	}
	p.Wait(`document.readyState === "complete" && location.href !== "about:blank"`)
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.Do(chromedp.Reload())
	p.WaitLive()
}

// Back presses the browser's Back button.
func (p *Page) Back() {
	p.t.Helper()
	p.Run(`history.back()`)
}

// Forward presses the browser's Forward button.
func (p *Page) Forward() {
	p.t.Helper()
	p.Run(`history.forward()`)
}

// Fill replaces the text of a box in one edit, as a paste does.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	p.Wait(`(e => e?.checkVisibility() && (e.focus(), e.select(), true))(` + find(selector) + `)`)
	if text == "" {
		p.Press("\b")
		return
	}
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// Set gives a select, a slider or any other control a value, and fires its events.
func (p *Page) Set(selector, value string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf(`(e => {
		e.value = %[1]s;
		if (e.value !== %[1]s) return false;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return true;
	})(%[2]s)`, Quote(value), find(selector)))
}

// Press sends keys to the focused element. Package chromedp/kb names the special ones.
func (p *Page) Press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// Upload chooses a file in a file input.
func (p *Page) Upload(selector, file string) {
	p.t.Helper()
	absolute, err := filepath.Abs(file)
	p.check("find "+file, err)
	p.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{absolute}))
}

// Download runs start, and returns the path of the file that the page then saves.
func (p *Page) Download(start func()) (file string) {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:         browser.SetDownloadBehaviorBehaviorAllow,
		BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
		DownloadPath:     dir,
	})
	p.check("allow downloads", err)
	start()
	p.until("a download", func() (bool, any) {
		entries, _ := os.ReadDir(dir)
		if len(entries) != 1 || entries[0].Name()[0] == '.' {
			return false, entries
		}
		file = filepath.Join(dir, entries[0].Name())
		return !strings.HasSuffix(file, ".crdownload"), entries
	})
	return file
}
