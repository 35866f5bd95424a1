package main

import (
	"context"
	"fmt"
	"net/url"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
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
		input.text("title", "the `TEXT` that names the experiment", func(e *experiment.Experiment) *string { return &e.Title })
		base := flags.String("base", "http://"+defaultAddress+"/", "the `URL` of the playground that the link opens")
		first := flags.Int64("first", 0, "keep only the first `N` records, as a sample of the rest (default: all)")
		return func(ctx context.Context, c *console, operands []string) error {
			address, err := url.Parse(*base)
			if err != nil || !isWebAddress(address) {
				return usagef("--base %q is not an address that starts with http:// or https://", *base)
			}
			if flags.Changed("first") && *first < 1 {
				return usagef("--first takes a number of records, from 1")
			}
			return input.withRequest(ctx, c, operands, func(r *request) error { return printLink(ctx, c, r, address, *first) })
		}
	},
}

func isWebAddress(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// linkFragment opens the experiment too, so that a fault shows here and not to the link's reader.
func linkFragment(ctx context.Context, c *console, r *request, first int64) (string, error) {
	if file := r.options.Source; first == 0 && file != nil && file.Size() > experiment.MaxLinkContent {
		return "", fmt.Errorf("%w; keep fewer with --first", experiment.ErrLinkTooLarge)
	}
	l, err := r.open(ctx, c)
	if err != nil {
		return "", err
	}
	if first == 0 || first >= l.Summary().Records {
		return r.experiment.LinkWith(r.options.Source)
	}
	e, err := l.First(r.experiment, first)
	if err != nil {
		return "", err
	}
	return e.Link()
}

func printLink(ctx context.Context, c *console, r *request, address *url.URL, first int64) error {
	fragment, err := linkFragment(ctx, c, r, first)
	if err != nil {
		return err
	}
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
	return nil
}
