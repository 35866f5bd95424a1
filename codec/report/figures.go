package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Figure is a named value, worded once for the page and the command line. One without a name is
// an aside to the one before it, such as its range.
type Figure struct{ Name, Value string }

// Scale describes the data and the memory in a sentence.
func (c *Cache) Scale() string {
	memory := conf.FormatSize(c.StorageBytes) + " of " + c.Memory
	if c.Inputs.Executors > 1 {
		memory += ", on each of " + words.Count(c.Inputs.Executors, "executor")
	}
	text := fmt.Sprintf("%s in %s; %s.", words.Count(c.Records, "row"), words.Count(c.Partitions, "partition"), memory)
	if c.Container != nil {
		text += " An executor takes " + c.Container.String() + "."
	}
	return text
}

// Remedy names the least memory in which every block would end, inside a sentence, or is empty.
func (r *CacheRow) Remedy() string {
	switch {
	case r.SmallestHeap != "":
		return "a heap of " + r.SmallestHeap
	case r.SmallestOffHeap != "":
		return conf.OffHeapSize + "=" + r.SmallestOffHeap
	default:
		return ""
	}
}

// WithContainer follows a sentence that names the Remedy with one about its container, if it has one.
func (r *CacheRow) WithContainer(sentence string) string {
	if r.SmallestContainer == nil {
		return sentence
	}
	return sentence + " That heap takes " + r.SmallestContainer.String() + "."
}

// Figures returns the columns of Spark's Storage tab, under its names.
func (p *Placement) Figures() []Figure {
	if p.Known != nil {
		return p.loggedFigures()
	}
	inMemory, onDisk := conf.FormatSize(p.SizeInMemory), conf.FormatSize(p.SizeOnDisk)
	switch {
	case p.LowerBound && p.MayFit:
		inMemory = AtLeast.Mark(inMemory)
	case p.LowerBound: // Larger blocks may leave more of a full memory unused, or less.
		inMemory, onDisk = Estimated.Mark(inMemory), AtLeast.Mark(onDisk)
	}
	return []Figure{
		{"Cached Partitions", p.bound("at most ", words.Number(p.InMemory+p.OnDisk))},
		{"Fraction Cached", p.bound("at most ", p.percentCached())},
		{"Size in Memory", inMemory},
		{"Size on Disk", onDisk},
	}
}

// percentCached rounds down, so that 100% means all.
func (p *Placement) percentCached() string {
	return fmt.Sprintf("%.0f%%", math.Floor(100*p.FractionCached+1e-9))
}

// bound says on which side of a figure the truth lies, where fields are left out.
func (p *Placement) bound(side, figure string) string {
	if p.LowerBound {
		return side + figure
	}
	return figure
}

// Reach returns what would fit, and the range of a projection.
func (r *CacheRow) Reach() (figures []Figure) {
	low, lowContainer := r.Range.mayFitFrom()
	for _, f := range []struct {
		name, size string
		container  *conf.Container
	}{
		{"May fit from", low, lowContainer},
		{"Smallest heap for all", r.SmallestHeap, r.SmallestContainer}, {"Heap safe from a shuffle", r.ProtectedHeap, r.ProtectedContainer},
		{"Smallest off-heap size", r.SmallestOffHeap, nil}, {"Size safe from a shuffle", r.ProtectedOffHeap, nil},
	} {
		if f.size == "" {
			continue
		}
		if figures = append(figures, Figure{f.name, r.bound("at least ", f.size)}); f.container != nil {
			figures = append(figures, Figure{Value: "in a container of " + f.container.Size()})
		}
	}
	if r.FirstWarning != nil || r.InMemory > 0 {
		figures = append(figures, Figure{"Most rows in this memory", r.bound("at most ", r.AboutMostRows())})
	}
	p := r.Projection
	if p == nil {
		return figures
	}
	figures = append(figures,
		Figure{"Projected size", r.bound("at least ", Amount(r.Bytes)+r.spread())},
		Figure{"Cost", r.bound("at least ", fmt.Sprintf("%.1f B a record + %.0f B a block", p.PerRecord, p.PerBlock))})
	switch {
	case p.Earliest == nil || p.CannotTell || r.Range != nil:
	case p.Latest == nil:
		figures = append(figures, Figure{"Range of the shortage", fmt.Sprintf("from task %d, or none", *p.Earliest)})
	case *p.Earliest != *p.Latest:
		figures = append(figures, Figure{"Range of the shortage", fmt.Sprintf("task %d to %d", *p.Earliest, *p.Latest)})
	}
	return figures
}

// spread words a projection's range, which the rounding of a size would often hide.
func (r *CacheRow) spread() string {
	if r.LowerBound {
		return ""
	}
	if r.Projection.CannotTell {
		return "; the sample cannot tell the range"
	}
	part := func(bytes int64) string {
		percent := 100 * math.Abs(float64(bytes-r.Bytes)) / float64(max(r.Bytes, 1))
		if percent < 1 {
			return fmt.Sprintf("%.1f%%", percent)
		}
		return fmt.Sprintf("%.0f%%", percent)
	}
	below, above := part(r.Projection.LowBytes), part(r.Projection.HighBytes)
	if below == above {
		return " ±" + above
	}
	return " −" + below + " +" + above
}

// AboutMostRows words MostRows, rounded down to three significant digits.
func (r *CacheRow) AboutMostRows() string {
	unit := int64(1)
	for r.MostRows/unit >= 1000 {
		unit *= 10
	}
	return "about " + words.Number(r.MostRows/unit*unit)
}

// Cells cuts the partitions into at most n cells of a strip. A cell takes the worst place among
// its blocks, so that no shortage is lost; Where is empty if none of them is known.
func (p *Placement) Cells(n int) []Run {
	worsening := []Where{"", Memory, Disk, Dropped, Lost}
	cells := make([]Run, min(n, p.Partitions))
	runs := p.Runs
	for i := range cells {
		first, end := i*p.Partitions/len(cells), (i+1)*p.Partitions/len(cells)
		cell := Run{First: first, Count: end - first}
		for ; len(runs) > 0 && runs[0].First < end; runs = runs[1:] {
			if slices.Index(worsening, runs[0].Where) > slices.Index(worsening, cell.Where) {
				cell.Where = runs[0].Where
			}
			if runs[0].First+runs[0].Count > end {
				break
			}
		}
		cells[i] = cell
	}
	return cells
}

// Shortage words the first one, which there must be, and any warning before it.
func (p *Placement) Shortage() string {
	text := fmt.Sprintf("first shortage at task %d", *p.FirstShortage)
	if p.FirstWarning != nil && *p.FirstWarning < *p.FirstShortage {
		text += fmt.Sprintf(", first warning at task %d", *p.FirstWarning)
	}
	return text
}
