package source

import "github.com/kryoscope/kryoscope/codec/schema"

// Table is a data set whose files state their columns and count their rows.
type Table interface {
	// Columns are those that Spark would read, with a folder's partition columns last.
	Columns() []Column
	// Describe says what the table is, as "Parquet, 3 files, snappy", and what was assumed in opening it.
	Describe() (read string, notes []string)
	// Source fills the fields of a schema's root by column name, as Dataset.as does, and reads no
	// other column. Its Index is not nil.
	Source(*schema.Schema) (Source, error)
}

// Column is one of a Table's.
type Column struct {
	// Name is plain, and Type is in Spark's DDL, as schema.ColumnType writes it.
	Name, Type string
	// Bytes is what the column takes in the files. A partition column takes none.
	Bytes int64
	// Partition marks a column whose values are in the names of folders.
	Partition bool
}

// Index is what a Source knows of its records without reading them.
type Index interface {
	Rows() int64
	// Layouts has one for each file, in the order of their listing.
	Layouts() []Layout
	// Draw reads about so many records, in their order, in a few long runs from all through the
	// source. Each run begins a new batch.
	Draw(records int64) (Reader, error)
}

// Layout is where the rows of a file lie.
type Layout struct {
	Size   int64
	Groups []RowGroup
}

// RowGroup is rows that are never split. They go to the partition that has the Middle of their bytes.
type RowGroup struct{ Middle, Rows int64 }

// PartitionRows counts the rows of each partition, and explains a count that is not the one requested.
func (c Cut) PartitionRows(files []Layout) (rows []int64, notes []string, err error) {
	sizes := make([]int64, len(files))
	for i, f := range files {
		sizes[i] = f.Size
	}
	packing, err := c.Pack(sizes, nil)
	rows = make([]int64, len(packing.Partitions))
	for i, pieces := range packing.Partitions {
		for _, p := range pieces {
			for _, g := range files[p.File].Groups {
				if p.Holds(g.Middle) {
					rows[i] += g.Rows
				}
			}
		}
	}
	return rows, packing.Notes, err
}
