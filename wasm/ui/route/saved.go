package route

import (
	"maps"
	"slices"
)

// Drafts blocks to list the user's stored work, the newest first. Nothing but the user removes any.
func (r *Router) Drafts() []Label {
	all := r.labels()
	heirOf := heirs(all)
	return slices.DeleteFunc(all, func(l Label) bool { return heirOf[l.ID] != l.ID })
}

func (r *Router) latestWork() *draft {
	for _, l := range r.Drafts() {
		if !l.Aside {
			d, _ := r.loadDraft(l.ID) // Without it the page opens as for a new visitor.
			return d
		}
	}
	return nil
}

// Delete blocks to remove one of the Drafts, with its earlier versions. Calling undo, under the
// lock, stores it again.
func (r *Router) Delete(id string) (undo func(), err error) {
	d, err := r.readDraft(id)
	if err != nil {
		return nil, err
	}
	var ids []string
	for version, heir := range heirs(r.labels()) {
		if heir == id {
			ids = append(ids, version)
		}
	}
	r.Browser.Lock(func() bool { r.forget(ids); return false })
	return func() { r.keep(r.newDraft(d.Aside), d.work) }, r.Store.Remove(ids)
}

// Clear blocks to remove all that the browser has stored.
func (r *Router) Clear() error {
	r.Browser.Lock(func() bool { r.forget(slices.Collect(maps.Keys(r.seen))); return false })
	return r.Store.Clear()
}

// forget lets go of drafts. The work on screen stays there, and is stored again only if it is edited.
func (r *Router) forget(ids []string) {
	for _, id := range ids {
		d := r.seen[id]
		if d == nil {
			continue
		}
		delete(r.seen, id)
		if d.ID, d.writable, d.Worked = "", false, false; d == r.own {
			r.own = nil
		}
		if d == r.displaced {
			r.displaced = nil
		}
		if d == r.shown {
			r.at.draft, r.Unsaved = "", ""
		}
	}
	r.write(false)
}
