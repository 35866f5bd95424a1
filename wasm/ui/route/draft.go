package route

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// firstID names the work that a new visitor sees, which needs no storing.
const firstID = "first"

// maxFileBytes is the largest file that the browser is asked to keep.
const maxFileBytes = experiment.MaxLinkContent

// Store is the browser's storage. Labels and settings are JSON.
type Store interface {
	// Save starts to store a draft, all or nothing. It leaves the parts that are not listed, and
	// removes those that are nil. Its result blocks to tell whether the draft then has records.
	Save(id, label, settings string, parts Parts) (wait func() (hasRecords bool, err error))
	// The others block. Load gives only the content and the size of each part.
	Load(id string) (label, settings string, parts Parts, err error)
	Labels() ([]string, error)
	Remove(ids []string) error
	// Clear also removes the copy of the page that is kept for use offline.
	Clear() error
}

// Parts holds what is large in a draft, and so is stored only when it changes.
type Parts map[state.Input]*state.File

// PartNames lists the keys of Parts.
var PartNames = []state.Input{state.Records, state.Bytes, state.Log}

func partsOf(w state.Work) Parts {
	parts := Parts{state.Records: w.RecordsFile(), state.Bytes: w.Bytes, state.Log: w.Log}
	if w.Log != nil && w.Log.Private {
		parts[state.Log] = nil
	}
	return parts
}

// draft is one piece of work as the browser keeps it. Its ID is empty while it is only what a
// fragment opened.
type draft struct {
	Label
	work state.Work
	// writable is set for the drafts that this page load made.
	writable bool
	// continues is the key of the draft whose place this one takes.
	continues string
	// stored is what the storage has of the parts, and digest sums them up.
	stored Parts
	digest uint64
	// lost names a part that the storage did not have.
	lost state.Input
}

// settings is all of a draft but its label and its parts.
type settings struct {
	// Format is 0 in the drafts of the first release, which have nothing after Preview, and 1 in
	// those whose root was guessed from the types alone.
	Format     int                   `json:"format"`
	Experiment experiment.Experiment `json:"experiment"`
	// FileName is empty unless the records are a file.
	FileName    string       `json:"file_name"`
	Preview     string       `json:"preview"`
	Parts       *state.Parts `json:"parts,omitempty"`
	Bytes       *state.File  `json:"bytes"`
	Log         *state.File  `json:"log"`
	Marks       state.Marks  `json:"marks"`
	Registrator string       `json:"registrator,omitempty"`
	Run         *state.Run   `json:"run,omitempty"`
}

func settingsOf(w state.Work) settings {
	s := settings{Format: 2, Experiment: w.Experiment, Bytes: w.Bytes, Log: w.Log, Marks: w.Marks, Registrator: w.Registrator, Run: w.Run}
	if w.Log != nil && w.Log.Private {
		s.Log = &state.File{Name: w.Log.Name, Private: true}
	}
	if s.Experiment.Records = ""; w.File != nil {
		s.FileName, s.Preview, s.Parts = w.File.Name, w.File.Preview, w.File.Parts
	}
	// The file that this refused is not kept, so nothing could put it right.
	s.Marks.Refused = maps.Clone(w.Refused)
	delete(s.Marks.Refused, state.Encoding)
	return s
}

func (r *Router) firstDraft() *draft {
	return &draft{Label: Label{ID: firstID}, work: state.Lend(r.Examples[0])}
}

func (r *Router) newDraft(aside bool) *draft {
	d := &draft{Label: Label{ID: strconv.FormatUint(rand.Uint64(), 36), Aside: aside}, writable: true}
	r.seen[d.ID] = d
	return d
}

// keep stores each edit at once: a write that is put off is lost with its tab.
func (r *Router) keep(d *draft, w state.Work) {
	parts := partsOf(w)
	changed := maps.Clone(parts)
	maps.DeleteFunc(changed, func(name state.Input, f *state.File) bool {
		was, known := d.stored[name]
		return known && (f == was || f != nil && was != nil && f.Blob == nil && was.Blob == nil && f.Text == was.Text)
	})
	if len(changed) > 0 {
		d.digest = digestOf(parts)
	}
	d.work, d.stored = w, parts
	d.describe()
	if r.Embedded {
		return
	}
	for name, f := range changed {
		if f != nil && f.Size > maxFileBytes {
			changed[name] = nil
		}
	}
	wait := r.Store.Save(d.ID, marshal(d.Label), marshal(settingsOf(w)), changed)
	r.Browser.Go(func() {
		hasRecords, err := wait()
		r.Browser.Lock(func() bool { return r.saved(d, hasRecords, err) })
	})
}

// saved reports whether there is something new to say, since it runs at every key.
func (r *Router) saved(d *draft, hasRecords bool, err error) (news bool) {
	var unsaved string
	for _, name := range PartNames {
		if f := partsOf(d.work)[name]; f != nil && f.Size > maxFileBytes {
			unsaved, hasRecords = f.Name+" is too large for the browser to keep: after a reload, open it again.", hasRecords || name == state.Records
		}
	}
	if err != nil {
		d.stored, unsaved = nil, whyUnsaved(err)
	} else if !hasRecords && d.writable { // Another tab has removed it.
		d.stored = nil
		r.keep(d, d.work)
	}
	news, r.Unsaved = unsaved != r.Unsaved, unsaved
	return news
}

func whyUnsaved(err error) string {
	const remedy = ", so a reload would lose this experiment. To keep it, use Share"
	if strings.HasPrefix(err.Error(), "QuotaExceededError") {
		return "The browser’s storage is full" + remedy + "; to make room, use Saved."
	}
	return "The browser’s storage is blocked" + remedy + "."
}

func marshal(value any) string {
	text, _ := json.Marshal(value) // It holds only text and whole numbers.
	return string(text)
}

var errGone = errors.New("this experiment is no longer stored in this browser")

// loadDraft blocks.
func (r *Router) loadDraft(id string) (*draft, error) {
	if id == firstID {
		return r.firstDraft(), nil
	}
	if d := r.seen[id]; d != nil {
		return d, nil
	}
	d, err := r.readDraft(id)
	if err == nil {
		r.seen[id] = d
	}
	return d, err
}

func (r *Router) readDraft(id string) (*draft, error) {
	label, text, parts, err := r.Store.Load(id)
	d, s := new(draft), settings{}
	if err != nil || json.Unmarshal([]byte(label), &d.Label) != nil || json.Unmarshal([]byte(text), &s) != nil {
		return nil, errGone
	}
	filled := func(name state.Input, about *state.File) *state.File {
		content := parts[name]
		if about.Gone() {
			return about
		}
		if about == nil || content == nil {
			if about != nil {
				d.lost = name
			}
			return nil
		}
		about.Text, about.Blob, about.Size = content.Text, content.Blob, content.Size
		return about
	}
	d.work = state.Work{Experiment: s.Experiment, Bytes: filled(state.Bytes, s.Bytes), Log: filled(state.Log, s.Log), Marks: s.Marks, Registrator: s.Registrator, Run: s.Run}
	if records := filled(state.Records, &state.File{Name: s.FileName, Preview: s.Preview, Parts: s.Parts}); s.FileName != "" {
		d.work.File = records
	} else if records != nil {
		d.work.Experiment.Records = records.Text
	}
	if s.Format == 0 {
		d.work.Experiment = d.work.Experiment.Respelled()
		d.work = state.Recognize(d.work, r.Examples...)
	}
	if s.Format < 2 {
		d.work = d.work.WithOldRoot()
	}
	return d, nil
}
