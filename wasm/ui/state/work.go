package state

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// Work is all that the user has brought to the page: what one step of the history shows. Its
// slices, maps and files are never changed, so a copy is a snapshot.
type Work struct {
	Experiment experiment.Experiment `json:"experiment"`
	// File has the records, unless they are in the experiment.
	File *File `json:"file"`
	// Bytes are what the Bytes view explains in place of the records' own, and Log is a real run's.
	Bytes *File `json:"bytes"`
	Log   *File `json:"log"`
	// Project has the sources that the types are gathered from, for as long as the page is open.
	Project *File `json:"project"`
	// Registrator is the text of the job's own registrations.
	Registrator string `json:"registrator"`
	// Run is set while the job stands for a part of a real run.
	Run   *Run `json:"run"`
	Marks `json:"marks"`
}

// Marks is what is known of the inputs beyond their values.
type Marks struct {
	// Origins lacks the inputs that the user chose for these records.
	Origins map[Input]Origin `json:"origins"`
	// Refused has the fields whose text gave no value.
	Refused map[Input]Refusal `json:"refused"`
	// SetAside is how the user chose to read earlier records, and Layout how those were laid out.
	SetAside experiment.Reading `json:"set_aside"`
	Layout   string             `json:"layout"`
	// Outdated is set until the gathered types and the made-up records have followed an edit, and
	// Unread until the registrations have followed the registrator.
	Outdated bool       `json:"outdated"`
	Unread   bool       `json:"unread"`
	Derived  Derivation `json:"-"`
	// JobClasses is the list that a real job registers, which outlasts the types that it came to.
	JobClasses []string `json:"job_classes,omitempty"`
	// Settings and Logged are what the pasted settings and the Run did to the job, until a reload.
	Settings *Takeover `json:"-"`
	Logged   *Takeover `json:"-"`
}

// File is a text or a file beside the experiment.
type File struct {
	Name string `json:"name"`
	Size int64  `json:"-"`
	// Pasted is set for the text of a box.
	Pasted bool `json:"pasted"`
	// Private is set for a log that may have the values of any settings, and so is never stored.
	Private bool `json:"private,omitempty"`
	// Folder is set where Blob is no file, but a folder as the browser gave it.
	Folder bool `json:"-"`
	// Text is all of its content, unless the browser holds that as Blob. Preview is then its start.
	Text    string `json:"-"`
	Blob    any    `json:"-"`
	Preview string `json:"preview"`
	// Parts is set where Blob is the files of a data set, as protocol.Folder describes.
	Parts *Parts `json:"parts,omitempty"`
}

// Parts describes the files of a data set. Its File's Preview is the start of one, if that is text.
type Parts struct {
	ListBytes int64 `json:"list_bytes"`
	// Table is set where they are no text, but state their own columns.
	Table bool `json:"table"`
}

// NewText makes a File of a text.
func NewText(name, text string, pasted bool) *File {
	return &File{Name: name, Size: int64(len(text)), Pasted: pasted, Text: text}
}

// Gone reports whether it is only the name of a private file, as a reload leaves that.
func (f *File) Gone() bool { return f != nil && f.Private && f.Size == 0 }

// Start returns its text, or as much as is at hand.
func (f *File) Start() string { return cmp.Or(f.Text, f.Preview) }

// Input is the name in JSON of one field of a Work, of its experiment, or of a group in that.
type Input string

// The inputs that have rules of their own.
const (
	Records     Input = "records"
	Types       Input = "types"
	Root        Input = "root"
	Rows        Input = "rows"
	FileSize    Input = "file_bytes"
	Encoding    Input = "encoding"
	Bytes       Input = "bytes"
	Log         Input = "log"
	Registrator Input = "registrator"
	// Settings is no field, but the box for a job's settings.
	Settings  Input = "settings"
	run       Input = "run"
	settings  Input = "conf"
	current   Input = "current"
	heap      Input = "heap"
	register  Input = "register"
	project   Input = "project"
	madeUp    Input = "made_up"
	leftOut   Input = "left_out"
	oldGuess  Input = "root_by_types"
	file      Input = "file"
	table     Input = "table"
	dropped   Input = "dropped"
	flattened Input = "flattened"
	salt      Input = "salt"
)

// Origin says where the value of an input came from.
type Origin string

// The origins. The first two last only as long as the records do.
const (
	// Lent is an example's or a lesson's.
	Lent Origin = "lent"
	// Detected was worked out from the records, and then held.
	Detected Origin = "detected"
	// Carried was chosen by the user for earlier records.
	Carried Origin = "carried"
	// Chosen was chosen by the user for these.
	Chosen Origin = ""
)

// inputs lists all but the view, so that a new field of the experiment follows the rules at once.
var inputs, places = listInputs()

func listInputs() (names []Input, places map[Input][]int) {
	places = map[Input][]int{}
	var list func(t reflect.Type, index []int)
	list = func(t reflect.Type, index []int) {
		for f := range t.Fields() {
			tag, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			switch name, at := Input(tag), slices.Concat(index, f.Index); {
			case name == "view" || name == "marks":
			case f.Type.Kind() == reflect.Struct:
				list(f.Type, at)
			default:
				names, places[name] = append(names, name), at
			}
		}
	}
	list(reflect.TypeFor[Work](), nil)
	return names, places
}

