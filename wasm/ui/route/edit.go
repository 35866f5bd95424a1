package route

import (
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Notice is what the user should know of the last step.
type Notice struct {
	Text    string
	Failure bool
	// Offer words another way to go, if there is one, and Take takes it.
	Offer string
	Take  func()
}

func quoted(title string) string {
	if title == "" {
		return ""
	}
	return ", “" + title + "”"
}

func (r *Router) keptWork() string {
	if r.displaced == nil || !r.displaced.Worked {
		return ""
	}
	return " Your own is kept."
}

// edited keeps each edit in a draft, and makes each replacement a step in the history.
func (r *Router) edited(edit state.Edit) {
	if r.showing {
		return
	}
	w := r.app.Work()
	changes := w.Differences(edit.Before)
	onlyView := len(changes) == 0 && maps.Equal(w.Refused, edit.Before.Refused)
	switch {
	case onlyView && r.shown.ID == "" && maps.Equal(w.Origins, edit.Before.Origins):
		return // The address still tells the truth.
	case edit.Cause == state.Followed: // It is part of the last step, which can still be undone.
		r.fork()
	case edit.Cause >= state.Pasted && !onlyView:
		r.stepForward(edit, slices.Contains(changes, state.Records) || w.File != edit.Before.File)
	default:
		if r.fork(); !onlyView {
			r.displaced, r.News = nil, Notice{}
		}
	}
	r.keep(r.shown, w)
	if edit.Before.Experiment.Title != w.Experiment.Title {
		r.setTitle()
	}
}

func (r *Router) stepForward(edit state.Edit, newRecords bool) {
	left, covered := r.shown, r.app.Work().Covers(edit.Before)
	r.displaced, r.stacked, r.News = left, !r.Embedded, Notice{}
	if (left.Worked || r.Embedded) && (edit.Cause == state.Replaced || !covered) {
		if r.News.Text = "The experiment was changed."; newRecords {
			r.News.Text = "The experiment was replaced."
		}
	}
	fragment := r.at.fragment
	if newRecords && edit.Cause == state.Replaced || r.isLink(fragment) {
		fragment = ""
	}
	r.begin(fragment, covered)
	r.write(true)
}

// fork gives this page load a draft that it may write.
func (r *Router) fork() {
	switch {
	case r.shown.writable:
	case r.isLink(r.at.fragment):
		r.begin("", false)
		r.write(true) // The link stays in the history as it was sent.
	default:
		r.begin(r.at.fragment, true)
		r.write(false)
	}
}

// begin starts a draft, which may take the place of the last among the saved work.
func (r *Router) begin(fragment string, continues bool) {
	r.trips++
	d := r.newDraft(fragment != "")
	if continues && (r.shown.Aside || !d.Aside) {
		d.continues = r.shown.key()
	}
	r.settle(entry{fragment: fragment, draft: d.ID}, d)
}

// replaceWith shows d as the next step of the history.
func (r *Router) replaceWith(d *draft, news string) {
	r.trips++
	r.displaced, r.stacked = r.shown, !r.Embedded
	if r.News = (Notice{}); news != "" {
		r.News.Text = news + r.keptWork()
	}
	r.settle(entry{draft: d.ID}, d)
	r.write(true)
	r.show(d)
}

// CanUndo reports whether Undo has anything to return to.
func (r *Router) CanUndo() bool { return r.displaced != nil }

// Undo returns to the work that the last step replaced.
func (r *Router) Undo() {
	switch {
	case r.stacked:
		r.Browser.Back()
	case r.Embedded: // It has no history, and stays in its lesson.
		r.show(r.displaced)
		r.News = Notice{}
	default:
		r.replaceWith(r.displaced, "")
	}
	r.displaced = nil
}
