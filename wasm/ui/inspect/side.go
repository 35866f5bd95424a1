package inspect

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Side is one codec's two panes: the structure of the record, and the hex of the block.
type Side struct {
	view *View
	// id tells the two sides' queries and elements apart.
	id   string
	name protocol.BlockName

	opened state.Answer[protocol.OpenedBlock]
	// sight is the latest look at the block, and rows its window.
	sight *protocol.Sight
	rows  []hexRow
	// changed is what the last change of the experiment did to the record, or nil.
	changed *difference

	tree   tree
	scroll scroll
	// sought is an offset whose span is to be chosen once it is in the window, or nil.
	sought *int64
}

// ask keeps the side's answers current. The view calls it before each render.
func (s *Side) ask(name protocol.BlockName, file *state.File) {
	open, look := protocol.OpenBlock, protocol.LookAtBlock
	open.Slot, look.Slot = s.id, s.id
	open.UsesScale, look.UsesScale = name.Shuffled, name.Shuffled
	s.name, s.opened = name, state.AskFile(s.view.App, open, name, file)
	if s.opened.Value == nil {
		s.sight, s.rows, s.changed = nil, nil, nil
	}
	if s.opened.Value == nil || s.opened.Value.Handle.BlockName != name {
		return
	}
	args := protocol.Look{Handle: s.opened.Value.Handle, Record: s.view.index()}
	if s.sight == nil || args.Handle != s.sight.Asked.Handle || args.Record != s.sight.Asked.Record {
		// A record that was chosen by its bytes is in sight already.
		chosenHere := s.view.pinned != nil && s.view.pinned.side == s
		s.scroll.placed = s.scroll.placed && chosenHere && s.sight != nil && args.Handle == s.sight.Asked.Handle
	}
	if pinned := s.view.pinned; pinned != nil && pinned.side == s && s.record().Cut {
		args.Around = pinned.span.Start
	}
	args.Offset, args.Length = s.scroll.window(), windowBytes
	args.Relative = !s.scroll.placed
	sight := state.AskFile(s.view.App, look, args, file).Value
	if sight != nil && sight != s.sight && sight.Asked.Handle == args.Handle && sight.Asked.Record == args.Record {
		s.take(sight)
	}
}

// take shows a new answer.
func (s *Side) take(sight *protocol.Sight) {
	before := s.sight
	s.sight, s.rows = sight, hexRows(&sight.Window)
	switch {
	case before == nil || before.Record.Index != sight.Record.Index:
		s.changed, s.tree = nil, tree{}
		s.revealInTree()
	case before.Asked.Handle != sight.Asked.Handle:
		s.changed, s.tree = nil, tree{}
		if s.alike(before, sight) {
			s.changed = compare(&before.Record, &sight.Record)
		}
		s.view.forget(s)
		s.revealInTree()
	case before.Asked.Around != sight.Asked.Around && sight.Record.Cut:
		s.tree = tree{}
		s.revealInTree()
	}
	if !s.scroll.placed {
		s.revealInHex()
	}
	s.chooseSought()
}

// alike reports whether two sights have enough in common for their difference to be worth listing.
func (s *Side) alike(a, b *protocol.Sight) bool {
	format := func(sight *protocol.Sight) string { return s.view.App.Codec(sight.Asked.Handle.Codec).Family }
	return format(a) == format(b) && rootType(a) == rootType(b) && a.Asked.Handle.Given == b.Asked.Handle.Given && !a.Record.Cut && !b.Record.Cut
}

func rootType(sight *protocol.Sight) string {
	if len(sight.Record.Values) == 0 {
		return ""
	}
	return sight.Record.Values[0].Type
}

// record returns the record on show, which is empty until there is one.
func (s *Side) record() *report.RecordBytes {
	if s.sight == nil {
		return &report.RecordBytes{}
	}
	return &s.sight.Record
}

func (s *Side) stream() report.Stream { return s.opened.Get().Stream }

// ready reports whether there are bytes of the chosen codec to show, even if stale ones.
func (s *Side) ready() bool {
	return s.sight != nil && (s.opened.Problem == nil || s.sight.Asked.Handle.BlockName == s.name)
}

// firstMarked returns the index of the record's first span that lights up, or -1.
func (s *Side) firstMarked() int {
	m := s.view.mark()
	return slices.IndexFunc(s.record().Spans, func(span report.Span) bool { return m.covers(s, span) })
}

func (s *Side) revealInTree() {
	if i := s.firstMarked(); i >= 0 {
		s.tree.reveal(s.record().Spans, i)
	}
	showMarked(s.id + "-tree")
}

// revealInHex scrolls to the mark, or else to the record.
func (s *Side) revealInHex() {
	if s.sight == nil {
		return
	}
	offset := s.record().Start
	if m := s.view.mark(); m != nil && m.side == s {
		offset = m.span.Start
	} else if i := s.firstMarked(); i >= 0 {
		offset = s.record().Spans[i].Start
	} else if s.scroll.placed {
		return
	}
	s.scrollTo(offset)
}

func (s *Side) scrollTo(offset int64) {
	inSight := int64(visibleRows)
	if pane := byID(s.id + "-hex"); pane.Truthy() {
		inSight = max(int64(pane.Get("clientHeight").Int()/rowPixels), 2)
	}
	if s.scroll.show(offset, s.stream().Bytes, inSight) {
		s.applyScroll()
	}
}

// applyScroll puts the pane where the state says, and renders again to ask for that window.
func (s *Side) applyScroll() {
	top := s.scroll.pixels(s.scroll.top * rowBytes)
	dom.AfterRender(func() {
		if pane := byID(s.id + "-hex"); pane.Truthy() {
			pane.Set("scrollTop", top)
		}
		dom.Update(func() {})
	})
}

// seek goes to the span at an offset, which may lie in another record.
func (s *Side) seek(offset int64) {
	s.sought = &offset
	s.scrollTo(offset)
	s.chooseSought()
}

func (s *Side) chooseSought() {
	if s.sought == nil {
		return
	}
	window := &s.sight.Window
	if i := slices.IndexFunc(window.Spans, func(span report.Span) bool { return span.Start <= *s.sought && *s.sought < span.End }); i >= 0 {
		s.sought = nil
		m := spanMark(s, window, window.Spans[i])
		// This may run inside a render, where the experiment must not change.
		dom.AfterRender(func() { dom.Update(func() { s.view.pin(m) }) })
	}
}
