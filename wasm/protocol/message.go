// Package protocol is what the page and the engine say to each other, as JSON.
//
// The engine works on one Request at a time, and a new one cancels the last. Each gets any number
// of replies with Progress, and then exactly one without.
package protocol

import (
	"encoding/json"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// Request asks one query. The records and any file travel beside it, so that they are never
// turned into JSON.
type Request struct {
	ID int `json:"id"`
	// Query is the name of a Query. An empty one only cancels the last request.
	Query string          `json:"query"`
	Args  json.RawMessage `json:"args,omitempty"`
	// Experiment has only what the query depends on, and no records.
	Experiment experiment.Experiment `json:"experiment"`
	// Source changes whenever the records do.
	Source int `json:"source"`
	// Folder is set where the file of records stands for the files of a data set.
	Folder *Folder `json:"folder,omitempty"`
	// Limit is about how many bytes of the records to read, or 0 for all. Any other draws from all
	// through a table.
	Limit int64 `json:"limit"`
}

// Folder describes files that are strung together. A list comes first, with each one's path, NUL,
// its size in digits, and NUL. Their bytes follow in that order.
type Folder struct {
	Name      string `json:"name"`
	ListBytes int64  `json:"list_bytes"`
}

// Reply is news of the request with the same ID. That of a cancelled one holds nothing else.
type Reply struct {
	ID       int                  `json:"id"`
	Progress *experiment.Progress `json:"progress,omitempty"`
	Result   json.RawMessage      `json:"result,omitempty"`
	Problem  *experiment.Problem  `json:"problem,omitempty"`
	// NeedsReader stands for an answer where the records are Parquet, and this engine lacks the reader.
	NeedsReader bool `json:"needs_reader,omitempty"`
}
