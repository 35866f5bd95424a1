package route

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// firstID names the experiment that a new visitor sees, which needs no storing.
const firstID = "first"

// draft is one experiment as the browser keeps it. Its ID is empty while it is only what a
// fragment opened.
type draft struct {
	Label
	experiment experiment.Experiment
	file       *state.File

	// writable is set for the drafts that this page load made.
	writable bool
	// recordsKept is set while the stored records are the present ones.
	recordsKept bool
	lostRecords bool
}

// stored is all of a draft but its label and records.
type stored struct {
	// Format is 0 in the drafts of the first release.
	Format     int                   `json:"format"`
	Experiment experiment.Experiment `json:"experiment"`
	// FileName is empty unless the records are a file.
	FileName string `json:"file_name"`
	Preview  string `json:"preview"`
}

// seen holds the drafts of this page load, so that Back works even where nothing can be stored.
var seen = map[string]*draft{}

// Unsaved says why the last edit could not be stored, or is "".
var Unsaved string

func storage() js.Value { return js.Global().Get("kryoscopeDrafts") }

func blobOf(file *state.File) js.Value { return file.Blob.(js.Value) }

func firstDraft() *draft { return &draft{Label: Label{ID: firstID}, experiment: page.first} }

func newDraft(worked, aside bool) *draft {
	d := &draft{Label: Label{ID: strconv.FormatUint(rand.Uint64(), 36), Worked: worked, Aside: aside}, writable: true}
	seen[d.ID] = d
	return d
}

// update stores each edit at once: a write that is put off is lost with its tab.
func (d *draft) update(e experiment.Experiment, file *state.File) {
	d.recordsKept = d.recordsKept && d.file == file && d.experiment.Records == e.Records
	d.experiment, d.file = e, file
	d.describe(e, file, time.Now())
	if !Embedded() {
		d.save()
	}
}

func (d *draft) save() {
	settings, records := stored{Format: 1, Experiment: d.experiment}, js.Null()
	settings.Experiment.Records = ""
	if d.file != nil {
		settings.FileName, settings.Preview = d.file.Name, d.file.Preview
	}
	switch {
	case d.recordsKept:
	case d.file == nil:
		records = dom.Bytes([]byte(d.experiment.Records))
	case d.file.Size <= maxFileBytes:
		records = blobOf(d.file)
	}
	d.recordsKept = true
	saving := storage().Call("save", d.ID, marshal(d.Label), marshal(settings), records)
	go func() {
		hasRecords, err := dom.Wait(saving)
		d.saved(err, hasRecords.Truthy())
	}()
}

// saved renders only if there is something new to say, since it runs at every key.
func (d *draft) saved(err error, hasRecords bool) {
	var unsaved string
	var changed bool
	dom.Quietly(func() {
		switch {
		case err != nil:
			d.recordsKept, unsaved = false, whyUnsaved(err)
		case d.file != nil && d.file.Size > maxFileBytes:
			unsaved = d.file.Name + " is too large for the browser to keep: after a reload, open it again."
		case !hasRecords: // Another tab has cleared the storage.
			d.recordsKept = false
			d.save()
		}
		changed, Unsaved = unsaved != Unsaved, unsaved
	})
	if changed {
		dom.Update(func() {})
	}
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

// loadDraft blocks.
func loadDraft(id string) (*draft, error) {
	if id == firstID {
		return firstDraft(), nil
	}
	if d := seen[id]; d != nil {
		return d, nil
	}
	parts, err := dom.Wait(storage().Call("load", id))
	d, settings := new(draft), stored{}
	if err != nil || json.Unmarshal([]byte(parts.Index(0).String()), &d.Label) != nil ||
		json.Unmarshal([]byte(parts.Index(1).String()), &settings) != nil {
		return nil, errGone
	}
	if d.experiment = settings.Experiment; settings.Format == 0 {
		d.experiment = d.experiment.Respelled()
	}
	switch records := parts.Index(2); {
	case !records.Truthy():
		d.lostRecords = true
	case settings.FileName != "":
		d.file = dom.NewFile(settings.FileName, records)
		d.file.Preview = settings.Preview
	default:
		text := make([]byte, records.Length())
		js.CopyBytesToGo(text, records)
		d.experiment.Records = string(text)
	}
	seen[id] = d
	return d, nil
}
