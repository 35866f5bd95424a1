package heap

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
)

// part makes the object of a Part. Like SizeEstimator, it claims the Parts that it refers to before it
// follows the first, and counts each once. A claim is a Mark, and Open says that it has been followed.
func (w *walker) part(p *jvm.Part) int64 {
	c := &w.classes[p.Class.ID]
	if p.Constant < 0 {
		p.Open = true
	}
	switch component := p.Class.Component; {
	case c.skipped:
		return 0
	case component != nil && component.Primitive() != 0:
		return w.arrayOf(len(p.Slots), jvm.Width(component.Kind))
	case len(p.Slots) > sampling.Whole && component != nil:
		return w.array(len(p.Slots), len(p.Slots), func(i int) int64 { return w.slot(p.Slots[i], 0) })
	}
	w.claims++
	start, size, claim := len(w.refs), c.shell+p.Opaque[w.pointer/8], w.claims
	for _, s := range p.Slots {
		if s.Part != nil && s.Part.Constant < 0 && s.Part.Mark == 0 {
			s.Part.Mark = claim
		}
	}
	if p.Class.Component == nil {
		for _, s := range p.Slots {
			size += w.slot(s, claim)
		}
		return w.close(start, size)
	}
	size = w.arrayOf(len(p.Slots), w.pointer)
	for _, s := range slices.Backward(p.Slots) {
		size += w.slot(s, claim)
	}
	return w.close(start, size)
}

// slot makes what a slot refers to, unless that is a Part with another claim.
func (w *walker) slot(s jvm.Slot, claim jvm.Mark) int64 {
	switch p := s.Part; {
	case s.Node != nil:
		batch, hashed := w.batch, w.hashed
		if w.hashed = s.Hashed; s.Node.Fixed {
			w.batch = &w.objects.Fixed
		}
		size := w.value(s.Node, s.Value)
		w.batch, w.hashed = batch, hashed
		return size
	case p == nil:
		return 0
	case p.Constant >= 0:
		if w.constants[p.Constant] == 0 {
			w.share(&w.constants[p.Constant], func() int64 { return w.part(p) })
		}
		return w.refer(w.constants[p.Constant])
	case p.Open || p.Mark != claim:
		return 0
	default:
		return w.part(p)
	}
}
