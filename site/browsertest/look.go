package browsertest

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var schemes = []string{"dark", "light"}

// Resize sets the width of the window, in CSS pixels.
func (p *Page) Resize(width int) {
	p.t.Helper()
	p.ResizeTo(width, 900)
}

// ResizeTo sets its height too.
func (p *Page) ResizeTo(width, height int) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(int64(width), int64(height)))
}

// SetScheme makes the system prefer the "light" or "dark" colours, and no animation.
func (p *Page) SetScheme(scheme string) {
	p.t.Helper()
	Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

// Screenshots fails the test if the page scrolls sideways at one of the widths. If
// KRYOSCOPE_SCREENSHOTS names a folder, it also saves NAME-WIDTH-light.png and -dark.png there.
func (p *Page) Screenshots(name string, widths ...int) {
	p.t.Helper()
	defer p.Resize(Eval[int](p, "innerWidth"))
	dir := os.Getenv("KRYOSCOPE_SCREENSHOTS")
	for _, width := range widths {
		p.Resize(width)
		if needed := Eval[int](p, "document.documentElement.scrollWidth"); needed > width {
			p.t.Errorf("%s is %d px wide in a window of %d px", name, needed, width)
		}
		if dir != "" {
			p.saveScreenshots(dir, fmt.Sprint(name, "-", width))
		}
	}
}

func (p *Page) saveScreenshots(dir, name string) {
	p.t.Helper()
	p.check("make "+dir, os.MkdirAll(dir, 0o755))
	for _, scheme := range schemes {
		p.SetScheme(scheme)
		png, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		p.check("take a screenshot", err)
		p.check("save a screenshot", os.WriteFile(filepath.Join(dir, name+"-"+scheme+".png"), png, 0o644))
	}
}

// CheckAccessibility fails the test on each serious or critical violation that axe-core finds,
// in light and in dark.
func (p *Page) CheckAccessibility() {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in window`) {
		source, err := os.ReadFile(filepath.Join(NodeModules(p.t), "axe-core", "axe.min.js"))
		p.check("read axe-core", err)
		p.Run("(0, eval)(" + Quote(string(source)) + ")")
	}
	for _, scheme := range schemes {
		p.SetScheme(scheme)
		violations := Eval[[]string](p, `(await axe.run({resultTypes: ["violations"], preload: false})).violations
			.filter(v => v.impact === "serious" || v.impact === "critical")
			.flatMap(v => v.nodes.slice(0, 5).map(n => v.id + " at " + n.target + ": " + n.failureSummary))`)
		for _, violation := range violations {
			p.t.Errorf("axe-core, %s: %s", scheme, violation)
		}
	}
}
