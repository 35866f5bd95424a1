package realjob

import (
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Settings takes the text that a job is started with.
type Settings struct {
	state.Wired
	box dom.TextBox
	// text is the box's at the last render.
	text string
	open bool
}

// Init is called before the first render.
func (s *Settings) Init() {
	s.box.Overflowed = func(file *state.File) { intake.Paste(s.App, file, state.Settings) }
	s.box.Edited = func(t state.Typing) bool {
		if !intake.Divert(s.App, t.Added(s.text), state.Settings) {
			s.App.TypeSettings(t)
		}
		return true
	}
}

// Compute is called before each render.
func (s *Settings) Compute() {
	text := s.App.SettingsText()
	s.open, s.text = s.open || text != s.text && text != "", text
}

func (s *Settings) takeDrops(element js.Value) {
	dom.OnDrop(element, func(files []*state.File) { intake.Open(s.App, files, state.Settings) })
}

func (s *Settings) hint() string {
	switch t := s.App.Work().Settings; {
	case t == nil:
		return "spark-submit, SparkConf…"
	case len(t.NotModelled) == 0:
		return words.Number(len(t.Taken)) + " taken"
	default:
		return words.Number(len(t.Taken)) + " taken, " + words.Number(len(t.NotModelled)) + " not modelled"
	}
}
