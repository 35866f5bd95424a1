package realjob

import (
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Settings takes the text that a job is started with.
type Settings struct {
	state.Wired
	box intake.FoldedBox
}

// Init is called before the first render.
func (s *Settings) Init() { s.box.Wire(s.App, state.Settings, s.App.TypeSettings) }

// Compute is called before each render.
func (s *Settings) Compute() { s.box.Follow(s.App.SettingsText()) }

func (s *Settings) hint() string {
	switch t := s.App.Work().Settings; {
	case t == nil:
		return "spark-submit…"
	case len(t.NotModelled) == 0:
		return words.Number(len(t.Taken)) + " taken"
	default:
		return words.Number(len(t.Taken)) + " taken, " + words.Number(len(t.NotModelled)) + " not modelled"
	}
}
