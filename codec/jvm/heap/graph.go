package heap

import "github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"

// A fresh object counts every time, so its bytes are simply summed. A shared one counts only where
// SizeEstimator first meets it, which depends on the other records. The graph keeps the shared
// objects for that moment. It also keeps the fresh objects around a sampled array that holds
// shared ones, since there the order of meeting decides how often they count.

// ref is an index into graph.nodes. Zero is none.
type ref int32

type node struct {
	// size is a shared object's bytes, with all that only it refers to.
	size int64
	// first and end bound its edges, in the order that they are visited.
	first, end int32
	// ordered says that a sampled array lies in or under it.
	ordered bool
	sampled *sampledArray
	visited uint32 // the last round that met it
}

// sampledArray has the fresh bytes of each sample, and the first edge of the second.
type sampledArray struct {
	slots  int
	sizes  [2]int64
	second int32
}

type graph struct {
	nodes   []node
	edges   []ref
	round   uint32
	pending []ref
}

func (g *graph) add(n node, edges []ref) ref {
	g.nodes = append(g.nodes, node{})
	r := ref(len(g.nodes) - 1)
	g.fill(r, n, edges)
	return r
}

func (g *graph) fill(r ref, n node, edges []ref) {
	n.first, n.end = int32(len(g.edges)), int32(len(g.edges)+len(edges))
	for _, edge := range edges {
		n.ordered = n.ordered || g.nodes[edge].ordered
	}
	g.nodes[r], g.edges = n, append(g.edges, edges...)
}

func (g *graph) forgetVisits() { g.round++ }

// meet reports whether this round meets the node for the first time.
func (g *graph) meet(r ref) bool {
	n := &g.nodes[r]
	first := n.visited != g.round
	n.visited = g.round
	return first
}

// visit returns the bytes under refs that this round has not yet counted. Like SizeEstimator, it
// claims all of an object's references before it follows the first.
func (g *graph) visit(refs ...ref) (size int64) {
	base := len(g.pending)
	for g.claim(refs); len(g.pending) > base; {
		last := len(g.pending) - 1
		n := &g.nodes[g.pending[last]]
		g.pending = g.pending[:last]
		if size += n.size; n.sampled != nil {
			size += g.visitSamples(n)
		} else {
			g.claim(g.edges[n.first:n.end])
		}
	}
	return size
}

func (g *graph) claim(refs []ref) {
	for i := len(refs) - 1; i >= 0; i-- {
		if g.meet(refs[i]) {
			g.pending = append(g.pending, refs[i])
		}
	}
}

func (g *graph) visitSamples(n *node) int64 {
	samples := n.sampled.sizes
	for i, edge := range g.edges[n.first:n.end] {
		if i < int(n.sampled.second) {
			samples[0] += g.visit(edge)
		} else {
			samples[1] += g.visit(edge)
		}
	}
	return sampling.Extrapolate(samples, n.sampled.slots)
}
