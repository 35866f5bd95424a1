package lab

import (
	"cmp"
	"errors"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
)

// files is the records' folder, listed. Labs on the same records share it, so that no edit reads
// the footers again.
type files struct {
	// parts is nil for a text that came alone, and table for any text.
	parts *folder.Folder
	table source.Table
}

// NeedsParquet reports whether these records cannot be opened without Options.Parquet.
func NeedsParquet(o Options) bool {
	parts, err := o.list()
	return err == nil && parts != nil && parts.Parquet
}

// list returns nil for a file that came alone and is not Parquet, which the text reader judges.
func (o Options) list() (*folder.Folder, error) {
	if o.Folder != nil {
		return folder.Open(*o.Folder)
	}
	if o.Source != nil {
		name := cmp.Or(o.Name, "the file")
		if alone, err := folder.Open(source.Folder{Name: name, Files: []source.File{source.FileOf(name, o.Source)}}); err == nil && alone.Parquet {
			return alone, nil
		}
	}
	return nil, nil
}

// opened returns o with its files listed, and a table's footers read.
func (o Options) opened() (_ Options, err error) {
	if o.files != nil {
		return o, nil
	}
	var f files
	switch f.parts, err = o.list(); {
	case f.parts == nil || !f.parts.Parquet:
	case o.Parquet == nil:
		err = errors.New("the reader of Parquet is not loaded")
	default:
		f.table, err = o.Parquet(f.parts)
	}
	if err == nil {
		o.files = &f
	}
	return o, problem(experiment.InRecords, err)
}

// columnsOf writes a table's schema in DDL.
func columnsOf(t source.Table) string {
	var lines []string
	for _, c := range t.Columns() {
		lines = append(lines, schema.ColumnName(c.Name)+" "+c.Type)
	}
	return strings.Join(lines, ",\n") + "\n"
}