func (w *Work) field(in Input) reflect.Value {
	return reflect.ValueOf(w).Elem().FieldByIndex(places[in])
}

func (w *Work) has(in Input) bool { return !w.field(in).IsZero() }

func (w *Work) agrees(other *Work, in Input) bool {
	mine, theirs := w.field(in), other.field(in)
	if mine.Comparable() {
		return mine.Equal(theirs)
	}
	return reflect.DeepEqual(mine.Interface(), theirs.Interface())
}

// Differences lists the inputs that have another value in other.
func (w Work) Differences(other Work) []Input {
	return slices.DeleteFunc(slices.Clone(inputs), func(in Input) bool { return w.agrees(&other, in) })
}

// RecordsFile returns the records as a File, wherever they are.
func (w Work) RecordsFile() *File { return cmp.Or(w.File, NewText("", w.Experiment.Records, false)) }

// Empty reports whether there are no records at all.
func (w Work) Empty() bool { return w.File == nil && strings.TrimSpace(w.Experiment.Records) == "" }

// InParts reports whether the records are a table or a folder.
func (w Work) InParts() bool { return w.File != nil && w.File.Parts != nil }

// IsTable reports whether they are a table.
func (w Work) IsTable() bool { return w.InParts() && w.File.Parts.Table }

// Own lists the inputs that the user chose for these records.
func (w Work) Own() []Input {
	return slices.DeleteFunc(slices.Clone(inputs), func(in Input) bool { return !w.has(in) || w.Origins[in] != Chosen })
}

// Covers reports whether w holds all that the user has put into other.
func (w Work) Covers(other Work) bool {
	return !slices.ContainsFunc(w.Differences(other), func(in Input) bool {
		return other.has(in) && (other.Origins[in] == Chosen || other.Origins[in] == Carried)
	})
}

// Lend returns an example or a lesson's step as work.
func Lend(e experiment.Experiment) Work { return Recognize(Work{Experiment: e}, e) }

// Recognize returns work of unknown origins, such as a link's. If it has the records or the types
// of an example, all that it shares with that example is lent.
func Recognize(w Work, examples ...experiment.Experiment) Work {
	w = w.clone()
	var lent []Input
	for _, e := range examples {
		example := Work{Experiment: e}
		shared := slices.DeleteFunc(slices.Clone(inputs), func(in Input) bool { return !w.has(in) || !w.agrees(&example, in) })
		if len(shared) > len(lent) && (slices.Contains(shared, Records) || slices.Contains(shared, Types)) {
			lent = shared
		}
	}
	if w.mark(Lent, lent...); w.has(madeUp) {
		w.mark(Detected, madeUpInputs...)
	}
	if w.has(table) { // These came with the sample, and say nothing of other records.
		w.mark(Lent, slices.DeleteFunc([]Input{Types, Root, Rows, "partitions", "format", "api"}, func(in Input) bool { return !w.has(in) })...)
	}
	return w.withOldGuessMarked()
}

// WithOldRoot returns work that was stored before the records had a say in the root, with the root that it had.
func (w Work) WithOldRoot() Work {
	w.Experiment = w.Experiment.WithOldRoot()
	return w.clone().withOldGuessMarked()
}

func (w Work) withOldGuessMarked() Work {
	if w.has(oldGuess) {
		w.mark(w.Origins[Types], oldGuess)
	}
	return w
}

// clone returns a copy whose marks may be changed.
func (w Work) clone() Work {
	w.Origins, w.Refused = copyOf(w.Origins), copyOf(w.Refused)
	return w
}

// edited returns a copy with the user's change. That gets an experiment whose Conf is never nil.
func (w Work) edited(change func(*experiment.Experiment)) Work {
	next := w.clone()
	e := &next.Experiment
	e.Shared, e.Codecs, e.Register = slices.Clone(e.Shared), slices.Clone(e.Codecs), slices.Clone(e.Register)
	e.View.Codecs, e.Conf = slices.Clone(e.View.Codecs), copyOf(e.Conf)
	if change(e); len(e.Conf) == 0 {
		e.Conf = nil
	}
	for _, in := range w.Differences(next) {
		next.mark(Chosen, in)
		if delete(next.Refused, in); in == Records {
			delete(next.Refused, Encoding)
		}
	}
	return next
}

func copyOf[K comparable, V any](m map[K]V) map[K]V {
	copied := make(map[K]V, len(m))
	maps.Copy(copied, m)
	return copied
}

func (w *Work) mark(origin Origin, marked ...Input) {
	for _, in := range marked {
		if w.Origins[in] = origin; origin == Chosen {
			delete(w.Origins, in)
		}
	}
}

func (w *Work) drop(gone ...Input) {
	for _, in := range gone {
		w.field(in).SetZero()
		delete(w.Origins, in)
	}
}

// copy takes over inputs with their origins.
func (w *Work) copy(from *Work, copied ...Input) {
	for _, in := range copied {
		w.field(in).Set(from.field(in))
		w.mark(from.Origins[in], in)
	}
}
