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
	// PartitionRows counts the records of each partition.
	PartitionRows(Cut) ([]int64, error)
	// FileSizes has the length of each file that holds records.
	FileSizes() []int64
	// Draw reads about so many records, in their order, in a few long runs from all through the
	// source. Each run begins a new batch.
	Draw(records int64) (Reader, error)
}
