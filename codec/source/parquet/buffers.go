package parquet

import (
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/chunk"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// In the page, a read of any length takes about as long as a megabyte more does.
const (
	// The columns share readAhead bytes, but each reads between leastRead and mostRead at a time,
	// or mostDrawnRead if it needs only some of its pages.
	readAhead     = 32 << 20
	leastRead     = 16 << 10
	mostRead      = 1 << 20
	mostDrawnRead = 256 << 10
	// Short ranges are read together, up to slabBytes, if no more than gapBytes lie between them.
	slabBytes = 4 << 20
	gapBytes  = 16 << 10
)

func readAheadOf(leaves int) int64 { return int64(max(leastRead, min(readAhead/leaves, mostRead))) }

// openGroup starts each cursor on its chunk.
func (r *reader) openGroup(g *footer.Group, isDrawn bool) {
	ahead := readAheadOf(len(r.leaves))
	if isDrawn {
		ahead = min(ahead, mostDrawnRead)
	}
	short := make([]footer.Range, len(r.leaves))
	for i, leaf := range r.leaves {
		c := g.Chunks[leaf.Leaf]
		if r.cursors[i].Open(&r.workspace, r.content, leaf, c, ahead); c.Len() <= ahead {
			short[i] = c.Range
		}
	}
	r.readTogether(short, func(i int, stored []byte) {
		if stored != nil {
			r.cursors[i].Preload(stored)
		}
	})
}

// advance takes all the cursors from one row to a later one.
func (r *reader) advance(g *footer.Group, from, to int64) {
	indexes := make([]footer.Range, len(r.leaves))
	for i, leaf := range r.leaves {
		indexes[i] = g.Chunks[leaf.Leaf].Index
	}
	r.readTogether(indexes, func(i int, index []byte) { r.cursors[i].Advance(from, to, index) })
}

// readTogether passes on the bytes of each range, or nil for an empty one, in few reads.
func (r *reader) readTogether(ranges []footer.Range, use func(i int, data []byte)) {
	var wanted []int
	for i, one := range ranges {
		if one.Len() > 0 {
			wanted = append(wanted, i)
		} else {
			use(i, nil)
		}
	}
	slices.SortFunc(wanted, func(i, j int) int { return cmp.Compare(ranges[i].Start, ranges[j].Start) })
	for len(wanted) > 0 {
		slab, n := ranges[wanted[0]], 1
		for ; n < len(wanted) && ranges[wanted[n]].Start <= slab.End+gapBytes && slab.Len() < slabBytes; n++ {
			slab.End = max(slab.End, ranges[wanted[n]].End)
		}
		r.slab = slices.Grow(r.slab[:0], int(slab.Len()))[:slab.Len()]
		if err := footer.ReadRange(r.content, r.slab, slab.Start); err != nil {
			fail("%w", err)
		}
		for _, i := range wanted[:n] {
			use(i, r.slab[ranges[i].Start-slab.Start:ranges[i].End-slab.Start])
		}
		wanted = wanted[n:]
	}
}

// scanMemory is what the readers of a scan may hold together, unless one needs more by itself.
const scanMemory = 200 << 20

// workingMemory estimates what the cursors hold of a group: a dictionary and a page of each chunk.
func workingMemory(g footer.Group) (sum int64) {
	for _, c := range g.Chunks {
		pages := int64(c.Pages)
		if pages <= 0 {
			pages = 1 + max(c.Unpacked, 0)/(4*usualPageBytes)
		}
		unpacked := min(max(c.Unpacked, 0), chunk.MaxMemory)
		sum += min(unpacked, 2*unpacked/pages) + min(c.Len(), max(c.Len()/pages, readAheadOf(len(g.Chunks))))
	}
	return sum
}

// mostReaders keeps a scan of wide row groups within scanMemory, however many cores there are.
func (t *typedTable) mostReaders() int {
	read, all, isRead := int64(1), int64(1), map[string]bool{}
	for _, at := range t.plan.items {
		isRead[at.name] = true
	}
	for _, c := range t.columns {
		if all += c.Bytes; isRead[c.Name] {
			read += c.Bytes
		}
	}
	return max(1, int(scanMemory/(slabBytes+float64(t.working)*float64(read)/float64(all))))
}
