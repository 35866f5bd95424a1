package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sort"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/site/share/api"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// mostInChat bounds the search for the records that fit: even equal ones take some room.
const mostInChat = 1000

// settingsOf returns the experiment to share, with the call's records and given bytes.
func settingsOf(call *Call, wanted protocol.LinkWanted) (e experiment.Experiment, err error) {
	e = wanted.Settings
	if e.Records = call.Experiment.Records; call.File == nil {
		return e, nil
	}
	if call.File.Size() > experiment.MaxLinkContent {
		return e, experiment.ErrLinkTooLarge
	}
	given, err := io.ReadAll(call.File)
	e.View.Given = string(given)
	return e, err
}

// makeLink does not open the lab, so that an experiment with a fault can be shared too.
func makeLink(ctx context.Context, e experiment.Experiment, records *io.SectionReader, wanted protocol.LinkWanted) (made protocol.MadeLink, err error) {
	if records != nil && records.Size() > experiment.MaxLinkContent {
		return made, experiment.ErrLinkTooLarge
	}
	if !wanted.Unmasked {
		e, made.Masked, err = lab.Mask(ctx, e, lab.Options{Source: records})
	}
	switch {
	case errors.Is(err, lab.ErrCannotMask):
		return protocol.MadeLink{Withheld: err.Error()}, nil
	case err != nil:
		return made, err
	case made.Masked:
		records = nil
	}
	e.Types = launch.Shareable(e.Types)
	made.Fragment, err = e.LinkWith(records)
	made.Length, made.Records = len(wanted.Address)+1+len(made.Fragment), wanted.First
	return made, err
}

func wholeLink(ctx context.Context, call *Call, wanted protocol.LinkWanted) (protocol.MadeLink, error) {
	e, err := settingsOf(call, wanted)
	if err != nil {
		return protocol.MadeLink{}, err
	}
	o, err := call.options()
	if err != nil {
		return protocol.MadeLink{}, err
	}
	if !lab.SharedAsSample(e, o) {
		return makeLink(ctx, e, o.Source, wanted)
	}
	l, err := call.Lab(ctx)
	if err != nil {
		return protocol.MadeLink{}, err
	}
	wanted.Settings = e
	return call.linkSome(ctx, l, wanted)
}

// forPage leaves out a fragment that the page has no use for.
func forPage(made protocol.MadeLink, err error) (protocol.MadeLink, error) {
	if len(made.Fragment) > max(experiment.MaxBrowserLink, api.MaxLinkBytes) {
		made.Fragment = ""
	}
	return made, err
}

func link(ctx context.Context, call *Call, wanted protocol.LinkWanted) (protocol.MadeLink, error) {
	return forPage(wholeLink(ctx, call, wanted))
}

func saveLink(ctx context.Context, call *Call, wanted protocol.LinkWanted) (protocol.None, error) {
	made, err := wholeLink(ctx, call, wanted)
	if made.Withheld != "" {
		err = errors.New(made.Withheld)
	}
	if err == nil {
		_, err = fmt.Fprintf(call.Download, "%s#%s\n", wanted.Address, made.Fragment)
	}
	return protocol.None{}, err
}

func sampleLink(ctx context.Context, call *Call, wanted protocol.LinkWanted) (made protocol.MadeLink, err error) {
	l, err := call.Lab(ctx)
	if err == nil {
		wanted.Settings, err = settingsOf(call, wanted)
	}
	if err != nil {
		return made, err
	}
	if wanted.First == 0 {
		wanted.First = call.mostThatFit(ctx, l, wanted)
	}
	return forPage(call.linkSome(ctx, l, wanted))
}

// mostThatFit doubles before it bisects, so as never to pack much more than fits.
func (c *Call) mostThatFit(ctx context.Context, l *lab.Lab, wanted protocol.LinkWanted) int64 {
	tooMany := func(n int) bool {
		wanted.First = int64(n)
		made, err := c.linkSome(ctx, l, wanted)
		return err != nil || ctx.Err() != nil || made.Length > experiment.MaxChatLink
	}
	bound := 1
	for bound < mostInChat && !tooMany(bound) {
		bound *= 2
	}
	return max(1, int64(sort.Search(bound, func(i int) bool { return tooMany(i + 1) })))
}

// linkSome links the first records of a text, or else a sample from all through them.
func (c *Call) linkSome(ctx context.Context, l *lab.Lab, wanted protocol.LinkWanted) (made protocol.MadeLink, err error) {
	var e experiment.Experiment
	sampled := lab.SharedAsSample(wanted.Settings, c.service.records.options)
	if !sampled {
		e, err = l.First(wanted.Settings, wanted.First)
	} else if e, err = l.Sample(ctx, wanted.Settings, wanted.First); err == nil {
		wanted.First = e.Table.Sampled
	}
	if err == nil {
		made, err = makeLink(ctx, e, nil, wanted)
	}
	made.Sampled = sampled
	return made, err
}
