package text

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/words"
)

// notes collects what was skipped or assumed, each thing once.
type notes struct {
	said []string
	// These count what was skipped.
	emptyRows, repeatedHeaders, linesAroundTable, linesAroundRecords int
}

const maxNotes = 30

func (n *notes) add(note string) {
	switch {
	case len(n.said) > maxNotes || slices.Contains(n.said, note):
	case len(n.said) == maxNotes:
		n.said = append(n.said, "More was skipped or assumed than is listed here.")
	default:
		n.said = append(n.said, note)
	}
}

func (n *notes) list() []string {
	list := slices.Clone(n.said)
	if n.emptyRows > 0 {
		list = append(list, "Skipped "+words.Count(n.emptyRows, "empty row")+".")
	}
	if n.repeatedHeaders > 0 {
		list = append(list, "Skipped "+words.Count(n.repeatedHeaders, "repeat")+" of the header.")
	}
	if n.linesAroundTable > 0 {
		list = append(list, "Skipped "+words.Count(n.linesAroundTable, "line")+" below the table.")
	}
	if n.linesAroundRecords > 0 {
		list = append(list, "Skipped "+words.Count(n.linesAroundRecords, "line")+" of the shell's among the records.")
	}
	return list
}

func (n *notes) merge(other notes) {
	for _, note := range other.said {
		n.add(note)
	}
	n.emptyRows += other.emptyRows
	n.repeatedHeaders += other.repeatedHeaders
	n.linesAroundTable += other.linesAroundTable
	n.linesAroundRecords += other.linesAroundRecords
}
