package wire

// SiftEvery is how many spans are listed between two siftings.
const SiftEvery = 1 << 17

// Sift offers Keep the spans that it has not seen, in order, and drops those that it refuses. A group
// that is still open stays either way, and is offered with the end that it has so far.
func (n *Notes) Sift() {
	var open []*int // of the groups among the unseen, the outermost first
	for i := 1; i <= len(n.outer); i++ {
		group := &n.inner
		if i < len(n.outer) {
			group = &n.outer[i]
		}
		if group.span >= n.sifted {
			open = append(open, &group.span)
		}
	}
	kept := n.Spans[:n.sifted]
	for i := n.sifted; i < len(n.Spans); i++ {
		keep := n.Keep(n.Spans[i])
		if len(open) > 0 && *open[0] == i {
			*open[0], open, keep = len(kept), open[1:], true
		}
		if keep {
			kept = append(kept, n.Spans[i])
		}
	}
	n.Spans, n.sifted = kept, len(kept)
}
