// Package api is what the page, the command line and a host agree on for short links. It stands
// apart from package share so that the page need not link net/http.
package api

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// The paths, relative to the page.
const (
	// HostFile holds a Host. The static site has one too, so asking for it never fails.
	HostFile = "host.json"
	// Links takes a link's fragment by POST and answers with its ID. Links/ID gives it back.
	Links = "links"
)

// MaxLinkBytes is the longest fragment that a host stores.
const MaxLinkBytes = 2 << 20

// Host says what a host offers beyond files.
type Host struct {
	// MaxShortLinkBytes is 0 where there are no short links.
	MaxShortLinkBytes int `json:"max_short_link_bytes"`
}

// JSON returns the content of HostFile.
func (h Host) JSON() string {
	text, _ := json.Marshal(h) // An int can always be marshalled.
	return string(text) + "\n"
}

// ID names a link's fragment by its hash, so that neither side need trust the other's word for it.
func ID(fragment string) string {
	sum := sha256.Sum256([]byte(fragment))
	return hex.EncodeToString(sum[:experiment.ShortIDDigits/2])
}
