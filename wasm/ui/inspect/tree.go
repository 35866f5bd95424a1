package inspect

import "github.com/kryoscope/kryoscope/codec/report"

// treeRows is how many lines of the structure are drawn at once.
const treeRows = 160

// tree is the state of a structure pane.
type tree struct {
	// folded holds the groups that are closed, by their index among the record's spans.
	folded map[int]bool
	// first is the first of the unfolded lines that is drawn.
	first int
}

// lines returns the index of each span that lies in no folded group.
func (t *tree) lines(spans []report.Span) (lines []int) {
	for i := 0; i < len(spans); {
		lines = append(lines, i)
		group := i
		for i++; t.folded[group] && i < len(spans) && spans[i].Depth > spans[group].Depth; {
			i++
		}
	}
	return lines
}

// drawn returns the lines on the present page, and how many come after them.
func (t *tree) drawn(spans []report.Span) (lines []int, later int) {
	lines = t.lines(spans)
	lines = lines[min(t.first, len(lines)):]
	return lines[:min(len(lines), treeRows)], max(len(lines)-treeRows, 0)
}

func (t *tree) fold(group int, folded bool) {
	if t.folded == nil {
		t.folded = map[int]bool{}
	}
	t.folded[group] = folded
}

// reveal unfolds the groups around a span, and turns to its page.
func (t *tree) reveal(spans []report.Span, index int) {
	for i := parent(spans, index); i >= 0; i = parent(spans, i) {
		delete(t.folded, i)
	}
	for line, i := range t.lines(spans) {
		if i == index {
			t.first = line - line%treeRows
		}
	}
}

// parent returns the group that a span lies in, or -1.
func parent(spans []report.Span, index int) int {
	i := index - 1
	for i >= 0 && spans[i].Depth >= spans[index].Depth {
		i--
	}
	return i
}

// stepTo returns where a key leads in a list of n items, from item at, which may be -1.
func stepTo(key string, at, n int) (to int, ok bool) {
	const page = 10
	to, ok = map[string]int{"ArrowUp": at - 1, "ArrowDown": at + 1, "PageUp": at - page, "PageDown": at + page, "Home": 0, "End": n - 1}[key]
	return min(max(to, 0), n-1), ok && n > 0
}
