package logs

import (
	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
)

// Stages lists an event log's stages, a few at a time.
type Stages struct {
	view    *View
	heading []string
	shown   []stage
}

// stage has a line for what it read and one for what it wrote, and a lead if it wrote a shuffle.
type stage struct {
	id    int
	lines [][]string
	lead  *report.Lead
}

// Compute is called before each render.
func (s *Stages) Compute() {
	app := s.view.log.Value.Application
	s.heading, s.shown = report.StageTable(nil)[0], nil
	for i, each := range app.Stages {
		s.shown = append(s.shown, stage{each.ID, report.StageTable(app.Stages[i : i+1])[1:], app.Lead(report.ShuffleLead, each.ID)})
	}
}

func (s *Stages) count() int { return s.view.log.Value.Stages }

func (s *Stages) position() string {
	first := s.view.args.FirstStage
	return words.Number(first+1) + "–" + words.Number(min(first+protocol.StagesAtOnce, s.count())) + " of " + words.Number(s.count())
}

func (s *Stages) canTurn(pages int) bool {
	first := s.view.args.FirstStage + pages*protocol.StagesAtOnce
	return first >= 0 && first < s.count()
}

func (s *Stages) turn(pages int) {
	if s.canTurn(pages) {
		s.view.args.FirstStage += pages * protocol.StagesAtOnce
	}
}

func (s *Stages) sort(event vugu.DOMEvent) {
	s.view.args.ByID, s.view.args.FirstStage = dom.Value(event) == "id", 0
}

func (s *Stages) find(event vugu.DOMEvent) {
	s.view.args.Stage, s.view.args.FirstStage = dom.Value(event), 0
}
