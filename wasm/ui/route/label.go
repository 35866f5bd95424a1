package route

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// What the browser keeps of the drafts that are not listed, for Back and for a reload. Past a
// limit the oldest go, at the next page load.
const (
	maxUnlisted      = 200
	maxUnlistedBytes = 512 << 20
)

const excerptBytes = 80

// Label describes a stored draft.
type Label struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Excerpt is the start of the records.
	Excerpt string `json:"excerpt"`
	Bytes   int64  `json:"bytes"`
	// Saved counts milliseconds from 1970.
	Saved int64 `json:"saved"`
	// Worked is set where the draft holds something that the user typed, chose or opened.
	Worked bool `json:"worked"`
	// Aside is set for the draft of an aside.
	Aside bool `json:"aside"`
	// Digest is the same for drafts that differ only in their views.
	Digest string `json:"digest"`
	// Continues is the key of an earlier draft that this one stands for.
	Continues string `json:"continues"`
}

// key names a draft as it then was. Those of the first release have no digest, and never change.
func (l Label) key() string { return cmp.Or(l.Digest, l.ID) }

// typed lists the inputs that make a lesson the reader's own work. The rest is only its knobs.
var typed = []state.Input{state.Records, state.Types, state.Bytes, state.Log, state.Registrator}

func (d *draft) describe() {
	own, parts := d.work.Own(), partsOf(d.work)
	d.Worked = slices.ContainsFunc(own, func(in state.Input) bool { return !d.Aside || slices.Contains(typed, in) })
	if d.Continues = ""; d.Worked {
		d.Continues = d.continues
	}
	d.Title, d.Bytes, d.Saved = cmp.Or(d.work.Experiment.Title, parts[state.Records].Name), 0, time.Now().UnixMilli()
	for _, f := range parts {
		if f != nil && f.Size <= maxFileBytes {
			d.Bytes += f.Size
		}
	}
	text := parts[state.Records].Start()
	for _, name := range PartNames[1:] { // An example's records would not tell what the work is.
		if f := cmp.Or(parts[name], settingsOf(d.work).Log); slices.Contains(own, name) && (text == "" || d.work.Origins[state.Records] == state.Lent) {
			text = cmp.Or(f.Start(), f.Name)
		}
	}
	if text == "" && d.work.IsTable() {
		text = "A table of " + conf.FormatSize(d.work.File.Size)
	}
	if text == "" || d.work.Experiment.MadeUp {
		text = cmp.Or(d.work.Experiment.Root, d.work.Experiment.Types, d.work.Registrator)
	}
	d.Excerpt = strings.Join(strings.Fields(strings.ToValidUTF8(text[:min(len(text), excerptBytes)], "")), " ")

	s := settingsOf(d.work)
	s.Experiment.View, s.Marks = experiment.View{}, state.Marks{}
	d.Digest = strconv.FormatUint(sum(marshal(s), d.digest), 36)
}

// digestOf knows a file that the browser holds by its size. Its name and its start are in the settings.
func digestOf(parts Parts) (digest uint64) {
	for _, name := range PartNames {
		if f := parts[name]; f != nil {
			digest = sum(f.Text, digest+uint64(f.Size))
		}
	}
	return digest
}

func sum(text string, before uint64) uint64 {
	h := fnv.New64a()
	_, _ = h.Write(append(binary.AppendUvarint(nil, before), text...)) // A hash takes everything.
	return h.Sum64()
}

// labels blocks. It lists the newest first, and none where the storage is blocked.
func (r *Router) labels() (all []Label) {
	texts, _ := r.Store.Labels()
	for _, text := range texts {
		var l Label
		if json.Unmarshal([]byte(text), &l) == nil {
			all = append(all, l)
		}
	}
	order.Sort(all, func(a, b Label) int { return cmp.Compare(b.Saved, a.Saved) })
	return all
}

// heirs maps the ID of each worked draft to that of the listed one which stands for it: itself,
// or a newer one that is the same or continues it. The labels start with the newest.
func heirs(all []Label) map[string]string {
	heirOf, byKey := map[string]string{}, map[string]string{}
	for _, l := range all {
		if l.Worked {
			heir := cmp.Or(byKey[l.key()], l.ID)
			heirOf[l.ID], byKey[l.key()] = heir, heir
			byKey[l.Continues] = cmp.Or(byKey[l.Continues], heir)
		}
	}
	return heirOf
}

// surplus returns the IDs of the unlisted drafts past the limits.
func surplus(all []Label) (ids []string) {
	heirOf, count, bytes := heirs(all), 0, int64(0)
	for _, l := range all {
		if heirOf[l.ID] == l.ID {
			continue
		}
		if count++; l.Bytes > state.StartBytes && l.Bytes <= 3*maxFileBytes {
			bytes += l.Bytes
		}
		if count > maxUnlisted || l.Bytes > state.StartBytes && bytes > maxUnlistedBytes {
			ids = append(ids, l.ID)
		}
	}
	return ids
}
