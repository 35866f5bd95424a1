package lessons

import (
	"fmt"

	"github.com/kryoscope/kryoscope/site/course"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Panel shows the step that the address names, if it names one.
type Panel struct {
	state.Wired
	loader loader

	at course.Place
	// step is nil outside the lessons.
	step     *course.Step
	progress map[course.Place]*progress
	// unmet says why the experiment on screen is not the one that the step explains.
	unmet string
}

// progress is how far the reader is with one step.
type progress struct {
	// prediction indexes the answers, and is -1 until one is chosen.
	prediction int
	changed    bool
	// shown is set once the answer has been brought into sight.
	shown bool
}

// Compute is called before each render.
func (p *Panel) Compute() {
	name, address := route.Page.Aside()
	c := loaded.Load()
	if name != Aside || c == nil {
		p.step = nil
		if name == Aside && p.loader.failure == "" {
			p.loader.start() // After a reload, the reader's edits come back without the lesson.
		}
		return
	}
	at, err := c.Find(address)
	if err != nil {
		p.step = nil // The router has said why.
		return
	}
	if p.step == nil || at != p.at {
		p.enter(c, at)
	}
	p.judge()
	if p.revealed() && !p.now().shown && !p.App.Typing() {
		p.now().shown = true
		dom.Reveal("#lesson-why", false)
	}
}

// judge holds its word while a change is typed or measured.
func (p *Panel) judge() {
	measured := p.App.Sized()
	switch {
	case measured.Pending:
	case measured.Current() && p.step.Made(p.App.Experiment(), measured.Value.Sizes):
		p.now().changed, p.unmet = true, ""
		p.App.Mark(state.Lent, asked(p.step)...) // It is the lesson's change, however it was spelt.
	case !p.App.Typing():
		p.unmet = unmet(p.step, p.App.Experiment(), measured.Problem)
	}
}

func (p *Panel) enter(c *course.Course, at course.Place) {
	p.at, p.step, p.unmet = at, c.Step(at), ""
	if p.progress == nil {
		p.progress = map[course.Place]*progress{}
	}
	if p.now() == nil {
		p.progress[at] = &progress{prediction: -1}
	}
	if !route.Page.Embedded {
		dom.Focus("lesson")
	}
}

func (p *Panel) now() *progress { return p.progress[p.at] }

func (p *Panel) lesson() course.Lesson { return loaded.Load().Lessons[p.at.Lesson] }

func (p *Panel) predicted() bool { return p.now().prediction >= 0 }

// revealed reports whether the reader has earned the answer.
func (p *Panel) revealed() bool { return p.predicted() && p.now().changed }

func (p *Panel) predict(answer int) {
	if !p.revealed() {
		p.now().prediction = answer
	}
}

// makeChange leaves whatever else the reader has changed.
func (p *Panel) makeChange() {
	if p.predicted() {
		p.App.Borrow(p.step.After, asked(p.step))
		p.now().changed, p.now().shown = true, true
		dom.Focus("lesson-why")
	}
}

// restart returns to the lesson's own inputs, as far as the reader has come with them.
func (p *Panel) restart() {
	e := p.step.Before
	if p.revealed() {
		e = p.step.After
	}
	p.App.Borrow(e, differences(e, p.App.Experiment()))
}

func (p *Panel) caveat() string {
	if !p.revealed() || p.unmet == "" {
		return p.unmet
	}
	return "The figures here are those of the lesson's own inputs, which you have changed."
}

func (p *Panel) answerClass(i int) string {
	return present.Class("answer-choice", "right", p.revealed() && p.step.Answers[i].Right)
}

func (p *Panel) judgement() string {
	if p.step.Answers[p.now().prediction].Right {
		return "As you predicted"
	}
	return "Not as you predicted"
}

func (p *Panel) position() string {
	return fmt.Sprintf("Lesson %d: %s", p.at.Lesson+1, p.lesson().Title)
}

// currentStep is nil, which leaves the attribute out, for every step but this one.
func (p *Panel) currentStep(i int) any {
	if i == p.at.Step {
		return "step"
	}
	return nil
}

// next returns where the reader goes on.
func (p *Panel) next() (link struct{ href, text string }) {
	switch at, more := loaded.Load().Next(p.at); {
	case !more:
		link.href, link.text = "#", "Back to your own experiment"
	case at.Lesson == p.at.Lesson:
		link.href, link.text = href(at), "Next step"
	default:
		link.href, link.text = href(at), "Next lesson"
	}
	return link
}
