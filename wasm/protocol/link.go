package protocol

import "github.com/kryoscope/kryoscope/codec/experiment"

// LinkWanted says what a link is to hold.
type LinkWanted struct {
	// Settings is the whole experiment but for its records.
	Settings experiment.Experiment `json:"settings"`
	// Address is what stands before the #.
	Address string `json:"address"`
	// First is how many records a SampleLink keeps. 0 means as many as chat and mail carry.
	First int64 `json:"first"`
	// Unmasked keeps the values that the types leave out.
	Unmasked bool `json:"unmasked"`
}

// MadeLink is a link to the experiment.
type MadeLink struct {
	// Length counts the characters of the whole link.
	Length int `json:"length"`
	// Fragment is left out where it is too long for an address and for a short link.
	Fragment string `json:"fragment"`
	// Records is how many records a SampleLink holds, or one that is Sampled.
	Records int64 `json:"records"`
	// Sampled is set if they are from all through the records, and of the selected columns alone.
	Sampled bool `json:"sampled"`
	// Masked is set if filler stands for some values. Withheld says why there is no link, where
	// they cannot be masked.
	Masked   bool   `json:"masked"`
	Withheld string `json:"withheld"`
}

// The queries of the Share dialog. Their file is the given bytes, if the link is to hold any.
var (
	Link       = Query[LinkWanted, MadeLink]{Name: "link", Scope: DrawnOrAll}
	SampleLink = Query[LinkWanted, MadeLink]{Name: "sample-link", Scope: DrawnOrAll}
	// SaveLink sends the link as a download, whatever its length.
	SaveLink = Query[LinkWanted, None]{Name: "save-link", Scope: DrawnOrAll}
)
