// Package lessons is the menu of lessons, and the panel that leads through one while the reader
// works the live playground.
package lessons

import (
	"encoding/json"
	"fmt"
	"sync/atomic"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/course"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
)

// Aside is the name in a lesson's address: #lesson=varints/2.
const Aside = "lesson"

// loaded is nil until the lessons have been fetched, which waits for a reader who wants them.
var loaded atomic.Pointer[course.Course]

// Open blocks to return the experiment with which a step starts.
func Open(address string) (experiment.Experiment, error) {
	c, err := load()
	if err != nil {
		return experiment.Experiment{}, err
	}
	at, err := c.Find(address)
	if err != nil {
		return experiment.Experiment{}, err
	}
	return c.Step(at).Before, nil
}

// load blocks.
func load() (*course.Course, error) {
	if c := loaded.Load(); c != nil {
		return c, nil
	}
	c := new(course.Course)
	text, err := dom.Fetch(dom.Asset(course.File), "")
	if err == nil {
		err = json.Unmarshal([]byte(text), c)
	}
	if err != nil {
		return nil, fmt.Errorf("the lessons did not load: %w", err)
	}
	loaded.Store(c)
	return c, nil
}

// loader fetches the lessons for a component, once at a time.
type loader struct {
	busy    bool
	failure string
}

func (l *loader) start() {
	if l.busy || loaded.Load() != nil {
		return
	}
	l.busy, l.failure = true, ""
	go func() {
		_, err := load()
		dom.Update(func() {
			if l.busy = false; err != nil {
				l.failure = err.Error()
			}
		})
	}()
}

func href(at course.Place) string { return "#" + Aside + "=" + loaded.Load().Address(at) }

// Menu lists the lessons.
type Menu struct{ loader loader }

func (m *Menu) lessons() []course.Lesson {
	if c := loaded.Load(); c != nil {
		return c.Lessons
	}
	return nil
}

func (m *Menu) close() {
	dom.AfterRender(func() { dom.Document().Call("getElementById", "lessons").Call("hidePopover") })
}
