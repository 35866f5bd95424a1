package forecast

import (
	"cmp"
	"fmt"
	"math"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostFiles bounds the files that are cut for a projection. A table of more is taken as equal shares.
const mostFiles = 10_000

// cutTable takes each partition's rows from the footers. Given a size, the files stand for a table
// of more or fewer like them.
func (p *projection) cutTable(index source.Index) error {
	in, cut, files, shares := p.scale.Inputs, p.scale.Cut, index.Layouts(), int64(1)
	stored, _ := p.sample.data.Source.Bytes()
	times := float64(in.Rows)/float64(index.Rows()) + float64(in.FileBytes)/float64(stored)
	if times*float64(index.Rows()) > experiment.MaxRows || times*float64(stored) > job.MaxBytes {
		return experiment.Problemf(experiment.InCache, "such a table would have over %s or %s, which are the limits",
			words.Count(int64(experiment.MaxRows), "row"), conf.FormatSize(job.MaxBytes))
	}
	if in.Projects() && times != 1 {
		count := times * float64(len(files))
		shares = int64(math.Ceil(count / mostFiles))
		cut.Cores, cut.Requested = (cut.Cores+shares-1)/shares, int((int64(cut.Requested)+shares-1)/shares)
		files = repeated(files, max(int64(times*float64(stored))/shares, 1))
		p.notes.Add(report.Approximate, fmt.Sprintf("The table is taken to be %s like those given, of %s in all.",
			words.Count(shares*int64(len(files)), "file"), conf.FormatSize(int64(times*float64(stored)))))
	}
	rows, notes, err := cut.PartitionRows(files)
	if err == nil {
		err = p.scale.Cut.Check(shares*int64(len(rows)), int64(times*float64(stored)))
	}
	if err != nil {
		return err
	}
	for _, n := range rows {
		p.addPartitions(shares, n)
	}
	if shares == 1 {
		p.notes.Add(report.OfJob, notes...)
	}
	if in.FileBytes > 0 && in.FileBytes != stored {
		// Other files may compress otherwise, by about as much as the rows of these differ.
		below, above := p.sample.storedChance()
		p.rowMargin = sure(1).widened(above, below)
	}
	p.settle(cmp.Or(in.Rows, max(p.rows, 1)))
	return nil
}

// repeated goes round the files until they have so many bytes. The last is shrunk to fit.
func repeated(files []source.Layout, bytes int64) (all []source.Layout) {
	for i := 0; bytes > 0; i++ {
		f := files[i%len(files)]
		if share := float64(bytes) / float64(f.Size); share < 1 {
			groups := make([]source.RowGroup, len(f.Groups))
			for j, g := range f.Groups {
				groups[j] = source.RowGroup{Middle: int64(share * float64(g.Middle)), Rows: int64(math.Round(share * float64(g.Rows)))}
			}
			f = source.Layout{Size: bytes, Groups: groups}
		}
		all, bytes = append(all, f), bytes-f.Size
	}
	return all
}

func (p *projection) addPartitions(count, records int64) {
	if last := len(p.groups) - 1; last >= 0 && p.groups[last].records == records {
		p.groups[last].partitions += count
	} else {
		p.groups = append(p.groups, group{count, records})
	}
	p.rows += count * records
}

// settle shares out what rounding has left between the partitions' rows and those wanted.
func (p *projection) settle(wanted int64) {
	if wanted == p.rows {
		return
	}
	groups, had := p.groups, p.rows
	p.groups, p.rows = nil, 0
	var passed int64
	for i, g := range groups {
		upTo := wanted
		if passed += g.partitions * g.records; i < len(groups)-1 {
			upTo = min(int64(float64(wanted)*float64(passed)/float64(max(had, 1))), wanted)
		}
		rows := upTo - p.rows
		p.addPartitions(rows%g.partitions, rows/g.partitions+1)
		p.addPartitions(g.partitions-rows%g.partitions, rows/g.partitions)
	}
}
