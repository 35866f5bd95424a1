package steps

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// encodings are labels that the browser's TextDecoder takes.
var encodings = []option{
	{"", "UTF-8, or by its BOM"}, {"utf-16le", "UTF-16 LE"}, {"utf-16be", "UTF-16 BE"},
	{"gbk", "GBK, GB18030"}, {"big5", "Big5"}, {"shift_jis", "Shift JIS"}, {"euc-jp", "EUC-JP"}, {"euc-kr", "EUC-KR"},
	{"windows-1252", "Windows-1252, Latin-1"}, {"windows-1250", "Windows-1250"}, {"windows-1251", "Windows-1251"},
	{"iso-8859-2", "ISO-8859-2"}, {"iso-8859-15", "ISO-8859-15"}, {"koi8-r", "KOI8-R"},
}

// Records is the first step.
type Records struct {
	state.Wired
	box     dom.TextBox
	reading Reading
}

// Init is called before the first render.
func (r *Records) Init() {
	r.box.Edited = r.edited
	r.box.Overflowed = func(file *state.File) { intake.Paste(r.App, file, state.Records) }
}

func (r *Records) edited(t state.Typing) (render bool) {
	fromFile, before := r.fromFile(), r.App.Work()
	if intake.Divert(r.App, t.Added(before.Experiment.Records), state.Records) {
		return true
	}
	r.App.TypeRecords(t)
	return fromFile || before.Empty() || r.App.Empty() || r.previewing() || len(before.Differences(r.App.Work())) > 1
}

func (r *Records) fromFile() bool { return intake.Source.Shown(r.App) }

func (r *Records) clear() {
	r.App.OpenRecords("", nil)
	dom.Focus("records")
}

func (r *Records) previewing() bool { return dom.Previewed(r.App.Work().RecordsFile()) }

func (r *Records) problem() *experiment.Problem {
	return cmp.Or(r.App.Refusal(false), problemIn(r.App, experiment.InRecords))
}

func (r *Records) goTo() func(line int) {
	if r.previewing() {
		return nil
	}
	return r.box.SelectLine
}

// offersInference reports whether the declared types may be what is wrong with the records.
func (r *Records) offersInference() bool {
	return r.problem() != nil && r.problem().Line > 0 && r.App.Declares()
}

// opened describes a table or a folder.
func (r *Records) opened() string {
	f := r.App.Work().File
	return conf.FormatSize(f.Size-f.Parts.ListBytes) + ". It stays on this device."
}

// source names the file, and says if the box shows only its start.
func (r *Records) source() (text string) {
	switch {
	case intake.Opening != "":
		return "Opening " + intake.Opening + "…"
	case r.App.Work().InParts():
		return ""
	case r.fromFile():
		return dom.Describe(intake.Source.File, r.previewing())
	default:
		return dom.Describe(r.App.Work().RecordsFile(), r.previewing())
	}
}

// summary is how the records were read, unless they could not be.
func (r *Records) summary() report.Summary {
	if r.App.Empty() || r.App.Measured().Problem != nil || r.App.Measured().Get().Summary.Records == 0 {
		return report.Summary{}
	}
	return r.App.Measured().Get().Summary
}
