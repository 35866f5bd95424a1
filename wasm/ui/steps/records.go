package steps

import (
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

const previewBytes = 4 << 10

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

	// origin is the file that the records came from unedited, which can be read in another encoding.
	origin   *state.File
	encoding string
	// opening is the file being read. Reads are counted so that only the last has effect.
	opening *state.File
	reads   int
	// unreadable says why the last file could not be read.
	unreadable *experiment.Problem
	// trial is set from new records until it is known whether the types fit them.
	trial bool
}

// Init is called before the first render.
func (r *Records) Init() {
	r.box.Edited, r.box.Overflowed = r.edited, r.Open
	r.App.Observe(func(edit state.Edit) {
		if edit.BeforeFile != r.App.File() || edit.Before.Records != r.App.Experiment().Records {
			r.origin, r.opening, r.encoding, r.unreadable, r.trial = r.App.File(), nil, "", nil, false
			r.reads++
		}
	})
}

// Compute drops an example's class that the user's own records do not fit from their first line.
// A later line is more likely a slip, and gets its error.
func (r *Records) Compute() {
	measured := r.App.Measured()
	if !r.trial || measured.Pending {
		return
	}
	r.trial = false
	if p := r.problem(); p != nil && p.Line == 1 && examples.Declares(r.App.Experiment().Types) {
		r.App.Change(inferTypes)
	}
}

func (r *Records) edited(text string) (render bool) {
	render = r.origin != nil || r.App.Empty() || text == "" || len(text) > dom.MaxBoxBytes
	fresh := r.App.Empty() || rewritten(r.App.Experiment().Records, text)
	trial := r.trial || fresh
	r.App.Type(func(e *experiment.Experiment) {
		e.Records = text
		if fresh {
			forgetRecords(e)
		}
	})
	r.trial = trial
	return render
}

// forgetRecords drops what named the old records, or the classes inferred from them.
func forgetRecords(e *experiment.Experiment) {
	if e.Title = ""; !declares(*e) {
		inferTypes(e)
	}
}

// Open takes the records from a file, or all of the experiment from a saved one.
func (r *Records) Open(file *state.File) {
	if file != nil && route.IsSaved(file) {
		route.OpenSaved(file)
		return
	}
	r.open(file, "")
}

func (r *Records) open(file *state.File, encoding string) {
	if file == nil {
		return
	}
	r.reads++
	read := r.reads
	r.opening = file
	dom.Decode(file, encoding, dom.MaxTextBytes, func(decoded dom.Decoded, failure string) {
		if read != r.reads {
			return
		}
		if failure == "" {
			r.take(decoded)
		}
		r.origin, r.opening, r.encoding, r.unreadable = file, nil, encoding, unreadable(file, encoding, failure)
	})
}

func unreadable(file *state.File, encoding, failure string) *experiment.Problem {
	switch {
	case failure == "":
		return nil
	case encoding != "":
		return &experiment.Problem{Message: file.Name + " is not valid " + encoding + " text; choose another encoding"}
	default:
		return &experiment.Problem{Message: file.Name + " could not be read (" + failure + "); choose a text file"}
	}
}

func (r *Records) take(decoded dom.Decoded) {
	e := r.App.Experiment()
	forgetRecords(&e)
	if e.Records = decoded.Text; decoded.File != nil {
		e.Records = ""
	}
	r.App.Replace(e, decoded.File)
	r.trial = decoded.Text != "" // Otherwise the fault lies in the encoding.
}

func (r *Records) chooseEncoding(event vugu.DOMEvent) { r.open(r.origin, dom.Value(event)) }

func (r *Records) clear() {
	r.take(dom.Decoded{})
	dom.Focus("records")
}

func (r *Records) previewing() bool {
	return r.App.File() != nil || len(r.App.Experiment().Records) > dom.MaxBoxBytes
}

func (r *Records) show(box js.Value) {
	text := r.App.Experiment().Records
	if file := r.App.File(); file != nil {
		text = file.Preview
	}
	if r.previewing() && len(text) > previewBytes {
		text = strings.ToValidUTF8(text[:previewBytes], "")
	}
	r.box.Show(box, text)
}

func (r *Records) problem() *experiment.Problem {
	if r.unreadable != nil {
		return r.unreadable
	}
	return problemIn(r.App, experiment.InRecords)
}

func (r *Records) goTo() func(line int) {
	if r.previewing() {
		return nil
	}
	return r.box.SelectLine
}

// offersInference reports whether the declared types may be what is wrong with the records.
func (r *Records) offersInference() bool {
	return r.unreadable == nil && r.problem() != nil && r.problem().Line > 0 && declares(r.App.Experiment())
}

// source names the file, and says if the box shows only its start.
func (r *Records) source() (text string) {
	switch {
	case r.opening != nil:
		return "Opening " + r.opening.Name + "…"
	case r.origin != nil:
		text = r.origin.Name + ", " + conf.FormatSize(r.origin.Size) + ". "
	}
	if r.previewing() {
		text += "The box shows only the start, and cannot be edited."
	}
	return text
}

// summary is how the records were read, unless they could not be.
func (r *Records) summary() report.Summary {
	if r.App.Empty() || r.problem() != nil {
		return report.Summary{}
	}
	return r.App.Measured().Get().Summary
}
