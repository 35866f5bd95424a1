package steps

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// maxTypesBytes is the longest source file that the box takes.
const maxTypesBytes = 1 << 20

var languages = map[string]string{"scala": "Scala", "java": "Java", "sql": "DataFrame schema"}

// Types is the second step.
type Types struct {
	state.Wired
	box     dom.TextBox
	summary report.Summary
	// shown is the text of the box: the user's, or else the inferred.
	shown string

	rootOpen, sharedOpen bool
	fields               page
}

// Init is called before the first render.
func (t *Types) Init() { t.box.Edited, t.box.Overflowed = t.edited, t.open }

// Compute is called before each render.
func (t *Types) Compute() {
	t.summary, t.shown = t.App.Measured().Get().Summary, t.App.Experiment().Types
	if !declares(t.App.Experiment()) && !t.box.Emptied() {
		t.shown = t.inferred()
	}
}

func declares(e experiment.Experiment) bool { return strings.TrimSpace(e.Types+e.Root) != "" }

func inferTypes(e *experiment.Experiment) { replaceTypes(e, "") }

// replaceTypes also forgets the choices that name the old classes.
func replaceTypes(e *experiment.Experiment, source string) {
	e.Types, e.Root, e.Shared, e.Register = source, "", nil, nil
}

func (t *Types) inferred() string {
	if t.summary.Inferred && !t.App.Empty() {
		return t.summary.Types
	}
	return ""
}

func (t *Types) placeholder() string {
	if inferred := t.inferred(); inferred != "" {
		return inferred
	}
	return "Inferred from the records. Or paste a Scala or Java class, the output of printSchema(), or DDL"
}

func (t *Types) edited(text string) (render bool) {
	before, fresh := t.App.Experiment(), rewritten(t.shown, text)
	t.shown = text
	t.App.Type(func(e *experiment.Experiment) {
		if e.Types = text; fresh {
			replaceTypes(e, text)
		}
	})
	return declares(before) != declares(t.App.Experiment())
}

func (t *Types) show(box js.Value) {
	dom.OnDrop(box, t.open)
	t.box.Show(box, t.shown)
}

func (t *Types) open(file *state.File) {
	dom.Decode(file, "", maxTypesBytes, func(decoded dom.Decoded, failure string) {
		if failure != "" || decoded.File != nil {
			t.App.Notice = file.Name + " was not taken as types: they must be UTF-8 text of at most " + conf.FormatSize(maxTypesBytes) + "."
			return
		}
		e := t.App.Experiment()
		replaceTypes(&e, decoded.Text)
		t.App.Replace(e, t.App.File())
	})
}

// infer goes through Replace, so that the user's own text is one undo away.
func infer(app *state.App) {
	e := app.Experiment()
	inferTypes(&e)
	app.Replace(e, app.File())
}

func (t *Types) problem() *experiment.Problem { return problemIn(t.App, experiment.InTypes) }

func (t *Types) origin() string {
	if !declares(t.App.Experiment()) {
		return "inferred"
	}
	if t.summary.Inferred {
		return "edited"
	}
	return languages[t.summary.Language]
}

// setRoot keeps inferred classes if it names one: with a root, blank types are no longer inferred.
func (t *Types) setRoot(e *experiment.Experiment, root string) {
	if e.Root = root; slices.Contains(t.summary.Roots, root) {
		e.Types = t.shown
	}
}

func (t *Types) chooseRoot(root string) {
	t.App.Change(func(e *experiment.Experiment) { t.setRoot(e, root) })
}

func (t *Types) typeRoot(event vugu.DOMEvent) {
	t.App.Type(func(e *experiment.Experiment) { t.setRoot(e, dom.Value(event)) })
}

// shareable lists the fields that can be shared, after any that were and are no longer declared.
func (t *Types) shareable() (fields []report.Field) {
	for _, id := range t.App.Experiment().Shared {
		if !slices.ContainsFunc(t.summary.Fields, func(f report.Field) bool { return f.ID == id && f.Shareable }) {
			fields = append(fields, report.Field{ID: id})
		}
	}
	for _, f := range t.summary.Fields {
		if f.Shareable {
			fields = append(fields, f)
		}
	}
	return fields
}

func (t *Types) shownFields() []report.Field {
	fields := t.shareable()
	return fields[:t.fields.length(len(fields))]
}

func (t *Types) isShared(id string) bool { return slices.Contains(t.App.Experiment().Shared, id) }

func (t *Types) share(id string, event vugu.DOMEvent) {
	t.App.Change(func(e *experiment.Experiment) { e.Shared = toggled(e.Shared, id, dom.Checked(event)) })
}

func (t *Types) sharedHint() string {
	if shared := t.App.Experiment().Shared; len(shared) > 0 {
		return words.Count(len(shared), "field")
	}
	return "none"
}
