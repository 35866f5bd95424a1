package state

import (
	"slices"
	"strings"
)

// Typing is one edit of a text box.
type Typing struct {
	// Text is all that the box now holds.
	Text string
	// Inserted is set if text was typed or pasted, and Undone if the browser's own undo made the edit.
	Inserted, Undone bool
}

// File returns the text as one, or nil if it is blank.
func (t Typing) File(name string) *File {
	if strings.TrimSpace(t.Text) == "" {
		return nil
	}
	return NewText(name, t.Text, true)
}

// kept returns how much of a text the edit left at its start, and at its end.
func (t Typing) kept(before string) (start, end int) {
	after := t.Text
	shorter := min(len(before), len(after))
	for start < shorter && before[start] == after[start] {
		start++
	}
	for start+end < shorter && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	return start, end
}

// replaces reports whether the edit left so little of a text that the result is another text.
func (t Typing) replaces(before string) bool {
	start, end := t.kept(before)
	kept := start + end
	return 2*kept <= len(before) && (kept < len(t.Text) || t.Inserted) || strings.TrimSpace(t.Text) == ""
}

// Added returns what the edit put into a text, or in its place.
func (t Typing) Added(before string) string {
	switch start, end := t.kept(before); {
	case !t.Inserted:
		return ""
	case t.replaces(before):
		return t.Text
	default:
		return t.Text[start : len(t.Text)-end]
	}
}

// fewKeys is too little to keep: the last letters of a text that is being rubbed out.
const fewKeys = 4

// mostUndone is how many replacements the browser's own undo can take back whole.
const mostUndone = 20

// undo takes back a whole replacement, if the browser's own undo has brought back its text.
func (a *App) undo(in Input, next Work) (undone bool) {
	for _, earlier := range slices.Backward(a.replaced) {
		if earlier.agrees(&next, in) {
			next.restore(&earlier, in)
			a.set(next, Pasted)
			return true
		}
	}
	return false
}

// replaceText shows work in which a box's text has been replaced, with all that went with it.
func (a *App) replaceText(in Input, next Work) {
	a.replaced = append(a.replaced[max(0, len(a.replaced)-mostUndone):], a.work)
	if len(a.work.field(in).String()) <= fewKeys && len(a.work.Differences(next)) == 1 {
		a.set(next, Typed)
	} else {
		a.set(next, Pasted)
	}
}

// restore brings back what went with the text of an input, except where the user has chosen since.
func (w *Work) restore(earlier *Work, text Input) {
	retyped := text != Types && w.has(Types)
	for _, in := range inputs {
		if in == text || !w.has(in) && (!retyped || !slices.Contains(namesClasses, in)) || w.Origins[in] == Carried {
			w.copy(earlier, in)
		}
	}
	w.SetAside, w.Layout = earlier.SetAside, earlier.Layout
}
