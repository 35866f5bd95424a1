package sharing

import (
	"cmp"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
)

// Saved is the button and the dialog for what the browser has stored.
type Saved struct {
	modal
	drafts  []route.Label
	outcome string
	// restore takes back the last deletion, or is nil.
	restore func()
	// asking is set while the user is asked whether to clear all.
	asking bool
}

// list runs act, which may block, and then shows what is stored.
func (s *Saved) list(act func() (outcome string, restore func())) {
	go func() {
		outcome, restore := act()
		drafts := route.Page.Drafts()
		dom.Update(func() {
			if s.drafts, s.outcome, s.restore, s.asking = drafts, outcome, restore, false; !s.isOpen() {
				s.show()
			} else {
				dom.Focus("saved-outcome")
			}
		})
	}()
}

func (s *Saved) open() { s.list(func() (string, func()) { return "", nil }) }

func (s *Saved) about() string {
	if len(s.drafts) == 0 {
		return "Nothing yet. What you type is kept here as you go, on this device only."
	}
	return "What you type is kept here as you go, on this device only, until you delete it."
}

func when(millis int64) string {
	style := map[string]any{"dateStyle": "medium", "timeStyle": "short"}
	return js.Global().Get("Date").New(millis).Call("toLocaleString", js.Undefined(), style).String()
}

func titleOf(d route.Label) string { return cmp.Or(d.Title, "Untitled") }

func (s *Saved) choose(id string) {
	route.Page.OpenDraft(id)
	s.hide()
}

func (s *Saved) openFile(event vugu.DOMEvent) {
	for _, file := range dom.Chosen(event) {
		intake.OpenSaved(file)
		s.hide()
	}
}

func (s *Saved) delete(d route.Label) {
	s.list(func() (string, func()) {
		restore, err := route.Page.Delete(d.ID)
		if err != nil {
			return "The browser would not delete it (" + err.Error() + ").", nil
		}
		return "Deleted “" + titleOf(d) + "”.", restore
	})
}

func (s *Saved) undelete() {
	s.restore()
	s.restore = nil
	s.list(func() (string, func()) { return "It is kept again.", nil })
}

func (s *Saved) ask(asking bool) {
	s.asking = asking
	dom.Focus(map[bool]string{true: "saved-keep", false: "saved-clear"}[asking])
}

func (s *Saved) clear() {
	s.list(func() (string, func()) {
		if err := route.Page.Clear(); err != nil {
			return "The browser would not clear it (" + err.Error() + "). Clear this site’s data in its settings.", nil
		}
		return "Cleared. The experiment on screen is stored again only if you edit it.", nil
	})
}
