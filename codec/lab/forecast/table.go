package forecast

import (
	"github.com/kryoscope/kryoscope/codec/source"
)

// cutTable takes each partition's rows from the footers. Given a size, the files stand for a table
// of so many more like them.
func (p *projection) cutTable(index source.Index) error {
	rows, err := index.PartitionRows(p.scale.Cut)
	for _, n := range rows {
		p.addPartition(n)
	}
	return err
}

func (p *projection) addPartition(records int64) {
	if last := len(p.groups) - 1; last >= 0 && p.groups[last].records == records {
		p.groups[last].partitions++
	} else {
		p.groups = append(p.groups, group{1, records})
	}
	p.rows += records
}
