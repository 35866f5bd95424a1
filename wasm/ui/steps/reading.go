package steps

import (
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

type option struct{ value, text string }

// choice is one field of experiment.Reading, which is detected unless the user overrides it.
type choice struct {
	id, title string
	field     func(*experiment.Reading) *string
	options   []option
}

var separators = []option{
	{"\t", "tab"}, {",", "comma"}, {";", "semicolon"}, {"|", "bar |"}, {"::", "two colons"}, {"\x01", "Ctrl-A"}, {"spaces", "runs of spaces"},
}

var yesOrNo = []option{{"yes", "yes"}, {"no", "no"}}

var choices = []choice{
	{"format", "Format", func(r *experiment.Reading) *string { return &r.Format },
		[]option{{"delimited", "delimited"}, {"json", "JSON"}, {"show", "df.show(), psql or pandas table"}, {"printed", "printed records"}, {"lines", "one value a line"}}},
	{"separator", "Separator", func(r *experiment.Reading) *string { return &r.Separator }, separators},
	{"header", "Header row", func(r *experiment.Reading) *string { return &r.Header }, yesOrNo},
	{"quotes", "Quoted cells", func(r *experiment.Reading) *string { return &r.Quotes }, yesOrNo},
	{"decimal", "Decimal mark", func(r *experiment.Reading) *string { return &r.Decimal }, []option{{".", "point"}, {",", "comma"}}},
	{"date-order", "01/02/2024 is", func(r *experiment.Reading) *string { return &r.DateOrder },
		[]option{{"dmy", "1 February"}, {"mdy", "January 2"}}},
	{"empty-cells", "An empty text cell is", func(r *experiment.Reading) *string { return &r.EmptyCells },
		[]option{{"text", "an empty string"}, {"null", "null"}}},
}

// offered returns the options of a choice. The first leaves it to detection, and says what that found.
func (c choice) offered(chosen, detected experiment.Reading) []option {
	value, found := *c.field(&chosen), *c.field(&detected)
	automatic := option{"", "Detect"}
	if value == "" && found != "" {
		automatic.text = "Detected: " + c.name(found)
	}
	offered := append([]option{automatic}, c.options...)
	if value != "" && !hasOption(c.options, value) {
		offered = append(offered, option{value, c.name(value)})
	}
	return offered
}

func (c choice) name(value string) string {
	for _, o := range c.options {
		if o.value == value {
			return o.text
		}
	}
	return strconv.Quote(value)
}

func hasOption(options []option, value string) bool {
	return slices.ContainsFunc(options, func(o option) bool { return o.value == value })
}

// Reading shows how the records were read, and lets the user override each choice.
type Reading struct {
	state.Wired
	open bool
	// separator is the text of the box for another separator.
	separator string
}

func (r *Reading) chosen() *experiment.Reading { return new(r.App.Experiment().Reading) }

func (r *Reading) detected() experiment.Reading { return r.App.Measured().Get().Summary.Reading }

func (r *Reading) choose(c choice, event vugu.DOMEvent) {
	r.App.Change(func(e *experiment.Experiment) { *c.field(&e.Reading) = dom.Value(event) })
}

func (r *Reading) typeSeparator(event vugu.DOMEvent) {
	r.separator = dom.Value(event)
	r.App.Type(func(e *experiment.Experiment) { e.Reading.Separator = r.separator })
}

func (r *Reading) otherSeparator() string {
	if separator := r.chosen().Separator; separator == r.separator || !hasOption(separators, separator) {
		return separator
	}
	return ""
}

func (r *Reading) typeSkipLines(event vugu.DOMEvent) {
	r.App.Type(func(e *experiment.Experiment) { e.Reading.SkipLines = dom.Value(event) })
}

func (r *Reading) setNullMarker(event vugu.DOMEvent) {
	r.App.Change(func(e *experiment.Experiment) { e.Reading.NullMarker = dom.Checked(event) })
}

func (r *Reading) hint() string {
	chosen, count := r.chosen(), 0
	for _, c := range choices {
		if *c.field(chosen) != "" {
			count++
		}
	}
	for _, set := range []bool{chosen.SkipLines != "", chosen.NullMarker} {
		if set {
			count++
		}
	}
	if count == 1 && r.App.Experiment().MadeUp {
		return "as they were made"
	}
	if count == 1 && r.App.OfTable() {
		return "as the sample was written"
	}
	if count == 0 {
		return "all detected"
	}
	return words.Number(count) + " set by you"
}
