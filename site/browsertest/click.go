package browsertest

import (
	"strconv"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// holdsAnswers runs in each document. After holdAnswers, the engine's messages wait for the end of
// the next click: one that came between the aim and the press could move what is aimed at.
const holdsAnswers = `() => {
	let held;
	window.Worker = class extends Worker {
		constructor(...given) {
			super(...given);
			this.addEventListener("message", event => {
				if (!held) return;
				event.stopImmediatePropagation();
				held.push(() => this.dispatchEvent(new MessageEvent("message", {data: event.data})));
			});
		}
	};
	const release = () => {
		const due = held;
		held = null;
		due?.forEach(pass => pass());
	};
	window.holdAnswers = () => {
		held ??= [];
		addEventListener("pointerup", () => setTimeout(release), {capture: true, once: true});
	};
}`

// Click clicks the middle of an element with the mouse, once it is visible, enabled and uncovered.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.click(find(selector))
}

// ClickText clicks the button, link, tab, label or summary whose visible text is text.
func (p *Page) ClickText(text string) {
	p.t.Helper()
	p.click(findText(text))
}

// click moves the pointer there first, as a hand does: what it leaves may change what is shown.
func (p *Page) click(element string) {
	p.t.Helper()
	x, y := p.aim(element, false)
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	p.Do(chromedp.MouseClickXY(p.aim(element, true)))
}

func findText(text string) string {
	return `[...document.querySelectorAll("button, a, label, summary, [role=tab], [role=menuitem]")]
		.find(e => e.checkVisibility() && e.innerText.trim() === ` + Quote(text) + `)`
}

// aim waits until a click can reach an element, and returns where. If one is to follow, that stays true.
func (p *Tab) aim(element string, clicks bool) (x, y float64) {
	p.t.Helper()
	var at []float64
	p.until("to click "+element, func() (bool, any) {
		err := p.eval(`((e, clicks) => {
			if (!e || e.disabled) return null;
			e.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
			const box = e.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
			const hit = document.elementFromPoint(x, y);
			if (!e.contains(hit) && hit?.closest("label")?.control !== e) return null;
			if (clicks) holdAnswers();
			return [x, y];
		})(`+element+`, `+strconv.FormatBool(clicks)+`)`, &at)
		return err == nil && at != nil, "it is missing, hidden, disabled or covered"
	})
	return at[0], at[1]
}
