package text

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/words"
)

// notes collects what was skipped or assumed, each thing once. A helper sends its own as JSON.
type notes struct {
	Said []string
	// These count what was skipped.
	EmptyRows, RepeatedHeaders, LinesAroundTable, LinesAroundRecords int
}

const maxNotes = 30

func (n *notes) add(note string) {
	switch {
	case len(n.Said) > maxNotes || slices.Contains(n.Said, note):
	case len(n.Said) == maxNotes:
		n.Said = append(n.Said, "More was skipped or assumed than is listed here.")
	default:
		n.Said = append(n.Said, note)
	}
}

func (n *notes) list() []string {
	list := slices.Clone(n.Said)
	if n.EmptyRows > 0 {
		list = append(list, "Skipped "+words.Count(n.EmptyRows, "empty row")+".")
	}
	if n.RepeatedHeaders > 0 {
		list = append(list, "Skipped "+words.Count(n.RepeatedHeaders, "repeat")+" of the header.")
	}
	if n.LinesAroundTable > 0 {
		list = append(list, "Skipped "+words.Count(n.LinesAroundTable, "line")+" below the table.")
	}
	if n.LinesAroundRecords > 0 {
		list = append(list, "Skipped "+words.Count(n.LinesAroundRecords, "line")+" of the shell's among the records.")
	}
	return list
}

func (n *notes) merge(other notes) {
	for _, note := range other.Said {
		n.add(note)
	}
	n.EmptyRows += other.EmptyRows
	n.RepeatedHeaders += other.RepeatedHeaders
	n.LinesAroundTable += other.LinesAroundTable
	n.LinesAroundRecords += other.LinesAroundRecords
}
