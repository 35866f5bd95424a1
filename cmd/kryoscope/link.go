package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/codec/words"
)

var linkCommand = command{
	name:     "link",
	operands: "RECORDS",
	summary:  "Print one URL that holds the experiment, records and all",
	setup: func(flags *pflag.FlagSet) action {
		input := addExperimentFlags(flags)
		input.addCodecsFlag()
		input.addCacheFlags()
		input.addShuffleFlags()
		input.addAfterShuffleFlag()
		input.text("title", "the `TEXT` that names the experiment", func(e *experiment.Experiment) *string { return &e.Title })
		base := flags.String("base", "http://"+defaultAddress+"/", "the `URL` of the playground that the link opens")
		first := flags.Int64("first", 0, "keep only the first `N` records, as a sample of the rest (default: all); of a table or folder, N from all through (default: up to 10,000)")
		unmasked := flags.Bool("unmasked", false, "keep the values that the types leave out (default: filler of their length)")
		return func(ctx context.Context, c *console, operands []string) error {
			address, err := url.Parse(*base)
			if err != nil || !isWebAddress(address) {
				return usagef("--base %q is not an address that starts with http:// or https://", *base)
			}
			if flags.Changed("first") && *first < 1 {
				return usagef("--first takes a number of records, from 1")
			}
			return input.withRequest(ctx, c, operands, func(r *request) error {
				fragment, err := linkFragment(ctx, c, r, *first, *unmasked)
				if err == nil {
					printLink(c, address, fragment)
				}
				return err
			})
		}
	},
}

func isWebAddress(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// linkFragment opens the experiment too, so that a fault shows here and not to the link's reader.
func linkFragment(ctx context.Context, c *console, r *request, first int64, unmasked bool) (string, error) {
	sampled := lab.SharedAsSample(r.experiment, r.options)
	if file := r.options.Source; first == 0 && !sampled && file != nil && file.Size() > experiment.MaxLinkContent {
		return "", fmt.Errorf("%w; keep fewer with --first", experiment.ErrLinkTooLarge)
	}
	l, err := r.open(ctx, c)
	if err != nil {
		return "", err
	}
	if r.experiment.Types = launch.Shareable(r.experiment.Types); sampled {
		return linkSample(ctx, c, l, r.experiment, first)
	}
	e, o, masked := r.experiment, r.options, false
	if first > 0 && first < l.Summary().Records {
		e, err = l.First(e, first)
		o.Source = nil
	}
	if err == nil && !unmasked {
		e, masked, err = lab.Mask(ctx, e, o)
	}
	switch {
	case errors.Is(err, lab.ErrCannotMask):
		return "", fmt.Errorf("%w; keep fewer with --first, or share them all with --unmasked", err)
	case err != nil:
		return "", err
	case masked:
		c.warn("the link has filler in place of the values that the types leave out; --unmasked keeps them")
		o.Source = nil
	}
	return e.LinkWith(o.Source)
}

func linkSample(ctx context.Context, c *console, l *lab.Lab, e experiment.Experiment, records int64) (string, error) {
	e, err := l.Sample(ctx, e, records)
	if err != nil {
		return "", err
	}
	c.warn(fmt.Sprintf("the link holds %s of the %s, of the chosen columns only, with the schema and the row count",
		words.Number(e.Table.Sampled), words.Count(e.Table.Rows, "row")))
	return e.Link()
}

func printLink(c *console, address *url.URL, fragment string) {
	address.Fragment = ""
	link := address.String() + "#" + fragment
	c.println(link)
	if len(link) > experiment.MaxChatLink {
		limit := "chat and mail may cut it"
		if len(link) > experiment.MaxBrowserLink {
			limit = "a browser may not open it"
		}
		c.warn("the link has " + words.Count(int64(len(link)), "character") + ", so " + limit + "; save it as NAME" +
			experiment.LinkFileSuffix + ", which the page and --link open, or keep fewer records with --first")
	}
}
