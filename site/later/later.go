// Package later names the files of a release that the page fetches only once it needs them.
package later

// Folder holds them, among the assets. The service worker knows it too.
const Folder = "later/"

// The files.
const (
	// Reader is the engine with the Parquet reader.
	Reader = Folder + "parquet.wasm"
	// Table is the records of the Parquet example.
	Table = Folder + "page-views.parquet"
)
