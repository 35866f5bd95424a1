// Package tables loads, for tests, the Parquet folders in testdata/tables and what PySpark cached for each.
package tables

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/source"
)

// Names lists the tables.
var Names = []string{"users", "orders"}

// Table is a folder that Spark wrote, and what spark.read.parquet made of it.
type Table struct {
	Folder source.Folder `json:"-"`
	Spark  string        `json:"spark"`
	Cores  int           `json:"cores"`
	// Schema is as simpleString prints it.
	Schema string `json:"schema"`
	// Cache has the blocks of df.cache(), and MemoryOnly those of df.persist(StorageLevel.MEMORY_ONLY).
	Cache      []Block `json:"cache"`
	MemoryOnly []Block `json:"persist_memory_only"`
}

// Block is a cached partition.
type Block struct {
	Records int64 `json:"records"`
	Bytes   int64 `json:"bytes"`
}

// Path returns the path of a table's folder.
func Path(name string) string { return filepath.Join(filepath.Dir(vectors.Dir()), "tables", name) }

// Load loads one of Names.
func Load(t testing.TB, name string) Table {
	t.Helper()
	table := Table{Folder: Folder(t, Path(name))}
	data, err := os.ReadFile(Path(name) + ".json")
	if err == nil {
		err = json.Unmarshal(data, &table)
	}
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// Folder lists any folder or file on disk.
func Folder(t testing.TB, root string) source.Folder {
	t.Helper()
	folder := source.Folder{Name: filepath.Base(root)}
	err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		below, err := filepath.Rel(root, path)
		if path == root {
			below = folder.Name
		}
		open := func() (source.Content, error) { return os.Open(path) }
		folder.Files = append(folder.Files, source.File{Path: filepath.ToSlash(below), Size: info.Size(), Open: open})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return folder
}
