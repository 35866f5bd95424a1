package protocol

import "github.com/kryoscope/kryoscope/codec/report"

// BlockName says which bytes to explain.
type BlockName struct {
	// Side is 0 or 1. The engine keeps one block for each.
	Side  int    `json:"side"`
	Codec string `json:"codec"`
	// Given is 0 for the experiment's own block. Otherwise the bytes are the query's file, and
	// Given changes whenever that does.
	Given int `json:"given"`
	// Pasted is set if the file is text that must spell the bytes.
	Pasted bool `json:"pasted"`
	// Shuffled is set for the first block that the shuffle writes for Reducer.
	Shuffled bool `json:"shuffled"`
	Reducer  int  `json:"reducer"`
}

// BlockHandle names a block that the engine has indexed.
type BlockHandle struct {
	BlockName
	// Serial differs for each block, and Limit is that of the request which opened it.
	Serial int   `json:"serial"`
	Limit  int64 `json:"limit"`
}

// OpenedBlock is a block that is ready to be looked at.
type OpenedBlock struct {
	Handle BlockHandle   `json:"handle"`
	Stream report.Stream `json:"stream"`
}

// Look asks for one record of a block, and a window of its bytes.
type Look struct {
	Handle BlockHandle `json:"handle"`
	Record int64       `json:"record"`
	// Around is the offset to list spans around, if the record has too many.
	Around int64 `json:"around"`
	// The window has Length bytes from Offset, which counts from the record's start if Relative.
	Offset   int64 `json:"offset"`
	Length   int64 `json:"length"`
	Relative bool  `json:"relative"`
}

// Sight answers a Look.
type Sight struct {
	Asked  Look               `json:"asked"`
	Record report.RecordBytes `json:"record"`
	Window report.Excerpt     `json:"window"`
}

// The queries of the Bytes view. A Look depends on the experiment only through its handle, so
// scrolling never counts as a pass over the records.
var (
	OpenBlock   = Query[BlockName, OpenedBlock]{Name: "open-block", Scope: All}
	LookAtBlock = Query[Look, Sight]{Name: "look-at-block", Scope: Opened}
	// CopyBlock sends the bytes as a download.
	CopyBlock = Query[BlockHandle, None]{Name: "copy-block", Scope: Opened}
)
