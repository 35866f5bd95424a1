package route

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/share/api"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// OpenLink treats as a dropped file any records that are not plain text of a size to edit: the
// command line puts a file into a link as it is, gzipped or in any encoding.
func (window) OpenLink(text string) (state.Work, error) {
	e, err := experiment.OpenLink(text)
	if errors.Is(err, experiment.ErrNotLink) {
		e, err = openShortLink(text)
	}
	encoding := e.Reading.Encoding
	e.Reading.Encoding = ""
	if err != nil || encoding == "" && len(e.Records) <= dom.MaxTextBytes && utf8.ValidString(e.Records) {
		return state.Work{Experiment: e}, err
	}
	decoded, err := dom.Decode(state.NewText("The link’s records", e.Records, false), encoding, dom.MaxTextBytes)
	if err != nil {
		return state.Work{}, errors.New("this link’s records are not valid " + encoding + " text")
	}
	if e.Records = decoded.Text; decoded.Blob == nil {
		decoded = nil
	}
	return state.Work{Experiment: e, File: decoded}, nil
}

func openShortLink(text string) (experiment.Experiment, error) {
	_, id, err := experiment.FindShortLink(text)
	if err != nil {
		return experiment.Experiment{}, err
	}
	if host, err := AskHost(); err == nil && host.MaxShortLinkBytes == 0 {
		return experiment.Experiment{}, errors.New("this host keeps no short links; open the link at the address where it was made")
	}
	if text, err = dom.Fetch(api.Links+"/"+id, ""); err == nil && api.ID(text) != id {
		err = errors.New("the host sent something other than its experiment")
	}
	if err != nil {
		return experiment.Experiment{}, errors.New("the short link did not open: " + err.Error())
	}
	return experiment.OpenLink(text)
}

// Shorten blocks to upload a link's fragment, and returns its ID.
func Shorten(fragment string) (string, error) {
	id, err := dom.Fetch(api.Links, fragment)
	if err == nil && strings.TrimSpace(id) != api.ID(fragment) {
		err = errors.New("the host did not confirm that it keeps the link; if it asks you to sign in, do so and try again")
	}
	return api.ID(fragment), err
}

// AskHost blocks to learn what the host offers.
func AskHost() (host api.Host, err error) {
	text, err := dom.Fetch(api.HostFile, "")
	if err == nil {
		err = json.Unmarshal([]byte(text), &host)
	}
	return host, err
}
