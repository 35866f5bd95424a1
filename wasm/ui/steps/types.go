package steps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

var languages = map[string]string{"scala": "Scala", "java": "Java", "sql": "DataFrame schema"}

// Types is the second step.
type Types struct {
	state.Wired
	box     dom.TextBox
	refusal Refusal
	summary report.Summary
	// shown is the text of the box: the user's, or else the inferred.
	shown string

	sourcesOpen, rootOpen, sharedOpen bool
	fields                            page
}

// Init is called before the first render.
func (t *Types) Init() {
	t.box.Edited = t.edited
	t.box.Overflowed = func(file *state.File) { intake.Paste(t.App, file, state.Types) }
}

// Compute is called before each render.
func (t *Types) Compute() {
	t.refusal.Problem, t.refusal.GoTo = t.problem(), t.box.SelectLine
	t.summary, t.shown = t.App.Measured().Get().Summary, t.App.Experiment().Types
	if !t.App.Declares() && !t.box.Emptied() {
		t.shown = t.App.Inferred()
	}
}

func (t *Types) placeholder() string {
	if t.App.Work().Project != nil && t.problem() == nil {
		return "Looking through the sources…"
	}
	if t.App.Work().IsTable() {
		return cmp.Or(t.App.Inferred(), "The table’s schema")
	}
	return cmp.Or(t.App.Inferred(), "Inferred from the records. Or paste a Scala or Java class, the output of printSchema(), or DDL")
}

func (t *Types) edited(typing state.Typing) (render bool) {
	declared, gathered := t.App.Declares(), t.App.Work().Project
	if intake.Divert(t.App, typing.Added(t.shown), state.Types) {
		return true
	}
	t.App.TypeTypes(t.shown, typing)
	t.shown = typing.Text
	return declared != t.App.Declares() || gathered != nil
}

func (t *Types) show(box js.Value) {
	dom.OnDrop(box, func(files []*state.File) { intake.Open(t.App, files, state.Types) })
	t.box.Show(box, t.shown)
}

func (t *Types) problem() *experiment.Problem { return problemIn(t.App, experiment.InTypes) }

// sourcesHint names the project that the types are gathered from.
func (t *Types) sourcesHint() string {
	switch w := t.App.Work(); {
	case intake.OpeningSources:
		return "reading…"
	case w.Project == nil:
		return "none"
	case w.Derived.Files == 0:
		return w.Project.Name
	default:
		return strings.TrimPrefix(w.Project.Name+", ", ", ") + words.Count(w.Derived.Files, "file")
	}
}

func (t *Types) chooseRoot(root string) {
	t.App.TypeRoot(root)
	dom.Focus("types")
}

func (t *Types) isRoot(root string) bool {
	return root == t.App.Root() || root == t.App.Experiment().Root
}

func (t *Types) origin() string {
	switch inferred := !t.App.Declares() || t.App.Work().Origins[state.Types] == state.Detected; {
	case inferred && t.App.Work().IsTable():
		return "the table’s"
	case inferred:
		return "inferred"
	case t.summary.Inferred:
		return "edited"
	default:
		return languages[t.summary.Language]
	}
}

func (t *Types) invitation() string {
	if t.App.Work().IsTable() {
		return "Paste your own class, and its fields are filled by column name, as .as[T] fills them."
	}
	return "Edit this, or paste your own class: its package and names change the bytes."
}

// selection is "" unless the job selects other than all the columns as they are.
func (t *Types) selection() string {
	var parts []string
	if n := len(t.App.Experiment().Dropped); n > 0 {
		parts = append(parts, "drops "+words.Count(n, "column"))
	}
	if n := len(t.App.Experiment().Flattened); n > 0 {
		parts = append(parts, "flattens "+words.Count(n, "struct"))
	}
	if parts == nil {
		return ""
	}
	return "The job " + words.List(parts) + ". "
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
