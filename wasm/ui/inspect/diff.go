package inspect

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// difference is how a change of the experiment changed one record's bytes.
type difference struct {
	// edits lists the spans that came and went, in stream order.
	edits      []edit
	came, went int64
	// moved counts the bytes of the spans that only stand elsewhere, as a map's entries may.
	moved int64
}

type edit struct {
	came bool
	leaf
}

// leaf is a span that is no group. Two are the same if their bytes and their term are.
type leaf struct {
	term      report.Term
	data, hex string
	size      int64
	text      string
}

func leaves(r *report.RecordBytes) (list []leaf) {
	const shownBytes = 12
	for _, s := range r.Spans {
		if size := s.End - s.Start; !s.Group {
			list = append(list, leaf{r.Terms[s.Term], string(r.Bytes(s)), hexText(r.Bytes(s), size, shownBytes), size, s.Text})
		}
	}
	return list
}

func (l leaf) same(other leaf) bool {
	return l.data == other.data && l.size == other.size && l.term.Name == other.term.Name
}

// compare finds the fewest spans that came and went.
func compare(before, after *report.RecordBytes) *difference {
	old, now := leaves(before), leaves(after)
	for len(old) > 0 && len(now) > 0 && old[len(old)-1].same(now[len(now)-1]) {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	for len(old) > 0 && len(now) > 0 && old[0].same(now[0]) {
		old, now = old[1:], now[1:]
	}
	// kept[i][j] is how many of old[i:] can stay in now[j:].
	kept := make([][]uint16, len(old)+1)
	for i := len(old); i >= 0; i-- {
		kept[i] = make([]uint16, len(now)+1)
		for j := len(now) - 1; j >= 0 && i < len(old); j-- {
			if kept[i][j] = max(kept[i+1][j], kept[i][j+1]); old[i].same(now[j]) {
				kept[i][j] = kept[i+1][j+1] + 1
			}
		}
	}
	var d difference
	for i, j := 0, 0; i < len(old) || j < len(now); {
		switch {
		case i < len(old) && j < len(now) && old[i].same(now[j]):
			i, j = i+1, j+1
		case j == len(now) || i < len(old) && kept[i+1][j] >= kept[i][j+1]:
			d.edits, d.went = append(d.edits, edit{false, old[i]}), d.went+old[i].size
			i++
		default:
			d.edits, d.came = append(d.edits, edit{true, now[j]}), d.came+now[j].size
			j++
		}
	}
	d.dropMoves()
	return &d
}

func (d *difference) dropMoves() {
	for i := 0; i < len(d.edits); i++ {
		e := d.edits[i]
		if j := slices.IndexFunc(d.edits[i:], func(other edit) bool { return other.came != e.came && other.same(e.leaf) }); j > 0 {
			d.edits = slices.Delete(slices.Delete(d.edits, i+j, i+j+1), i, i+1)
			d.came, d.went, d.moved = d.came-e.size, d.went-e.size, d.moved+e.size
			i--
		}
	}
}

func (d *difference) sentence() string {
	moved := words.Count(d.moved, "byte") + " moved"
	switch changed := fmt.Sprintf("%s went and %s came", words.Count(d.went, "byte"), words.Number(d.came)); {
	case len(d.edits) == 0 && d.moved == 0:
		return "no byte of this record changed."
	case len(d.edits) == 0:
		return moved + ", and none came or went."
	case d.moved == 0:
		return changed + "."
	default:
		return changed + "; " + moved + "."
	}
}

// shown returns as many edits as can be taken in.
func (d *difference) shown() []edit {
	const most = 24
	return d.edits[:min(len(d.edits), most)]
}
