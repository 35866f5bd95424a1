package dom

import (
	"strings"
	"unicode/utf16"

	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// A box holds a text of up to maxBoxBytes, and otherwise a preview. Browsers stall on much more.
const maxBoxBytes, previewBytes = state.StartBytes, 4 << 10

// Previewed reports whether a box shows only the start of a file, which may be nil.
func Previewed(f *state.File) bool { return f != nil && (f.Blob != nil || f.Size > maxBoxBytes) }

// Describe names a file, unless it has no name, and says if the box shows only its start.
func Describe(f *state.File, previewed bool) (text string) {
	if f != nil && f.Name != "" {
		text = f.Name + ", " + conf.FormatSize(f.Size) + ". "
	}
	if previewed {
		text += "The box shows only the start, and cannot be edited."
	}
	return text
}

// TextBox ties a textarea to a text without passing that through Vugu, which would copy it at
// every render and every key.
type TextBox struct {
	// Edited gets each edit, under the lock. It reports whether to render.
	Edited func(state.Typing) (render bool)
	// Overflowed gets, in place of Edited, the text that a paste would make too long for the box.
	Overflowed func(*state.File)

	element js.Value
	shown   string
	// emptied is set from an edit that leaves the box blank until the user leaves it.
	emptied bool
}

// Show makes the textarea hold text. Call it from vg-js-create. What the user typed is left alone,
// with its caret and its undo history.
func (b *TextBox) Show(element js.Value, text string) {
	b.element = element
	if FirstTime(element, "box") {
		Listen(element, "input", func(event js.Value) { b.input(event.Get("inputType").String()) })
		Listen(element, "paste", b.paste)
		// A render can cause a blur, and holds the lock meanwhile.
		Listen(element, "blur", func(js.Value) { go b.left() })
		if b.keepsEarlyEdit() {
			return
		}
	} else if text == b.shown {
		return
	}
	b.shown, b.emptied = text, false
	element.Set("value", text)
}

// keepsEarlyEdit takes what was done to the box on the first screen as an edit that is made just
// now. It reports whether the box is to stay as it is.
func (b *TextBox) keepsEarlyEdit() bool {
	if blob := b.element.Get("overflow"); blob.Truthy() {
		AfterRender(func() { b.overflow(blob) })
		return false
	}
	edited := b.element.Get("value").String() != b.element.Get("defaultValue").String()
	if edited {
		AfterRender(func() { b.input("insertText") })
	}
	return edited
}

// ShowFile is Show for a file, which may be nil.
func (b *TextBox) ShowFile(element js.Value, f *state.File) {
	var text string
	if f != nil {
		text = f.Start()
	} else if b.emptied {
		text = b.shown // A space or a line break may come first.
	}
	if Previewed(f) {
		text = strings.ToValidUTF8(text[:min(len(text), previewBytes)], "")
	}
	b.Show(element, text)
}

// Emptied reports whether the user has cleared the box and is still in it.
func (b *TextBox) Emptied() bool { return b.emptied }

func (b *TextBox) left() {
	UpdateIf(func() (render bool) {
		render, b.emptied = b.emptied, false
		return render
	})
}

func (b *TextBox) input(kind string) {
	UpdateIf(func() bool {
		b.shown = unmarked(b.element.Get("value"))
		b.emptied = strings.TrimSpace(b.shown) == ""
		return b.Edited(state.Typing{Text: b.shown, Inserted: strings.HasPrefix(kind, "insert"), Undone: kind == "historyUndo"})
	})
}

func (b *TextBox) paste(event js.Value) {
	if blob := glue().Call("catchPaste", event, maxBoxBytes); blob.Truthy() {
		b.overflow(blob)
	}
}

func (b *TextBox) overflow(blob js.Value) {
	Update(func() { b.Overflowed(NewFile("Pasted text", blob)) })
}

// SelectLine moves the focus to the box, and selects a line, counted from 1.
func (b *TextBox) SelectLine(line int) {
	AfterRender(func() {
		text := b.element.Get("value").String()
		start, end := lineBounds(text, line)
		b.element.Call("setSelectionRange", start, end)
		b.element.Call("focus")
		lineHeight := b.element.Get("scrollHeight").Float() / float64(strings.Count(text, "\n")+1)
		b.element.Set("scrollTop", lineHeight*float64(line-3))
	})
}

// lineBounds counts in UTF-16 units, as the browser does.
func lineBounds(text string, line int) (start, end int) {
	for content := range strings.SplitSeq(text, "\n") {
		end = start + len(utf16.Encode([]rune(content)))
		if line--; line == 0 {
			return start, end
		}
		start = end + 1
	}
	return end, end
}
