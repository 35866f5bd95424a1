// Package route ties the page's work to the browser's address, history and storage.
//
// Each step of the history shows what its fragment opens, or else a draft. A draft is written
// only by the page load that made it, and any other forks it at its first edit, so that no tab
// can overwrite another. Unless a function says that it blocks, callers hold the page's lock.
package route

import (
	"cmp"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Page is the router of the page: there is one address bar.
var Page *Router

// Router follows one App.
type Router struct {
	// News is shown until the user edits, moves on or dismisses it.
	News Notice
	// Unsaved says why the last edit could not be stored, or is "".
	Unsaved string

	Options
	app   *state.App
	at    entry
	shown *draft
	// own is the last draft that was shown without a fragment.
	own *draft
	// seen holds the drafts of this page load, so that Back works even where nothing can be stored.
	seen map[string]*draft
	// stacked is set where the step before this one in the history is the one that it replaced.
	stacked bool
	// displaced is what Undo returns to, or nil.
	displaced *draft
	// trips counts the changes of place, so that a slow one yields to a later one.
	trips int
	// showing is set while the router itself replaces the work.
	showing bool
}

// Options is what a Router is given.
type Options struct {
	Browser Browser
	Store   Store
	// Embedded is set for the compact view, in a frame of someone else's page. As a guest there,
	// it adds nothing to the browser's history or storage.
	Embedded bool
	// Examples starts with the one that a new visitor sees.
	Examples []experiment.Experiment
	// Asides maps a name to the opener of the fragments NAME=ARGUMENT. An aside, such as a lesson,
	// keeps its address while it is edited, and never takes the place of the user's own work.
	Asides map[string]Opener
}

// An Opener may block, and does not hold the lock.
type Opener func(argument string) (experiment.Experiment, error)

// Browser is the address bar and the history.
type Browser interface {
	// Entry returns the present step of the history. It is fresh if the page has not yet written it.
	Entry() (fragment, state string, fresh bool)
	// Write adds a step, or else replaces the present one.
	Write(add bool, fragment, state string)
	// Back ends in a call of Router.Travel.
	Back()
	SetTitle(string)
	// OpenLink blocks to open a link or a short link.
	OpenLink(text string) (state.Work, error)
	// Go runs f without the lock, and Lock with it.
	Go(f func())
	Lock(f func() (render bool))
}

// entry is one step of the browser's history.
type entry struct {
	// fragment has no #. It is empty for the user's own work.
	fragment string
	// draft names what the entry shows. It is empty while that is just what the fragment opens.
	draft string
	// own names the draft that the user left for the fragment.
	own   string
	fresh bool
}

func (r *Router) entry() (e entry) {
	var names string
	e.fragment, names, e.fresh = r.Browser.Entry()
	e.draft, e.own, _ = strings.Cut(names, " ")
	return e
}

func (r *Router) write(add bool) {
	names := r.at.draft
	if r.at.fragment != "" && r.own != nil {
		names += " " + r.own.ID
	}
	if !r.Embedded {
		r.Browser.Write(add, r.at.fragment, names)
	}
}

// Start shows what the address asks for, or else the user's last work, or else the first example.
// It blocks, and is called before the first render.
func Start(app *state.App, o Options) *Router {
	r := &Router{Options: o, app: app, seen: map[string]*draft{}}
	r.arrive(r.resolve(r.entry()))
	app.Observe(r.edited)
	if !r.Embedded {
		r.Browser.Go(func() { _ = r.Store.Remove(surplus(r.labels())) }) // The next page load tries again.
	}
	return r
}

// Travel follows the Back and Forward buttons, and the address bar.
func (r *Router) Travel() {
	r.trips++
	trip, to := r.trips, r.entry()
	r.Browser.Go(func() {
		found := r.resolve(to)
		r.Browser.Lock(func() bool {
			if trip == r.trips {
				r.arrive(found)
			}
			return true
		})
	})
}

// destination is an entry with what it shows.
type destination struct {
	entry
	shows *draft
	// failure says why the entry could not be opened. It then shows a blank.
	failure error
	// latest is the work to return to, looked up for a page that has none of its own yet.
	latest *draft
}

// resolve blocks.
func (r *Router) resolve(to entry) destination {
	found := destination{entry: to}
	if r.own == nil && (to.fragment != "" || to.draft == "") && !r.Embedded {
		if found.latest, _ = r.loadDraft(to.own); found.latest == nil {
			found.latest = r.latestWork()
		}
	}
	switch {
	case to.draft != "":
		found.shows, found.failure = r.loadDraft(to.draft)
	case to.fragment != "":
		found.shows, found.failure = r.openFragment(to.fragment)
	default:
		found.shows = cmp.Or(r.own, found.latest, r.firstDraft())
	}
	if found.failure != nil {
		found.shows = new(draft) // Nothing may pass for the experiment that did not open.
	}
	return found
}

func (r *Router) arrive(found destination) {
	r.own = cmp.Or(r.own, found.latest)
	r.stacked = found.fresh && r.shown != nil && r.shown == r.own && !r.Embedded
	r.displaced, r.News = nil, Notice{}
	if found.fragment == "" {
		found.draft = found.shows.ID
	}
	if found.failure != nil {
		r.at, r.displaced = found.entry, cmp.Or(r.own, r.firstDraft())
		r.News = Notice{Text: found.failure.Error(), Failure: true}
	} else {
		r.settle(found.entry, found.shows)
	}
	if found.fresh {
		r.write(false)
	}
	if found.failure == nil && r.isLink(found.fragment) && !r.Embedded {
		r.displaced = r.own
		r.News.Text = "This is the experiment from the link" + quoted(found.shows.work.Experiment.Title) + "." + r.keptWork()
	}
	r.show(found.shows)
}

func (r *Router) settle(at entry, d *draft) {
	r.at, r.shown = at, d
	if at.fragment == "" {
		r.own = d
	}
}

func (r *Router) show(d *draft) {
	r.shown, r.showing = d, true
	r.app.Open(d.work)
	r.showing = false
	if d.lost != "" {
		r.Unsaved = "The browser could not keep the " + string(d.lost) + " of this experiment. Open the file again."
	}
	r.setTitle()
}

func (r *Router) setTitle() {
	title := "Kryoscope"
	if own := strings.TrimSpace(r.app.Experiment().Title); own != "" {
		title = own + " – " + title
	}
	r.Browser.SetTitle(title)
}
