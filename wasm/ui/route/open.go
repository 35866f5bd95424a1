package route

import (
	"strings"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Aside returns the name and argument in the address, or "" where that is no aside's.
func (r *Router) Aside() (name, argument string) { return r.aside(r.at.fragment) }

func (r *Router) aside(fragment string) (name, argument string) {
	if name, argument, _ = strings.Cut(fragment, "="); r.Asides[name] == nil {
		return "", ""
	}
	return name, argument
}

// isLink counts every other fragment as a link, so that a damaged one gets its message.
func (r *Router) isLink(fragment string) bool {
	name, _ := r.aside(fragment)
	return fragment != "" && name == ""
}

// openFragment blocks.
func (r *Router) openFragment(fragment string) (*draft, error) {
	name, argument := r.aside(fragment)
	if name == "" {
		return r.openLink(fragment)
	}
	e, err := r.Asides[name](argument)
	return &draft{work: state.Lend(e)}, err
}

func (r *Router) openLink(text string) (*draft, error) {
	w, err := r.Browser.OpenLink(text)
	if view := &w.Experiment.View; view.Given != "" {
		w.Bytes = state.NewText("the link’s bytes", view.Given, view.Pasted)
		view.Given, view.Pasted = "", false
	}
	return &draft{work: state.Recognize(w, r.Examples...)}, err
}

// OpenSaved shows the experiment in a saved file, whose text read blocks for. One that does not
// open changes nothing.
func (r *Router) OpenSaved(name string, read func() (string, error)) {
	r.openLater("This is the experiment from "+name+".", func() (*draft, error) {
		text, err := read()
		if err != nil {
			return nil, err
		}
		return r.openLink(text)
	})
}

// OpenDraft shows one of the Drafts.
func (r *Router) OpenDraft(id string) {
	r.openLater("", func() (*draft, error) { return r.loadDraft(id) })
}

func (r *Router) openLater(news string, open func() (*draft, error)) {
	r.Browser.Go(func() {
		d, err := open()
		r.Browser.Lock(func() bool {
			if err != nil {
				r.News, r.displaced = Notice{Text: err.Error(), Failure: true}, nil
				return true
			}
			if opened := d; d.ID == "" {
				d = r.newDraft(false)
				r.keep(d, opened.work)
			}
			r.replaceWith(d, news)
			return true
		})
	})
}
